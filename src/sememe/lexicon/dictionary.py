"""Bilingual dictionaries: pairs of words that translate each other."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from sememe.errors import SememeError
from sememe.files.delimited import Row
from sememe.files.problems import Problems, excerpt
from sememe.files.tables import Source, heading_key, open_source, read_table
from sememe.lexicon.cedict import cedict_pairs, is_cedict
from sememe.progress import log
from sememe.term import normalise

MAX_BYTES = 2**27  # Of a dictionary or a lexicon, after decompression. Both are held in memory.

_LANGUAGES = "english chinese hungarian finnish german french spanish italian russian en zh hu fi de fr es it ru"
_COLUMNS = {
    "left": ("source", "src", "sourceword", "word", "headword", "term", "lemma"),
    "right": ("target", "tgt", "trg", "targetword", "translation", "translations", "gloss"),
}
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?")


@dataclass(frozen=True)
class Dictionary:
    """Pairs in the file's order, so that a word's first translation is its main one."""

    pairs: Sequence[tuple[str, str]]
    name: str = field(default="the dictionary", compare=False)

    def swapped(self) -> Self:
        return replace(self, pairs=[(right, left) for left, right in self.pairs])

    def round_trip(self) -> Self:
        """CLSP's filter: the pairs in which each word is the other's first translation."""
        forth = dict(reversed(self.pairs))
        back = {right: left for left, right in reversed(self.pairs)}
        return replace(self, pairs=[(a, b) for a, b in dict.fromkeys(self.pairs) if forth[a] == b and back[b] == a])

    def oriented(self, left_words: Container[str] | None, right_words: Container[str] | None) -> Self:
        """The column order in which more pairs fit the two vocabularies. None fits any word."""

        def fitting(pairs: Iterator[tuple[str, str]]) -> int:
            return sum(_holds(left_words, left) and _holds(right_words, right) for left, right in pairs)

        straight, crossed = fitting(iter(self.pairs)), fitting((right, left) for left, right in self.pairs)
        if not (straight or crossed):
            example = f", such as {' and '.join(map(excerpt, self.pairs[0]))}," if self.pairs else ""
            raise SememeError(
                f"None of the {len(self.pairs):,} pairs in {self.name}{example} matches the known words, in either "
                "column order. Check that the dictionary is for these languages."
            )
        return self.swapped() if crossed > straight else self


def _holds(words: Container[str] | None, word: str) -> bool:
    return words is None or word in words or word.lower() in words


def read_dictionary(path: Path) -> Dictionary:
    problems = Problems(path)
    with open_source(path, MAX_BYTES) as source:
        found = cedict_pairs(source.lines, problems) if is_cedict(source.head) else _table_pairs(source, problems)
        pairs = list(dict.fromkeys(_bare_verbs(list(found))))
    if not pairs:
        raise problems.nothing_usable("word pairs", "Put a word, a tab and its translation on each line.")
    problems.report()
    return Dictionary(pairs, str(path))


def _bare_verbs(pairs: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Some dictionaries write every English verb as `to ooze` or `to run, ran, run`, which no corpus has as a word."""
    columns = [[pair[side] for pair in pairs] for side in (0, 1)]
    for column in columns:
        if sum(word.startswith("to ") for word in column) >= max(20, len(column) / 20):
            column[:] = [(word.startswith("to ") and word[3:].partition(",")[0]) or word for word in column]
    return zip(*columns, strict=True)


def _table_pairs(source: Source, problems: Problems) -> Iterator[tuple[str, str]]:
    table = read_table(source, _COLUMNS)
    rows = table.rows
    left, right = 0, 1
    if len(table.columns) == 2:
        left, right = table.columns["left"], table.columns["right"]
    elif table.delimiter is None and source.workbook is None:
        rows = _space_separated(source, problems)
    for index, (line, cells) in enumerate(rows):
        if len(cells) < 2 or not (cells[left] and cells[right]):
            if not cells[0].startswith("#"):
                problems.add(line, " ".join(filter(None, cells)), "is not a word and its translation")
        elif index < 3 and _names_languages(cells[left], cells[right]):
            log.info("%s: line %d, which names two languages, is read as the header.", source.path, line)
        else:
            word, translation = normalise(cells[left]), normalise(cells[right])
            if "/" in word or "/" in translation:
                yield from _alternatives(word, translation)
            else:
                yield word, translation


def _space_separated(source: Source, problems: Problems) -> Iterator[Row]:
    for number, line in enumerate(source.lines, 1):
        cells = line.split()
        if len(cells) == 2 or (len(cells) == 3 and _NUMBER.fullmatch(cells[2][:40])):
            yield number, cells
        elif cells and not cells[0].startswith("#"):
            problems.add(number, line.strip(), "is not two words (phrases need a tab between the columns)")


def _names_languages(*cells: str) -> bool:
    """A header such as `English, Hungarian`."""
    keys = set(map(heading_key, cells))
    return len(keys) == 2 and keys <= set(_LANGUAGES.split())


def _alternatives(left: str, right: str) -> list[tuple[str, str]]:
    """`a/b/c` on one side lists translations. Slashes in numbers or on both sides do not: `km/h`, `km/óra`."""
    if ("/" in left and "/" in right) or re.search(r"\d/\d", f"{left} {right}"):
        return [(left, right)]
    lefts, rights = ([*filter(None, map(str.strip, side.split("/")))] or [side] for side in (left, right))
    return [(a, b) for a in lefts for b in rights]
