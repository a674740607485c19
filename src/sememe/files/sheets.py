"""Writes rows as CSV, TSV or Excel, so that a spreadsheet shows each text as text and never runs it."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import TextIO

from sememe.errors import SememeError
from sememe.files.storage import atomic

Rows = Iterable[Sequence[object]]
EXCEL_ROWS = 2**20
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def guarded(cell: object) -> object:
    """An apostrophe before what a spreadsheet would take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def write_rows(stream: TextIO, rows: Rows, delimiter: str) -> None:
    # The csv module quotes a carriage return only if its own lines end with one.
    lines = SimpleNamespace(write=lambda line: stream.write(line.removesuffix("\r\n") + "\n"))
    csv.writer(lines, delimiter=delimiter).writerows(map(guarded, row) for row in rows)


def write_sheet(path: Path, rows: Rows) -> None:
    """Excel for `.xlsx`, commas for `.csv`, and otherwise tabs."""
    suffix = path.suffix.lower()
    with atomic(path) as draft:
        if suffix == ".xlsx":
            _write_workbook(draft, rows)
        else:
            # Excel reads a CSV file as UTF-8 only if it has the byte order mark.
            with draft.open("w", encoding="utf-8-sig" if suffix == ".csv" else "utf-8", newline="") as stream:
                write_rows(stream, rows, "," if suffix == ".csv" else "\t")


def _write_workbook(path: Path, rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", value))
        text.data_type = "s"
        return text

    try:
        for number, row in enumerate(rows, 1):
            if number > EXCEL_ROWS:
                raise SememeError(f"{path.name} would have over {EXCEL_ROWS:,} rows, Excel's limit. Write CSV instead.")
            sheet.append(list(map(cell, row)))
    finally:
        book.save(path)  # Also closes the sheet's temporary file.
