"""One reader for every table: comma, semicolon, tab or Excel, with or without a header and titles above it."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import TextIO

from sememe.errors import SememeError
from sememe.files.delimited import DELIMITERS, MAX_ROW, Row, guess_delimiter, sample_rows, split_rows
from sememe.files.problems import excerpt
from sememe.files.text import decode, open_bytes
from sememe.files.workbooks import SIGNATURE, read_sheets
from sememe.progress import log

Columns = Mapping[str, Collection[str]]  # Each role, and the headings that name it. The first role is required.

HEAD = 200  # Lines or rows from which the layout is judged.
MAX_TITLES = 20
MAX_COLUMNS = 2**14
_HINT = re.compile(r'"?sep=."?\s*')
ONE_COLUMN = "\0"  # No text holds this delimiter.


@dataclass
class Source:
    """An open file whose start can be looked at before it is read, so that a pipe works too."""

    path: Path
    head: list[str]
    lines: Iterator[str]  # All of them, the head included.
    workbook: dict[str, Iterator[Row]] | None = None  # The rows of each sheet.

    @property
    def is_spreadsheet(self) -> bool:
        return self.workbook is not None or not {".csv", ".tsv"}.isdisjoint(map(str.lower, self.path.suffixes))


@dataclass
class Table:
    path: Path
    header: list[str]  # Empty if there is none.
    columns: dict[str, int]  # The position of each role that the header names.
    sample: list[Row]  # The first of `rows`.
    rows: Iterator[Row]  # Those below the header, none empty, each at least as wide as the header.
    delimiter: str | None  # None for a workbook or a single column.


@contextmanager
def open_source(path: Path, limit: int | None = None) -> Iterator[Source]:
    path = Path(path)
    with open_bytes(path, limit) as content:
        if content.peek(4).startswith(SIGNATURE):
            yield Source(path, [], iter(()), read_sheets(content, path))
        else:
            with decode(content, path) as text:
                lines = _lines(text, path)
                head = _head(lines)
                yield Source(path, head, chain(head, lines))


@contextmanager
def open_table(path: Path, columns: Columns) -> Iterator[Table]:
    """Streams a table. Headings are compared by `heading_key`."""
    with open_source(path) as source:
        yield read_table(source, columns)


def read_table(source: Source, columns: Columns) -> Table:
    """Reads no further than the head, so that a caller may still turn to `source.lines` instead."""
    if source.workbook is not None:
        delimiter = None
        sample, rows = _chosen_sheet(source.workbook, columns, source.path)
    else:
        delimiter = _delimiter(source, columns)
        sample = sample_rows(source.head, delimiter or ONE_COLUMN)
        rows = split_rows(source.lines, delimiter or ONE_COLUMN, source.path)
    found = _header(sample, columns) or (_lone_heading(sample, columns) if source.is_spreadsheet else None)
    if found is None:
        margin = min((next(i for i, cell in enumerate(cells) if cell) for _, cells in sample), default=0)
        if margin:
            sample, rows = list(_unindented(iter(sample), margin)), _unindented(rows, margin)
        return Table(source.path, [], {}, sample, rows, delimiter)
    line, header = found
    roles = _roles(header, columns)
    if len(header) > MAX_COLUMNS:
        raise SememeError(f"{source.path}, line {line} has more than {MAX_COLUMNS:,} columns. Put each row on a line.")
    if len(roles) == 1 and _width(header) <= 2:  # It could be the entry for the word `word`.
        log.info("%s: line %d, %s, is read as the header.", source.path, line, excerpt(" ".join(header).strip()))
    return Table(source.path, header, roles, list(_below(iter(sample), found)), _below(rows, found), delimiter)


def find_header(table: Table, columns: Columns) -> Table:
    """A second look at a table in which no header was found, with other headings."""
    found = None if table.header else _header(table.sample, columns)
    if found is None:
        return table
    sample, rows = list(_below(iter(table.sample), found)), _below(table.rows, found)
    return Table(table.path, found[1], _roles(found[1], columns), sample, rows, table.delimiter)


def heading_key(heading: str) -> str:
    """`Part of speech`, `part_of_speech` and `PartOfSpeech (optional):` are all `partofspeech`."""
    return re.sub(r"\([^()]*\)|[^\w*]|_", "", heading).casefold()


def _lines(text: TextIO, path: Path) -> Iterator[str]:
    fenced = False
    for number, line in enumerate(iter(partial(text.readline, MAX_ROW), ""), 1):
        if len(line) == MAX_ROW:
            raise SememeError(f"{path}, line {number} is longer than {MAX_ROW:,} characters. Put each row on a line.")
        # Not content: Excel's hint at the delimiter, and the fence around a table that was pasted from Markdown.
        fenced = fenced or (number == 1 and line.startswith("```"))
        yield "\n" if (fenced and line.startswith("```")) or (number == 1 and _HINT.fullmatch(line)) else line


def _head(lines: Iterator[str]) -> list[str]:
    head, size, filled = [], 0, 0
    for line in lines:
        head.append(line)
        size += len(line) + 16
        filled += not line.isspace()
        if filled == HEAD or size > 2**20:
            break
    return head


def _chosen_sheet(sheets: dict[str, Iterator[Row]], columns: Columns, path: Path) -> tuple[list[Row], Iterator[Row]]:
    """The head and the rows of the first sheet that has a header, or else of the first that has anything."""
    heads = {title: head for title, rows in sheets.items() if (head := list(islice(rows, HEAD)))}
    if not heads:
        return [], iter(())
    title = max(heads, key=lambda title: bool(_header(heads[title], columns) or _lone_heading(heads[title], columns)))
    if len(heads) > 1:
        log.info("%s has several sheets. Only %r is read.", path, title)
    return heads[title], chain(heads[title], sheets[title])


def _delimiter(source: Source, columns: Columns) -> str | None:
    """A header settles the matter, whatever the cells below it hold."""
    for delimiter in DELIMITERS:
        if _header(sample_rows(source.head, delimiter), columns):
            return delimiter
    guess = guess_delimiter(source.head)
    if guess != "\t" and source.is_spreadsheet:
        lines = sample_rows(source.head, ONE_COLUMN)
        heading = _lone_heading(lines, columns)
        if heading and (guess is None or guess not in heading[1][0]):
            return None
    return guess


def _roles(cells: list[str], columns: Columns) -> dict[str, int]:
    keys = [heading_key(cell) if len(cell) < 100 else "" for cell in cells]
    places = {role: [keys.index(name) for name in names if name in keys] for role, names in columns.items()}
    return {role: found[0] for role, found in places.items() if found}


def _candidates(sample: list[Row], columns: Columns) -> Iterator[tuple[int, bool]]:
    """The places of the rows that name the required column, and whether a blank line is above each."""
    for index, (line, cells) in enumerate(sample[: MAX_TITLES + 1]):
        if next(iter(columns)) in _roles(cells, columns):
            yield index, index > 0 and sample[index - 1][0] < line - 1


def _header(sample: list[Row], columns: Columns) -> Row | None:
    """A header of several columns has only titles above it, and a table below."""
    for index, after_gap in _candidates(sample, columns):
        cells, below = sample[index][1], sample[index + 1 :]
        is_evident = (index == 0 or after_gap) and len(_roles(cells, columns)) > 1
        under_titles = all(_width(above) < _width(cells) for _, above in sample[:index])
        over_table = 2 * sum(len(row) > 1 for _, row in below) > len(below)
        if is_evident or (_width(cells) > 1 and under_titles and over_table):
            return sample[index]
    return None


def _lone_heading(sample: list[Row], columns: Columns) -> Row | None:
    """Above the heading of a single column, a title is a phrase or is set apart as the words are not."""
    for index, after_gap in _candidates(sample, columns):
        line, cells = sample[index]
        set_apart = after_gap and any(below == line + 1 for below, _ in sample[index + 1 : index + 2])
        if _width(cells) == 1 and (set_apart or all(" " in "".join(above) for _, above in sample[:index])):
            return sample[index]
    return None


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _below(rows: Iterator[Row], header: Row) -> Iterator[Row]:
    start, headings = header
    width = len(headings)
    for row in dropwhile(lambda row: row[0] <= start, rows):
        if len(row[1]) < width:
            yield row[0], row[1] + [""] * (width - len(row[1]))
        elif width == 1 or row[1] != headings:  # Joined files repeat their header.
            yield row


def _unindented(rows: Iterator[Row], margin: int) -> Iterator[Row]:
    return ((line, cells if any(cells[:margin]) else cells[margin:]) for line, cells in rows)
