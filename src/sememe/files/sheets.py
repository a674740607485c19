"""Writes rows as CSV, TSV or Excel, so that a spreadsheet shows each text as text and never runs it."""

import csv
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from typing import TextIO

import orjson

from sememe.errors import SememeError
from sememe.files.storage import atomic

Rows = Iterable[Sequence[object]]
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CHARACTERS = 2**20, 2**14, 2**15 - 1
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,2})?")
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def guarded(cell: object) -> object:
    """An apostrophe before what a spreadsheet would take for a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    """The text that `guarded` was given."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def as_number(cell: str) -> Decimal | str:
    """Metadata that is a plain number as one, for a spreadsheet to compute with. `007` and long ids stay text."""
    is_number = len(cell) <= 15 + ("." in cell) * 10 and _NUMBER.fullmatch(cell)
    return Decimal(cell) if is_number and (cell[0] in "+-" or str(Decimal(cell)) == cell) else cell


def write_rows(stream: TextIO, rows: Rows, delimiter: str) -> None:
    """Write delimited text, in which no cell is a formula."""
    # The csv module quotes a carriage return only if its own lines end with one.
    lines = SimpleNamespace(write=lambda line: stream.write(line.removesuffix("\r\n") + "\n"))
    csv.writer(lines, delimiter=delimiter).writerows(map(guarded, row) for row in rows)


def json_text(value: object) -> str:
    """JSON on one line. The three characters at which `splitlines` and some editors would break it are escaped."""
    text = orjson.dumps(value).decode()
    return text if text.isascii() else re.sub("[\x85\u2028\u2029]", lambda mark: f"\\u{ord(mark[0]):04x}", text)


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
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    book = Workbook(path, {"constant_memory": True, "nan_inf_to_errors": True, "tmpdir": path.parent})
    sheet = book.add_worksheet()
    try:
        for number, row in enumerate(rows):
            if number == EXCEL_ROWS or len(row) > EXCEL_COLUMNS:
                raise _too_large(path, f"over {EXCEL_ROWS:,} rows or {EXCEL_COLUMNS:,} columns")
            for column, value in enumerate(row):
                if not isinstance(value, str):
                    sheet.write(number, column, value)
                elif len(value) > EXCEL_CHARACTERS:
                    raise _too_large(path, f"a cell of over {EXCEL_CHARACTERS:,} characters in row {number + 1}")
                elif value.startswith("<r>") and value.endswith("</r>"):  # The library would take it for its own XML.
                    sheet.write_rich_string(number, column, *value[:2], value[2:])
                elif value:
                    sheet.write_string(number, column, value)
    finally:
        try:
            book.close()  # Also closes the sheet's temporary file.
        except FileCreateError as error:
            raise error.args[0] from None


def _too_large(path: Path, what: str) -> SememeError:
    return SememeError(f"{path.name} would have {what}, Excel's limit. Write CSV instead.")
