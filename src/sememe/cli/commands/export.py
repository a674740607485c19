from pathlib import Path

import click

from sememe.cli.options import OUTPUT_FILE, force_option
from sememe.cli.projects import PROJECT_FILE


@click.command("export")
@click.argument("project", type=PROJECT_FILE)
@click.option("--output", type=OUTPUT_FILE, required=True, help="A .tsv, .csv, .xlsx, .jsonl or .dic file.")
@click.option(
    "--accept-above",
    type=click.FloatRange(0, 1),
    metavar="CONFIDENCE",
    help="Add the unreviewed suggestions that are at least this sure. 0 adds every word.",
)
@click.option(
    "--format",
    "format_",
    type=click.Choice(["tsv", "csv", "xlsx", "jsonl", "dic", "usas"]),
    help="[default: by the output's name; usas for the .tsv of a USAS project]",
)
@force_option
def command(project: Path, output: Path, accept_above: float | None, format_: str | None, force: bool) -> None:
    """Write a review project's entries as a lexicon, with the source's licence and credit.

    \b
    Examples:
      sememe export finnish.sememe --output finnish.xlsx
      sememe export finnish.sememe --output finnish.tsv --accept-above 0.8
      sememe predict --lexicon finnish.tsv+usas --lang fi koira
    """
    from sememe.files.outputs import protecting
    from sememe.progress import log
    from sememe.review.export import LEFT_OUT, NOTHING_FITS, export
    from sememe.review.project import Project

    with Project.open(project) as opened, protecting([project], output, editable=True, force=force):
        counts = export(opened, output, format_, accept_above)
        settings = opened.settings
    left_out = [f"{counts.pop(status):,} {status}" for status in (LEFT_OUT, NOTHING_FITS) if status in counts]
    log.info("Words in %s: %s.", output, ", ".join(f"{count:,} {status}" for status, count in counts.items()))
    if left_out:
        log.info("Left out: %s.", ", ".join(left_out))
    if settings.licence:
        log.info("Its features come from %s, under: %s.", settings.credit or settings.lexicon, settings.licence)
