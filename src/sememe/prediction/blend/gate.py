"""Tells the words that a lexicon could describe from those that it can't: its "none of these"."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.prediction.anchors import Arrays
from sememe.prediction.blend.calibration import fit_logistic, sigmoid
from sememe.prediction.blend.ridge import Ridge, fit_ridge
from sememe.space.index import on_grid
from sememe.space.protocol import Vectors
from sememe.space.search import nearest

LANDMARKS = 2048
MOST_EXAMPLES = 4000
STEEPNESS = 3.0  # Logits for each standard deviation of the outsiders' scores, until examples say otherwise.
MARGIN = 1.5
WORDS_AS_GIBBERISH = 0.005


class Gate(NamedTuple):
    """A classifier. With examples, it also counts how much nearer the nearest insider is than the nearest outsider.

    That margin survives translation better than the classifier's score.
    """

    landmarks: Vectors
    weights: NDArray[np.float64]
    scale: NDArray[np.float64]  # The threshold, and the slope of the logit.
    inside: Vectors | None = None
    outside: Vectors | None = None

    def __call__(self, points: Vectors) -> NDArray[np.floating]:
        """The probability that each point is inside. It is one half at the threshold."""
        scores = Ridge(self.landmarks, self.weights)(points)[:, 0]
        if self.inside is not None and self.outside is not None:
            scores += MARGIN * (_closeness(points, self.inside) - _closeness(points, self.outside))
        threshold, slope = self.scale
        return sigmoid(slope * (scores - threshold))


def fit_wordhood(words: Vectors, gibberish: Vectors) -> Arrays:
    ridge, insiders, outsiders = _classify(_sample(words), gibberish)
    return ridge._asdict() | {"scale": _scale(insiders, outsiders, np.quantile(insiders, WORDS_AS_GIBBERISH))}


def fit_topic(entries: Vectors, ordinary: Vectors, false_positives: float) -> Arrays:
    inside, outside = on_grid(_sample(entries)), on_grid(ordinary)
    ridge, insiders, outsiders = _classify(inside, outside)
    insiders += MARGIN * (_closeness(inside, inside, 2) - _closeness(inside, outside))
    outsiders += MARGIN * (_closeness(outside, inside) - _closeness(outside, outside, 2))
    scale = _scale(insiders, outsiders, np.quantile(outsiders, 1 - false_positives))
    return ridge._asdict() | {"scale": scale, "inside": inside, "outside": outside}


def _sample(points: Vectors) -> Vectors:
    return points[:: -(-len(points) // MOST_EXAMPLES)]


def _classify(inside: Vectors, outside: Vectors) -> tuple[Ridge, Vectors, Vectors]:
    """The classifier, and its score for each example had that one been left out."""
    points = np.vstack([inside, outside])
    labels = (np.arange(len(points)) < len(inside)).astype(np.float32)
    ridge, held_out = fit_ridge(points, lambda rows: labels[rows, None], LANDMARKS, np.arange(len(points)))
    return ridge, held_out[: len(inside), 0], held_out[len(inside) :, 0]


def _closeness(points: Vectors, examples: Vectors, rank: int = 1) -> Vectors:
    return nearest(on_grid(points), examples, rank)[1][:, -1]


def _scale(insiders: Vectors, outsiders: Vectors, threshold: np.floating) -> NDArray[np.float64]:
    unit = max(float(outsiders.std()), 1e-6)
    inputs = (np.concatenate([insiders, outsiders])[:, None] - threshold) / unit
    labels = (np.arange(len(inputs)) < len(insiders)).astype(np.float32)
    (slope,) = fit_logistic(inputs, labels, np.array([STEEPNESS]), pull=10)
    return np.array([threshold, max(slope, 1) / unit])
