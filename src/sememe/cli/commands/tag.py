import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sememe.cli.options import top_option
from sememe.cli.output import FORMATS, Output, output_options
from sememe.cli.texts import TEXTS, text_options
from sememe.errors import SememeError
from sememe.files.sheets import as_number
from sememe.progress import progress

if TYPE_CHECKING:
    from sememe.tagging.given import TextJob
    from sememe.tagging.results import Tagged


@click.command("tag")
@click.argument("files", nargs=-1, type=TEXTS)
@text_options
@top_option
@output_options([*FORMATS, "conllu"])
def command(files: tuple[Path, ...], job: "TextJob", top: int | None, output: Output) -> None:
    """Give semantic features to each token of running text.

    FILES are text, Word, PDF, HTML, TEI, CSV, Excel, JSON Lines or CoNLL-U, or folders of them; - is standard input.

    \b
    Examples:
      echo "She stubbed the cigarette out." | sememe tag --lexicon usas --lang en
      sememe tag novels/ --lexicon usas --lang hu --output novels.jsonl
      sememe tag treebank.conllu --lexicon hownet --lang hu --format conllu
      sememe tag testo.txt --lexicon usas --lang it --own-lexicon usas-it.tsv
    """
    from sememe.tagging import formats

    if not files and sys.stdin.isatty():
        raise SememeError("There is no text to tag. Name a file or a folder after `tag`, or pipe the text in.")
    tagger, passages = job.read(files or [Path("-")], output.path, top=top)
    batches = _with_progress(tagger.stream(passages))
    if output.format in ("table", "xlsx"):
        rows = ((as_number(str(id_)), *rest) for batch in batches for id_, *rest in formats.token_rows(batch))
        output.write(table=_table(batches), rows=chain([formats.COLUMNS], rows))
        return
    with output.printing():
        if output.format in ("csv", "tsv"):
            sys.stdout.write("\ufeff" if output.path and output.format == "csv" else "")  # Tells Excel it is UTF-8.
            sys.stdout.writelines(formats.delimited(batches, "," if output.format == "csv" else "\t"))
        else:
            sys.stdout.writelines(formats.json_lines(batches) if output.format == "jsonl" else formats.conllu(batches))


def _with_progress(batches: Iterable["Tagged"]) -> Iterator["Tagged"]:

    with progress("Tagging", unit="tokens") as bar:
        for batch in batches:
            yield batch
            bar.update(len(batch.types))


def _table(batches: Iterable["Tagged"]) -> Iterator[Sequence[object]]:
    from sememe.tagging.corpus.counts import title

    yield "token", "class", "features", "from"
    yield from (
        (
            token.text,
            token.pos,
            "; ".join(title(f.id, f.label) for f in token.features),
            f"{token.source}: {', '.join(token.evidence)}" if token.evidence else token.source,
        )
        for batch in batches
        for tokens in batch.tokens()
        for token in tokens
    )
