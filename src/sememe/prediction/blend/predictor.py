from collections.abc import Sequence

import numpy as np

from sememe.lexicon.translations import Translations
from sememe.prediction.anchors import Anchors, Arrays, pos_bit
from sememe.prediction.blend.calibration import sigmoid
from sememe.prediction.blend.clues import Clues
from sememe.prediction.blend.fitting import Frame, fit
from sememe.prediction.blend.gate import Gate
from sememe.prediction.blend.ridge import Ridge
from sememe.prediction.blend.scoring import NEIGHBOURS, calibration_inputs, neighbour_weights
from sememe.prediction.protocol import Queries, Ranking
from sememe.space.index import Index, cosines_to
from sememe.space.protocol import Indices, Vectors
from sememe.space.search import largest
from sememe.term import Term

DIRECT = 12
DIRECT_SHARE = 0.3
DIRECT_TEMPERATURE = 0.3
OTHER_POS = 0.25
GATES = {"wordhood": "it does not look like a word", "topic": "none of the lexicon's features fits it"}


class Blend:
    def __init__(self, anchors: Anchors, translations: Translations | None = None) -> None:
        groups: dict[str, Arrays] = {}
        for key, array in anchors.remember("blend", lambda: fit(anchors)).items():
            group, name = key.split(".")
            groups.setdefault(group, {})[name] = array
        self._anchors = anchors
        self._clues = Clues(anchors, Frame(**groups["frame"]), translations)
        self._keys, self._index = groups["index"]["keys"], Index(**groups["index"])
        self._ridge = Ridge(**groups["ridge"])
        self._calibration = groups["calibration"]["weights"]
        self.is_partial = "topic" in groups
        self._gates = {reason: Gate(**groups[name]) for name, reason in GATES.items() if name in groups}

    def place(self, terms: Sequence[Term]) -> Queries:
        return self._clues.queries(terms)

    def rank(self, queries: Queries, top: int) -> Ranking:
        rows, cosines = self._index.nearest(queries.vectors, NEIGHBOURS)
        direct_rows, direct_cosines, direct_weights = self._direct(queries)
        certainty = direct_weights.sum(axis=1, keepdims=True)
        rows, cosines, closeness = np.hstack([direct_rows, rows]), np.hstack([direct_cosines, cosines]), cosines[:, 0]
        # A listed translation takes its share from the neighbours and from the classifier alike.
        weights = np.hstack([2 * direct_weights, (1 - certainty) * neighbour_weights(cosines[:, DIRECT:])])
        votes = self._vote(queries.terms, rows, weights)
        regressed = (1 - certainty) * self._ridge(queries.vectors)
        columns, _ = largest(votes + regressed, top)
        picked = (np.take_along_axis(scores, columns, axis=1) for scores in (votes, regressed))
        confidence = sigmoid((calibration_inputs(*picked, closeness) * self._calibration).sum(axis=-1))

        doubts: list[str | None] = [None] * len(rows)
        for reason, gate in self._gates.items():
            passes = np.where(certainty[:, 0] > DIRECT_SHARE / 2, 1, gate(queries.vectors))
            confidence *= passes[:, None]
            doubts = [doubt or (None if p >= 0.5 else reason) for doubt, p in zip(doubts, passes, strict=True)]
        order = np.argsort(-weights, axis=1, kind="stable")[:, : rows.shape[1] - DIRECT]
        rows, cosines = (np.take_along_axis(array, order, axis=1) for array in (rows, cosines))
        scores = np.take_along_axis(votes + regressed, columns, axis=1) / 2
        return Ranking(columns, scores, rows, cosines, confidence.astype(np.float32), doubts)

    def _direct(self, queries: Queries) -> tuple[Indices, Vectors, Vectors]:
        """The anchors that a dictionary, gloss or lemma names, weighted by their fit: (words, DIRECT) each."""
        rows = np.zeros((len(queries.terms), DIRECT), np.intp)
        cosines, weights = np.zeros((2, *rows.shape), np.float32)
        for index, named in enumerate(queries.direct or ()):
            if named:
                candidates, shares = np.array(list(named)), np.array(list(named.values()))
                fit = cosines_to(queries.vectors[index, None], self._keys, candidates[None])[0]
                weight = shares * np.exp(fit / DIRECT_TEMPERATURE)
                best = np.argsort(-weight, kind="stable")[:DIRECT]
                rows[index, : len(best)], cosines[index, : len(best)] = candidates[best], fit[best]
                weights[index, : len(best)] = DIRECT_SHARE * min(1, shares.sum()) * weight[best] / weight[best].sum()
        return rows, cosines, weights

    def _vote(self, terms: Sequence[Term], rows: Indices, weights: Vectors) -> Vectors:
        """A word of known part of speech listens less to senses of another."""
        incidence = self._anchors.incidence
        votes = incidence.vote(rows, weights)
        for pos in {term.pos for term in terms if term.pos}:
            own = np.flatnonzero([term.pos == pos for term in terms])
            fits = np.where(self._anchors.pos_bits & pos_bit(pos), np.float32(1), np.float32(OTHER_POS))
            best = np.maximum.reduceat(fits, incidence.starts[:-1])
            kept = (weights[own] * best[rows[own]]).sum(axis=1, keepdims=True) / weights[own].sum(axis=1, keepdims=True)
            votes[own] = incidence.vote(rows[own], weights[own], fits) / kept
        return votes
