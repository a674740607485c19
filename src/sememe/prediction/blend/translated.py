"""A lexicon's entries in the dictionaries' other languages. They also reach words that no dictionary lists."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sememe.prediction.anchors import Anchors, Arrays
from sememe.prediction.blend.ridge import Ridge, fit_ridge
from sememe.prediction.blend.scoring import named_anchors, neighbour_weights
from sememe.space.index import Index, index_arrays
from sememe.space.protocol import Indices, Vectors
from sememe.term import Term

MOST_WORDS = 60_000
LONGEST_PHRASE = 2
ENTRIES = 4  # That one translated word stands for.
NEIGHBOURS = 24
LANDMARKS = 2048
HELD_OUT = 1000


class Translated(NamedTuple):
    """Word i lies at `keys[i]`, and stands for the anchors `rows[i]` in the proportions `shares[i]`."""

    keys: Vectors
    rows: Indices
    shares: Vectors

    def take(self, words: Indices) -> "Translated":
        return Translated(self.keys[words], self.rows[words], self.shares[words])


class TranslatedAnchors:
    def __init__(self, arrays: Arrays) -> None:
        self._words = Translated(*(arrays[name] for name in Translated._fields))
        self._index = Index(self._words.keys, *map(arrays.get, ("coarse", "basis", "graph")))
        self.ridge = Ridge(*(arrays[name] for name in Ridge._fields))

    def voters(self, vectors: Vectors) -> tuple[Indices, Vectors]:
        """The anchors behind the nearest translated words, with weights that sum to one."""
        words, cosines = self._index.nearest(vectors, NEIGHBOURS)
        weights = neighbour_weights(cosines)[:, :, None] * self._words.shares[words]
        return self._words.rows[words].reshape(len(words), -1), weights.reshape(len(words), -1)


def place_translations(
    entries: dict[Term, list[int]], anchors: Anchors, keys: Vectors, frame: Callable[[Vectors], Vectors]
) -> Translated:
    """`entries` has each word's anchors, and `keys` the anchors' vectors. Single words come before phrases."""
    words = sorted((t for t in entries if t.word.count(" ") < LONGEST_PHRASE), key=lambda term: " " in term.word)
    singles = sum(" " not in term.word for term in words)
    words = words[:MOST_WORDS] if singles <= MOST_WORDS else words[: singles : -(-singles // MOST_WORDS)]
    vectors = frame(anchors.embed(words, "Placing the dictionary's words, once"))
    rows, shares = named_anchors(vectors, [dict.fromkeys(entries[word], 1.0) for word in words], keys, ENTRIES)
    return Translated(vectors, rows, shares).take(np.flatnonzero(vectors.any(axis=1)))


def hold_out(words: Translated) -> tuple[Translated, Translated]:
    """Most of the words to learn from, and a twentieth to calibrate on."""
    order = np.random.default_rng(0).permutation(len(words.keys))
    held, kept = np.split(order, [min(HELD_OUT, len(order) // 20)])
    return words.take(np.sort(kept)), words.take(held)


def fit_translated(words: Translated, anchors: Anchors) -> Arrays:
    def targets(some: Indices) -> Vectors:
        return anchors.incidence.vote(words.rows[some], words.shares[some])

    ridge, _ = fit_ridge(words.keys, targets, LANDMARKS, np.arange(1))
    return words._asdict() | ridge._asdict() | index_arrays(words.keys)
