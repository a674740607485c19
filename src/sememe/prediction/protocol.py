from collections.abc import Sequence
from typing import NamedTuple, Protocol

from sememe.space.protocol import Indices, Vectors
from sememe.term import Term


class Ranking(NamedTuple):
    """A predictor's answer for a batch of words."""

    columns: Indices  # (words, n): the best features, best first.
    scores: Vectors  # (words, n)
    rows: Indices  # (words, k): the anchors behind them, weightiest first.
    similarities: Vectors  # (words, k)
    confidence: Vectors | None = None  # (words, n)


class Predictor(Protocol):
    def rank(self, terms: Sequence[Term], vectors: Vectors, top: int) -> Ranking:
        """The `top` features of each placed word. No word's answer depends on the other words."""
