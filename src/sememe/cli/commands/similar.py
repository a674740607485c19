from pathlib import Path

import click

from sememe.cli.options import ModelLoader, format_option, lang_option, model_options, output_option


@click.command("similar")
@click.argument("word")
@click.argument("other", required=False)
@lang_option
@click.option("--in", "in_lang", metavar="CODE", help="The language to search, or that of OTHER.  [default: WORD's]")
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="How many words to give.")
@model_options
@format_option
@output_option
def command(
    word: str,
    other: str | None,
    lang: str | None,
    in_lang: str | None,
    top: int,
    load_model: ModelLoader,
    format_: str | None,
    output: Path | None,
) -> None:
    """Find the words most like a word in any language, or compare two words.

    Similarity runs from 0 to 1. Beside it stand the features that the two words share.

    \b
    Examples:
      sememe similar handcuffs
      sememe similar kutya --lang hu --in de
      sememe similar violin cello
      sememe similar pain bread --lang fr --in en
    """
    from sememe.cli.output import chosen_format, emit
    from sememe.prediction.similarity import Resemblance, resemblance_table
    from sememe.results import field_rows

    format_ = chosen_format(format_, output)
    found = load_model().similar(word, other, lang, in_lang=in_lang, top=top)
    emit(format_, output, table=resemblance_table(found), records=found, rows=field_rows(found, Resemblance))
