"""What the commands that count in an index share: their options, and how they write a list of keys."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from sememe.cli.options import OUTPUT_FILE, format_option, output_option, stacked

SHOWN = 20

index_argument = click.argument("index", type=click.Path(exists=True, path_type=Path))
query_argument = click.argument("parts", metavar="QUERY", nargs=-1, required=True)
by_option = click.option(
    "--by", type=click.Choice(["feature", "tag", "lemma", "word"]), default="feature", help="What to count."
)
window_option = click.option("--window", type=click.IntRange(1), default=5, metavar="N", help="Words on each side.")
side_option = click.option(
    "--side", type=click.Choice(["both", "left", "right"]), default="both", help="Of the window."
)


def content_option(default: bool) -> Callable[..., Any]:
    return click.option("--content/--all-words", default=default, help="Leave out function words, names and numbers.")


_limit = click.option("--limit", type=click.IntRange(1), metavar="N", help=f"[default: {SHOWN} in a table, else all]")
_chart = click.option("--chart", type=OUTPUT_FILE, help="Draw the first rows as a .png, .svg or .pdf file.")
list_options = stacked([_limit, _chart, format_option, output_option])  # Those that `ListOutput.of` takes.


class ListOutput(NamedTuple):
    """Where and how a list of keys is written."""

    limit: int | None
    chart: Path | None
    format_: str
    output: Path | None

    @classmethod
    def of(cls, options: dict[str, Any]) -> "ListOutput":
        """Takes its own options out of a command's, and checks them before any work is done."""
        from sememe.cli.output import chosen_format

        limit, chart, format_, output = map(options.pop, cls._fields)
        if chart:
            from sememe.files.figures import check_picture_path

            check_picture_path(chart)
        return cls(limit, chart, chosen_format(format_, output), output)

    @property
    def shown(self) -> int:
        return self.limit or SHOWN

    def write(
        self, kind: type, rows: Sequence[Any], headings: list[str], cells: Callable[[Any], Iterable[str]]
    ) -> None:
        """Write dataclasses of a `kind` whole, or for the terminal as `cells` and their examples."""
        from sememe.cli.output import emit_lines, emit_rows, printing_to
        from sememe.cli.tables import print_table
        from sememe.progress import log
        from sememe.results import field_rows

        if self.format_ == "jsonl":
            emit_lines(rows[: self.limit], self.output)
        elif self.format_ != "table":
            emit_rows(field_rows(rows[: self.limit], kind), self.format_, self.output)
        elif first := rows[: self.shown]:
            has_examples = any(row.examples for row in first)
            table = [[*cells(row), *[", ".join(row.examples)] * has_examples] for row in first]
            with printing_to(self.output):
                print_table(headings + ["commonest words"] * has_examples, table)
            if len(rows) > len(first):
                log.info("%s", f"The first {len(first):,} of {len(rows):,} are shown; see --limit and --output.")
        else:
            with printing_to(self.output):
                click.echo("Nothing was found.")
