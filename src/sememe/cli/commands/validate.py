from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.output import Output, output_options
from sememe.cli.texts import TEXTS, refuse_tagging_options, scoring_options, text_options
from sememe.results import field_rows

if TYPE_CHECKING:
    from sememe.tagging.given import TextJob


@click.command("validate")
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@click.option("--coded", required=True, metavar="COLUMN", help="Your codes: numbers, yes or no, or features' names.")
@text_options
@scoring_options
@click.option("--seed", type=click.IntRange(0), default=0, help="Fixes the bootstrap's samples.")
@output_options()
def command(
    files: tuple[Path, ...],
    coded: str,
    job: "TextJob",
    features: tuple[str, ...],
    seed: int,
    output: Output,
    **measures: Any,
) -> None:
    """Check documents' scores against your own coded column.

    FILES are as for `sememe score`. The codes are a column of them, or of --metadata. Each feature gets its
    correlations with the codes, and for yes-or-no codes its F1. `low` and `high` are a 95% bootstrap interval.

    \b
    Examples:
      sememe validate posts.csv --lexicon topics.csv --coded topic
      sememe validate posts.csv --lexicon mfd.dic --coded harm_rating --feature HarmVice --continuous
    """
    from sememe.evaluation.validation import validate

    refuse_tagging_options(*files)
    found = list(validate(job.scorer(files, output.path, **measures), coded, features, seed))
    output.write(table=field_rows(found), records=found, rows=field_rows(found))
