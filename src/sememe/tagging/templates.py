"""Multiword templates and a lexicon's phrases, compiled into one trie."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from sememe.files.problems import Problems
from sememe.language.language import Language
from sememe.language.pos import universal_pos
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.usas import Gap, Slot, Template, base_codes, read_templates
from sememe.progress import log
from sememe.tagging.classes import CLASSES, mask
from sememe.tagging.globs import glob
from sememe.tagging.words import Tags

MOST_SLOTS = 12
MOST_GLOBS = 2000  # Patterns with a star before their end. Each is tried on every distinct word.
ANY_WORD = 0
DICTIONARY = "dictionary"  # The source of an expression that is a dictionary's headword.
ALL_CLASSES = mask(*CLASSES)
NOUN_PHRASE = mask("DET", "NUM", "ADJ", "NOUN", "PROPN", "PRON")
OPEN = ("NOUN", "VERB", "ADJ", "ADV")
# Classes that taggers and tagsets divide differently.
_DETERMINERS = mask("DET", "PRON")
_ALIKE = [mask("VERB", "AUX"), _DETERMINERS, mask("NOUN", "PROPN")]
_LOWER_CASE_TAGS = ("noun", "pnoun", "verb", "adj", "adv", "prep", "pron", "det", "num", "conj", "intj", "punc")
_CLAWS = {
    "NOUN": "ND1 NN NN1 NN2 NNT1 NNU", "PROPN": "NP NP1 NP2", "VERB": "VB0 VD0 VH0 VV0 VVD VVG VVN VVZ",
    "AUX": "VB0 VD0 VH0 VM", "ADJ": "JJ JJR JJT", "ADV": "RG RL RP RR RT", "ADP": "IF II IO IW",
    "PRON": "PN PN1 PPH1 PPIS1 PPX1 PPY", "DET": "APPGE AT AT1 DA DB DD DD1 DD2", "NUM": "MC MC1 MD",
    "CCONJ": "CC", "SCONJ": "CS", "PART": "GE TO XX", "INTJ": "UH",
}  # fmt: skip


class Expression(NamedTuple):
    text: str
    senses: Sequence[Tags]
    source: str
    head: int  # The slot whose own tag `Df` stands for.


class Trie(NamedTuple):
    """Edge e leaves the node `keys[e] >> 32` for `children[e]`, on a word of the pattern `keys[e] & 0xFFFFFFFF`."""

    keys: NDArray[np.int64]  # Sorted.
    classes: NDArray[np.int64]  # Those that the word may have.
    gaps: NDArray[np.int64]  # Those of tokens that may come before it, plus the gap's number << 32 if it names words.
    children: NDArray[np.int64]
    firsts: NDArray[np.int64]  # For each node, and one more: its first edge.
    skips: NDArray[np.int64]  # For each node, all the gaps of its edges.
    ends: NDArray[np.int64]  # For each node, the expression that ends there, or -1.
    merits: NDArray[np.int64]  # For each node: how long and how literal the path to it is.
    gap_words: NDArray[np.int64]  # Sorted: a gap's number << 32, plus each pattern that it names.


class Templates:
    def __init__(self, trie: Trie, tables: Mapping[str, bytes]) -> None:
        self.trie, self._tables = trie, tables

    def save(self, folder: Path) -> None:
        np.savez(folder / "trie.npz", **self.trie._asdict())
        for name, table in self._tables.items():
            (folder / f"{name}.json").write_bytes(table)

    @classmethod
    def load(cls, folder: Path) -> "Templates":
        with np.load(folder / "trie.npz") as arrays:
            return cls(Trie(**arrays), {path.stem: path.read_bytes() for path in folder.glob("*.json")})

    def expression(self, number: int) -> Expression:
        return Expression(*self._expressions[number])

    def headwords(self, numbers: Iterable[int]) -> list[str]:
        """Those of these expressions that are a dictionary's."""
        return [text for text, _, source, _ in map(self._expressions.__getitem__, numbers) if source == DICTIONARY]

    def patterns(self, *spellings: str) -> list[int]:
        """The patterns that match a word's form, lower case or lemma. One with capitals needs them."""
        found = {ANY_WORD}
        for word in set(spellings):
            found.update(self._patterns.get(key, ANY_WORD) for key in [word, *_stems(word)])
            found.update(number for pattern, number in self._globs if pattern.match(word))
        return sorted(found)

    @cached_property
    def codes(self) -> list[str]:
        return orjson.loads(self._tables["codes"])

    @cached_property
    def heads(self) -> NDArray[np.intp]:
        return np.array([head for *_, head in self._expressions], np.intp)

    @cached_property
    def _expressions(self) -> list[Any]:
        return orjson.loads(self._tables["expressions"])

    @cached_property
    def _patterns(self) -> dict[str, int]:
        return orjson.loads(self._tables["patterns"])

    @cached_property
    def _globs(self) -> list[tuple[re.Pattern[str], int]]:
        globs = [(pattern, number) for pattern, number in self._patterns.items() if "*" in pattern[:-1]]
        if len(globs) > MOST_GLOBS:
            log.warning("Of the templates' words with a star inside, only the first %d are used.", MOST_GLOBS)
        return [(glob(pattern), number) for pattern, number in globs[:MOST_GLOBS]]


