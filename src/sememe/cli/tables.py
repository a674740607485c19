"""Tables for the terminal. Every cell is shown as plain text, never read as markup."""

from collections.abc import Iterable, Sequence


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for name in header:
        table.add_column(name, overflow="fold")
    for row in rows:
        table.add_row(*(_cell(value) for value in row))
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160
    console.print(table)


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    # A control character in a word could move the cursor or retitle the window.
    return "".join("\ufffd" if (c < " " and c != "\n") or "\x7f" <= c <= "\x9f" else c for c in text)
