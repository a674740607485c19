"""Concordance lines as the rows of a spreadsheet, under a row of headings."""

from collections.abc import Iterable, Iterator, Sequence

from sememe.files.sheets import as_number
from sememe.results import distinct_headings
from sememe.tagging.corpus.search import Line


def line_rows(lines: Iterable[Line], columns: Sequence[str]) -> Iterator[Sequence[object]]:
    """A concordance, with the named columns of the documents' metadata."""
    own = "document", "line", "start", "end", "left", "match", "right", "features"
    yield *own, *distinct_headings(columns, own, "_metadata")
    for line in lines:
        place, text = (as_number(line.document), line.line, line.start, line.end), (line.left, line.match, line.right)
        yield *place, *text, "; ".join(line.features), *(as_number(line.metadata.get(c, "")) for c in columns)
