from pathlib import Path
from typing import Any

import click

from sememe.cli.counting import ListOutput, by_option, content_option, index_argument, list_options, where_option

COLUMNS = [
    ("count", "{count:,}"),
    ("per million", "{per_million:,.0f}"),
    ("documents", "{documents:,}"),
    ("dispersion", "{dispersion:.2f}"),
]


@click.command("frequencies")
@index_argument
@by_option
@where_option
@content_option(default=False)
@list_options
def command(index: Path, by: str, output: ListOutput, **options: Any) -> None:
    """List how often each feature or word of an index is used, and how evenly.

    Dispersion is Gries's DP over the documents: 0 is as even as can be, and near 1 is all in one place.

    \b
    Examples:
      sememe frequencies novels.index
      sememe frequencies novels.index --by lemma --content --where author=Eliot --output lemmas.xlsx
    """
    from sememe.tagging.corpus.frequencies import Frequency, frequencies

    rows = frequencies(index, by, **options)
    output.write_keys(Frequency, rows, by, COLUMNS)
    if output.chart:
        from sememe.tagging.corpus.charts import draw_frequencies

        draw_frequencies(rows[: output.shown], output.chart)
