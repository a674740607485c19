"""What every method of prediction can do."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Protocol

from sememe.lexicon.translations import Translations
from sememe.prediction.anchors import Anchors
from sememe.space.protocol import Indices, Vectors
from sememe.term import Term


class Queries(NamedTuple):
    """Words as a predictor has placed them. A zero row is a word that it could not place."""

    terms: Sequence[Term]
    vectors: Vectors
    direct: Sequence[dict[int, float]] | None = None  # For each word, anchors known to share its meaning, weighted.
    spelled: Vectors | None = None  # Where the words lie by themselves, without their translations.

    def take(self, rows: list[int]) -> "Queries":
        direct = self.direct and [self.direct[row] for row in rows]
        spelled = None if self.spelled is None else self.spelled[rows]
        return Queries([self.terms[row] for row in rows], self.vectors[rows], direct, spelled)


class Ranking(NamedTuple):
    """A predictor's answer for a batch of words."""

    columns: Indices  # (words, n): the best features, best first.
    scores: Vectors  # (words, n)
    rows: Indices  # (words, k): the anchors behind them, weightiest first.
    similarities: Vectors  # (words, k)
    confidence: Vectors | None = None  # (words, n)
    doubts: Sequence[str | None] | None = None  # For each word, why it probably has none of the features.


class Method(Protocol):
    """A way to score features. No word's answer depends on the other words."""

    is_calibrated: ClassVar[bool]  # Whether it gives probabilities.
    uses_knowledge: ClassVar[bool]  # Whether dictionaries help it.
    is_partial: bool  # Whether it has found that most words have none of the lexicon's features.

    def __init__(self, anchors: Anchors, translations: Translations | None = None) -> None: ...

    def place(self, terms: Sequence[Term]) -> Queries: ...

    def rank(self, queries: Queries, top: int) -> Ranking:
        """The `top` features of each placed word. Blocks of words are ranked side by side, in threads."""
