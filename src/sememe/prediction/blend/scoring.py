"""How neighbours' votes and the classifier's scores become one probability."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.prediction.blend.calibration import fit_logistic, sigmoid
from sememe.space.index import cosines_to
from sememe.space.protocol import Indices, Vectors
from sememe.space.search import largest

NEIGHBOURS = 48
TEMPERATURE = 0.05
FIT_TEMPERATURE = 0.3
CLASSIFIER_SHARE = 0.58
CALIBRATED_RANKS = 4
PRIOR = np.array([1.0, 0.0, 0.0])  # The weights under which the blended share is itself the probability.


class FeatureScores(NamedTuple):
    """What the neighbours and the classifier say of each feature: (words, features) each."""

    votes: Vectors
    regressed: Vectors
    closeness: Vectors  # (words,): the nearest neighbour's cosine.

    def best(self, top: int) -> tuple[Indices, Vectors]:
        return largest((1 - CLASSIFIER_SHARE) * self.votes + CLASSIFIER_SHARE * self.regressed, top)

    def mixed_with(self, votes: Vectors, regressed: Vectors, share: float) -> "FeatureScores":
        """A vaguer second opinion may reorder the features, but does not make the best of them less sure."""
        votes, regressed = (1 - share) * self.votes + share * votes, (1 - share) * self.regressed + share * regressed
        mixed_best = FeatureScores(votes, regressed, self.closeness).best(1)[1]
        scale = np.maximum(1, self.best(1)[1] / np.maximum(mixed_best, 1e-6))
        return FeatureScores(scale * votes, scale * regressed, self.closeness)

    def confidence(self, shares: Vectors, calibration: NDArray[np.float64]) -> Vectors:
        return sigmoid((self._inputs(shares) * calibration).sum(axis=-1)).astype(np.float32)

    def calibrate(self, truth: Vectors, prior: NDArray[np.float64] = PRIOR) -> NDArray[np.float64]:
        """Checks the likeliest features against the right ones."""
        columns, shares = self.best(CALIBRATED_RANKS)
        outcomes = np.take_along_axis(truth, columns, axis=1).ravel()
        return fit_logistic(self._inputs(shares).reshape(-1, len(prior)), outcomes, prior, pull=20)

    def _inputs(self, shares: Vectors) -> NDArray[np.floating]:
        """(words, features, 3): the logit of the blended share, the closeness, and a constant."""
        shares, closeness = np.clip(shares, 1e-6, 0.99), 4 * (self.closeness[:, None] - 0.75)
        return np.stack(np.broadcast_arrays(np.log(shares / (1 - shares)), closeness, 1.0), axis=-1)


def neighbour_weights(cosines: Vectors) -> Vectors:
    weights = np.exp((cosines - cosines.max(axis=1, keepdims=True)) / TEMPERATURE)
    return weights / weights.sum(axis=1, keepdims=True)


def named_anchors(
    vectors: Vectors, named: Sequence[dict[int, float]], keys: Vectors, most: int
) -> tuple[Indices, Vectors]:
    """Of the anchors that a dictionary, gloss or lemma names for each word, those that fit it best: (words, most).

    A word's weights sum to those that it was given, or to one at most.
    """
    rows, weights = np.zeros((len(vectors), most), np.intp), np.zeros((len(vectors), most), np.float32)
    for index, own in enumerate(named):
        if own:
            candidates, shares = np.array(list(own)), np.array(list(own.values()))
            weight = shares * np.exp(cosines_to(vectors[index, None], keys, candidates[None])[0] / FIT_TEMPERATURE)
            best = np.argsort(-weight, kind="stable")[:most]
            rows[index, : len(best)] = candidates[best]
            weights[index, : len(best)] = min(1, shares.sum()) * weight[best] / weight[best].sum()
    return rows, weights
