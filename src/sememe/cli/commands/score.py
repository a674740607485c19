from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.output import Output, output_options
from sememe.cli.texts import TEXTS, refuse_tagging_options, scoring_options, text_options
from sememe.files.sheets import as_number

if TYPE_CHECKING:
    from sememe.tagging.given import TextJob


@click.command("score")
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@text_options
@scoring_options
@click.option("--values", type=click.Choice(["both", "counts", "shares"]), default="both", help="The columns.")
@output_options(["csv", "tsv", "jsonl"])
def command(
    files: tuple[Path, ...], job: "TextJob", features: tuple[str, ...], values: str, output: Output, **measures: Any
) -> None:
    """Count each feature in each document, for regression.

    FILES are one index, or texts as for `sememe tag`. A row has the document's id and metadata, its number of
    words, and each feature's count and share of the words.

    \b
    Examples:
      sememe score speeches.csv --lexicon mfd.dic --exact --output scores.csv
      sememe score beszedek.csv --lexicon mfd.dic --lang hu --output scores.xlsx
      sememe score posts.csv --lexicon mfd.dic --continuous --skip-negated
      sememe score novels.index --feature Food --feature L2 --values shares
    """
    from sememe.tagging.score_tables import ScoreTable

    refuse_tagging_options(*files)
    table = ScoreTable(job.scorer(files, output.path, **measures), features, values)
    output.write(records=table.records(), rows=table.rows(as_number))
