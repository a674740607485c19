"""`evaluate`, and CLSP's experiments under it."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import click

import sememe
from sememe.cli.options import (
    FILE_OR_FOLDER,
    INPUT_FILE,
    OUTPUT_FILE,
    POSITIVE,
    SAVED_FILE,
    ModelLoader,
    Number,
    code_option,
    is_typed,
    lang_option,
    model_options,
)
from sememe.cli.output import print_json, print_table
from sememe.cli.program import program
from sememe.errors import SememeError
from sememe.files.outputs import check_output

format_option = click.option("--format", "format_", type=click.Choice(["table", "jsonl"]), default="table")


def show_records(records: Sequence[Mapping[str, object]], format_: str, below: bool = False) -> None:
    """Prints dicts as JSON Lines, or as a table headed by the first one's keys. `below` adds a blank line above it."""
    if format_ == "jsonl":
        print_json({k: round(v, 4) if isinstance(v, float) else v for k, v in r.items()} for r in records)
        return
    if below:
        click.echo()
    rows = ([record.get(key) for key in records[0]] for record in records)
    cells = ([f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    print_table(list(records[0]), cells)


HEADINGS = {
    "map": "MAP",
    "map_clsp": "MAP (CLSP authors' variant)",
    "f1": "F1",
    "p_at_1": "P@1",
    "false_positives": "false positives on ordinary words",
}


@program.group(invoke_without_command=True)
@click.option("--gold", type=INPUT_FILE, help="Words with their right features, in any lexicon format.")
@click.option(
    "--held-out",
    type=Number(0, min_open=True),
    metavar="SIZE",
    help="Without --gold: the share (0.1) or number (500) of the lexicon's words to test on.  "
    "[default: a tenth, at most 2,000]",
)
@click.option("--seed", default=0, help="Chooses the held-out words.")
@click.option("--by-frequency", is_flag=True, help="In a trained space, also score each quarter of the gold words.")
@lang_option
@model_options
@format_option
def evaluate(
    gold: Path | None,
    held_out: float | None,
    seed: int,
    by_frequency: bool,
    lang: str | None,
    load_model: ModelLoader,
    format_: str,
) -> None:
    """Measure predictions against a gold file or held-out words.

    The commands below run the papers' other experiments. Figures are percentages.

    \b
    Examples:
      sememe evaluate --lexicon hownet --gold gold.tsv --lang hu
      sememe evaluate --lexicon my.dic --held-out 0.2 --seed 1
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        if early := [option.opts[0] for option in context.command.params if option.name and is_typed(option.name)]:
            raise click.UsageError(f"Put {', '.join(early)} after `{context.invoked_subcommand}`.")
        return

    results = load_model().evaluate(gold, lang, held_out=held_out, seed=seed, by_frequency=by_frequency)
    if format_ == "jsonl":
        print_json(results)
    else:
        headings = HEADINGS | {"part": "corpus count" if by_frequency else ""}
        print_table([headings.get(key, key) for key in results[0]], [list(row.values()) for row in results])


@evaluate.command()
@click.argument("files", nargs=-1, required=True, type=SAVED_FILE)
@click.option("--space", required=True, type=FILE_OR_FOLDER, metavar="DIR|FILE")
@code_option("--lang", help_="The pairs' language.  [default: the one that has most of their words]")
@format_option
def similarity_command(files: tuple[Path, ...], space: Path, lang: str | None, format_: str) -> None:
    """Correlate cosines with people's ratings of word pairs.

    Each file has two words and a rating on each row. Pairs with a word outside the vocabulary are left out,
    and `tested` counts the rest. The space is a trained folder or a vector file.

    \b
    Examples:
      sememe evaluate similarity wordsim-353.txt SimLex-999.txt --space news.vec
      sememe evaluate similarity wordsim-240.txt --space zh-en --lang zh
    """
    from sememe.evaluation.similarity import evaluate_similarity, likeliest_side, read_ratings
    from sememe.space.tables_open import read_vocabulary
    from sememe.space.trained import TrainedSpace

    sets = [(file, read_ratings(file)) for file in files]
    if space.is_dir():
        trained = TrainedSpace.load(space)
        sides = [trained.vocabulary(lang)] if lang else [trained.source, trained.target]
    else:
        sides = [read_vocabulary(space, lang)]
    records = []
    for file, pairs in sets:
        side = likeliest_side(sides, pairs)
        result = evaluate_similarity(side, pairs)
        if math.isnan(result.spearman):
            raise SememeError(
                f"{space} has {result.tested} of the {result.listed:,} pairs in {file}. A correlation needs three, "
                "not all rated or placed alike. Check that the pairs are in the space's language."
            )
        records.append({"set": file.name, "lang": side.lang} | {k: round(v, 3) for k, v in result._asdict().items()})
    show_records(records, format_)


@evaluate.command()
@click.option("--space", type=FILE_OR_FOLDER, metavar="DIR", required=True)
@click.option("--dictionary", metavar="FILE", required=True, help="The right translations, in either column order.")
@code_option("--from", "--lang", "lang", help_="Translate from this language only.  [default: both]")
@click.option("--retrieval", type=click.Choice(["cosine", "csls"]), default="cosine")
@format_option
def induction_command(
    space: Path, dictionary: str, lang: str | None, retrieval: Literal["cosine", "csls"], format_: str
) -> None:
    """Measure how often a word's translation is among its nearest words.

    Any listed translation counts, and the whole vocabulary competes. Coverage is the share of the dictionary's
    words that could be tested: those that the space has, together with one of their translations.

    \b
    Examples:
      sememe evaluate induction --space en-hu --dictionary en-hu.tsv
      sememe evaluate induction --space zh-en --dictionary en-zh.txt --from en
    """
    from sememe.evaluation.induction import evaluate_induction
    from sememe.space.trained import TrainedSpace
    from sememe.training.mapping_seeds import load_seed_dictionary

    trained = TrainedSpace.load(space)
    sides = (trained.source, trained.target)
    directions = [trained.vocabulary(lang) is trained.target] if lang else [False, True]
    pairs = load_seed_dictionary(dictionary).oriented(*sides).pairs
    records = []
    for reverse in directions:
        results = evaluate_induction(trained, pairs, reverse, retrieval)
        for seeds, result in zip(("included", "excluded"), results, strict=True):
            about = {"from": sides[reverse].lang, "to": sides[not reverse].lang, "seed words": seeds}
            precisions = {f"P@{k}": share if result.tested else None for k, share in result.precision.items()}
            records.append({**about, **precisions, "tested": result.tested, "coverage": result.coverage})
    show_records(records, format_)


@evaluate.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--space", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path), metavar="DIR")
@click.option("--lexicon", required=True, metavar="NAME|PATH")
@lang_option
@click.option("--neighbours", type=click.IntRange(1, 100), default=5, help="Nearest words of each language.")
@click.option("--top", type=POSITIVE, default=5, help="Features to predict.")
@click.option("--picture", type=OUTPUT_FILE, help="Draw the words with t-SNE, to a new .png, .svg or .pdf file.")
@format_option
def case_study_command(
    words: tuple[str, ...],
    space: Path,
    lexicon: str,
    lang: str | None,
    neighbours: int,
    top: int,
    picture: Path | None,
    format_: str,
) -> None:
    """Show words' nearest words in both languages, with their features.

    A word's own features are those that the `neighbours` method predicts. Its neighbours' are the lexicon's.

    \b
    Examples:
      sememe evaluate case-study tanker sprinter --space zh-en --lexicon hownet
      sememe evaluate case-study tanker sprinter --space zh-en --lexicon hownet --picture cases.png
    """
    from sememe.evaluation.case_study import draw_cases, study

    if picture:
        check_output(picture)
    model = sememe.load(lexicon, space, "neighbours")
    cases = study(model, [sememe.Term(word, lang) for word in words], neighbours, top)
    if picture:
        draw_cases(model, cases, picture)
    if format_ == "jsonl":
        print_json(cases)
        return
    for case in cases:
        rows = [[near.word, near.lang, f"{near.cosine:.2f}", ", ".join(near.features)] for near in case.neighbours]
        predicted = [case.word, case.lang, "", "predicted: " + ", ".join(case.features)]
        print_table(["word", "language", "cosine", "features"], [predicted, *rows])
        click.echo()
