from pathlib import Path

import click

from sememe.cli.options import INPUT_FILE, POSITIVE, ModelLoader, force_option, lang_option, model_options, top_option
from sememe.cli.output import Output, output_options
from sememe.files.outputs import protecting
from sememe.progress import log


@click.command("find")
@click.argument("features", nargs=-1)
@click.option(
    "--input", "input_file", type=INPUT_FILE, help="The words to search.  [default: the language's commonest]"
)
@click.option("--common", type=POSITIVE, default=10_000, metavar="N", help="How many of those.")
@lang_option
@model_options
@top_option
@output_options()
@force_option
def command(
    features: tuple[str, ...],
    input_file: Path | None,
    common: int,
    lang: str | None,
    load_model: ModelLoader,
    top: int | None,
    output: Output,
    force: bool,
) -> None:
    """Find the words that have some features, in any language.

    With no FEATURES it finds each feature's words, which expands or translates a category dictionary.
    The table that it writes loads as a lexicon.

    \b
    Examples:
      sememe find human music --lexicon hownet --lang hu
      sememe find Ship --input words.txt --top 20
      sememe find --lexicon mfd.dic --lang de --output mfd-de.xlsx
    """
    from sememe.prediction.display import match_table
    from sememe.prediction.finding import match_rows

    with protecting([], output.path, editable=True, force=force):
        matches = load_model().find(features, input_file, lang, top, common=common)
        output.write(table=match_table(matches), records=matches, rows=match_rows(matches))
    if output.path:
        log.info(f"Words in {output.path}: {len({match.word for match in matches}):,}.")
