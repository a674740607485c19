"""Reads the heads and words of Roget's Thesaurus from Project Gutenberg's text #10681, for build_roget.py.

The text is full of obsolete words, foreign tags, idioms and scanning errors, mostly unmarked. An entry
is kept only if it is short and made of words that today's English still uses.
"""

import math
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import simplemma
from wordfreq import zipf_frequency

from sememe.lexicon.roget import SECTIONS

EDITS = tomllib.loads(Path(__file__).with_name("roget_edits.toml").read_text("utf-8"))

HEAD = re.compile(
    r"^(\d+[ab]?)(?:\.|(?<=a)) ((?:(?!\n\d+[ab]?\. |\n\n).){1,160}?) ?--\s*(?=N\.|Adv\.|V\.|Adj\.|\[)", re.M | re.S
)
SECTION = re.compile(r"(?:^|(?<=[.;!\]] ))(N|V|Adj|Adv|Int|Phr)\.+\s", re.M)
BRACKETS = re.compile(r"\[[^\[\]]*\]|\{[^{}]*\}")
FOREIGN = re.compile(
    r"\[(?:Lat|Fr|It|G|Ger|Sp|Gr|Grk|Jap|Rus|Afrik|Pg|Port|Heb|Ar|Arab|Hind|Turk|Ch|Du)\b\.?(?:Tr\w*\.?)?\]"
)
DISUSED = re.compile(r"\[(?:Obs|Arch|Vulg|Iron|Sarc|Joc|Contr|Scot|Dial)\b\.?\]", re.I)
ENTRY = re.compile(r"[A-Za-z]+(?:'s)?(?:[ -][A-Za-z]+(?:'s)?){0,2}")

FRAME_WORDS = set(EDITS["frame_words"].split())
PARTICLES = set(EDITS["particles"].split())
PREPOSITIONS = set(EDITS["prepositions"].split())
SHORT_WORDS = set(EDITS["short_words"].split())
DEBRIS = set(EDITS["debris"].split())
SLURS = set(EDITS["slurs"].split())


class Mention(NamedTuple):
    word: str
    head: str
    section: str
    prominence: float  # Roget opens each section, paragraph and group with its most typical word.
    refers_to: str | None  # `truth &c 494` is only a pointer to the word's own head.


def heads(text: str) -> Iterator[tuple[str, str, str]]:
    """The number, title and text of each head."""
    text = text[text.index("1. Existence") : text.index("End of of E-Thesaurus")]
    upright, start, indented = text.partition("    908. Malediction")  # From here on, the text is set further in.
    text = upright + re.sub(r"(?m)^    ", "", (start + indented).expandtabs())
    found = list(HEAD.finditer(text))
    for match, following in zip(found, [*found[1:], None], strict=True):
        title = re.sub(r"[.,] +", ", ", " ".join(BRACKETS.sub("", match[2]).split()).strip(" .,"))
        body = text[match.end() : following.start() if following else None]
        # A blank line ends the head, unless the list goes on. What follows it are the titles of the next division.
        yield match[1], title.capitalize(), re.split(r"\n\n+(?!\n|N\.|V\.|Adj\.|Adv\.| +[a-z\[])", body)[0]


def mentions(head: str, body: str) -> Iterator[Mention]:
    _, *pieces = SECTION.split(body)
    for section, text in zip(pieces[::2], pieces[1::2], strict=True):
        for p, paragraph in enumerate(re.split(r"\n +", text) if section in SECTIONS else []):
            paragraph = " ".join(paragraph.replace("-\n", "-").split())
            paragraph = paragraph.partition("[derogatory")[0]
            paragraph = FOREIGN.sub("†foreign,", DISUSED.sub("†disused,", paragraph))
            paragraph = BRACKETS.sub(lambda note: "," if " " in note[0] else "", paragraph)
            for g, group in enumerate(re.sub(r"\([^()]*\)", "", paragraph).split(";")):
                for i, item in enumerate(re.split(r"[,:]|(?<=[a-z\d]{2}\.) (?!†)", group)):
                    word, pointer = entry(item, section)
                    if word:
                        yield Mention(word, head, section, (1 + 1 / (1 + p)) / math.sqrt((1 + g) * (1 + i)), pointer)


def entry(item: str, section: str) -> tuple[str | None, str | None]:
    """An item's word, if it is worth keeping, and the head to which it refers."""
    word, *rest = re.split(r"&c|\betc\b|†", item)
    word = word.strip(" .!")
    word = " ".join(EDITS["misprints"].get(part, part) for part in word.split())
    pointer = re.search(r"\d+[ab]?", "".join(rest))
    if "†disused" in item or not ENTRY.fullmatch(word) or is_unwanted(word):
        return None, None
    # A foreign word stays once English has made it its own: `ballet`, `chauffeur`.
    if "†foreign" in item and not (word.isalpha() and in_dictionary(word) and zipf(word) >= 2.8):
        return None, None
    keep = is_current(word) if word.isalpha() else is_compound(word, section)
    return (word if keep else None), (pointer[0] if pointer else None)


