"""Concordances: the matches of a query in their context, in the order of the corpus or sorted by that context."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from sememe.arguments import check_range, checked
from sememe.files.sheets import as_number
from sememe.parallel import batches
from sememe.progress import log
from sememe.results import Results, distinct_headings
from sememe.tagging.corpus.context import MATCH, WINDOW, Numbers, Surroundings, Window, parse_sort
from sememe.tagging.corpus.counts import IS_WORD
from sememe.tagging.corpus.matches import Hits, Matcher
from sememe.tagging.corpus.store import Corpus, Where, literal

CONTEXT = 60
LINES_A_QUERY = 20_000
SORTED_TOKENS = 4  # Of a match.
STRETCHES = 100  # Of a document, in a plot.
_SPACE = re.compile(r"\s+")


@dataclass(slots=True)
class Line:
    """`match` is the characters `start:end` of its passage. Here and around it, each run of white space is a space."""

    document: str
    line: int
    start: int
    end: int
    left: str
    match: str
    right: str
    features: list[str]  # The tags of the match's tokens, without repeats.
    metadata: dict[str, str]


@dataclass(slots=True)
class Concordance:
    total: int  # In the whole corpus.
    lines: list[Line]
    notes: list[str]


@dataclass(slots=True)
class DocumentPlot:
    """Where the matches lie in one document."""

    document: str
    count: int
    tokens: int
    stretches: list[int]  # The matches that begin in each hundredth of it.


@dataclass(slots=True)
class Plot:
    """The documents that have the most matches, and the number that have any."""

    documents: int
    plots: list[DocumentPlot]


@checked
def search(
    index: Corpus | str | Path,
    query: str,
    *,
    where: Where | None = None,
    sort: str | None = None,
    near: str | None = None,
    window: int = WINDOW,
    side: str = "both",
    context: int = CONTEXT,
    limit: int | None = None,
) -> Results[Line]:
    """Find features, words and sequences in an index, as concordance lines.

    Args:
        index: The folder of an index, or the open `Corpus`.
        query: Tests of one token after another, such as `animal AND NOT food` or `"the" /colou?r/`.
        where: Search only the documents with these metadata, such as `{"genre": ["novel", "tale"]}`.
        sort: Sort the lines by `left`, `right`, `match`, or places such as `R1,L1`. Without it, they are in text order.
        near: Keep only the lines that have a token within the window which passes this test, such as `word:tea`.
        window: The number of words on each side in which `near` looks.
        side: Whether that window lies to the `left`, to the `right` or on `both` sides.
        context: The number of characters to show on each side of a match.
        limit: Give only the first so many lines.

    Returns:
        A `Line` for each match. To go through more than fit in memory, iterate over a `Search`.
    """
    found = Search(Corpus.open(index), query, where, context, sort=sort, near=near, window=window, side=side)
    for note in found.notes:
        log.info("%s", note)
    return Results(found if limit is None else found.page(limit).lines)


class Search:
    """A query on a corpus, with the options of `search`.

    A wrong query raises at once. The corpus is read only as results are asked for.
    """

    def __init__(
        self,
        corpus: Corpus,
        query: str,
        where: Where | None = None,
        context: int = CONTEXT,
        *,
        sort: str | None = None,
        near: str | None = None,
        window: int = WINDOW,
        side: str = "both",
    ) -> None:
        check_range("context", context, 0)
        self._corpus, self._context, self._places = corpus, context, parse_sort(sort or "")
        self._matcher = Matcher(corpus, query, where, (near, Window.of(window, side)) if near else None)
        self.notes = self._matcher.notes

    def page(self, limit: int, offset: int = 0) -> Concordance:
        """Up to `limit` lines after the first `offset`, and the number of all."""
        check_range("limit", limit, 0)
        check_range("offset", offset, 0)
        total, lines = 0, list[Line]()
        with self._corpus.connect() as database:
            if self._places and limit:
                found = list(self._matcher.all_hits(database))
                order = self._order(database, found)
                total, lines = len(order), list(self._picked(database, found, order[offset : offset + limit]))
            else:
                for hits in self._matcher.all_hits(database):
                    shown = slice(max(0, offset - total), max(0, offset + limit - total))
                    lines += self._lines(database, hits.take(shown))
                    total += len(hits.firsts)
        return Concordance(total, lines, self.notes)

    def __iter__(self) -> Iterator[Line]:
        with self._corpus.connect() as database:
            if self._places:
                found = list(self._matcher.all_hits(database))
                yield from self._picked(database, found, self._order(database, found))
            else:
                for hits in self._matcher.all_hits(database):
                    yield from self._lines(database, hits)

    def plot(self, limit: int = 12) -> Plot:
        """Where the matches lie in the `limit` documents that have the most."""
        corpus = self._corpus
        with corpus.connect() as database:
            _, sizes = corpus.arrays(database, "document, sum(size)::BIGINT", "passages", None, "GROUP BY 1 ORDER BY 1")
            offsets = np.cumsum([0, *(part.tokens for part in corpus.parts[:-1])])
            found = zip(self._matcher.all_hits(database), offsets, strict=True)
            tokens, ends = np.concatenate([hits.firsts + offset for hits, offset in found]), np.cumsum(sizes)
            documents = np.searchsorted(ends, tokens, "right")
            counts = np.bincount(documents, minlength=len(sizes))
            best = [number for number in np.argsort(-counts, kind="stable")[:limit].tolist() if counts[number]]
            chosen = f"WHERE list_contains({best}, document)"
            ids = dict(corpus.rows(database, "document, id", "documents", None, chosen))
        plots = []
        for number in best:
            places = (tokens[documents == number] - ends[number] + sizes[number]) * STRETCHES // sizes[number]
            stretches = np.bincount(places, minlength=STRETCHES).tolist()
            plots.append(DocumentPlot(ids[number], int(counts[number]), int(sizes[number]), stretches))
        return Plot(int(np.count_nonzero(counts)), plots)

    def _order(self, database: duckdb.DuckDBPyConnection, found: list[Hits]) -> Numbers:
        """The matches' numbers, sorted by the words at the chosen places in the alphabet of the corpus's language."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        parts = [self._words_at_places(database, hits, numbers) for hits in found if len(hits.firsts)]
        if not parts:
            return np.empty(0, int)
        database.register("words", {"word": np.array(list(numbers), object), "number": np.arange(len(numbers))})
        collation = f"icu_sort_key(word, {literal(self._corpus.lang or 'und')})"
        ranks = database.execute(f"SELECT row_number() OVER (ORDER BY {collation}, word) FROM words ORDER BY number")
        return np.lexsort(np.append(*ranks.fetchnumpy().values(), 0)[np.hstack(parts)][::-1])  # type: ignore[call-overload]

    def _words_at_places(self, database: duckdb.DuckDBPyConnection, hits: Hits, numbers: dict[str, int]) -> Numbers:
        """(places, matches): the number of the word at each place, or -1 where the passage has none."""
        words, are_words = self._corpus.arrays(database, f"lowered(word), {IS_WORD}", "types", hits.part)
        types, passages = self._corpus.arrays(database, "type, passage", "tokens", hits.part)
        around = Surroundings(hits.firsts, hits.lasts, are_words[types], passages)
        inside = [np.where(hits.firsts + step <= hits.lasts, hits.firsts + step, -1) for step in range(SORTED_TOKENS)]
        tokens = np.vstack([inside if place == MATCH else around.word(place) for place in self._places])
        used, columns = np.unique(types[tokens], return_inverse=True)
        own = np.fromiter(map(numbers.__getitem__, words[used]), np.int32, len(used))
        return np.where(tokens < 0, -1, own[columns])

    def _picked(self, database: duckdb.DuckDBPyConnection, found: list[Hits], order: Numbers) -> Iterator[Line]:
        """The lines of the matches with these numbers, in that order."""
        bounds = np.cumsum([0, *(len(hits.firsts) for hits in found)]).tolist()
        for start in range(0, len(order), LINES_A_QUERY):
            wanted, lines = order[start : start + LINES_A_QUERY], dict[int, Line]()
            for hits, first, end in zip(found, bounds, bounds[1:], strict=False):
                own = wanted[(first <= wanted) & (wanted < end)]
                lines.update(zip(own.tolist(), self._lines(database, hits.take(own - first)), strict=True))
            yield from map(lines.__getitem__, wanted.tolist())

    def _lines(self, database: duckdb.DuckDBPyConnection, hits: Hits) -> Iterator[Line]:
        def rows(table: str, columns: str, keys: Iterable[int]) -> dict[int, Any]:
            """By the first column. The range spares DuckDB most of the file."""
            key, wanted = columns.partition(",")[0], np.array(sorted(set(keys)))
            database.register("wanted", {"key": wanted})
            chosen = f"WHERE {key} BETWEEN {wanted[0]} AND {wanted[-1]} AND {key} IN (FROM wanted)"
            return {row[0]: row[1:] for row in self._corpus.rows(database, columns, table, hits.part, chosen)}

        spans = map(range, hits.firsts.tolist(), (hits.lasts + 1).tolist())
        for some in batches(spans, LINES_A_QUERY):
            tokens = rows("tokens", "token, passage, start, type", chain.from_iterable(some))
            types = rows("types", "type, word, tags", (type_ for *_, type_ in tokens.values()))
            passages = rows("passages", "passage, document, line, text", (row[0] for row in tokens.values()))
            documents = rows("documents", "document, id, metadata", (row[0] for row in passages.values()))
            for span in some:
                (passage, start, _), (_, last_start, last_type) = tokens[span[0]], tokens[span[-1]]
                end = last_start + len(types[last_type][0])
                document, line, text = passages[passage]
                pieces = text[max(0, start - self._context) : start], text[start:end], text[end : end + self._context]
                left, match, right = (_SPACE.sub(" ", piece) for piece in pieces)
                tags = list(dict.fromkeys(tag for token in span for tag in types[tokens[token][2]][1]))
                id_, metadata = documents[document]
                yield Line(id_, line, start, end, left, match, right, tags, metadata)


def line_rows(lines: Iterable[Line], columns: Sequence[str]) -> Iterator[Sequence[object]]:
    """A concordance, with the named columns of the documents' metadata."""
    own = "document", "line", "start", "end", "left", "match", "right", "features"
    yield *own, *distinct_headings(columns, own, "_metadata")
    for line in lines:
        place, text = (as_number(line.document), line.line, line.start, line.end), (line.left, line.match, line.right)
        yield *place, *text, "; ".join(line.features), *(as_number(line.metadata.get(c, "")) for c in columns)
