"""How neighbours' votes and the classifier's scores become one probability."""

import numpy as np
from numpy.typing import NDArray

from sememe.space.protocol import Vectors

NEIGHBOURS = 48
TEMPERATURE = 0.06
PRIOR = np.array([1.0, 0.0, 0.0])  # The weights under which the blended share is itself the probability.


def neighbour_weights(cosines: Vectors) -> Vectors:
    weights = np.exp((cosines - cosines.max(axis=1, keepdims=True)) / TEMPERATURE)
    return weights / weights.sum(axis=1, keepdims=True)


def calibration_inputs(votes: Vectors, regressed: Vectors, closeness: Vectors) -> NDArray[np.floating]:
    """(words, features, 3): the logit of the blended share, the nearest neighbour's cosine, and a constant."""
    share = np.clip((votes + regressed) / 2, 1e-6, 0.99)
    return np.stack(np.broadcast_arrays(np.log(share / (1 - share)), 4 * (closeness[:, None] - 0.75), 1.0), axis=-1)
