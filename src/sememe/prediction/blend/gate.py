"""Tells words from gibberish."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.prediction.anchors import Arrays
from sememe.prediction.blend.calibration import fit_logistic, sigmoid
from sememe.prediction.blend.ridge import Ridge, fit_ridge
from sememe.space.protocol import Vectors

LANDMARKS = 1024
MOST_EXAMPLES = 4000
STEEPNESS = 3.0  # Logits for each standard deviation of the outsiders' scores, until examples say otherwise.
WORDS_AS_GIBBERISH = 0.005


class Gate(NamedTuple):
    landmarks: Vectors
    weights: NDArray[np.float64]
    scale: NDArray[np.float64]  # The threshold, and the slope of the logit.

    def __call__(self, points: Vectors) -> NDArray[np.floating]:
        """The probability that each point is a word. It is one half at the threshold."""
        threshold, slope = self.scale
        return sigmoid(slope * (Ridge(self.landmarks, self.weights)(points)[:, 0] - threshold))


def fit_wordhood(words: Vectors, gibberish: Vectors) -> Arrays:
    ridge, insiders, outsiders = classify(words, gibberish)
    threshold, unit = np.quantile(insiders, WORDS_AS_GIBBERISH), max(float(outsiders.std()), 1e-6)
    inputs = (np.concatenate([insiders, outsiders])[:, None] - threshold) / unit
    labels = (np.arange(len(inputs)) < len(insiders)).astype(np.float32)
    (slope,) = fit_logistic(inputs, labels, np.array([STEEPNESS]), pull=10)
    return ridge._asdict() | {"scale": np.array([threshold, max(slope, 1) / unit])}


def classify(inside: Vectors, outside: Vectors) -> tuple[Ridge, Vectors, Vectors]:
    """A classifier, and its score for each example had that one been left out."""
    inside = inside[:: -(-len(inside) // MOST_EXAMPLES)]
    points = np.vstack([inside, outside])
    labels = (np.arange(len(points)) < len(inside)).astype(np.float32)
    ridge, held_out = fit_ridge(points, lambda rows: labels[rows, None], LANDMARKS, np.arange(len(points)))
    return ridge, held_out[: len(inside), 0], held_out[len(inside) :, 0]
