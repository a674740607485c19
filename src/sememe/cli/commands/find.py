from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import click

from sememe.cli.options import INPUT_FILE, OUTPUT_FILE, ModelLoader, force_option, lang_option, model_options
from sememe.errors import SememeError
from sememe.term import Term

COMMON_WORDS = 10_000
FEATURES_NAMED = 10


@click.command("find")
@click.argument("features", nargs=-1)
@click.option(
    "--input", "input_file", type=INPUT_FILE, help="The words to search.  [default: the language's commonest]"
)
@click.option("--common", type=click.IntRange(1), default=COMMON_WORDS, metavar="N", help="How many of those.")
@lang_option
@model_options
@click.option("--top", type=click.IntRange(1), metavar="N", help="Give the best N words.  [default: the likely ones]")
@click.option("--format", "format_", type=click.Choice(["table", "jsonl", "tsv", "csv"]), help="[default: table]")
@click.option("--output", type=OUTPUT_FILE, help="Write a .jsonl, .tsv, .csv or .xlsx file instead of printing.")
@force_option
def command(
    features: tuple[str, ...],
    input_file: Path | None,
    common: int,
    lang: str | None,
    load_model: ModelLoader,
    top: int | None,
    format_: str | None,
    output: Path | None,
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
    from sememe.cli.output import chosen_format, emit_lines, emit_rows, printing_to
    from sememe.cli.predictions import strength
    from sememe.cli.tables import print_table
    from sememe.prediction.finding import SEARCHED_FEATURES, feature_ids, matches_by_feature
    from sememe.progress import log, progress

    format_ = chosen_format(format_, output)
    from sememe.files.outputs import protecting

    click.get_current_context().with_resource(protecting([], output, editable=True, force=force))
    words = _candidates(input_file, lang, common)
    model = load_model()
    ids = feature_ids(model.lexicon, features)
    words = progress("Searching", words)
    if ids:
        found = {"; ".join(ids): model.rank_words(ids, words, lang, top)}
    else:
        by_feature = matches_by_feature(model.stream(words, lang, top and SEARCHED_FEATURES), top)
        found = {id_: by_feature[id_] for id_ in model.lexicon.features if id_ in by_feature}
    header = "word", "features", "score", "confidence", "listed"
    rows = [(m.word, name, m.score, m.confidence, m.listed) for name, matches in found.items() for m in matches]
    if not rows:
        log.info("No word is likely to have that.%s", "" if top else " --top N gives the best, however unlikely.")
    elif missing := [id_ for id_ in model.lexicon.features if not ids and id_ not in found]:
        log.info("No word was found for %s. Search more words, or give --top N.", _some(missing))
    if format_ == "table":
        with printing_to(output):
            shown = [(word, name, "listed" if listed else strength(s, c)) for word, name, s, c, listed in rows]
            print_table(["word", "features", "confidence" if model.is_calibrated else "score"], shown)
    elif format_ == "jsonl":
        emit_lines((dict(zip(header, row, strict=True)) | {"features": ids or [row[1]]} for row in rows), output)
    else:
        # Under a plural heading, a name with spaces would load as several features.
        emit_rows([("word", "feature", *header[2:]), *rows], format_, output)
    if output:
        log.info(f"Words in {output}: {len({row[0] for row in rows}):,}.")


def _some(features: Sequence[str]) -> str:
    more = len(features) - FEATURES_NAMED
    return ", ".join(features[:FEATURES_NAMED]) + (f" and {more:,} more features" if more > 0 else "")


def _candidates(input_file: Path | None, lang: str | None, count: int) -> Iterable[str | Term]:
    from sememe.language.language import Language
    from sememe.lexicon.wordlists import read_words

    if input_file:
        terms = read_words(input_file)
        if (first := next(terms, None)) is None:
            raise SememeError(f"{input_file} has no words. Put one on each line.")
        return chain([first], terms)
    if words := Language.of(lang).common_words(count):
        return words
    cause = f"No list of common {lang} words is at hand" if lang else "There are no words to search"
    raise SememeError(f"{cause}. Give your own with --input{'' if lang else ', or name a language with --lang'}.")
