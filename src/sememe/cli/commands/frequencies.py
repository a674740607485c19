from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.corpora import group_option
from sememe.cli.counting import ListOutput, by_option, content_option, index_argument, list_options

if TYPE_CHECKING:
    from sememe.tagging.corpus.frequencies import Frequency


@click.command("frequencies")
@index_argument
@by_option
@group_option("--where", "Count only these documents. Repeat it for more values or columns.")
@content_option(default=False)
@list_options
def command(index: Path, by: str, **options: Any) -> None:
    """List how often each feature or word of an index is used, and how evenly.

    Dispersion is Gries's DP over the documents: 0 is as even as can be, and near 1 is all in one place.

    \b
    Examples:
      sememe frequencies novels.index
      sememe frequencies novels.index --by lemma --content --where author=Eliot --output lemmas.xlsx
    """
    from sememe.tagging.corpus.frequencies import Frequency, frequencies

    output = ListOutput.of(options)
    rows = frequencies(index, by, **options)
    output.write(Frequency, rows, [by, "count", "per million", "documents", "dispersion"], _cells)
    if output.chart:
        from sememe.tagging.corpus.charts import draw_frequencies

        draw_frequencies(rows[: output.shown], output.chart)


def _cells(row: "Frequency") -> list[str]:
    from sememe.tagging.corpus.counts import title

    numbers = f"{row.count:,}", f"{row.per_million:,.0f}", f"{row.documents:,}", f"{row.dispersion:.2f}"
    return [title(row.key, row.label), *numbers]
