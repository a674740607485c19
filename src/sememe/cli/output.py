"""Sends results to standard output, or atomically to a file."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from sememe.cli.tables import print_rows
from sememe.errors import SememeError
from sememe.files.sheets import Rows, json_text, write_rows, write_sheet
from sememe.files.storage import atomic

_SUFFIXES = {".jsonl": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx", ".conllu": "conllu"}
_UNWRITABLE = {".conllu", ".xls", ".ods", ".parquet", ".gz", ".xz", ".bz2", ".zst", ".zip"}  # Whatever --format says.


def chosen_format(given: str | None, output: Path | None, default: str = "table", conllu: bool = False) -> str:
    """Gives the format that `--format` or the output's name calls for, and refuses one that can't be written."""
    suffix = output.suffix.lower() if output else ""
    implied = _SUFFIXES.get(suffix) if suffix != ".conllu" or conllu else None
    if not implied and (suffix in _UNWRITABLE or not (given or suffix in ("", ".txt"))):
        raise SememeError(f"Can't write a {suffix} file. End the name {output} in .xlsx, .csv, .tsv, .jsonl or .txt.")
    if given and implied and given != implied:
        raise SememeError(f"--format {given} does not fit the name {output}. Change one, or leave --format out.")
    return given or implied or default


@contextmanager
def printing_to(output: Path | None) -> Iterator[None]:
    """Sends what is printed to the file, if there is one, which is replaced only once it is whole."""
    if output is None:
        yield
    else:
        with atomic(output) as draft, draft.open("w", encoding="utf-8", newline="") as file, redirect_stdout(file):
            yield


def emit(format_: str, output: Path | None, *, table: Rows = (), records: Iterable[object], rows: Rows) -> None:
    """Writes the one of three lazy forms of a result that the format calls for."""
    if format_ == "table":
        with printing_to(output):
            print_rows(table)
    elif format_ == "jsonl":
        emit_lines(records, output)
    else:
        emit_rows(rows, format_, output)


def emit_lines(records: Iterable[object], output: Path | None) -> None:
    """Writes each record as a line of JSON."""
    with printing_to(output):
        sys.stdout.writelines(f"{json_text(record)}\n" for record in records)


def emit_rows(rows: Rows, format_: str, output: Path | None) -> None:
    """Writes rows as CSV, TSV or a workbook."""
    if output and output.suffix.lower() in _SUFFIXES:
        write_sheet(output, rows)
    else:
        with printing_to(output):
            write_rows(sys.stdout, rows, "," if format_ == "csv" else "\t")