def compile_templates(
    sources: Sequence[Path | Lexicon], lang: str | None, catalogue: Path | None = None, headwords: Iterable[str] = ()
) -> Templates:
    """Of two alike, that from the earlier source wins. Users can't repair `catalogue`, so its faults pass.

    The `headwords` of dictionaries come last. They have no senses, and are analysed when a text has them.
    """
    patterns = {"*": ANY_WORD}
    edges: dict[tuple[int, int, int, int], int] = {}
    ends, merits = [-1], [0]
    expressions: list[Expression] = []
    gap_numbers: dict[frozenset[int], int] = {frozenset(): 0}
    listed = (_phrases(source, lang) if isinstance(source, Lexicon) else _read(source, catalogue) for source in sources)
    unlisted = ((_slots(headword, lang), Expression(headword, [], DICTIONARY, 0)) for headword in headwords)
    for source in (*listed, unlisted):
        for parts, expression in source:
            node = 0
            for slot, gap, gap_words in _steps(parts):
                named = frozenset(patterns.setdefault(word, len(patterns)) for word in gap_words)
                gap |= gap_numbers.setdefault(named, len(gap_numbers)) << 32
                edge = node, patterns.setdefault(slot.word, len(patterns)), _slot_classes(slot), gap
                if edge not in edges:
                    edges[edge] = len(ends)
                    ends.append(-1)
                    merits.append(merits[node] + (10 if slot.word == "*" else 15 if "*" in slot.word else 16))
                node = edges[edge]
            if ends[node] < 0:
                ends[node] = len(expressions)
                expressions.append(expression)
    nodes, words, classes, gaps, children = (
        np.array(sorted((*e, c) for e, c in edges.items()), np.int64).reshape(-1, 5).T
    )
    skips = np.zeros(len(ends), np.int64)
    np.bitwise_or.at(skips, nodes, np.where(gaps >> 32, ALL_CLASSES, gaps))
    firsts = np.searchsorted(nodes, np.arange(len(ends) + 1))
    gap_keys = sorted(number << 32 | pattern for named, number in gap_numbers.items() for pattern in named)
    columns = nodes << 32 | words, classes, gaps, children, firsts, skips, ends, merits, gap_keys
    tags = {part for e in expressions if e.source == "template" for (tag,) in e.senses for part in tag.split("/")}
    codes = sorted({code for part in tags for code in base_codes(part)})
    tables = {"patterns": patterns, "codes": codes, "expressions": list(map(tuple, expressions))}
    trie = Trie(*(np.ascontiguousarray(column, np.int64) for column in columns))
    return Templates(trie, {name: orjson.dumps(table) for name, table in tables.items()})