def tokens(word: str) -> list[str]:
    return re.split("[ -]", word.lower())


@cache
def zipf(word: str) -> float:
    return zipf_frequency(word, "en")


@cache
def in_dictionary(word: str) -> bool:
    return simplemma.is_known(word, lang="en")


def is_unwanted(word: str) -> bool:
    return word in DEBRIS or not SLURS.isdisjoint(tokens(word))


def is_current(word: str) -> bool:
    if len(word) < 3:
        return word in SHORT_WORDS
    if in_dictionary(word):
        # Short strings are frequent as abbreviations, so they need more proof.
        return zipf(word) >= (1.0 if len(word) > 4 else 1.9)
    # What the dictionary lacks is mostly a name or a foreign word, but for some regular derivatives.
    return zipf(word) >= 2 and bool(re.fullmatch(r"un[a-z]+ed|[A-Za-z][a-z]{4,}(?:is[mt]|ing|ed)", word))


def is_compound(phrase: str, section: str) -> bool:
    """Hyphenated words, compound nouns, phrasal verbs, and `at large` as an adjective or adverb."""
    words = tokens(phrase)
    if not all(len(w) > 1 and zipf(w) >= 2.3 and (in_dictionary(w.removesuffix("'s")) or zipf(w) >= 4) for w in words):
        return False
    if " " not in phrase:
        return True
    if len(words) > 2 or FRAME_WORDS & set(words) or words[0] == words[1]:
        return False
    if section == "N":
        return PREPOSITIONS.isdisjoint(words) and words[1] not in PARTICLES
    if section == "V":
        return words[1] in PARTICLES or words[1] in PREPOSITIONS - {"of", "to", "by"}
    return words[1] in PARTICLES - PREPOSITIONS or (words[0] in PREPOSITIONS and words[1] not in PREPOSITIONS)


def tidied(found: list[Mention]) -> Iterator[Mention]:
    """Drops what only the whole text shows to be wrong, and gives each word one spelling."""
    words = {m.word for m in found}
    listed = {(m.word, m.head) for m in found}
    for m in found:
        parts = m.word.split()
        if len(parts) == 2 and m.section == "N" and all((part, m.head) in listed for part in parts):
            continue  # Two synonyms that have lost the comma between them.
        if m.head in EDITS["stereotypes"].get(m.word, []):
            continue
        word = m.word.lower() if m.word.lower() in words and not m.word.isupper() else m.word
        closed = word.replace("-", "").replace(" ", "")
        yield m._replace(word=closed) if m.section == "N" and (closed, m.head) in listed else m._replace(word=word)


def weighed(found: list[Mention], titles: dict[str, str]) -> dict[tuple[str, str], dict[str, float]]:
    """For each word and section, how typical of each of its heads the text shows the word to be."""
    pointers = Counter((m.word, m.refers_to) for m in found)
    stems = Counter((m.head, stem) for m in found for stem in {token[:5] for token in tokens(m.word)})

    def likelihood(m: Mention) -> float:
        is_title = m.word.lower() in titles[m.head].lower().split(", ") and m.section == "N"
        relatives = stems[m.head, tokens(m.word)[0][:5]]
        clues = 3 * is_title + m.prominence + math.log(1 + pointers[m.word, m.head]) + 0.7 * math.log(relatives)
        return (1 + clues) * (1 if m.refers_to in (None, m.head) else 0.4)

    weights: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for m in found:
        own = weights[m.word, m.section]
        own[m.head] = max(own.get(m.head, 0), likelihood(m))
    return weights


def read_thesaurus(text: str) -> tuple[dict[str, str], dict[tuple[str, str], dict[str, float]]]:
    """The title of each head, and the weighted heads of each word and section. Heads are given by their ids."""
    parsed = list(heads(text))
    titles = {number: title for number, title, _ in parsed}
    names = {number: re.sub(r"\W+", "_", title.partition(",")[0]) for number, title in titles.items()}
    shared = Counter(names.values())
    ids = {number: name if shared[name] == 1 else f"{name}_{number}" for number, name in names.items()}
    # A head does not always list its own name: `book` is missing under Book.
    found = [
        m for number, title, body in parsed for text in (f"N. {title.lower()}", body) for m in mentions(number, text)
    ]
    weights = weighed(list(tidied(found)), titles)
    listed = {key: {ids[number]: weight for number, weight in own.items()} for key, own in weights.items()}
    return {ids[number]: title for number, title in titles.items()}, listed
