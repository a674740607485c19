from pathlib import Path

import click

from sememe.cli.options import FILE_OR_FOLDER, OUTPUT_FILE, POSITIVE, code_option
from sememe.cli.output import print_table
from sememe.errors import SememeError
from sememe.files.outputs import check_replaceable


@click.command("vectors")
@click.argument("space", type=FILE_OR_FOLDER)
@code_option("--lang", help_="The language to export.  [default: the target's]")
@click.option("--sememes", is_flag=True, help="Export the sememe vectors of a clsp-se space instead.")
@click.option("--output", type=OUTPUT_FILE, help="word2vec text, or binary for .bin.")
@click.option("--max-words", type=POSITIVE, help="Read only this many vectors from a vector file.")
@click.option("--force", is_flag=True, help="Replace the output file if it exists.")
def command(
    space: Path, lang: str | None, sememes: bool, output: Path | None, max_words: int | None, force: bool
) -> None:
    """Describe a trained space, or export its vectors for gensim.

    SPACE may also be a vector file, to check how it is read or to convert it.

    \b
    Examples:
      sememe vectors en-hu
      sememe vectors en-hu --lang hu --output hu.vec
      sememe vectors glove.txt --output glove.bin
    """
    from sememe.space.tables_open import read_vocabulary
    from sememe.space.trained import TrainedSpace
    from sememe.space.vector_files import write_vectors

    if output:
        check_replaceable(output, force)
    trained = TrainedSpace.load(space) if space.is_dir() else None
    side = trained.vocabulary(lang) if trained else read_vocabulary(space, lang, limit=max_words)
    table = side.table if not sememes else trained.sememes if trained else None
    if table is None:
        raise SememeError(f"{space} has no sememe vectors. Only `train --method clsp-se` learns them.")
    if output:
        write_vectors(table, output)
        what = "sememe" if sememes else side.lang or "word"
        click.echo(f"Wrote {len(table):,} {what} vectors to {output}.", err=True)
        return
    sides = {"file": side}
    if trained:
        sides = {"source": trained.source, "target": trained.target}
        click.echo(f"Method {trained.method}, from {len(trained.seeds):,} seed pairs.")
    print_table(
        ["side", "language", "keys", "count", "dimensions", "first keys"],
        [
            [role, s.lang, s.preparation, f"{len(s.table):,}", s.table.dim, ", ".join(s.table.words[:8])]
            for role, s in sides.items()
        ],
    )
