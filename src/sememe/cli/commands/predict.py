import os
import sys
from itertools import chain
from pathlib import Path

import click

from sememe.cli.options import INPUT_FILE, ModelLoader, lang_option, model_options, top_option
from sememe.cli.output import Output, output_options
from sememe.errors import SememeError
from sememe.progress import log, progress
from sememe.term import Term


@click.command("predict")
@click.argument("words", nargs=-1)
@click.option("--input", "input_file", type=INPUT_FILE, help="A word list or spreadsheet; - is standard input.")
@lang_option
@model_options
@top_option
@click.option("--senses", is_flag=True, help="Group the features by sense.")
@click.option("--no-lookup", is_flag=True, help="Predict even the words that the lexicon lists.")
@output_options()
def command(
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
