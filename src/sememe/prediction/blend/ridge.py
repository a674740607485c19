"""Kernel ridge regression on a sample of landmarks (Nyström's method).

It needs no tuning or iterations, fits six points or sixty thousand, and knows what it would have said of each
point had that point been left out, which is what calibration needs.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.space.index import on_grid
from sememe.space.protocol import Indices, Vectors

SHARPNESS = 2
PENALTY = 0.3
BLOCK = 4096


class Ridge(NamedTuple):
    """y(x) = k(x) @ weights, where k(x)[j] = exp(SHARPNESS · (x · landmarks[j] − 1))."""

    landmarks: Vectors
    weights: NDArray[np.float64]  # In float32, the order of BLAS's sums would show in the results.

    def __call__(self, points: Vectors) -> Vectors:
        return (_kernel(points, self.landmarks) @ self.weights).astype(np.float32)


def fit_ridge(
    points: Vectors, targets: Callable[[Indices], Vectors], most_landmarks: int, held_out: Indices
) -> tuple[Ridge, Vectors]:
    """Minimises |K W − Y|² + PENALTY · tr(Wᵀ K_landmarks W). Also gives the `held_out` rows' leave-one-out values."""
    from scipy.linalg import cho_solve, cholesky, solve_triangular

    landmarks = on_grid(points[np.sort(np.random.default_rng(0).permutation(len(points))[:most_landmarks])])
    within = _kernel(landmarks, landmarks)
    # Sums of squares in float32 keep their precision only around the mean, which is put back in float64.
    centre = within.mean(axis=0)
    gram = PENALTY * within.astype(np.float64) + 1e-4 * np.eye(len(landmarks))
    del within  # Each of these matrices takes about 75 MB, and together they would set the peak of a first run.
    totals = np.zeros(targets(np.arange(1)).shape[1])
    moments, spread = np.zeros((len(landmarks), len(totals))), np.zeros(len(landmarks))
    for rows in np.array_split(np.arange(len(points)), -(-len(points) // BLOCK)):
        kernel, wanted = _kernel(points[rows], landmarks) - centre, targets(rows)
        gram += kernel.T @ kernel
        moments += _sparse_product(wanted, kernel).T
        spread += kernel.sum(axis=0, dtype=np.float64)
        totals += wanted.sum(axis=0, dtype=np.float64)
    cross = np.outer(spread + len(points) / 2 * centre.astype(np.float64), centre)
    gram += cross
    gram += cross.T
    del cross, kernel, wanted
    factor = cholesky(gram, lower=True, overwrite_a=True, check_finite=False)
    del gram
    weights = cho_solve((factor, True), moments + np.outer(centre, totals), check_finite=False)
    ridge = Ridge(landmarks, np.ascontiguousarray(weights))
    whitened = solve_triangular(factor, _kernel(points[held_out], landmarks).T, lower=True, check_finite=False)
    leverage = np.square(whitened).sum(axis=0)[:, None]
    del factor, whitened, moments
    return ridge, ((ridge(points[held_out]) - leverage * targets(held_out)) / (1 - leverage)).astype(np.float32)


def _kernel(points: Vectors, landmarks: Vectors) -> Vectors:
    return np.exp(SHARPNESS * (on_grid(points) @ landmarks.T - 1))


def _sparse_product(targets: Vectors, kernel: Vectors) -> NDArray[np.float64]:
    from scipy.sparse import csr_array

    return (csr_array(targets).T @ kernel).astype(np.float64)
