import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sememe.cli.options import OUTPUT_FILE, top_option
from sememe.cli.texts import TEXTS, Texts, text_options
from sememe.errors import SememeError

if TYPE_CHECKING:
    from sememe.tagging.results import Tagged


@click.command("tag")
@click.argument("files", nargs=-1, type=TEXTS)
@text_options
@top_option
@click.option(
    "--format", "format_", type=click.Choice(["table", "jsonl", "conllu", "tsv", "csv"]), help="[default: table]"
)
@click.option("--output", type=OUTPUT_FILE, help="Write a .jsonl, .conllu, .tsv, .csv or .xlsx file.")
def command(files: tuple[Path, ...], texts: Texts, top: int | None, format_: str | None, output: Path | None) -> None:
    """Give semantic features to each token of running text.

    FILES are text, Word, PDF, HTML, TEI, CSV, Excel, JSON Lines or CoNLL-U, or folders of them; - is standard input.

    \b
    Examples:
      echo "She stubbed the cigarette out." | sememe tag --lexicon usas --lang en
      sememe tag novels/ --lexicon usas --lang hu --output novels.jsonl
      sememe tag treebank.conllu --lexicon hownet --lang hu --format conllu
      sememe tag testo.txt --lexicon usas --lang it --own-lexicon usas-it.tsv
    """
    from sememe.cli.output import chosen_format, emit_rows, printing_to
    from sememe.cli.tables import print_rows
    from sememe.files.sheets import as_number
    from sememe.tagging import formats

    format_ = chosen_format(format_, output, conllu=True)
    if not files and sys.stdin.isatty():
        raise SememeError("There is no text to tag. Name a file or a folder after `tag`, or pipe the text in.")
    passages = texts.passages(files or [Path("-")], output)
    batches = _with_progress(texts.tagger(top).stream(passages))
    if format_ == "xlsx":
        rows = ((as_number(str(id_)), *rest) for batch in batches for id_, *rest in formats.token_rows(batch))
        emit_rows(chain([formats.COLUMNS], rows), format_, output)
        return
    with printing_to(output):
        if format_ == "table":
            print_rows(_table(batches))
        elif format_ in ("csv", "tsv"):
            sys.stdout.write("\ufeff" if output and format_ == "csv" else "")  # Tells Excel that it is UTF-8.
            sys.stdout.writelines(formats.delimited(batches, "," if format_ == "csv" else "\t"))
        else:
            sys.stdout.writelines(formats.json_lines(batches) if format_ == "jsonl" else formats.conllu(batches))


def _with_progress(batches: Iterable["Tagged"]) -> Iterator["Tagged"]:
    from sememe.progress import progress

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
