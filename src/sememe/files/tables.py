"""One reader for every table: delimited text or a workbook, with or without a header and titles above it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain, dropwhile, islice
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.delimited import TableRow, split_rows
from sememe.files.problems import excerpt
from sememe.files.sources import HEAD, OpenFile, open_source
from sememe.progress import log

Columns = Mapping[str, Collection[str]]  # Each role, and the headings that name it. The first role is required.

MAX_TITLES = 20
MAX_COLUMNS = 2**14
ONE_COLUMN = "\0"  # No text holds this delimiter.
NUMBER = re.compile(r"[-+]?(?:\d++(?:[.,]\d++)*+|\.\d++)(?:[eE][-+]?\d++)?%?")


@dataclass
class Table:
    """A table whose rows are read as they are asked for."""

    path: Path
    header: list[str]  # Empty if there is none.
    columns: dict[str, int]  # The position of each role that the header names.
    sample: list[TableRow]  # The first of `rows` that hold anything.
    rows: Iterator[TableRow]  # Those below the header. Each that is not blank is at least as wide as the header.
    delimiter: str | None  # None for a workbook or a single column.

    def sampled(self, column: int) -> list[str]:
        """The filled cells of a column in the sample."""
        return [cells[column] for _, cells in self.sample if len(cells) > column and cells[column]]

    def is_numeric(self, column: int) -> bool:
        """Whether a column holds numbers only, apart from a heading that was not known as one."""
        cells = self.sampled(column)
        return bool(cells) and all(map(NUMBER.fullmatch, cells if self.header else cells[1:] or cells))


@contextmanager
def open_table(path: Path, columns: Columns) -> Iterator[Table]:
    """Stream a table from a file. Headings are compared by `heading_key`."""
    with open_source(path) as source:
        yield read_table(source, columns)


def read_table(source: OpenFile, columns: Columns, keep_empty: bool = False) -> Table:
    """Find the header, reading no further than the head, so that a caller may still turn to `source.lines`."""
    if source.format:
        kind = "a LIFT dictionary, in XML" if "<lift" in "".join(source.head) else f"in {source.format} format"
        raise SememeError(f"{source.path} is {kind}, not a table or a list. Save its words as CSV, .xlsx or text.")
    if source.workbook is not None:
        delimiter = None
        sample, rows = _chosen_sheet(source.workbook, columns, source.path)
    else:
        samples = {mark: _sample(source.head, mark) for mark in ("\t", ";", ",", ONE_COLUMN)}
        mark = _delimiter(samples, columns, source.is_spreadsheet)
        delimiter, sample = mark.strip(ONE_COLUMN) or None, samples[mark]
        rows = split_rows(source.lines, mark, source.path)
    table = Table(source.path, [], {}, sample, rows if keep_empty else _filled(rows), delimiter)
    if found := header_row(sample, columns, source.is_spreadsheet):
        table = with_header(table, found, columns)
        if len(table.columns) == 1 and _width(table.header) <= 2:  # It could be the entry for the word `word`.
            shown = excerpt(" ".join(found[1]).strip())
            log.info("%s: line %d, %s, is read as the header.", table.path, found[0], shown)
    elif margin := min((next(i for i, cell in enumerate(cells) if cell) for _, cells in sample), default=0):
        table.sample, table.rows = list(_unindented(sample, margin)), _unindented(table.rows, margin)
    return table


def header_row(sample: list[TableRow], columns: Columns, may_be_lone: bool = False) -> TableRow | None:
    """The row that names the required column, with only titles above it and a table below.

    Above the heading of a lone column, a title is a phrase or is set apart as the words are not.
    """
    lone = None
    for index, (line, cells) in enumerate(sample[: MAX_TITLES + 1]):
        if next(iter(columns)) not in (roles := _roles(cells, columns)):
            continue
        above, below = [row for _, row in sample[:index]], sample[index + 1 :]
        after_gap = index > 0 and sample[index - 1][0] < line - 1
        under_titles = all(_width(row) < _width(cells) for row in above)
        over_table = 2 * sum(len(row) > 1 for _, row in below) > len(below) or len(sample) == 1
        if (len(roles) > 1 and (after_gap or not above)) or (_width(cells) > 1 and under_titles and over_table):
            return line, cells
        is_apart = (after_gap and below and below[0][0] == line + 1) or all(" " in "".join(row) for row in above)
        lone = lone or ((line, cells) if may_be_lone and is_apart and _width(cells) == 1 else None)
    return lone


def with_header(table: Table, row: TableRow, columns: Columns) -> Table:
    """The same table, with one of its first rows as the header."""
    start, header = row
    if len(header) > MAX_COLUMNS:
        raise SememeError(f"{table.path}, line {start} has more than {MAX_COLUMNS:,} columns. Put each row on a line.")
    below = [cells for line, cells in table.sample if line > start]
    if len(below) > 1 and all(len(cells) == len(header) + 1 and cells[0] == str(n) for n, cells in enumerate(below, 1)):
        header = ["", *header]  # R numbers the rows, and writes no heading above the numbers.

    def under(rows: Iterable[TableRow]) -> Iterator[TableRow]:
        for line, cells in dropwhile(lambda row: row[0] <= start, rows):
            if len(header) == 1 or cells != header:  # Joined files repeat their header.
                yield line, cells + [""] * (len(header) - len(cells)) if 0 < len(cells) < len(header) else cells

    sample = list(under(table.sample))
    return replace(table, header=header, columns=_roles(header, columns), sample=sample, rows=under(table.rows))


def below_titles(table: Table) -> int:
    """The place in the sample at which a table with no known header starts: after a lone gap and any single cells."""
    rows = table.sample
    gaps = [place for place in range(1, len(rows)) if rows[place - 1][0] < rows[place][0] - 1]
    start = gaps[0] if len(gaps) == 1 and gaps[0] <= min(MAX_TITLES, len(rows) // 2) else 0
    return next((place for place in range(start, len(rows)) if _width(rows[place][1]) > 1), start)


def heading_key(heading: str) -> str:
    """`Part of speech`, `part_of_speech` and `PartOfSpeech (optional):` are all `partofspeech`."""
    return re.sub(r"\([^()]*\)|[^\w*]|_", "", heading).casefold()


def _filled(rows: Iterable[TableRow]) -> Iterator[TableRow]:
    return (row for row in rows if any(row[1]))


def _sample(head: Sequence[str], delimiter: str) -> list[TableRow]:
    rows: list[TableRow] = []
    with suppress(SememeError):  # The head may end inside a quoted cell.
        rows.extend(_filled(split_rows(head, delimiter, Path())))
    return rows


def _chosen_sheet(
    sheets: dict[str, Iterator[TableRow]], columns: Columns, path: Path
) -> tuple[list[TableRow], Iterator[TableRow]]:
    """The sample and the rows of the first sheet that has a header, or else of the first that has anything."""
    heads = {title: list(islice(dropwhile(lambda row: not row[1], rows), HEAD)) for title, rows in sheets.items()}
    samples = {title: list(_filled(head)) for title, head in heads.items() if head}
    if not samples:
        return [], iter(())
    title = max(samples, key=lambda name: bool(header_row(samples[name], columns, True)))
    if len(samples) > 1:
        log.info("%s has several sheets. Only %r is read.", path, title)
    return samples[title], chain(heads[title], sheets[title])


def _delimiter(samples: dict[str, list[TableRow]], columns: Columns, is_spreadsheet: bool) -> str:
    """The delimiter that shows a header, or else a tab, or else the most regular and leftmost that splits most rows.

    `csv.Sniffer` knows nothing of headings, and fails on the rows of unequal length that lexicons have.
    """
    if headed := [mark for mark, sample in samples.items() if header_row(sample, columns)]:
        return headed[0]

    def merit(mark: str) -> tuple[int, int]:
        widths = Counter(len(cells) for _, cells in samples[mark] if len(cells) > 1)
        splits_most = 2 * widths.total() >= len(samples[mark])
        return splits_most * max(widths.values(), default=0), -sum(len(cells[0]) for _, cells in samples[mark])

    best = max(";,", key=merit)
    if any(_width(cells) > 1 for _, cells in samples["\t"]) and (merit("\t")[0] or not merit(best)[0]):
        return "\t"
    heading = header_row(samples[ONE_COLUMN], columns, is_spreadsheet)
    return best if merit(best)[0] and not (heading and best not in heading[1][0]) else ONE_COLUMN


def _roles(cells: list[str], columns: Columns) -> dict[str, int]:
    keys = [heading_key(cell) if len(cell) < 100 else "" for cell in cells[: MAX_COLUMNS + 1]]
    places = {role: [keys.index(name) for name in names if name in keys] for role, names in columns.items()}
    return {role: found[0] for role, found in places.items() if found}


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _unindented(rows: Iterable[TableRow], margin: int) -> Iterator[TableRow]:
    return ((line, cells if any(cells[:margin]) else cells[margin:]) for line, cells in rows)
