"""Sends results to standard output, or atomically to a file. A table's cells are plain text, never markup."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path

import click

from sememe.cli.options import OUTPUT_FILE, Decorator, gathered
from sememe.errors import SememeError
from sememe.files.sheets import Rows, json_text, write_rows, write_sheet
from sememe.files.storage import atomic
from sememe.parallel import batches
from sememe.results import as_text

FORMATS = ("table", "jsonl", "tsv", "csv")
ROWS_A_TABLE = 500  # A table is laid out in memory, so a long one is printed in parts.
_SUFFIXES = {".jsonl": "jsonl", ".json": "jsonl", ".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx", ".conllu": "conllu"}
_UNWRITABLE = {".conllu", ".xls", ".ods", ".parquet", ".gz", ".xz", ".bz2", ".zst", ".zip"}  # Whatever --format says.


class Output:
    """Where a command's result goes, and in which format: that of `--format` or of the file's name, or else the first.

    It refuses a format that can't be written at once, before any work is done.
    """

    def __init__(self, output: Path | None, format_: str | None = None, formats: Sequence[str] = FORMATS) -> None:
        suffix = output.suffix.lower() if output else ""
        implied = _SUFFIXES.get(suffix) if suffix != ".conllu" or "conllu" in formats else None
        if not implied and (suffix in _UNWRITABLE or not (format_ or suffix in ("", ".txt"))):
            endings = ".xlsx, .csv, .tsv, .jsonl or .txt"
            raise SememeError(f"Can't write a {suffix} file. End the name {output} in {endings}.")
        if format_ and implied and format_ != implied:
            raise SememeError(f"--format {format_} does not fit the name {output}. Change one, or leave --format out.")
        self.path, self.format = output, format_ or implied or formats[0]

    @contextmanager
    def printing(self) -> Iterator[None]:
        """Sends what is printed to the file, if there is one, which is replaced only once it is whole."""
        if self.path is None:
            yield
            return
        with atomic(self.path) as draft, draft.open("w", encoding="utf-8", newline="") as file, redirect_stdout(file):
            yield

    def write(self, *, table: Rows = (), records: Iterable[object] = (), rows: Rows = ()) -> None:
        """Writes the one of three lazy forms of a result that the format calls for."""
        if self.path and self.format != "jsonl" and self.path.suffix.lower() in _SUFFIXES:
            write_sheet(self.path, rows)
            return
        with self.printing():
            if self.format == "table":
                print_rows(table)
            elif self.format == "jsonl":
                print_json(records)
            else:
                write_rows(sys.stdout, rows, "," if self.format == "csv" else "\t")


def format_and_file(formats: Sequence[str] = FORMATS) -> dict[str, Decorator]:
    """Makes the options `--format` and `--output`, by the names under which `Output` takes them."""
    suffixes = ", ".join(f".{name}" for name in formats if name != "table")
    return {
        "format_": click.option("--format", "format_", type=click.Choice(formats), help=f"[default: {formats[0]}]"),
        "output": click.option("--output", type=OUTPUT_FILE, help=f"Write a {suffixes} or .xlsx file instead."),
    }


def output_options(formats: Sequence[str] = FORMATS) -> Decorator:
    """Gives a command `--format` and `--output`, as one argument: `output`."""
    return gathered("output", partial(Output, formats=formats), format_and_file(formats))


def print_json(records: Iterable[object]) -> None:
    """Prints each record as a line of JSON."""
    sys.stdout.writelines(f"{json_text(record)}\n" for record in records)


def print_rows(rows: Iterable[Sequence[object]]) -> None:
    """Prints a table of any length, whose first row is its headings."""
    headings = list(map(str, next(rows := iter(rows))))
    for part in batches(rows, ROWS_A_TABLE):
        print_table(headings, part)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table that fits the terminal's width."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in header:
        table.add_column(name, overflow="fold")
    for row in rows:
        table.add_row(*map(as_text, row))
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160
    console.print(table)
