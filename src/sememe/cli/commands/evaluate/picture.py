from pathlib import Path

import click

from sememe.cli.experiments import PAPER_DEFAULTS
from sememe.cli.options import OUTPUT_FILE, ModelLoader, lang_option, model_options


@click.command("picture", context_settings=PAPER_DEFAULTS)
@click.argument("words", nargs=-1, required=True)
@click.option("--output", type=OUTPUT_FILE, required=True, help="A .png, .svg or .pdf file.")
@lang_option
@model_options
@click.option("--top", type=click.IntRange(1, 20), default=3, metavar="N", help="Features for each word.")
def command(words: tuple[str, ...], output: Path, lang: str | None, load_model: ModelLoader, top: int) -> None:
    """Draw words and their nearest features, laid out by t-SNE.

    \b
    Examples:
      sememe evaluate picture pianist teacher turner maid --lexicon roget --output features.png
    """
    from sememe.evaluation.feature_space import draw_nearest_features
    from sememe.files.figures import check_picture_path

    check_picture_path(output)
    draw_nearest_features(load_model(), words, lang, top, output)
    click.echo(f"Wrote {output}.", err=True)
