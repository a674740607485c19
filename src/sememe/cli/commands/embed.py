from pathlib import Path
from typing import Any

import click

import sememe
from sememe.cli.options import OUTPUT_FILE, REGULAR_FILE
from sememe.cli.training import word2vec_options
from sememe.training.settings import EMBED_WORD2VEC as DEFAULTS
from sememe.training.settings import MIN_COUNT

SHOWN = {**vars(DEFAULTS), "min_count": MIN_COUNT, "learning_rate": "0.025, or 0.05 for cbow", "subwords": "no"}


@click.command("embed")
@click.argument("corpus", nargs=-1, required=True, type=REGULAR_FILE)
@click.option("--model", type=click.Choice(["skipgram", "cbow"]), default=DEFAULTS.model)
@click.option("--output", required=True, type=OUTPUT_FILE, help="word2vec text; binary for .bin.")
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
@word2vec_options(lambda field: str(SHOWN[field]))
def command(output: Path, **options: Any) -> None:
    """Train word vectors for one language, as word2vec does.

    CORPUS is plain or compressed text of any size, and windows end at its line breaks. Raw text is tokenised and
    put in lower case; text that is already split into words is left so. An interrupted run resumes when the
    command is repeated.

    \b
    Examples:
      sememe embed news.txt --output news.vec
      sememe embed part1.txt.gz part2.txt.gz --model cbow --dim 300 --output news.bin
    """
    click.echo(f"Wrote {sememe.embed(output=output, **options):,} vectors to {output}.", err=True)
