"""Tells the words that a lexicon could describe from those that it can't: its "none of these"."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.prediction.blend.calibration import fit_logistic, sigmoid
from sememe.prediction.blend.ridge import Ridge, fit_ridge
from sememe.space.protocol import Vectors

LANDMARKS = 2048
MOST_EXAMPLES = 4000
STEEPNESS = 3.0  # Logits for each standard deviation of the outsiders' scores, until examples say otherwise.


class Gate(NamedTuple):
    landmarks: Vectors
    weights: NDArray[np.float64]
    scale: NDArray[np.float64]  # The threshold, and the slope of the logit.

    def __call__(self, points: Vectors) -> NDArray[np.floating]:
        """The probability that each point is inside. It is one half at the threshold."""
        threshold, slope = self.scale
        return sigmoid(slope * (Ridge(self.landmarks, self.weights)(points)[:, 0] - threshold))


def fit_gate(inside: Vectors, outside: list[Vectors], *, let_in: float | None = None, shut_out: float = 0.0) -> Gate:
    """The threshold lets in at most the share `let_in` of each group of outsiders, or else shuts out some insiders."""
    inside = inside[:: -(-len(inside) // MOST_EXAMPLES)]
    points = np.vstack([inside, *outside])
    labels = (np.arange(len(points)) < len(inside)).astype(np.float32)
    ridge, held_out = fit_ridge(points, lambda rows: labels[rows, None], LANDMARKS, np.arange(len(points)))
    insiders, *groups = np.split(held_out[:, 0], np.cumsum([len(inside), *map(len, outside[:-1])]))
    threshold = np.quantile(insiders, shut_out) if let_in is None else max(np.quantile(g, 1 - let_in) for g in groups)
    unit = max(float(np.concatenate(groups).std()), 1e-6)
    (slope,) = fit_logistic((held_out - threshold) / unit, labels, np.array([STEEPNESS]), pull=10)
    return Gate(*ridge, np.array([threshold, max(slope, 1) / unit]))
