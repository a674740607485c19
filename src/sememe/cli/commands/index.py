from pathlib import Path
from typing import TYPE_CHECKING

import click

from sememe.cli.texts import TEXTS, text_options
from sememe.progress import log

if TYPE_CHECKING:
    from sememe.tagging.given import TextJob


@click.command("index")
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@click.option("--output", required=True, type=click.Path(path_type=Path), metavar="FOLDER", help="The index.")
@text_options
@click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler, whose workers do the tagging.")
def command(files: tuple[Path, ...], output: Path, job: "TextJob", cluster: str | None) -> None:
    """Tag a corpus and store it, for search, score and keyness.

    FILES are as for `sememe tag`. If the command is stopped, run it again to resume.

    \b
    Examples:
      sememe index novels/ --lexicon usas --lang en --metadata novels.csv --output novels.index
      sememe index posts.csv --text-column body --lexicon hownet --lang hu --output posts.index
      sememe index web/ --lexicon usas --lang hu --cluster tcp://head:8786 --output web.index
    """
    corpus = job.index(files, output, cluster=cluster)
    log.info(f"{output}: {corpus.tokens:,} tokens in {corpus.documents:,} document(s).")
