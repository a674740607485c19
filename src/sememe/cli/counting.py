"""What the commands that count in an index share: their options, and how they write a list of keys."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from sememe.cli.options import FILE_OR_FOLDER, OUTPUT_FILE, POSITIVE, Decorator, gathered, stacked
from sememe.cli.output import Output, format_and_file
from sememe.errors import SememeError
from sememe.progress import log
from sememe.results import field_rows

SHOWN = 20

index_argument = click.argument("index", type=FILE_OR_FOLDER)
by_option = click.option(
    "--by", type=click.Choice(["feature", "tag", "lemma", "word"]), default="feature", help="What to count."
)


def group_option(name: str, help_: str) -> Decorator:
    """Makes a repeatable option of `COLUMN=VALUE` pairs, which are gathered by column."""

    def parse(_: click.Context, option: click.Parameter, pairs: Sequence[str]) -> dict[str, list[str]]:
        from sememe.tagging.corpus.store import parse_where

        try:
            return parse_where(pairs)
        except SememeError as error:
            raise click.BadParameter(str(error), param=option) from None

    return click.option(name, multiple=True, metavar="COLUMN=VALUE", callback=parse, help=help_)


def content_option(default: bool) -> Decorator:
    return click.option("--content/--all-words", default=default, help="Leave out function words, names and numbers.")


where_option = group_option("--where", "Use only these documents. Repeat it for more values or columns.")
query_options = stacked(
    [
        index_argument,
        click.argument("query", metavar="QUERY", nargs=-1, required=True, callback=lambda *given: " ".join(given[-1])),
        where_option,
        click.option("--window", type=POSITIVE, default=5, metavar="N", help="Words on each side."),
        click.option("--side", type=click.Choice(["both", "left", "right"]), default="both", help="Of the window."),
    ]
)


class ListOutput(Output):
    """Where and how a list of keys is written, and where it is drawn."""

    def __init__(self, limit: int | None, chart: Path | None, output: Path | None, format_: str | None) -> None:
        if chart:
            from sememe.files.figures import check_picture_path

            check_picture_path(chart)
        super().__init__(output, format_)
        self.limit, self.shown, self.chart = limit, limit or SHOWN, chart

    def write_keys(self, kind: type, rows: Sequence[Any], by: str, columns: Sequence[tuple[str, str]]) -> None:
        """Writes dataclasses of a `kind` whole. A table has only `columns`: headings, each with a format of fields."""
        from sememe.tagging.corpus.counts import title

        if self.format != "table":
            self.write(records=rows[: self.limit], rows=field_rows(rows[: self.limit], kind))
        elif first := rows[: self.shown]:
            has_examples = any(row.examples for row in first)
            table = [[by, *(heading for heading, _ in columns), *["commonest words"] * has_examples]]
            for row in first:
                numbers = (cell.format(**asdict(row)) for _, cell in columns)
                table.append([title(row.key, row.label), *numbers, *[", ".join(row.examples)] * has_examples])
            self.write(table=table)
            if len(rows) > len(first):
                log.info(f"The first {len(first):,} of {len(rows):,} are shown; see --limit and --output.")
        else:
            with self.printing():
                click.echo("Nothing was found.")


_LIST_OPTIONS = {
    "limit": click.option("--limit", type=POSITIVE, metavar="N", help=f"[default: {SHOWN} in a table, else all]"),
    "chart": click.option("--chart", type=OUTPUT_FILE, help="Draw the first rows as a .png, .svg or .pdf file."),
}
list_options = gathered("output", ListOutput, _LIST_OPTIONS | format_and_file())
