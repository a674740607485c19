"""CLSP's predictor: the nearest lexicon words vote for their features."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from sememe.prediction.anchors import Anchors
from sememe.prediction.protocol import Encoding, Queries, Ranking
from sememe.space.search import largest
from sememe.term import Term


class Neighbours:
    """score(x | w) = Σ_s cos(s, w) · M[s, x] · c^rank(s), over the K nearest lexicon words s, ranked from 1."""

    is_calibrated: ClassVar[bool] = False
    uses_knowledge: ClassVar[bool] = False
    is_partial = False

    def __init__(self, anchors: Anchors, *_: object, k: int = 100, decay: float = 0.8) -> None:
        self._space, self._index, self._incidence = anchors.space, anchors.index, anchors.incidence
        self._k, self._decay = k, decay

    def place(self, terms: Sequence[Term], encodings: Sequence[Encoding] = ()) -> Queries:
        return Queries(terms, self._space.embed(terms))

    def rank(self, queries: Queries, top: int) -> Ranking:
        rows, cosines = self._index.nearest(queries.vectors, self._k)
        weights = cosines * self._decay ** np.arange(1, rows.shape[1] + 1)
        return Ranking(*largest(self._incidence.vote(rows, weights), top), rows, cosines)
