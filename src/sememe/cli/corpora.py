"""The commands that search and count in an index."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.options import FILE_OR_FOLDER, OUTPUT_FILE, POSITIVE, Decorator, gathered, is_typed, stacked
from sememe.cli.output import Output, format_and_file, output_options
from sememe.cli.program import program
from sememe.cli.texts import TEXTS, refuse_tagging_options, text_options
from sememe.errors import SememeError
from sememe.progress import log
from sememe.results import field_rows

if TYPE_CHECKING:
    from sememe.tagging.corpus.search import Line
    from sememe.tagging.given import TextJob

LINES_SHOWN, KEYS_SHOWN = 25, 20  # In a table, without --limit.

index_argument = click.argument("index", type=FILE_OR_FOLDER)
by_option = click.option(
    "--by", type=click.Choice(["feature", "tag", "lemma", "word"]), default="feature", help="What to count."
)


def group_option(name: str, help_: str) -> Decorator:
    """Makes a repeatable option of `COLUMN=VALUE` pairs, which are gathered by column."""

    def parse(_: click.Context, option: click.Parameter, pairs: Sequence[str]) -> dict[str, list[str]]:
        from sememe.tagging.corpus.store import parse_where

        try:
            return parse_where(pairs)
        except SememeError as error:
            raise click.BadParameter(str(error), param=option) from None

    return click.option(name, multiple=True, metavar="COLUMN=VALUE", callback=parse, help=help_)


def content_option(default: bool) -> Decorator:
    return click.option("--content/--all-words", default=default, help="Leave out function words, names and numbers.")


where_option = group_option("--where", "Use only these documents. Repeat it for more values or columns.")
query_options = stacked(
    [
        index_argument,
        click.argument("query", metavar="QUERY", nargs=-1, required=True, callback=lambda *given: " ".join(given[-1])),
        where_option,
        click.option("--window", type=POSITIVE, default=5, metavar="N", help="Words on each side."),
        click.option("--side", type=click.Choice(["both", "left", "right"]), default="both", help="Of the window."),
    ]
)


class ListOutput(Output):
    """Where and how a list of keys is written, and where it is drawn."""

    def __init__(self, limit: int | None, chart: Path | None, output: Path | None, format_: str | None) -> None:
        if chart:
            from sememe.files.figures import check_picture_path

            check_picture_path(chart)
        super().__init__(output, format_)
        self.limit, self.shown, self.chart = limit, limit or KEYS_SHOWN, chart

    def write_keys(self, kind: type, rows: Sequence[Any], by: str, columns: Sequence[tuple[str, str]]) -> None:
        """Writes dataclasses of a `kind` whole. A table has only `columns`: headings, each with a format of fields."""
        from sememe.tagging.corpus.counts import title

        if self.format != "table":
            self.write(records=rows[: self.limit], rows=field_rows(rows[: self.limit], kind))
        elif first := rows[: self.shown]:
            has_examples = any(row.examples for row in first)
            table = [[by, *(heading for heading, _ in columns), *["commonest words"] * has_examples]]
            for row in first:
                numbers = (cell.format(**asdict(row)) for _, cell in columns)
                table.append([title(row.key, row.label), *numbers, *[", ".join(row.examples)] * has_examples])
            self.write(table=table)
            if len(rows) > len(first):
                log.info(f"The first {len(first):,} of {len(rows):,} are shown; see --limit and --output.")
        else:
            with self.printing():
                click.echo("Nothing was found.")


_LIST_OPTIONS = {
    "limit": click.option("--limit", type=POSITIVE, metavar="N", help=f"[default: {KEYS_SHOWN} in a table, else all]"),
    "chart": click.option("--chart", type=OUTPUT_FILE, help="Draw the first rows as a .png, .svg or .pdf file."),
}
list_options = gathered("output", ListOutput, _LIST_OPTIONS | format_and_file())


@program.command()
@query_options
@click.option("--sort", metavar="PLACES", help="By left, right, match, or places such as R1,L1.  [default: text order]")
@click.option("--near", metavar="TEST", help="Keep the lines that have such a token within the window.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help=f"[default: {LINES_SHOWN} in a table, else all]")
@click.option("--context", type=click.IntRange(0, 10_000), default=45, metavar="N", help="Characters on each side.")
@click.option("--count", is_flag=True, help="Print only the number of matches.")
@click.option("--chart", type=OUTPUT_FILE, help="Plot where the matches lie, as a .png, .svg or .pdf file.")
@output_options()
def search_command(
    index: Path, query: str, limit: int | None, count: bool, chart: Path | None, output: Output, **options: Any
) -> None:
    """Find features, words and sequences in an index, as concordance lines.

    \b
    A query is tests of one token after another:
      animal   L2   feature:"Living creatures generally"    a feature, by id or label, or by a word that has it
      "dog"    "dog*"    word:dogs    lemma:dog             a word, as a form or a lemma
      /colou?rs?/    lemma:/.+ness/                         a regular expression, which matches the whole word
      pos:VERB    tag:A5.1+    source:neighbours            its class, its whole tag, where the tag came from
      AND   OR   NOT   ( )                                  several tests of one token
      []    []{0,3}                                         any token; a gap of up to three

    \b
    Examples:
      sememe search novels.index 'animal AND NOT food' --sort right
      sememe search novels.index 'S2 []{0,2} M1 AND pos:VERB' --where author=Eliot --output motion.xlsx
    """
    from sememe.tagging.corpus.search import Search, line_rows
    from sememe.tagging.corpus.store import Corpus

    corpus = Corpus.open(index)
    search = Search(corpus, query, **options)
    for note in search.notes:
        log.info("%s", note)
    if chart:
        from sememe.tagging.corpus.charts import draw_plot

        draw_plot(search, query, chart)
    if count:
        with output.printing():
            click.echo(search.page(0).total)
    elif output.format == "table":
        page = search.page(LINES_SHOWN if limit is None else limit)
        with output.printing():
            _print_lines(page.lines)
        more = f" The first {len(page.lines):,} are shown; see --limit and --output." * (page.total > len(page.lines))
        log.info("%s", f"{page.total:,} found in {corpus.tokens:,} tokens.{more}")
    else:
        lines = islice(search, limit)
        output.write(records=lines, rows=line_rows(lines, corpus.columns))


def _print_lines(lines: Sequence["Line"]) -> None:
    """The matches stand in a column, also among characters that are two cells wide."""
    from rich.cells import cell_len

    def padded(text: str, width: int) -> str:
        return " " * (width - cell_len(text)) + text

    places = [f"{Path(hit.document).name}:{hit.line}" for hit in lines]
    widths = [max(map(cell_len, cells), default=0) for cells in (places, [hit.left for hit in lines])]
    for place, hit in zip(places, lines, strict=True):
        cells = padded(place, widths[0]), padded(hit.left, widths[1]), hit.match, hit.right
        place, left, match, right = (re.sub(r"[\x00-\x1f\x7f-\x9f]", "\ufffd", cell) for cell in cells)
        click.echo(f"{click.style(place, dim=True)}  {left}[{click.style(match, bold=True)}]{right}")


FREQUENCY_COLUMNS = [
    ("count", "{count:,}"),
    ("per million", "{per_million:,.0f}"),
    ("documents", "{documents:,}"),
    ("dispersion", "{dispersion:.2f}"),
]


@program.command()
@index_argument
@by_option
@where_option
@content_option(default=False)
@list_options
def frequencies_command(index: Path, by: str, output: ListOutput, **options: Any) -> None:
    """List how often each feature or word of an index is used, and how evenly.

    Dispersion is Gries's DP over the documents: 0 is as even as can be, and near 1 is all in one place.

    \b
    Examples:
      sememe frequencies novels.index
      sememe frequencies novels.index --by lemma --content --where author=Eliot --output lemmas.xlsx
    """
    from sememe.tagging.corpus.frequencies import Frequency, frequencies

    rows = frequencies(index, by, **options)
    output.write_keys(Frequency, rows, by, FREQUENCY_COLUMNS)
    if output.chart:
        from sememe.tagging.corpus.charts import draw_frequencies

        draw_frequencies(rows[: output.shown], output.chart)


MEASURES = "log_likelihood", "log_dice", "mutual_information", "count"
COLLOCATE_COLUMNS = [
    ("count", "{count:,}"),
    ("left", "{left:,}"),
    ("right", "{right:,}"),
    ("expected", "{expected:,.1f}"),
    ("logDice", "{log_dice:.2f}"),
    ("G²", "{log_likelihood:.1f}"),
]


@program.command()
@query_options
@by_option
@content_option(default=False)
@click.option("--min-count", type=POSITIVE, default=1, metavar="N", help="Leave out rarer collocates.")
@click.option("--sort", type=click.Choice(MEASURES), default=MEASURES[0], help="The measure to rank by.")
@list_options
def collocates_command(index: Path, query: str, by: str, output: ListOutput, **options: Any) -> None:
    """List the features or words that occur near the matches of a query.

    QUERY is as for `sememe search`. The strongest collocates come first.

    \b
    Examples:
      sememe collocates novels.index '"tea"' --by lemma
      sememe collocates novels.index 'Kin' --window 3 --side left --content --chart kin.png
    """
    from sememe.tagging.corpus.collocates import Collocate, collocates

    rows = collocates(index, query, by, **options)
    output.write_keys(Collocate, rows, by, COLLOCATE_COLUMNS)
    if output.chart:
        from sememe.tagging.corpus.charts import draw_collocates

        draw_collocates(query, options["sort"], rows[: output.shown], output.chart)


KEY_COUNTS = "{count:,}", "{reference_count:,}"  # Their headings name the two sides.
KEY_COLUMNS = [
    ("G²", "{log_likelihood:.1f}"),
    ("log ratio", "{log_ratio:+.2f}"),
    ("documents", "{documents:,} : {reference_documents:,}"),
]


@program.command()
@click.argument("target", type=TEXTS)
@click.argument("reference", type=TEXTS, required=False)
@group_option("--group", "The target's documents. With one corpus, the others are the reference.")
@group_option("--against", "The reference's documents.")
@by_option
@content_option(default=True)
@list_options
@click.option("--reference-lang", metavar="CODE", help="Of the reference's texts.  [default: --lang]")
@text_options
def keyness_command(
    target: Path,
    reference: Path | None,
    group: dict[str, list[str]],
    against: dict[str, list[str]],
    by: str,
    content: bool,
    reference_lang: str | None,
    job: "TextJob",
    output: ListOutput,
) -> None:
    """Compare two corpora, or two groups of documents, by log-likelihood and log ratio.

    TARGET and REFERENCE are indexes, or texts as for `sememe tag`. Function words, names and numbers are left out,
    unless you give --all-words.

    \b
    Examples:
      sememe keyness hungarian.index english.index --chart keyness.png
      sememe keyness novels.index --group gender=F
      sememe keyness speeches.csv --lexicon usas --lang en --group party=A --against party=B --output keys.xlsx
    """
    from sememe.tagging.corpus.keyness import Key, check_sides, keyness, side_names

    check_sides(reference, group)
    refuse_tagging_options(target, reference or target)
    with TemporaryDirectory(prefix="sememe-") as folder:
        ours, theirs = job.corpus(target, Path(folder, "target"), output=output.path), None
        if reference:
            other = {"lang": reference_lang} if reference_lang else {}
            theirs = job.corpus(reference, Path(folder, "reference"), output=output.path, **other)
        keys = keyness(ours, theirs, by, group=group, against=against, content=content)
    if content and not is_typed("content"):
        log.info("Function words, names and numbers are left out. To count them too, give --all-words.")
    names = side_names(target, reference, group, against)
    output.write_keys(Key, keys, "key", [*zip(names, KEY_COUNTS, strict=True), *KEY_COLUMNS])
    if output.chart:
        from sememe.tagging.corpus.charts import draw_keyness

        draw_keyness(names, keys[: output.shown], output.chart)
