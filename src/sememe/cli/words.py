"""The commands on words."""

import os
import sys
from itertools import chain
from pathlib import Path

import click

from sememe.cli.options import INPUT_FILE, POSITIVE, ModelLoader, force_option, lang_option, model_options, top_option
from sememe.cli.output import Output, output_options
from sememe.cli.program import program
from sememe.errors import SememeError
from sememe.files.outputs import protecting
from sememe.progress import log, progress
from sememe.results import field_rows
from sememe.term import Term


@program.command()
@click.argument("words", nargs=-1)
@click.option("--input", "input_file", type=INPUT_FILE, help="A word list or spreadsheet; - is standard input.")
@lang_option
@model_options
@top_option
@click.option("--senses", is_flag=True, help="Group the features by sense.")
@click.option("--no-lookup", is_flag=True, help="Predict even the words that the lexicon lists.")
@output_options()
def predict_command(
    words: tuple[str, ...],
    input_file: Path | None,
    lang: str | None,
    load_model: ModelLoader,
    top: int | None,
    senses: bool,
    no_lookup: bool,
    output: Output,
) -> None:
    """Give semantic features to words of any language.

    \b
    Examples:
      sememe predict handcuffs zongorista 独木舟
      sememe predict --lexicon hownet --lang de Gift
      sememe predict --lexicon hownet --senses apple
      sememe predict --lexicon usas --lang fi --dictionary en-fi.tsv kurjenmiekka
      sememe predict --input words.xlsx --lang fi --lexicon usas --output features.xlsx
      sememe predict --lexicon my.dic --top 3 --format jsonl < words.txt
    """
    from sememe.lexicon.wordlists import read_words
    from sememe.prediction.display import prediction_rows, prediction_table

    if len(words) == 1 and Path(words[0]).suffix and os.path.isfile(words[0]):  # noqa: PTH113 (Path's raises on a long word)
        log.warning("%s is read as a word. For the words in that file, write --input before it.", words[0])
    if not (words or input_file or sys.stdin.isatty()):
        input_file = Path("-")
    terms = chain(map(Term, words), read_words(input_file, lang) if input_file else ())
    if (first := next(terms, None)) is None:
        raise SememeError("There are no words to predict. Type them after `predict`, or give a list with --input.")
    predictions = load_model().stream(chain([first], terms), lang, top, listed=not no_lookup, senses=senses)
    if input_file:
        predictions = iter(progress("Predicting", predictions))
    table, rows = prediction_table(predictions, with_lang=not lang), prediction_rows(predictions, senses)
    output.write(table=table, records=predictions, rows=rows)


@program.command()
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
def find_command(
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


@program.command()
@click.argument("word")
@click.argument("other", required=False)
@lang_option
@click.option("--in", "in_lang", metavar="CODE", help="The language to search, or that of OTHER.  [default: WORD's]")
@click.option("--top", type=POSITIVE, default=10, metavar="N", help="How many words to give.")
@model_options
@output_options()
def similar_command(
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
