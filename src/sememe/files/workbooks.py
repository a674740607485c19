"""The cells of an Excel or OpenDocument workbook, as text."""

import io
from collections.abc import Iterator
from itertools import dropwhile
from operator import not_
from pathlib import Path
from typing import Any

from sememe.errors import SememeError
from sememe.files.delimited import TableRow
from sememe.files.encodings import NotTextError

MAX_SHEETS = 20


def read_sheets(content: bytes, path: Path) -> dict[str, Iterator[TableRow]]:
    """The rows of each visible sheet of an .xlsx, .xls or .ods file. A sheet is parsed when its rows are asked for."""
    from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

    def rows(name: str) -> Iterator[TableRow]:
        try:
            sheet: Any = book.get_sheet_by_name(name, load_merged_cells=False)
        except CalamineError as error:
            raise SememeError(f"{path}: the sheet {name!r} can't be read ({error}). Save it as CSV.") from error
        for number, values in enumerate(sheet.iter_rows(preserve_errors=True) if sheet.height else (), 1):
            yield number, [*dropwhile(not_, map(_text, reversed(values)))][::-1]

    try:
        book = load_workbook(io.BytesIO(content))
    except CalamineError as error:
        raise NotTextError(f"{path} is not a readable workbook ({error}). Save it as .xlsx, CSV or text.") from error
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    return {name: rows(name) for name in names[:MAX_SHEETS]}


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):  # Excel takes the typed word `true` for a truth value.
        return str(value).lower()
    return str(getattr(value, "value", value)).removesuffix(".0").removesuffix(" 00:00:00")  # An error has a `value`.
