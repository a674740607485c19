"""Kernel ridge regression on a sample of landmarks (Nyström's method).

It needs no tuning or iterations, fits six points or sixty thousand, and knows what it would have said of each
point had that point been left out, which is what calibration needs.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.parallel import in_rounds
from sememe.progress import stop_if_asked
from sememe.space.index import on_grid
from sememe.space.protocol import Indices, Vectors

SHARPNESS = 2
PENALTY = 0.3
BLOCK = 4096
SOLVED = 256  # Rows at a time.
MOST_THREADS = 2  # Each takes about 120 MB.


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
    from scipy.sparse import csr_array

    landmarks = on_grid(points[np.sort(np.random.default_rng(0).permutation(len(points))[:most_landmarks])])
    within = _kernel(landmarks, landmarks)
    # Sums of squares in float32 keep their precision only around the mean, which is put back in float64.
    centre = within.mean(axis=0)
    gram = np.multiply(within, PENALTY, dtype=np.float64)
    gram[np.diag_indices_from(gram)] += 1e-4
    del within  # Each of these matrices takes about 75 MB, and together they would set the peak of a first run.
    totals = np.zeros(targets(np.arange(1)).shape[1])
    moments, spread = np.zeros((len(landmarks), len(totals))), np.zeros(len(landmarks))

    def sums(rows: Indices) -> list[Any]:
        kernel, wanted = _kernel(points[rows], landmarks), targets(rows)
        kernel -= centre
        products = kernel.T @ kernel, (csr_array(wanted).T @ kernel).T
        return [*products, kernel.sum(axis=0, dtype=np.float64), wanted.sum(axis=0, dtype=np.float64)]

    for parts in in_rounds(sums, np.array_split(np.arange(len(points)), -(-len(points) // BLOCK)), MOST_THREADS):
        stop_if_asked()
        for total in gram, moments, spread, totals:
            total += parts.pop(0)
    pair = np.stack([spread + len(points) / 2 * centre.astype(np.float64), centre])
    gram += pair.T @ pair[::-1]
    factor = np.linalg.cholesky(gram)
    del gram
    weights = _solve(factor.T, _solve(factor, moments + np.outer(centre, totals), lower=True), lower=False)
    stop_if_asked()
    kernel, factor = _kernel(points[held_out], landmarks), factor.astype(np.float32)  # Precise enough from here on.
    values = kernel @ weights.astype(np.float32)
    whitened = _solve(factor, kernel.T, lower=True)
    leverage = np.einsum("lh,lh->h", whitened, whitened)[:, None]
    return Ridge(landmarks, weights), ((values - leverage * targets(held_out)) / (1 - leverage)).astype(np.float32)


def _solve(triangle: NDArray[Any], rows: NDArray[Any], lower: bool) -> NDArray[Any]:
    """Overwrites `rows` with triangle⁻¹ @ rows. SciPy's solver would hold the GIL, and stop the other threads."""
    spans = [slice(start, start + SOLVED) for start in range(0, len(rows), SOLVED)]
    steps = [(own, np.linalg.inv(triangle[own, own])) for own in (spans if lower else reversed(spans))]

    def solve(part: NDArray[Any]) -> None:
        for own, inverse in steps:
            done = slice(own.start) if lower else slice(own.stop, None)
            part[own] = inverse @ (part[own] - triangle[own, done] @ part[done])

    list(in_rounds(solve, np.array_split(rows, 4, axis=1), 4))
    return rows


def _kernel(points: Vectors, landmarks: Vectors) -> Vectors:
    kernel = on_grid(points) @ landmarks.T
    kernel -= 1
    kernel *= SHARPNESS
    return np.exp(kernel, out=kernel)
