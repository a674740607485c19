"""Splits lines into cells, and finds which delimiter a file uses."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.problems import excerpt

Row = tuple[int, list[str]]  # The line on which the row starts, and its cells less padding.

DELIMITERS = "\t;,"
MAX_ROW = 2**24  # Characters, in a line or in a row that spans lines.


def split_rows(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[Row]:
    """The rows that hold anything. Quotes that do not enclose a whole cell are part of the text."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if '"' in line:
            yield from (row for row in _quoted_rows((number, line), numbered, delimiter, path) if any(row[1]))
        elif any(cells := [*map(str.strip, line.split(delimiter))]):
            yield number, cells


def _quoted_rows(first: tuple[int, str], later: Iterator[tuple[int, str]], delimiter: str, path: Path) -> Iterator[Row]:
    """The row that starts at `first`, and any lines that were read in search of a closing quote."""
    if csv.field_size_limit() < MAX_ROW:
        csv.field_size_limit(MAX_ROW)  # The default is too small for a document, and there is no setting per reader.
    pending = deque([first])
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        size = 0
        while size <= MAX_ROW and (item := pending.popleft() if pending else next(later, None)):
            taken.append(item)
            size += len(item[1])
            yield item[1]

    searched = 0  # Lines up to here have been searched once in vain. A second search would take quadratic time.
    while pending:
        number, line = pending[0]
        taken.clear()
        source = feed() if number > searched else [next(feed())]
        try:
            cells = next(csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True), [])
        except csv.Error:
            cells = None
        if len(taken) > 1 and cells is None and delimiter != "\t":
            raise SememeError(
                f"{path}, line {number}: the quote in {excerpt(line.strip())} is not closed. "
                'Close it, or write the cell in quotes with each " in it doubled.'
            )
        # Most tab-separated files know no quoting, and `"` is a word in them.
        if cells is None or (delimiter == "\t" and any("\t" in c.partition("\n")[0] for c in cells if "\n" in c)):
            searched = max(searched, taken[-1][0] - 1)
            pending.extendleft(reversed(taken[1:]))
            cells = line.split(delimiter)
        yield number, [*map(str.strip, cells)]


def sample_rows(head: Sequence[str], delimiter: str) -> list[Row]:
    """The rows of a file's first lines, which may end inside a quoted cell."""
    rows: list[Row] = []
    with suppress(SememeError):
        rows.extend(split_rows(head, delimiter, Path()))
    return rows


def guess_delimiter(head: Sequence[str]) -> str | None:
    """The delimiter that splits most rows: a tab if it does, else the most regular, else the leftmost."""
    has_tabs = any("\t" in line.strip() for line in head)  # At the ends of lines they are padding.

    def merit(delimiter: str) -> tuple[bool, bool, int, int]:
        rows = sample_rows(head, delimiter) if delimiter != "\t" or has_tabs else []
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        splits = widths.total() > 0 and 2 * widths.total() >= len(rows)
        first_cells = sum(len(cells[0]) for _, cells in rows)
        return splits, splits and delimiter == "\t", max(widths.values(), default=0), -first_cells

    merits = {delimiter: merit(delimiter) for delimiter in DELIMITERS}
    best = max(merits, key=merits.__getitem__)
    if merits[best][0]:
        return best
    return "\t" if has_tabs else None
