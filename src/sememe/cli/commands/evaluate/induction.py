from pathlib import Path
from typing import Literal

import click

from sememe.cli.experiments import format_option, show_records
from sememe.cli.options import FILE_OR_FOLDER, code_option


@click.command("induction")
@click.option("--space", type=FILE_OR_FOLDER, metavar="DIR", required=True)
@click.option("--dictionary", metavar="FILE", required=True, help="The right translations, in either column order.")
@code_option("--from", "--lang", "lang", help_="Translate from this language only.  [default: both]")
@click.option("--retrieval", type=click.Choice(["cosine", "csls"]), default="cosine")
@format_option
def command(space: Path, dictionary: str, lang: str | None, retrieval: Literal["cosine", "csls"], format_: str) -> None:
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
    from sememe.space.translation import CUTOFFS
    from sememe.training.mapping_seeds import load_seed_dictionary

    trained = TrainedSpace.load(space)
    sides = (trained.source, trained.target)
    directions = [trained.vocabulary(lang) is trained.target] if lang else [False, True]
    pairs = load_seed_dictionary(dictionary).oriented(*sides).pairs
    records = [
        {"from": sides[reverse].lang, "to": sides[not reverse].lang, "seed words": seeds}
        | {f"P@{k}": result.precision[k] if result.tested else None for k in CUTOFFS}
        | {"tested": result.tested, "coverage": result.coverage}
        for reverse in directions
        for seeds, result in zip(
            ("included", "excluded"), evaluate_induction(trained, pairs, reverse, retrieval), strict=True
        )
    ]
    show_records(records, format_)
