from pathlib import Path

import click

import sememe
from sememe.cli.experiments import format_option
from sememe.cli.options import OUTPUT_FILE, POSITIVE, lang_option
from sememe.cli.output import print_json, print_table
from sememe.files.outputs import check_output


@click.command("case-study")
@click.argument("words", nargs=-1, required=True)
@click.option("--space", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path), metavar="DIR")
@click.option("--lexicon", required=True, metavar="NAME|PATH")
@lang_option
@click.option("--neighbours", type=click.IntRange(1, 100), default=5, help="Nearest words of each language.")
@click.option("--top", type=POSITIVE, default=5, help="Features to predict.")
@click.option("--picture", type=OUTPUT_FILE, help="Draw the words with t-SNE, to a new .png, .svg or .pdf file.")
@format_option
def command(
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
