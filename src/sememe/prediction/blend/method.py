from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from sememe.lexicon.translations import Translations
from sememe.prediction.anchors import Anchors, Arrays, pos_bit
from sememe.prediction.blend.clues import Clues
from sememe.prediction.blend.fitting import Frame, fit
from sememe.prediction.blend.gate import Gate
from sememe.prediction.blend.ridge import Ridge
from sememe.prediction.blend.scoring import (
    CLASSIFIER_SHARE,
    NEIGHBOURS,
    FeatureScores,
    named_anchors,
    neighbour_weights,
)
from sememe.prediction.blend.translated import TranslatedAnchors, fit_translated, hold_out, place_translations
from sememe.prediction.protocol import Queries, Ranking
from sememe.space.index import Index, cosines_to
from sememe.space.protocol import Indices, Vectors
from sememe.space.search import largest
from sememe.term import Term

DIRECT = 12
DIRECT_SHARE = 0.3
TRANSLATED_SHARE = 0.33
FEWEST_TRANSLATED = 0.05  # Of the number of anchors. Fewer would be nobody's near neighbours.
OTHER_POS = 0.25
GATES = {"wordhood": "it does not look like a word", "topic": "none of the lexicon's features fits it"}


class Blend:
    is_calibrated: ClassVar[bool] = True
    uses_knowledge: ClassVar[bool] = True

    def __init__(self, anchors: Anchors, translations: Translations | None = None) -> None:
        groups: dict[str, Arrays] = {}
        for key, array in anchors.remember("blend", lambda: fit(anchors)).items():
            group, name = key.split(".")
            groups.setdefault(group, {})[name] = array
        self._anchors, self._frame = anchors, Frame(**groups["frame"])
        self._clues = Clues(anchors, self._frame, translations)
        self._keys, self._index = groups["index"]["keys"], Index(**groups["index"])
        self._ridge = Ridge(**groups["ridge"])
        self._calibration = groups["calibration"]["weights"]
        self.is_partial = "topic" in groups
        self._gates = {reason: Gate(**groups[name]) for name, reason in GATES.items() if name in groups}
        self._translated: TranslatedAnchors | None = None
        if translations:
            arrays = anchors.remember(f"translated {translations.fingerprint}", self._learn_translations)
            if arrays:
                self._translated, self._calibration = TranslatedAnchors(arrays), arrays["calibration"]

    def place(self, terms: Sequence[Term]) -> Queries:
        return self._clues.queries(terms)

    def rank(self, queries: Queries, top: int) -> Ranking:
        scores, rows, weights, certainty = self._consult(queries, self._translated)
        columns, shares = scores.best(top)
        confidence = scores.confidence(shares, self._calibration)
        doubts: list[str | None] = [None] * len(rows)
        for reason, gate in self._gates.items():
            passes = np.where(certainty > 0.5, 1, gate(queries.vectors))
            confidence *= passes[:, None]
            doubts = [doubt or (None if p >= 0.5 else reason) for doubt, p in zip(doubts, passes, strict=True)]
        weightiest, _ = largest(weights, min(NEIGHBOURS, len(self._keys)))
        rows = np.take_along_axis(rows, weightiest, axis=1)
        return Ranking(columns, shares, rows, cosines_to(queries.vectors, self._keys, rows), confidence, doubts)

    def _consult(
        self, queries: Queries, translated: TranslatedAnchors | None
    ) -> tuple[FeatureScores, Indices, Vectors, Vectors]:
        """The scores, the anchors that voted and their weights, and how surely a word's own anchors are named."""
        rows, cosines = self._index.nearest(queries.vectors, NEIGHBOURS)
        named_rows, named = named_anchors(queries.vectors, queries.direct or (), self._keys, DIRECT)
        certainty = named.sum(axis=1)
        # A listed translation takes its share from the neighbours and from the classifier alike.
        rest = 1 - DIRECT_SHARE * certainty[:, None]
        rows = np.hstack([named_rows, rows])
        weights = np.hstack([DIRECT_SHARE / (1 - CLASSIFIER_SHARE) * named, rest * neighbour_weights(cosines)])
        scores = FeatureScores(
            self._vote(queries.terms, rows, weights), rest * self._ridge(queries.vectors), cosines[:, 0]
        )
        if translated:
            spelled = queries.vectors if queries.spelled is None else queries.spelled
            more_rows, more = translated.voters(spelled)
            votes = self._vote(queries.terms, more_rows, more)
            scores = scores.mixed_with(votes, translated.ridge(spelled), TRANSLATED_SHARE)
            rows = np.hstack([rows, more_rows])
            weights = np.hstack([(1 - TRANSLATED_SHARE) * weights, TRANSLATED_SHARE * more])
        return scores, rows, weights, certainty

    def _learn_translations(self) -> Arrays:
        words = place_translations(self._clues.translated_entries(), self._anchors, self._keys, self._frame)
        if len(words.keys) < max(20, FEWEST_TRANSLATED * len(self._keys)):
            return {}
        kept, held = hold_out(words)
        arrays = fit_translated(kept, self._anchors)
        scores, *_ = self._consult(Queries([Term("")] * len(held.keys), held.keys), TranslatedAnchors(arrays))
        truth = (self._anchors.incidence.vote(held.rows, held.shares) > 0).astype(np.float32)
        # A dictionary's pairs are noisy, so held-out entries keep an equal say.
        return arrays | {"calibration": (self._calibration + scores.calibrate(truth, self._calibration)) / 2}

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
