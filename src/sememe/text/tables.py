"""One reader for every table: comma, semicolon, tab or Excel, with or without a header and titles above it."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import TextIO

from sememe.errors import SememeError
from sememe.progress import log
from sememe.text.delimited import DELIMITERS, MAX_ROW, Row, guess_delimiter, sample_rows, split_rows
from sememe.text.files import decode, open_bytes
from sememe.text.workbooks import SIGNATURE, workbook_rows

Columns = Mapping[str, Collection[str]]  # Each role, and the headings that name it. The first role is required.

HEAD = 200  # Lines or rows from which the layout is judged.
MAX_TITLES = 20
ONE_COLUMN = "\0"  # No text holds this delimiter.


@dataclass
class Source:
    """An open file whose start can be looked at before it is read, so that a pipe works too."""

    path: Path
    head: list[str]
    lines: Iterator[str]  # All of them, the head included.
    workbook: Iterator[Row] | None = None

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
            with closing(workbook_rows(content, path)) as rows:
                yield Source(path, [], iter(()), rows)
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
        sample = list(islice(source.workbook, HEAD))
        rows: Iterator[Row] = chain(sample, source.workbook)
    else:
        delimiter = _delimiter(source.head, columns)
        sample = sample_rows(source.head, delimiter or ONE_COLUMN)
        rows = split_rows(source.lines, delimiter or ONE_COLUMN, source.path)
    found = _header(sample, columns, source.is_spreadsheet)
    if found is None:
        margin = min((next(i for i, cell in enumerate(cells) if cell) for _, cells in sample), default=0)
        if margin:
            sample, rows = list(_unindented(iter(sample), margin)), _unindented(rows, margin)
        return Table(source.path, [], {}, sample, rows, delimiter)
    line, header = found
    roles = _roles(header, columns)
    if len(roles) == 1 and sum(map(bool, header)) == 1:
        log.info("%s: %r on line %d is read as the heading of the list.", source.path, max(header), line)
    return Table(source.path, header, roles, list(_below(iter(sample), found)), _below(rows, found), delimiter)


def heading_key(heading: str) -> str:
    """`Part of speech`, `part_of_speech` and `PartOfSpeech (optional):` are all `partofspeech`."""
    return re.sub(r"\([^()]*\)|[\W_]", "", heading).casefold()


def _lines(text: TextIO, path: Path) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_ROW), ""), 1):
        if len(line) == MAX_ROW:
            raise SememeError(f"{path}, line {number} is longer than {MAX_ROW:,} characters. Put each row on a line.")
        yield line


def _head(lines: Iterator[str]) -> list[str]:
    head, size, filled = [], 0, 0
    for line in lines:
        head.append(line)
        size += len(line) + 16
        filled += not line.isspace()
        if filled == HEAD or size > 2**20:
            break
    return head


def _delimiter(head: list[str], columns: Columns) -> str | None:
    """A header settles the matter, whatever the cells below it hold."""
    for delimiter in DELIMITERS:
        found = _header(sample_rows(head, delimiter), columns, lone_heading=False)
        if found:
            return delimiter
    return guess_delimiter(head)


def _roles(cells: list[str], columns: Columns) -> dict[str, int]:
    keys = [heading_key(cell) if len(cell) < 100 else "" for cell in cells]
    places = {role: [keys.index(name) for name in names if name in keys] for role, names in columns.items()}
    return {role: found[0] for role, found in places.items() if found}


def _header(sample: list[Row], columns: Columns, lone_heading: bool) -> Row | None:
    """The first row that names the required column, if what stands above it can be titles."""
    required = next(iter(columns))
    widths = [sum(map(bool, cells)) for _, cells in sample]
    for index, (line, cells) in enumerate(sample[: MAX_TITLES + 1]):
        roles = _roles(cells, columns)
        if required not in roles:
            continue
        set_apart = index == 0 or sample[index - 1][0] < line - 1
        if widths[index] > 1:
            if len(roles) > 1 or index == 0 or max(widths[:index]) < widths[index]:
                return line, cells
        elif lone_heading and (set_apart or all(" " in "".join(above) for _, above in sample[:index])):
            return line, cells
    return None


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
