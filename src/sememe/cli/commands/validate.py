from pathlib import Path
from typing import Any

import click

from sememe.cli.corpora import refuse_tagging_options
from sememe.cli.options import format_option, output_option
from sememe.cli.texts import TEXTS, Texts, scoring_options, text_options


@click.command("validate")
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@click.option("--coded", required=True, metavar="COLUMN", help="Your codes: numbers, yes or no, or features' names.")
@text_options
@scoring_options
@click.option("--seed", type=click.IntRange(0), default=0, help="Fixes the bootstrap's samples.")
@format_option
@output_option
def command(
    files: tuple[Path, ...],
    coded: str,
    texts: Texts,
    features: tuple[str, ...],
    seed: int,
    format_: str | None,
    output: Path | None,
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
    from sememe.cli.output import chosen_format, emit
    from sememe.evaluation.validation import validate
    from sememe.results import field_rows

    format_ = chosen_format(format_, output)
    refuse_tagging_options(*files)
    found = list(validate(texts.scorer(files, output, **measures), coded, features, seed))
    emit(format_, output, table=field_rows(found), records=found, rows=field_rows(found))
