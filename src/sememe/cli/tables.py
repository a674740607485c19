"""Tables for the terminal. Every cell is shown as plain text, never read as markup."""

from collections.abc import Iterable, Sequence

from sememe.parallel import batches
from sememe.results import as_text

ROWS_A_TABLE = 500  # A table is laid out in memory, so a long one is printed in parts.


def print_rows(rows: Iterable[Sequence[object]]) -> None:
    """Prints a table of any length, whose first row is its headings."""
    headings = list(map(str, next(rows := iter(rows))))
    for part in batches(rows, ROWS_A_TABLE):
        print_table(headings, part)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Prints a table that fits the terminal's width."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in header:
        table.add_column(name, overflow="fold")
    for row in rows:
        table.add_row(*map(as_text, row))
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160
    console.print(table)
