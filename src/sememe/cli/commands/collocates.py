from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.corpora import group_option
from sememe.cli.counting import (
    ListOutput,
    by_option,
    content_option,
    index_argument,
    list_options,
    query_argument,
    side_option,
    window_option,
)

if TYPE_CHECKING:
    from sememe.tagging.corpus.collocates import Collocate


@click.command("collocates")
@index_argument
@query_argument
@by_option
@window_option
@side_option
@group_option("--where", "Use only these documents. Repeat it for more values or columns.")
@content_option(default=False)
@click.option("--min-count", type=click.IntRange(1), default=1, metavar="N", help="Leave out rarer collocates.")
@click.option(
    "--sort",
    type=click.Choice(["log_likelihood", "log_dice", "mutual_information", "count"]),
    default="log_likelihood",
    help="The measure to rank by.",
)
@list_options
def command(index: Path, parts: tuple[str, ...], by: str, **options: Any) -> None:
    """List the features or words that occur near the matches of a query.

    QUERY is as for `sememe search`. The strongest collocates come first.

    \b
    Examples:
      sememe collocates novels.index '"tea"' --by lemma
      sememe collocates novels.index 'Kin' --window 3 --side left --content --chart kin.png
    """
    from sememe.tagging.corpus.collocates import Collocate, collocates

    output, query = ListOutput.of(options), " ".join(parts)
    rows = collocates(index, query, by, **options)
    output.write(Collocate, rows, [by, "count", "left", "right", "expected", "logDice", "G²"], _cells)
    if output.chart:
        from sememe.tagging.corpus.charts import draw_collocates

        draw_collocates(rows[: output.shown], query, output.chart, options["sort"])


def _cells(row: "Collocate") -> list[str]:
    from sememe.tagging.corpus.counts import title

    counts = (f"{count:,}" for count in (row.count, row.left, row.right))
    return [
        title(row.key, row.label),
        *counts,
        f"{row.expected:,.1f}",
        f"{row.log_dice:.2f}",
        f"{row.log_likelihood:.1f}",
    ]
