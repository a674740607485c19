"""Splits lines into cells at tabs, semicolons or commas."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.problems import excerpt

TableRow = tuple[int, list[str]]  # The line on which the row starts, and its cells less padding. A blank line has none.

MAX_ROW = 2**24  # Characters, in a line or in a cell that spans lines.


def split_rows(lines: Iterable[str], delimiter: str, path: Path) -> Iterator[TableRow]:
    """Every row, the empty ones too. Quotes that do not enclose a whole cell are part of the text."""
    csv.field_size_limit(max(MAX_ROW, csv.field_size_limit()))  # There is no setting for one reader.
    numbered = enumerate(pairwise(chain(lines, ["\t" * 2**14])), 1)
    tabs = 1  # In the last row that had any.
    for number, (line, following) in numbered:
        cells = [] if line.isspace() and delimiter not in line else line.split(delimiter)
        if '"' in line:
            # Most tab-separated files know no quoting. A whole row that another follows does not run on into it.
            is_whole = delimiter == "\t" and min(len(cells) - 1, following.count("\t")) >= tabs
            later = () if is_whole else (text for _, (text, _) in numbered)
            reader = csv.reader(chain([line], later), delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                quoted = next(reader)
            except csv.Error:
                quoted = []
            holds_row = delimiter == "\t" and any("\n" in cell and cell.count("\t") >= tabs for cell in quoted)
            if reader.line_num > 1 and (holds_row or not quoted):
                raise SememeError(
                    f"{path}, line {number}: the quote in {excerpt(line.strip())} is not closed in its row. "
                    'Close it, or write the cell in quotes with each " in it doubled.'
                )
            cells = quoted if len(quoted) > tabs * (is_whole and len(cells) == tabs + 1) else cells
        tabs = max(len(cells) - 1, 0) or tabs
        yield number, [*map(str.strip, cells)]
