"""The cells of an Excel workbook, as text."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from sememe.errors import SememeError
from sememe.files.delimited import Row

SIGNATURE = b"PK\x03\x04"
MAX_BYTES = 2**28  # Packed or unpacked.
MAX_ROWS = 2**20  # Excel's own limit.
MAX_SHEETS = 20
MAX_CELLS = 50_000_000


def read_sheets(content: IO[bytes], path: Path) -> dict[str, Iterator[Row]]:
    """The filled rows of each visible sheet, read only when they are asked for."""
    with _own_errors(path):
        sheets = [sheet for sheet in _open(content, path).worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: _rows(sheet, path) for sheet in sheets[:MAX_SHEETS]}


@contextmanager
def _own_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except SememeError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise SememeError(f"{path} is not a readable Excel workbook ({error}). Save it as .xlsx or CSV.") from error


def _open(content: IO[bytes], path: Path) -> Any:
    import zipfile

    import openpyxl

    packed = io.BytesIO()
    while packed.tell() <= MAX_BYTES and (chunk := content.read(2**20)):  # One read would reserve the whole limit.
        packed.write(chunk)
    if packed.tell() > MAX_BYTES or sum(member.file_size for member in zipfile.ZipFile(packed).infolist()) > MAX_BYTES:
        raise SememeError(f"{path} unpacks to more than {MAX_BYTES >> 20} MB, the limit for workbooks. Save it as CSV.")
    with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
        return openpyxl.load_workbook(packed, read_only=True, data_only=True)


def _rows(sheet: Any, path: Path) -> Iterator[Row]:
    sheet.reset_dimensions()  # Many programs write a wrong size.
    seen = 0
    with _own_errors(path):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            seen += len(values)
            if number > MAX_ROWS or seen > MAX_CELLS:
                raise SememeError(f"{path} has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. Save it as CSV.")
            cells = list(map(_text, values))
            if any(cells):
                yield number, cells


def _text(value: object) -> str:
    if isinstance(value, bool):  # Excel takes the typed word `true` for a truth value.
        return str(value).lower()
    return "" if value is None else str(value).strip().removesuffix(" 00:00:00")
