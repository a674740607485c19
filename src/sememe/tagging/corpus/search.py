"""Concordances. DuckDB tests each part's distinct tokens, and arrays find the sequences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import duckdb
import numpy as np
from numpy.typing import NDArray

from sememe.errors import SememeError
from sememe.parallel import batches, cores, on_all_cores
from sememe.tagging.corpus.conditions import Conditions
from sememe.tagging.corpus.query import Step, parse_query
from sememe.tagging.corpus.store import Corpus, Part, Where

Numbers = NDArray[np.integer]
CONTEXT = 60
LINES_A_QUERY = 20_000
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


class Hits(NamedTuple):
    """The first and the last token of each match in a part."""

    part: Part
    firsts: Numbers
    lasts: Numbers


class Search:
    """Raises for a wrong query at once, and reads the corpus only as results are asked for."""

    def __init__(self, corpus: Corpus, query: str, where: Where | None = None, context: int = CONTEXT) -> None:
        self._corpus, self._context = corpus, context
        self._steps = parse_query(query)
        self._documents = corpus.condition(where) if where else None
        with corpus.connect() as database:
            conditions = Conditions(corpus, database)
            self._tests = [conditions.sql(step.test) for step in self._steps]
        self.notes = list(dict.fromkeys(conditions.notes))

    def page(self, limit: int, offset: int = 0) -> Concordance:
        if min(limit, offset) < 0:
            raise SememeError(f"The limit and the offset can't be negative, as {min(limit, offset)} is.")
        total, lines = 0, list[Line]()
        with self._corpus.connect() as database:
            for part, firsts, lasts in self._all_hits(database):
                shown = slice(max(0, offset - total), max(0, offset + limit - total))
                lines += self._lines(database, Hits(part, firsts[shown], lasts[shown]))
                total += len(firsts)
        return Concordance(total, lines, self.notes)

    def __iter__(self) -> Iterator[Line]:
        with self._corpus.connect() as database:
            for hits in self._all_hits(database):
                yield from self._lines(database, hits)

    def _all_hits(self, database: duckdb.DuckDBPyConnection) -> Iterator[Hits]:
        def hits(part: Part) -> Hits:
            with database.cursor() as cursor:
                return self._hits(cursor, part)

        for parts in batches(self._corpus.parts, 8 * cores()):
            yield from on_all_cores(hits, parts, most=8)

    def _hits(self, database: duckdb.DuckDBPyConnection, part: Part) -> Hits:
        def read(columns: str, table: str, rest: str = "") -> list[Numbers]:
            result = database.execute(f"SELECT {columns} FROM {self._corpus.table(table, part)} {rest}")
            return list(map(np.asarray, result.fetchnumpy().values()))

        passes = read(", ".join(f"{test} AS test{number}" for number, test in enumerate(self._tests)), "types")
        if not all(each.any() for each in passes):
            return Hits(part, np.empty(0, int), np.empty(0, int))
        types, expressions = read("type, expression", "tokens")
        passages = np.repeat(*read("passage, size", "passages"))  # Quicker than reading the tokens' own column.
        firsts, lasts = find([np.flatnonzero(each[types]) for each in passes], self._steps, passages, expressions)
        if self._documents:
            chosen = (
                f"SEMI JOIN (FROM {self._corpus.table('documents', part)} WHERE {self._documents}) USING (document)"
            )
            kept = np.isin(passages[firsts], read("passage", "passages", chosen)[0])
            firsts, lasts = firsts[kept], lasts[kept]
        return Hits(part, firsts, lasts)

    def _lines(self, database: duckdb.DuckDBPyConnection, hits: Hits) -> Iterator[Line]:
        def rows(table: str, columns: str, keys: Iterable[int]) -> dict[int, Any]:
            """By the first column. The range spares DuckDB most of the file."""
            key, wanted = columns.partition(",")[0], np.array(sorted(set(keys)))
            database.register("wanted", {"key": wanted})
            found = database.execute(
                f"SELECT {columns} FROM {self._corpus.table(table, hits.part)} "
                f"WHERE {key} BETWEEN {wanted[0]} AND {wanted[-1]} AND {key} IN (FROM wanted)"
            )
            return {row[0]: row[1:] for row in found.fetchall()}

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


def find(
    passing: Sequence[Numbers], steps: Sequence[Step], passages: Numbers, expressions: Numbers
) -> tuple[Numbers, Numbers]:
    """The first and last token of each match, given the tokens that pass each step's test.

    A match lies in one passage, and each gap is as short as it can be. A step takes one token, or adjacent tokens of
    one expression that all pass. An expression starts at most one match. The steps are taken from the last.
    """
    firsts = lasts = np.empty(0, int)
    for tokens, following in zip(reversed(passing), [None, *reversed(steps[1:])], strict=True):
        ends = tokens.copy()
        if following:
            least, most = following.gap
            nearest = np.searchsorted(firsts, tokens + 1 + least)
            ends = np.append(lasts, -1)[nearest]
            is_near = np.append(firsts, 0)[nearest] <= tokens + 1 + most
            ends[~is_near | (passages[ends] != passages[tokens])] = -1
        origins = tokens - expressions[tokens]
        joined = np.flatnonzero((np.diff(tokens) == 1) & (np.diff(origins) == 0))
        while len(longer := joined[ends[joined + 1] > ends[joined]]):
            ends[longer] = ends[longer + 1]
        firsts, lasts = tokens[ends >= 0], ends[ends >= 0]
    kept = np.sort(np.unique(firsts - expressions[firsts], return_index=True)[1])
    return firsts[kept], lasts[kept]
