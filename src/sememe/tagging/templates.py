"""The rules for multiword expressions, compiled into one trie."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache, reduce
from itertools import chain
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from sememe.language.pos import universal_pos
from sememe.lexicon.usas import Slot, base_codes
from sememe.progress import log
from sememe.tagging.classes import CLASSES, mask
from sememe.tagging.globs import glob
from sememe.tagging.rules import DICTIONARY, Expression, Rule

MOST_GLOBS = 2000  # Patterns with a star before their end. Each is tried on every distinct word.
ANY_WORD = 0
ALL_CLASSES = mask(*CLASSES)
TO_CLAUSE_END = 1 << 31  # Marks a gap of any length, before a word that must end its clause.
_CLAUSE = ALL_CLASSES & ~mask("PUNCT", "VERB", "AUX", "SCONJ")
NOUN_PHRASE = mask("DET", "NUM", "ADJ", "NOUN", "PROPN", "PRON")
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


def compile_templates(*sources: Iterable[Rule]) -> Templates:
    """Of two rules that are alike, the earlier wins."""
    patterns = {"*": ANY_WORD}
    edges: dict[tuple[int, int, int, int], int] = {}
    ends, merits = [-1], [0]
    expressions: list[Expression] = []
    gap_numbers: dict[frozenset[int], int] = {frozenset(): 0}
    for steps, expression in chain(*sources):
        node = 0
        for slot, choices, ends_clause in steps:
            gap, gap_words = (_CLAUSE | TO_CLAUSE_END, []) if ends_clause else _gap(choices)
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


@lru_cache(maxsize=1024)
def _gap(choices: tuple[str, ...]) -> tuple[int, list[str]]:
    """The classes and the words that a gap allows."""
    classes = list(map(_gap_classes, choices))
    words = [choice.rpartition("_")[0] or choice for choice, own in zip(choices, classes, strict=True) if not own]
    return reduce(or_, classes, 0), words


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
