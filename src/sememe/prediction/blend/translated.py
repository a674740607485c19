"""A lexicon learned a second time, from its entries' English translations.

Without WordNet there is no concept space, and so this is how a dictionary reaches words that it does not list.
"""

from collections.abc import Callable, Sequence

import numpy as np

from sememe.prediction.anchors import Anchors, Arrays
from sememe.prediction.blend.concepts import ConceptIndex
from sememe.prediction.blend.fitting import LANDMARKS
from sememe.prediction.blend.ridge import Ridge, fit_ridge
from sememe.prediction.blend.scoring import blended, neighbour_weights
from sememe.space.index import Index, cosines_to, index_arrays
from sememe.space.protocol import Vectors
from sememe.space.search import largest
from sememe.term import Term

ENTRIES = 4  # That one English word stands for.
LONGEST = 2  # Words of a translation. A longer one describes its entry.
FEWEST = 0.05  # Of the number of entries. Fewer words would be nobody's near neighbours.


class Translated:
    """English word i stands for the anchors `rows[i]`, in the proportions `shares[i]`."""

    def __init__(self, anchors: Anchors, arrays: Arrays) -> None:
        self._anchors, self._rows, self._shares = anchors, arrays["rows"], arrays["shares"]
        self._index = Index(*(arrays.get(name) for name in ("keys", "coarse", "basis", "graph")))  # type: ignore[arg-type]
        self._ridge = Ridge(arrays["landmarks"], arrays["weights"])

    def mixed_into(self, scores: Vectors, terms: Sequence[Term], vectors: Vectors, spelled: Vectors) -> Vectors:
        """This vaguer opinion may reorder the features, but does not make the best of them less sure.

        An English word is compared by its own `spelled` vector, as the words that were learned from are.
        """
        tuning, is_english = self._anchors.tuning, np.array([term.lang == "en" and not term.gloss for term in terms])
        vectors = np.where((spelled.any(axis=1) & is_english)[:, None], spelled, vectors)
        words, cosines = self._index.nearest(vectors, tuning.fitting.neighbours)
        weights = neighbour_weights(cosines, tuning.fitting.temperature)[:, :, None] * self._shares[words]
        votes = self._anchors.incidence.vote(self._rows[words].reshape(len(words), -1), weights)
        mixed = scores + tuning.blend.translated_share * (blended(votes, self._ridge(vectors), tuning.fitting) - scores)
        return mixed * np.maximum(1, scores.max(axis=1) / np.maximum(mixed.max(axis=1), 1e-6))[:, None]


def fit_translated(
    anchors: Anchors, concepts: ConceptIndex, frame: Callable[[Vectors], Vectors], keys: Vectors
) -> Arrays:
    """The arrays of `Translated`, or none if too few entries have a translation. `keys` are the entries' vectors."""
    words = [word for word in concepts.translations if len(word.split()) <= LONGEST]
    if len(words) < max(20, FEWEST * len(anchors)):
        return {}
    vectors = frame(anchors.embed([Term(word, "en") for word in words], "Placing the dictionary's words, once"))
    rows, shares = np.zeros((len(words), ENTRIES), np.intp), np.zeros((len(words), ENTRIES), np.float32)
    for place, word in enumerate(words):
        own = np.unique(concepts.rows[concepts.translations[word]])
        (best,), cosines = largest(cosines_to(vectors[[place]], keys, own[None]), ENTRIES)
        rows[place, : len(best)] = own[best]
        shares[place, : len(best)] = neighbour_weights(cosines, anchors.tuning.blend.translated_temperature)
    ridge, _ = fit_ridge(
        vectors, lambda some: anchors.incidence.vote(rows[some], shares[some]), LANDMARKS, np.arange(1)
    )
    return {"keys": vectors, "rows": rows, "shares": shares, **ridge._asdict(), **index_arrays(vectors)}
