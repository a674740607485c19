"""How neighbours' votes and the classifier's scores become one probability."""

import numpy as np
from numpy.typing import NDArray

from sememe.prediction.blend.calibration import fit_logistic
from sememe.space.protocol import Vectors
from sememe.space.search import largest
from sememe.tuning import FittingTuning

CALIBRATED_RANKS = 4
PRIOR = np.array([1.0, 0.0, 0.0])  # The weights under which the blended share is itself the probability.


def neighbour_weights(cosines: Vectors, temperature: float) -> Vectors:
    """The softmax of each row."""
    weights = np.exp((cosines - cosines.max(axis=1, keepdims=True)) / temperature)
    return weights / weights.sum(axis=1, keepdims=True)


def blended(votes: Vectors, regressed: Vectors, tuning: FittingTuning) -> Vectors:
    return (1 - tuning.classifier_share) * votes + tuning.classifier_share * regressed


def log_odds(shares: Vectors, closeness: Vectors, calibration: NDArray[np.float64]) -> NDArray[np.floating]:
    """The logits for blended `shares` (words, features), given each word's cosine to its nearest neighbour."""
    return (_inputs(shares, closeness) * calibration).sum(axis=-1)


def calibrate(scores: Vectors, closeness: Vectors, truth: Vectors) -> NDArray[np.float64]:
    """Fits `log_odds`, by checking the likeliest features of held-out words against the right ones."""
    columns, shares = largest(scores, CALIBRATED_RANKS)
    outcomes = np.take_along_axis(truth, columns, axis=1).ravel()
    return fit_logistic(_inputs(shares, closeness).reshape(-1, len(PRIOR)), outcomes, PRIOR, pull=20)


def _inputs(shares: Vectors, closeness: Vectors) -> NDArray[np.floating]:
    """(words, features, 3): the logit of the blended share, the closeness, and a constant."""
    shares = np.clip(shares, 1e-6, 0.99)
    return np.stack(np.broadcast_arrays(np.log(shares / (1 - shares)), 4 * (closeness[:, None] - 0.75), 1.0), axis=-1)
