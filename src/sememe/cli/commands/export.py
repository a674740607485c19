from pathlib import Path

import click

from sememe.cli.options import OUTPUT_FILE, PROJECT_FILE, force_option
from sememe.progress import log


@click.command("export")
@click.argument("project", type=PROJECT_FILE)
@click.option(
    "--output", type=OUTPUT_FILE, required=True, help="A .tsv, .csv, .xlsx, .jsonl, .dic, .lift or .sfm file."
)
@click.option(
    "--accept-above",
    type=click.FloatRange(0, 1),
    metavar="CONFIDENCE",
    help="Add the unreviewed suggestions that are at least this sure. 0 adds every word.",
)
@click.option(
    "--format",
    "format_",
    type=click.Choice(["tsv", "csv", "xlsx", "jsonl", "dic", "usas", "lift", "sfm"]),
    help="[default: by the output's name; usas for the .tsv of a USAS project]",
)
@force_option
def command(project: Path, output: Path, accept_above: float | None, format_: str | None, force: bool) -> None:
    """Write a review project's entries as a lexicon, with the source's licence and credit.

    A project that was drafted from a field dictionary can be written as that dictionary, with the accepted domains
    added and nothing else changed.

    \b
    Examples:
      sememe export finnish.sememe --output finnish.xlsx
      sememe export finnish.sememe --output finnish.tsv --accept-above 0.8
      sememe export sena.sememe --output sena-classified.lift
      sememe predict --lexicon finnish.tsv+usas --lang fi koira
    """
    from sememe.review.export import export

    report = export(project, output, format_, accept_above, force)
    written, left_out = (
        ", ".join(f"{count:,} {status}" for status, count in counts.items())
        for counts in (report.written, report.left_out)
    )
    is_dictionary = report.format in ("lift", "sfm")
    log.info("%s in %s: %s.", "Senses with domains" if is_dictionary else "Words", output, written or "none")
    if left_out:
        log.info("%s: %s.", "Given no domain" if is_dictionary else "Left out", left_out)
    if report.merged:
        log.info(f"This format can't keep homographs apart, so {report.merged:,} of those share another's entry.")
    for file in report.files[1:]:
        log.info("Its phrases are in %s, as multiword templates.", file)
    if report.credit:
        log.info("Its features come from %s.", report.credit)
    if report.licence:
        log.info("It is bound by the lexicon's licence: %s.", report.licence)
