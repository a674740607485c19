"""A list of results that shows as a table in a notebook, and converts to a data frame."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from html import escape
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")
Tabulate = Callable[[Sequence[T]], Iterable[Sequence[object]]]  # Gives the headings, and then the rows.

ROWS_SHOWN = 25
COLUMNS_SHOWN = 20


def field_rows(items: Sequence[Any], kind: type | None = None) -> Iterator[Sequence[object]]:
    """Gives a column to each field of some dataclasses, named tuples or dicts, or of the dataclass `kind`."""
    headings = [field.name for field in fields(kind)] if kind else list(_fields(items[0])) if items else []
    yield headings
    for values in map(_fields, items):
        yield ["; ".join(map(str, v)) if isinstance(v, list | tuple) else v for v in map(values.get, headings)]


class Results(list[T]):
    """An ordinary list, which also shows as a table and has `to_pandas` and `to_polars`.

    `rows` lays the items out for a data frame, and `shown` for reading, if that differs.
    """

    def __init__(
        self, items: Iterable[T] = (), rows: Tabulate[T] = field_rows, shown: Tabulate[T] | None = None
    ) -> None:
        super().__init__(items)
        self._rows, self._shown = rows, shown or rows

    def __getitem__(self, place: Any) -> Any:
        found = super().__getitem__(place)
        return Results(found, self._rows, self._shown) if isinstance(place, slice) else found

    def to_pandas(self) -> Any:
        """Returns the results as a pandas data frame."""
        import pandas

        headings, *rows = self._rows(self)
        return pandas.DataFrame(rows, columns=list(headings))

    def to_polars(self) -> Any:
        """Returns the results as a Polars data frame."""
        import polars

        headings, *rows = self._rows(self)
        return polars.DataFrame(rows, list(map(str, headings)), orient="row", infer_schema_length=None)

    def __repr__(self) -> str:
        from rich.cells import cell_len

        table, rest = self._excerpt()
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        lines = ("  ".join(c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True)) for row in table)
        return "\n".join([*map(str.rstrip, lines), rest]).strip("\n")

    def _repr_html_(self) -> str:
        def line(cells: list[str], tag: str) -> str:
            # A notebook would typeset text between dollar signs as a formula, but for these classes.
            opening = f'<{tag} class="tex2jax_ignore mathjax_ignore" style="text-align: left">'
            return f"<tr>{''.join(f'{opening}{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        (headings, *rows), rest = self._excerpt()
        body = "".join(line(row, "td") for row in rows)
        return f"<table><thead>{line(headings, 'th')}</thead><tbody>{body}</tbody></table><p>{rest}</p>"

    def _excerpt(self) -> tuple[list[list[str]], str]:
        """Gives the top left corner of the table, and a line that says what is left out."""
        table = list(islice(self._shown(self[:ROWS_SHOWN]), 1 + 4 * ROWS_SHOWN))  # An item may have several rows.
        is_cut = len(self) > ROWS_SHOWN or len(table) > 4 * ROWS_SHOWN or len(table[0]) > COLUMNS_SHOWN
        rest = f"… {len(self):,} results in {len(table[0]):,} columns." if is_cut else "" if self else "No results."
        return [list(map(as_text, islice(row, COLUMNS_SHOWN))) for row in table], rest


def as_text(value: object) -> str:
    """Spells a value out for a table. Control characters are replaced, as they could move a terminal's cursor."""
    text = "" if value is None else str(round(value, 3)) if isinstance(value, float) else str(value)
    return "".join("\ufffd" if (c < " " and c != "\n") or "\x7f" <= c <= "\x9f" else c for c in text)


def distinct_headings(names: Iterable[str], taken: Iterable[str], suffix: str) -> list[str]:
    """Gives the names as headings. One that is taken gains the suffix, as often as it needs to be unique."""
    names, taken = list(names), set(taken)
    free, headings = set(names) - taken, []
    taken |= free
    for name in names:
        if name in free:
            free.remove(name)
        else:
            while name in taken:
                name += suffix
            taken.add(name)
        headings.append(name)
    return headings


def _fields(item: Any) -> Mapping[str, object]:
    if is_dataclass(item):
        return {field.name: getattr(item, field.name) for field in fields(item)}
    return item if isinstance(item, Mapping) else item._asdict()