def _read(path: Path, catalogue: Path | None) -> Iterator[tuple[Sequence[Slot | Gap], Expression]]:
    for template in filter(_is_usable, read_templates(path, Problems(path) if path == catalogue else None)):
        if path == catalogue and _is_vague(template):
            continue
        slots = [part.word for part in template.parts if isinstance(part, Slot)]
        head = next((place for place, word in enumerate(slots) if word.startswith("*")), 0)
        yield template.parts, Expression(template.text, [(tag,) for tag in template.tags], "template", head)


def _is_usable(template: Template) -> bool:
    """Of templates with no word, only runs of names or numbers are: `*_VERB *_PRON` was written for a finer tagset."""
    slots = [part for part in template.parts if isinstance(part, Slot)]
    if all(slot.word == "*" for slot in slots):
        return {universal_pos(slot.pos) for slot in slots} in ({"PROPN"}, {"NUM"}) and len(slots) <= MOST_SLOTS
    return len(slots) <= MOST_SLOTS


def _is_vague(template: Template) -> bool:
    """The catalogue's `*_NOUN and *_NOUN` was written for nouns of time, in a tagset that told them from others."""
    slots = [(part.word == "*", universal_pos(part.pos)) for part in template.parts if isinstance(part, Slot)]
    blanks = sum(is_blank and pos in OPEN for is_blank, pos in slots)
    named = sum(not is_blank and pos in (*OPEN, "PROPN", None) for is_blank, pos in slots)
    return 0 < blanks >= named and (blanks > 1 or "Df" not in template.tags[0])


def _phrases(lexicon: Lexicon, lang: str | None) -> Iterator[tuple[Sequence[Slot | Gap], Expression]]:
    phrases: dict[str, dict[Tags, None]] = defaultdict(dict)
    for sense in lexicon.in_language((sense for sense in lexicon.senses if " " in sense.word), lang):
        phrases[sense.entry][sense.meaning.tags] = None
    for phrase, senses in phrases.items():
        if len(slots := _slots(phrase, lang)) <= MOST_SLOTS:
            yield slots, Expression(phrase, list(senses), "entry", 0)


def _slots(phrase: str, lang: str | None) -> list[Slot]:
    return [Slot(word, "*") for item in phrase.split() for word in _phrase_words(item, Language.of(lang))]


def _phrase_words(item: str, language: Language) -> list[str]:
    return [item] if "*" in item else [language.normalise(token.text) for token in language.tokenise(item)]


def _steps(parts: Sequence[Slot | Gap]) -> Iterator[tuple[Slot, int, list[str]]]:
    """Each slot, with the classes and the words that the gaps before it allow."""
    gap, words, started = 0, list[str](), False
    for part in parts:
        if isinstance(part, Slot):
            yield part, gap, words
            gap, words, started = 0, [], True
        elif started:
            for choice in part.choices:
                if classes := _gap_classes(choice):
                    gap |= classes
                else:
                    words.append(choice.rpartition("_")[0] or choice)


def _gap_classes(choice: str) -> int:
    """The classes that a gap's choice names. It names none if it is a word, as `that` and `to` are."""
    if choice in ("Np", "*"):
        return NOUN_PHRASE if choice == "Np" else ALL_CLASSES
    classes = _classes(choice) if choice.isupper() or choice in _LOWER_CASE_TAGS else 0
    return classes | (_DETERMINERS if classes & _DETERMINERS else 0)


def _slot_classes(slot: Slot) -> int:
    classes = _classes(slot.pos) or ALL_CLASSES
    if slot.word == "*":
        return classes
    return classes | mask(None) | sum(group for group in _ALIKE if group & classes)


@lru_cache(maxsize=1024)
def _classes(tag: str) -> int:
    """The classes of a tag of any tagset. A star is read as in CLAWS, where `N*` is any noun and `P*` any pronoun."""
    if tag == "*":
        return 0
    found = [pos for pos, tags in _CLAWS.items() if any(map(glob(tag).match, tags.split()))]
    return mask(*found or filter(None, [universal_pos(tag.rstrip("*"))]))


def _stems(word: str) -> list[str]:
    return [word[:length] + "*" for length in range(1, min(len(word), 40) + 1)]
