"""Bilingual dictionaries: pairs of words that translate each other."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise, starmap
from pathlib import Path
from typing import Self

from sememe.errors import SememeError
from sememe.files.delimited import TableRow
from sememe.files.problems import Problems, excerpt
from sememe.files.sources import OpenFile, open_source
from sememe.files.tables import NUMBER, Table, below_titles, heading_key, read_table, with_header
from sememe.language.codes import language_code
from sememe.lexicon.cedict import cedict_pairs, is_cedict
from sememe.progress import log
from sememe.term import normalise

MAX_BYTES = 2**27  # Of a dictionary or a lexicon, after decompression. Both are held in memory.

_CODES = frozenset("en zh hu fi de fr es it ru".split())  # noqa: SIM905 - Most other codes are words too.
LONGEST_ALTERNATIVE = 3  # Words. A comma between longer parts belongs to a phrase.
_COLUMNS = {
    "left": ("source", "src", "sourceword", "word", "headword", "term", "lemma"),
    "right": ("target", "tgt", "trg", "targetword", "translation", "translations", "gloss"),
}
_MARK = re.compile("[/,;，；、]")
_ID = re.compile(r"[^\W\d]{0,4}[-_]?\d+\.?")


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
    """Read the word pairs of a table, of lines with two words, or of CC-CEDICT."""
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


def _table_pairs(source: OpenFile, problems: Problems) -> Iterator[tuple[str, str]]:
    table = read_table(source, _COLUMNS)
    if len(table.columns) < 2 and (heading := _language_names(table)):
        log.info("%s: line %d, which names two languages, is read as the header.", source.path, heading[0])
        table = with_header(table, heading, _COLUMNS)
    left, right = (table.columns["left"], table.columns["right"]) if len(table.columns) == 2 else _word_columns(table)
    # In `dog kutya, eb`, the comma parts two translations and not the columns.
    opens_with_pair = len(table.sample) > 1 and all(len(cells[0].split()) == 2 for _, cells in table.sample)
    is_listing = opens_with_pair and table.delimiter != "\t" and not (table.header or source.is_spreadsheet)
    is_spaced = source.workbook is None and (table.delimiter is None or is_listing)
    for index, (line, cells) in enumerate(_space_separated(source, problems) if is_spaced else table.rows):
        if len(cells) <= max(left, right) or not (cells[left] and cells[right]):
            if not cells[0].startswith("#"):
                problems.add(line, " ".join(filter(None, cells)), "is not a word and its translation")
        elif is_spaced and index < 3 and _names_languages(cells[left], cells[right]):
            log.info("%s: line %d, which names two languages, is read as the header.", source.path, line)
        else:
            word, translation = normalise(cells[left]), normalise(cells[right])
            if _MARK.search(word) or _MARK.search(translation):
                yield from _alternatives(word, translation)
            else:
                yield word, translation


def _language_names(table: Table) -> TableRow | None:
    """A header that names two languages, at the top or below titles."""
    start = below_titles(table)
    rows = table.sample[:3] + table.sample[start : start + 2]
    return next((row for row in rows if any(starmap(_names_languages, pairwise(row[1][:4])))), None)


def _word_columns(table: Table) -> tuple[int, int]:
    """The first two columns that hold neither ids nor scores."""

    def is_numbering(column: int) -> bool:
        cells = table.sampled(column)
        return table.is_numeric(column) or (len(cells) > 1 and all(map(_ID.fullmatch, cells[1:])))

    width = min(10, max((len(cells) for _, cells in table.sample), default=0))
    columns = [column for column in range(width) if table.sampled(column) and not is_numbering(column)]
    if len(columns) > 2 and len(table.columns) < 2:
        log.info("%s: only columns %d and %d are read.", table.path, columns[0] + 1, columns[1] + 1)
    return (columns[0], columns[1]) if len(columns) > 1 else (0, 1)


def _space_separated(source: OpenFile, problems: Problems) -> Iterator[TableRow]:
    for number, line in enumerate(source.lines, 1):
        cells = re.sub(r"([,;])\s+", r"\1", line).split()
        cells = cells[1:] if len(cells) > 2 and cells[0].isdecimal() else cells
        if len(cells) == 2 or (len(cells) == 3 and NUMBER.fullmatch(cells[2])):
            yield number, cells
        elif cells and not cells[0].startswith("#"):
            problems.add(number, line.strip(), "is not two words (phrases need a tab between the columns)")


def _names_languages(*cells: str) -> bool:
    """A header such as `English, Hungarian`."""
    keys = set(map(heading_key, cells))
    with suppress(SememeError):
        return len(keys) == 2 and (
            keys <= _CODES or (min(map(len, keys)) > 3 and len(set(map(language_code, keys))) == 2)
        )
    return False


def _alternatives(left: str, right: str) -> list[tuple[str, str]]:
    """The pairs in a row that lists several translations on one side, as `a/b`, `a, b` or `a; b`."""
    lefts, rights = _listed(left, right), _listed(right, left)
    if len(lefts) * len(rights) > 10_000:
        return [(left, right)]
    return [(a, b) for a in lefts for b in rights]


def _listed(cell: str, other: str) -> list[str]:
    """Marks inside numbers, or on both sides, belong to the words: `24/7`, `km/h` and `km/óra`, `yes, sir`."""
    parts = [cell]
    for marks in ";；", "/", ",，、":
        if not any(mark in other for mark in marks.strip(";；")):
            pieces = [re.split(rf"(?<!\d)[{marks}]|[{marks}](?!\d)", part) for part in parts]
            parts = [item for part, own in zip(parts, pieces, strict=True) for item in _whole(part, own, marks)]
    return [*filter(None, map(str.strip, parts))] or [cell]


def _whole(text: str, pieces: list[str], marks: str) -> list[str]:
    """Commas do not divide a long phrase, a remark in brackets, or the forms of a verb in `to run, ran, run`."""
    is_forms = text.startswith("to ") and not pieces[-1].lstrip().startswith("to ")
    is_phrase = "(" in text or any(len(piece.split()) > LONGEST_ALTERNATIVE for piece in pieces)
    return [text] if "," in marks and (is_forms or is_phrase) else pieces
