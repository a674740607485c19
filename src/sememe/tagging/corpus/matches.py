"""Finds the tokens that match a query. SQL tests each type once, and array operations find the sequences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import duckdb
import numpy as np

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.parallel import batches, cores, on_all_cores
from sememe.tagging.corpus.conditions import Conditions
from sememe.tagging.corpus.context import Numbers, Surroundings, Window
from sememe.tagging.corpus.counts import IS_WORD
from sememe.tagging.corpus.query import QueryStep, parse_query
from sememe.tagging.corpus.store import Corpus, Part, Where


class Hits(NamedTuple):
    """The first and the last token of each match in a part."""

    part: Part
    firsts: Numbers
    lasts: Numbers

    def take(self, chosen: Numbers | slice) -> "Hits":
        return Hits(self.part, self.firsts[chosen], self.lasts[chosen])


class Matcher:
    """A query that has been checked against a corpus. `near` is a test that some token in the window must pass."""

    def __init__(self, corpus: Corpus, query: str, where: Where | None, near: tuple[str, Window] | None = None) -> None:
        self._corpus, self._steps, self._near = corpus, parse_query(query), near
        self.documents = corpus.condition(where)
        nearby = parse_query(near[0]) if near else []
        if near and len(nearby) > 1:
            raise SememeError(f"What is near must be one token, and {excerpt(near[0])} is several. Join them with OR.")
        with corpus.connect() as database:
            conditions = Conditions(corpus, database)
            self._tests = [conditions.sql(step.test) for step in [*self._steps, *nearby]]
        self.notes = list(dict.fromkeys(conditions.notes))

    def all_hits(self, database: duckdb.DuckDBPyConnection) -> Iterator[Hits]:
        """The matches of each part, in order."""

        def hits(part: Part) -> Hits:
            with database.cursor() as cursor:
                return self._hits(cursor, part)

        for parts in batches(self._corpus.parts, 8 * cores()):
            yield from on_all_cores(hits, parts, most=8)

    def _hits(self, database: duckdb.DuckDBPyConnection, part: Part) -> Hits:
        def read(columns: str, table: str, rest: str = "") -> list[Numbers]:
            return self._corpus.arrays(database, columns, table, part, rest)

        passes = read(", ".join(f"{test} AS test{number}" for number, test in enumerate(self._tests)), "types")
        if not all(each.any() for each in passes):
            return Hits(part, np.empty(0, int), np.empty(0, int))
        types, expressions = read("type, expression", "tokens")
        passages = np.repeat(*read("passage, size", "passages"))  # Quicker than reading the tokens' own column.
        passing = [np.flatnonzero(each[types]) for each in passes]
        hits = Hits(part, *find(passing[: len(self._steps)], self._steps, passages, expressions))
        if self.documents != "true":
            chosen = f"SEMI JOIN (FROM {self._corpus.table('documents', part)} WHERE {self.documents}) USING (document)"
            hits = hits.take(np.flatnonzero(np.isin(passages[hits.firsts], read("passage", "passages", chosen)[0])))
        if self._near:
            around = Surroundings(hits.firsts, hits.lasts, read(IS_WORD, "types")[0][types] > 0, passages)
            left, right = (np.diff(np.searchsorted(passing[-1], span), axis=0) for span in around.spans(self._near[1]))
            hits = hits.take(np.flatnonzero(left + right))
        return hits


def find(
    passing: Sequence[Numbers], steps: Sequence[QueryStep], passages: Numbers, expressions: Numbers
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
