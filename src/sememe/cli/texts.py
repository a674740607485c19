"""The commands on running text, and the options that say how it is read and tagged."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import sememe
from sememe.cli.options import INPUT_FILE, MODEL_OPTIONS, gathered, is_typed, lang_option, stacked, top_option
from sememe.cli.output import FORMATS, Output, output_options
from sememe.cli.program import program
from sememe.errors import SememeError
from sememe.files.sheets import as_number
from sememe.progress import log, progress
from sememe.results import field_rows

if TYPE_CHECKING:
    from sememe.tagging.given import TextJob
    from sememe.tagging.results import Tagged


class _TextPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and " " in value and not os.path.exists(value):  # noqa: PTH110 - it may be too long.
            self.fail(f"{value[:60]!r} is not a file. To give text itself, pipe it in: echo TEXT | sememe tag", param)
        return super().convert(value, param, ctx)


TEXTS = _TextPath(exists=True, allow_dash=True, path_type=Path)

TAGGING_OPTIONS = MODEL_OPTIONS | {
    "lang": lang_option,
    "own_lexicon": click.option(
        "--own-lexicon", metavar="NAME|PATH", help="One in the text's language. --lexicon fills its gaps."
    ),
    "templates": click.option("--templates", type=INPUT_FILE, multiple=True, help="USAS multiword templates."),
    "exact": click.option("--exact", is_flag=True, help="Match entries as written, as LIWC does, and predict nothing."),
    "pretokenized": click.option("--pretokenized", is_flag=True, help="Tokens are what the spaces separate."),
    "text_column": click.option("--text-column", metavar="NAME", help="In tables and JSON Lines.  [default: text]"),
    "id_column": click.option("--id-column", metavar="NAME", help="In tables and JSON Lines.  [default: id]"),
    "lines": click.option("--lines", is_flag=True, help="Each line of plain text is a document, and not each file."),
    "paragraphs": click.option(
        "--paragraphs/--no-paragraphs", default=None, help="Read plain text up to a blank line, not line by line."
    ),
    "metadata": click.option("--metadata", type=INPUT_FILE, help="A table about the documents, by id or file name."),
}

scoring_options = stacked(
    [
        click.option("--feature", "features", multiple=True, metavar="NAME", help="An id or a label.  [default: all]"),
        click.option("--continuous", is_flag=True, help="Also weigh every word by its probability of each feature."),
        click.option("--skip-negated", is_flag=True, help="Leave out the words that one such as `not` negates."),
        click.option("--negator", "negators", multiple=True, metavar="WORD", help="One more such word. Repeatable."),
    ]
)


def _job(**options: Any) -> "TextJob":
    from sememe.tagging.given import TextJob

    model = cache(lambda: sememe.load(**{name: options[name] for name in MODEL_OPTIONS}))
    return TextJob(lambda **tagging: model().tagger(**tagging), options)


text_options = gathered("job", _job, TAGGING_OPTIONS)


def refuse_tagging_options(*paths: Path) -> None:
    """Refuses the options of tagging if every path is an index, where they would be ignored in silence."""
    from sememe.tagging.given import is_index

    options = click.get_current_context().command.params
    given = [p.opts[0] for p in options if p.name in TAGGING_OPTIONS and is_typed(p.name)]
    if given and all(map(is_index, paths)):
        raise SememeError(f"{paths[0]} is tagged already. Leave out {given[0]}, or give it to `sememe index`.")


@program.command()
@click.argument("files", nargs=-1, type=TEXTS)
@text_options
@top_option
@output_options([*FORMATS, "conllu"])
def tag_command(files: tuple[Path, ...], job: "TextJob", top: int | None, output: Output) -> None:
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
    for token in (token for batch in batches for tokens in batch.tokens() for token in tokens):
        origin = f"{token.source}: {', '.join(token.evidence)}" if token.evidence else token.source
        yield token.text, token.pos, "; ".join(title(f.id, f.label) for f in token.features), origin


@program.command()
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@text_options
@scoring_options
@click.option("--values", type=click.Choice(["both", "counts", "shares"]), default="both", help="The columns.")
@output_options(["csv", "tsv", "jsonl"])
def score_command(
    files: tuple[Path, ...], job: "TextJob", features: tuple[str, ...], values: str, output: Output, **measures: Any
) -> None:
    """Count each feature in each document, for regression.

    FILES are one index, or texts as for `sememe tag`. A row has the document's id and metadata, its number of
    words, and each feature's count and share of the words.

    \b
    Examples:
      sememe score speeches.csv --lexicon mfd.dic --exact --output scores.csv
      sememe score beszedek.csv --lexicon mfd.dic --lang hu --output scores.xlsx
      sememe score posts.csv --lexicon mfd.dic --continuous --skip-negated
      sememe score novels.index --feature Food --feature L2 --values shares
    """
    from sememe.tagging.score_tables import ScoreTable

    refuse_tagging_options(*files)
    table = ScoreTable(job.scorer(files, output.path, **measures), features, values)
    output.write(records=table.records(), rows=table.rows(as_number))


@program.command()
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@click.option("--coded", required=True, metavar="COLUMN", help="Your codes: numbers, yes or no, or features' names.")
@text_options
@scoring_options
@click.option("--seed", type=click.IntRange(0), default=0, help="Fixes the bootstrap's samples.")
@output_options()
def validate_command(
    files: tuple[Path, ...],
    coded: str,
    job: "TextJob",
    features: tuple[str, ...],
    seed: int,
    output: Output,
    **measures: Any,
) -> None:
    """Check documents' scores against your own coded column.

    FILES are as for `sememe score`. The codes are a column of them, or of --metadata. Each feature gets its
    correlations with the codes, and for yes-or-no codes its F1. `low` and `high` are a 95% bootstrap interval.

    \b
    Examples:
      sememe validate posts.csv --lexicon topics.csv --coded topic
      sememe validate posts.csv --lexicon mfd.dic --coded harm_rating --feature HarmVice --continuous
    """
    from sememe.evaluation.validation import validate

    refuse_tagging_options(*files)
    found = list(validate(job.scorer(files, output.path, **measures), coded, features, seed))
    output.write(table=field_rows(found), records=found, rows=field_rows(found))


@program.command()
@click.argument("files", nargs=-1, required=True, type=TEXTS)
@click.option("--output", required=True, type=click.Path(path_type=Path), metavar="FOLDER", help="The index.")
@text_options
@click.option("--cluster", metavar="ADDRESS", help="A Dask scheduler, whose workers do the tagging.")
def index_command(files: tuple[Path, ...], output: Path, job: "TextJob", cluster: str | None) -> None:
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
