from pathlib import Path

import click

from sememe.cli.experiments import PAPER_DEFAULTS
from sememe.cli.options import INPUT_FILE, OUTPUT_FILE, POSITIVE, ModelLoader, lang_option, model_options
from sememe.errors import SememeError
from sememe.files.outputs import check_output
from sememe.files.sheets import write_sheet


@click.command("sheet", context_settings=PAPER_DEFAULTS)
@click.argument("domains", type=INPUT_FILE)
@click.option("--output", type=OUTPUT_FILE, required=True, help="A new .xlsx, .csv or .tsv file.")
@lang_option
@model_options
@click.option("--words", type=POSITIVE, default=10, metavar="N", help="Words sampled from each domain.")
@click.option("--top", type=POSITIVE, default=10, metavar="N", help="Features for each word.")
@click.option("--seed", default=0, help="Chooses the words, the same for every lexicon and space.")
def command(
    domains: Path, output: Path, lang: str | None, load_model: ModelLoader, words: int, top: int, seed: int
) -> None:
    """Write a sheet of predicted features for people to judge.

    DOMAINS is a table of words and their domains. Each judge writes y or n in the column `correct` of a copy of
    the sheet, and `sememe evaluate judged` scores the copies.

    \b
    Examples:
      sememe evaluate sheet domains.csv --lang hu --output sheet.xlsx
    """
    from sememe.evaluation.judging import read_domains, sheet_rows

    check_output(output)
    groups = read_domains(domains)
    rows = list(sheet_rows(load_model(), groups, lang, words, top, seed))
    if len(rows) == 1:
        raise SememeError(f"No word sampled from {domains} has features. Check --lang and --space.")
    write_sheet(output, rows)
    click.echo(f"Wrote {len(rows) - 1:,} rows to {output}. Write y or n in the column `correct`.", err=True)
