from pathlib import Path

import click

from sememe.cli.texts import TEXTS, Texts, text_options


@click.command("index")
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@click.option("--output", required=True, type=click.Path(path_type=Path), metavar="FOLDER", help="The index.")
@text_options
@click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler, whose workers do the tagging.")
def command(files: tuple[Path, ...], output: Path, texts: Texts, cluster: str | None) -> None:
    """Tag a corpus and store it, for search, score and keyness.

    FILES are as for `sememe tag`. If the command is stopped, run it again to resume.

    \b
    Examples:
      sememe index novels/ --lexicon usas --lang en --metadata novels.csv --output novels.index
      sememe index posts.csv --text-column body --lexicon hownet --lang hu --output posts.index
      sememe index web/ --lexicon usas --lang hu --cluster tcp://head:8786 --output web.index
    """
    from sememe.progress import log
    from sememe.tagging.corpus.indexing import build_index

    passages = texts.passages(files)
    corpus = build_index(texts.tagger(), passages, output, cluster)
    log.info("%s: %s tokens in %s document(s).", output, f"{corpus.tokens:,}", f"{corpus.documents:,}")
