import click

from sememe.cli.options import POSITIVE, ModelLoader, lang_option, model_options
from sememe.cli.output import Output, output_options
from sememe.results import field_rows


@click.command("similar")
@click.argument("word")
@click.argument("other", required=False)
@lang_option
@click.option("--in", "in_lang", metavar="CODE", help="The language to search, or that of OTHER.  [default: WORD's]")
@click.option("--top", type=POSITIVE, default=10, metavar="N", help="How many words to give.")
@model_options
@output_options()
def command(
    word: str,
    other: str | None,
    lang: str | None,
    in_lang: str | None,
    top: int,
    load_model: ModelLoader,
    output: Output,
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
    from sememe.prediction.similarity import Resemblance, resemblance_table

    found = load_model().similar(word, other, lang, in_lang=in_lang, top=top)
    output.write(table=resemblance_table(found), records=found, rows=field_rows(found, Resemblance))
