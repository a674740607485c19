from pathlib import Path
from typing import Any

import click

from sememe.cli.counting import ListOutput, by_option, content_option, list_options, query_options
from sememe.cli.options import POSITIVE

COLUMNS = [
    ("count", "{count:,}"),
    ("left", "{left:,}"),
    ("right", "{right:,}"),
    ("expected", "{expected:,.1f}"),
    ("logDice", "{log_dice:.2f}"),
    ("G²", "{log_likelihood:.1f}"),
]


@click.command("collocates")
@query_options
@by_option
@content_option(default=False)
@click.option("--min-count", type=POSITIVE, default=1, metavar="N", help="Leave out rarer collocates.")
@click.option(
    "--sort",
    type=click.Choice(["log_likelihood", "log_dice", "mutual_information", "count"]),
    default="log_likelihood",
    help="The measure to rank by.",
)
@list_options
def command(index: Path, query: str, by: str, output: ListOutput, **options: Any) -> None:
    """List the features or words that occur near the matches of a query.

    QUERY is as for `sememe search`. The strongest collocates come first.

    \b
    Examples:
      sememe collocates novels.index '"tea"' --by lemma
      sememe collocates novels.index 'Kin' --window 3 --side left --content --chart kin.png
    """
    from sememe.tagging.corpus.collocates import Collocate, collocates

    rows = collocates(index, query, by, **options)
    output.write_keys(Collocate, rows, by, COLUMNS)
    if output.chart:
        from sememe.tagging.corpus.charts import draw_collocates

        draw_collocates(query, options["sort"], rows[: output.shown], output.chart)
