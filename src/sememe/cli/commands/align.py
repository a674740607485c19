from pathlib import Path
from typing import Any

import click

import sememe
from sememe.cli.options import REGULAR_FILE
from sememe.cli.training import mapping_options, report
from sememe.space.preparation import Preparation

KEYS = click.Choice([preparation.value for preparation in Preparation])


@click.command("align")
@click.option("--source", type=REGULAR_FILE, required=True, help="Vectors for the language of your lexicon.")
@click.option("--source-lang", metavar="CODE", required=True)
@click.option("--target", type=REGULAR_FILE, required=True, help="Vectors for the language that you want features in.")
@click.option("--target-lang", metavar="CODE", required=True)
@click.option("--dictionary", metavar="FILE", required=True, help="Pairs in either order; `4lang` for its en-hu pairs.")
@click.option("--output", type=click.Path(path_type=Path), metavar="DIR", required=True, help="A new folder.")
@mapping_options("--method")
@click.option(
    "--seed-floor",
    type=click.IntRange(0),
    help="The count that a seed word needs, in a fastText model.  [default: 3 in a million tokens]",
)
@click.option("--source-keys", type=KEYS, help="With `lemmas`, queries are lemmatised too.  [default: by their look]")
@click.option("--target-keys", type=KEYS, help="The same for the target.")
@click.option("--max-words", type=click.IntRange(min=2), help="Read only this many vectors from each file.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1, help="Chooses the held-out words.")
def command(**options: Any) -> None:
    """Map two files of word vectors into one space, with a dictionary.

    Reads word2vec, GloVe and fastText files. Prints how often a held-out word's translation is its nearest
    word, or among the 5 or 10 nearest, beside the same for least squares.

    \b
    Examples:
      sememe align --source en.vec --source-lang en --target hu.vec --target-lang hu \\
                   --dictionary en-hu.tsv --output en-hu
      sememe predict zongorista --space en-hu
    """
    report(sememe.align(**options))
