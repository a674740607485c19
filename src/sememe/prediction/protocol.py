"""What every method of prediction can do, and the arrays that it works on."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.senses import DictionarySense
from sememe.prediction.anchors import Anchors, Voters
from sememe.space.protocol import Indices, Vectors
from sememe.term import Term

NAMED = 8  # The first so many voters of a sense are entries that its translations name. The rest are merely near.
ONLY_NEAR = "it is only near the lexicon's features"  # A word with this doubt is still shown its best feature.
# What is encoded of a word that a dictionary has: the word as it is written, its lemma if it is an inflected form,
# or only a word whose translations the lexicon lacks.
Encoding = Literal["form", "lemma", "unlisted"]
USUAL: Encoding = "lemma"
Probe = tuple[Term, Encoding]


class Clues(NamedTuple):
    """What is known of each word's senses, and the anchors that vote for them. Unused places have no weight."""

    senses: list[list[DictionarySense]]  # Empty for a word that no dictionary or gloss explains.
    rows: Indices  # (words, senses, voters)
    bits: Indices  # The parts of speech in which each voter counts.
    weights: Vectors  # They sum to one for each sense that has voters.
    priors: Vectors  # (words, senses): each sense's share of its word.
    listed: Vectors  # The share of the sense's translations that the lexicon lists.
    closeness: Vectors  # The cosine of the nearest entry in the concept space.
    pull: NDArray[np.float64]  # (words,): the senses' share of the word's vector.
    sureness: NDArray[np.float64]  # How likely it is that the senses are really the word's.
    trust: NDArray[np.float64]  # How far the word's own vector can be trusted.
    literal: Vectors  # (words, dimensions): where the senses' own texts lie, if they were encoded.
    spelled: Vectors  # (words, dimensions): a word's own vector, or zero if it was not encoded.

    @property
    def is_known(self) -> NDArray[np.bool_]:
        return np.array(list(map(bool, self.senses)))

    def take(self, words: list[int]) -> "Clues":
        return Clues._make([[self.senses[word] for word in words], *(array[words] for array in self[1:])])

    def voters(self) -> Voters:
        """Those of all of each word's senses together."""
        shape, weights = (len(self.rows), -1), (self.weights * self.priors[:, :, None]).astype(np.float32)
        return Voters(self.rows.reshape(shape), self.bits.reshape(shape), weights.reshape(shape))


def places_of(senses: Sequence[Sequence[DictionarySense]]) -> tuple[Indices, ...]:
    """The word and the rank of each sense in turn, which index the arrays of `Clues`."""
    counts = np.array(list(map(len, senses)), np.intp)
    return np.nonzero(np.arange(counts.max(initial=0)) < counts[:, None])


class Queries(NamedTuple):
    """Words as a method has placed them. A zero row is a word that it could not place."""

    terms: Sequence[Term]
    vectors: Vectors
    clues: Clues | None = None

    def take(self, words: list[int]) -> "Queries":
        return Queries([self.terms[word] for word in words], self.vectors[words], self.clues and self.clues.take(words))


class Ranking(NamedTuple):
    """A method's answer for a batch of words."""

    columns: Indices  # (words, n): the best features, best first.
    scores: Vectors  # (words, n)
    rows: Indices  # (words, k): the anchors behind them, weightiest first.
    similarities: Vectors  # (words, k)
    confidence: Vectors | None = None  # (words, n)
    doubts: Sequence[str | None] | None = None  # For each word, why it probably has none of the features.
    polarity: Vectors | None = None  # (words, n): from -1 to 1.


class Method(Protocol):
    """A way to score features. No word's answer depends on the other words."""

    is_calibrated: ClassVar[bool]  # Whether it gives probabilities.
    uses_knowledge: ClassVar[bool]  # Whether dictionaries help it.
    is_partial: bool  # Whether it has found that most words have none of the lexicon's features.

    def __init__(self, anchors: Anchors, knowledge: Knowledge, fast: bool, first: Sequence[Term]) -> None:
        """Fits the lexicon, unless that is cached. Meanwhile it may prepare what the `first` words will need."""

    def place(self, terms: Sequence[Term], encodings: Sequence[Encoding] = ()) -> Queries:
        """`encodings` has one for each term. Without it, each is the usual one."""

    def rank(self, queries: Queries, top: int) -> Ranking:
        """The `top` features of each placed word. Blocks of words are ranked side by side, in threads."""
