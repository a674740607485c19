"""Readings for any word, from the predictor's features and the whole entries of the word's neighbours."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import exp
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sememe.parallel import batches, on_all_cores
from sememe.prediction.explanation import explain
from sememe.prediction.neighbours import Neighbours
from sememe.prediction.protocol import Predictor, Queries, Ranking
from sememe.space.memory import reads_any_word
from sememe.space.protocol import Vectors
from sememe.tagging.entries import Entries, Weighed
from sememe.tagging.language import language
from sememe.tagging.words import Reading, Tags, codes
from sememe.term import Term

if TYPE_CHECKING:
    from sememe.model import Model

BLOCK = 256
GUESSES_IN_MEMORY = 6000
VOTERS = 16
SHOWN = 3
TEMPERATURE = 0.04
PROBABLE = 0.5  # The confidence that a feature needs in a lexicon that most words fall outside.
RARER = 1.0  # A neighbour's weight falls by e to this power for each tenfold by which it is the rarer word.
COMMON = 0.6  # It rises by e to this power for each unit of its own Zipf value, up to 5.
LOOKALIKE = 1.5  # It falls by e to this power if it begins like a foreign word, which may be all that they share,
NAME = 3.0  # and to this power if it alone has a capital.
TRANSLATION = 2.0  # It rises by e to this power where a dictionary names the neighbour.


class Guess(NamedTuple):
    votes: Weighed  # The neighbours' readings. The weights sum to one.
    features: dict[str, tuple[float, float | None]]  # The predictor's best, each with its score and confidence.
    likely: Tags  # Those of them that fit the word.
    neighbours: tuple[str, ...]
    zipf: float | None  # That of the weightiest neighbour.


NO_GUESS = Guess({}, {}, (), (), None)


class Guesser:
    def __init__(self, model: "Model", entries: Entries, depth: int) -> None:
        self._model, self._entries, self._depth = model, entries, depth
        self._anchor = lru_cache(maxsize=2**14)(self._read_anchor)
        self._latest: OrderedDict[Term, Guess] = OrderedDict()

    @property
    def is_partial(self) -> bool:
        return getattr(self._model.predictor, "is_partial", False)

    def guess(self, terms: Sequence[Term]) -> dict[Term, Guess]:
        """A lemma's forms come in many batches, so the latest guesses are remembered."""
        found = {term: self._latest.pop(term) for term in terms if term in self._latest}
        if new := list(dict.fromkeys(term for term in terms if term not in found)):
            found |= self._guesses(self._model.predictor, self._model.predictor.place(new))
        self._latest.update(found)
        while len(self._latest) > GUESSES_IN_MEMORY:
            self._latest.popitem(last=False)
        return found

    def guess_listed(self, terms: Sequence[Term]) -> dict[Term, Guess]:
        """The lexicon's own words are in the space already, so they need no encoding."""
        anchors = self._model.anchors
        rows = {term: row for term in terms if (row := self._row(term)) is not None}
        queries = Queries(list(rows), anchors.vectors[list(rows.values())])
        guesses = self._guesses(Neighbours(anchors, k=2 * VOTERS), queries) if rows else {}
        return guesses | self.guess([term for term in terms if term not in rows])

    def _row(self, term: Term) -> int | None:
        return self._rows.get((term.word, term.lang), self._rows.get((term.word, None)))

    @cached_property
    def _rows(self) -> dict[tuple[str, str | None], int]:
        anchors = self._model.anchors
        return {key: row for row, key in enumerate(zip(anchors.words, anchors.langs, strict=True))}

    def _guesses(self, predictor: Predictor, queries: Queries) -> dict[Term, Guess]:
        blocks = [queries.take(rows) for rows in batches(np.flatnonzero(queries.vectors.any(axis=1)).tolist(), BLOCK)]
        rankings = on_all_cores(lambda block: predictor.rank(block, self._depth), blocks, most=4)
        guesses = dict.fromkeys(queries.terms, NO_GUESS)
        for block, ranking in zip(blocks, rankings, strict=True):
            guesses.update(zip(block.terms, self._read(block, ranking), strict=True))
        return guesses

    def _read(self, queries: Queries, ranking: Ranking) -> Iterator[Guess]:
        anchors = self._model.anchors
        for index, prediction in enumerate(explain(queries.terms, ranking, anchors, likely_only=True)):
            ids = [anchors.features[column].id for column in ranking.columns[index].tolist()]
            scores = ranking.scores[index].tolist()
            sure = [None] * len(ids) if ranking.confidence is None else ranking.confidence[index].tolist()
            likely = tuple(f.id for f in prediction.features if f.confidence is not None or 2 * f.score > scores[0])
            if ranking.confidence is not None and self.is_partial:
                likely = tuple(f.id for f in prediction.features if (f.confidence or 0) >= PROBABLE)
            similarities = dict(zip(ranking.rows[index].tolist(), ranking.similarities[index].tolist(), strict=True))
            voters = self._voters(queries.terms[index], similarities, queries.direct[index] if queries.direct else {})
            neighbours = tuple(anchors.words[row] for _, row in voters[:SHOWN])
            ranked = dict(zip(ids, zip(scores, sure, strict=True), strict=True))
            yield Guess(self._votes(voters), ranked, likely, neighbours, self._zipfs[voters[0][1]])

    def _voters(
        self, term: Term, similarities: dict[int, float], translations: dict[int, float]
    ) -> list[tuple[float, int]]:
        """The weightiest neighbours. A common word translates as a common word, so rarer ones count for less."""
        anchors, zipfs = self._model.anchors, self._zipfs
        zipf = language(term.lang).zipf(term.word) or 0
        is_spelled = reads_any_word(anchors.space) and term.lang not in (None, anchors.lang)
        opening, is_lower = term.word[:2].lower() if is_spelled else None, term.word.islower()
        logits = {}
        for row, similarity in similarities.items():
            word, theirs = anchors.words[row], zipfs[row]
            logits[row] = (
                similarity / TEMPERATURE
                + (0 if theirs is None else COMMON * min(theirs, 5) - RARER * max(0, zipf - theirs))
                + (TRANSLATION if row in translations else -LOOKALIKE * (word[:2].lower() == opening))
                - NAME * (is_lower and word[0].isupper())
            )
        best = sorted(logits, key=logits.__getitem__, reverse=True)[:VOTERS]
        weights = [exp(logits[row] - logits[best[0]]) for row in best]
        total = sum(weights)
        return [(weight / total, row) for weight, row in zip(weights, best, strict=True)]

    def _votes(self, voters: list[tuple[float, int]]) -> Weighed:
        """`A5.1+` and `A5.1++` pool their votes, under the spelling of the weightiest voter."""
        pooled: dict[Tags, tuple[Tags, list[str], Vectors]] = {}
        for weight, row in voters:
            for key, reading, weights in self._anchor(row):
                if key in pooled:
                    pooled[key][1].extend(reading.evidence)
                    pooled[key][2].__iadd__(weight * weights)
                else:
                    pooled[key] = reading.tags, list(reading.evidence), weight * weights
        return {
            tags: (Reading(tags, "neighbours", tuple(dict.fromkeys(words))[:SHOWN]), weights)
            for tags, words, weights in pooled.values()
        }

    def _read_anchor(self, row: int) -> list[tuple[Tags, Reading, Vectors]]:
        word, lang, *_ = self._model.anchors.term(row)
        weighed = self._entries.weigh(word, word.lower(), lang, auxiliaries=False)
        total = sum(float(weights.sum()) for _, weights in weighed.values())
        return [(codes(tags), reading, weights / total) for tags, (reading, weights) in weighed.items()]

    @cached_property
    def _zipfs(self) -> list[float | None]:
        anchors = self._model.anchors
        return [
            language(lang or anchors.lang).zipf(word) for word, lang in zip(anchors.words, anchors.langs, strict=True)
        ]
