import math
from pathlib import Path

import click

from sememe.cli.experiments import format_option, show_records
from sememe.cli.options import FILE_OR_FOLDER, REGULAR_FILE, code_option
from sememe.errors import SememeError


@click.command("similarity")
@click.argument("files", nargs=-1, required=True, type=REGULAR_FILE)
@click.option("--space", required=True, type=FILE_OR_FOLDER, metavar="DIR|FILE")
@code_option("--lang", help_="The pairs' language.  [default: the one that has most of their words]")
@format_option
def command(files: tuple[Path, ...], space: Path, lang: str | None, format_: str) -> None:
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
