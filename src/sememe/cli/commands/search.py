import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sememe.cli.counting import query_options
from sememe.cli.options import OUTPUT_FILE
from sememe.cli.output import Output, output_options
from sememe.progress import log

if TYPE_CHECKING:
    from sememe.tagging.corpus.search import Line

SHOWN = 25


@click.command("search")
@query_options
@click.option("--sort", metavar="PLACES", help="By left, right, match, or places such as R1,L1.  [default: text order]")
@click.option("--near", metavar="TEST", help="Keep the lines that have such a token within the window.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help=f"[default: {SHOWN} lines in a table, else all]")
@click.option("--context", type=click.IntRange(0, 10_000), default=45, metavar="N", help="Characters on each side.")
@click.option("--count", is_flag=True, help="Print only the number of matches.")
@click.option("--chart", type=OUTPUT_FILE, help="Plot where the matches lie, as a .png, .svg or .pdf file.")
@output_options()
def command(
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
        page = search.page(SHOWN if limit is None else limit)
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
