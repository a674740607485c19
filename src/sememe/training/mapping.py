"""Maps two languages' vectors into one space, from seed pairs of rows.

X and Z below are the seeds' source and target vectors, a pair in each row.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sememe.progress import progress
from sememe.space.maps import Map, shares
from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.space.search import nearest
from sememe.space.translation import NEIGHBOURHOOD
from sememe.training.settings import MappingSettings

Matrix = NDArray[np.floating]
Fit = Callable[[Matrix, Matrix], tuple[Vectors, Vectors]]

SHRINKAGE = 0.5  # Of the mean variance, added to each direction's before whitening.
PAIRS_A_DIMENSION = 3
PIECE_RIDGE = 3.0


def standardise(vectors: Vectors) -> Vectors:
    """Unit length, zero mean, then unit length again (Artetxe et al., 2016). Zero rows stay zero."""
    rows = unit_rows(vectors)
    placed = np.any(rows, axis=1, keepdims=True)
    mean = rows.sum(axis=0, dtype=np.float64) / max(1, np.count_nonzero(placed))
    np.subtract(rows, mean.astype(np.float32), out=rows, where=placed)
    return unit_rows(rows)


def fit_map(source: Vectors, target: Vectors, seeds: Indices, settings: MappingSettings) -> tuple[Map, Vectors]:
    """The source's map, and the target's vectors where it leads. Both sides come standardised.

    Only the canonical map moves the target. `seeds` has a (source, target) pair a row.
    """
    x, z = source[seeds[:, 0]], target[seeds[:, 1]]
    if settings.map == "least-squares":
        return Map.linear(least_squares(x, z)), target
    if settings.map == "piecewise":
        return piecewise(x, z, settings.pieces, settings.seed), target
    fit = procrustes if settings.map == "orthogonal" else canonical
    forth, back = self_learn(source, target, seeds, fit, settings.rounds, settings.commonest)
    return Map.linear(forth), target if fit is procrustes else Map.linear(back)(target)


def least_squares(x: Matrix, z: Matrix) -> Vectors:
    """The W that minimises ‖XW − Z‖ (Mikolov et al., 2013)."""
    return np.linalg.lstsq(x.astype(np.float64), z, rcond=1e-6)[0].astype(np.float32)


def procrustes(x: Matrix, z: Matrix) -> tuple[Vectors, Vectors]:
    """The orthogonal W that minimises ‖XW − Z‖, and the identity for the target, which stays as it is."""
    u, _, vt = np.linalg.svd(x.T.astype(np.float64) @ z, full_matrices=False)
    return (u @ vt).astype(np.float32), np.eye(z.shape[1], dtype=np.float32)


def canonical(x: Matrix, z: Matrix) -> tuple[Vectors, Vectors]:
    """Regularised canonical correlation: whiten both sides, rotate them together, weight by correlation.

    With A and B the whitening matrices and U S Vᵀ = (XA)ᵀ ZB, the maps are A U S and B V S. The weights fade out
    the directions that only one language has (Artetxe et al., 2018).
    """
    x, z = x.astype(np.float64), z.astype(np.float64)
    a, b = _whitening(x), _whitening(z)
    u, correlations, vt = np.linalg.svd(a @ (x.T @ z) @ b, full_matrices=False)
    return (a @ u * correlations).astype(np.float32), (b @ vt.T * correlations).astype(np.float32)


def _whitening(rows: Matrix) -> Matrix:
    variances, directions = np.linalg.eigh(rows.T @ rows)
    return directions / np.sqrt(variances + SHRINKAGE * variances.mean() + 1e-12) @ directions.T


def piecewise(x: Vectors, z: Vectors, pieces: int, seed: int) -> Map:
    """A linear map for each cluster of seeds, blended by nearness to the clusters.

    A piece has too few seeds for a map of its own, so it learns a ridge correction to the orthogonal map of all.
    """
    from sklearn.cluster import KMeans

    clusters = KMeans(min(pieces, len(np.unique(x, axis=0))), n_init=1, random_state=seed).fit(x)
    centres = unit_rows(clusters.cluster_centers_)
    whole = procrustes(x, z)[0]
    residuals, ridge = z - x @ whole, PIECE_RIDGE * np.eye(x.shape[1], dtype=np.float32)
    weighted = ((share * x).T for share in shares(x, centres))
    return Map(np.array([whole + np.linalg.solve(xt @ x + ridge, xt @ residuals) for xt in weighted]), centres)


def self_learn(
    source: Vectors, target: Vectors, seeds: Indices, fit: Fit, rounds: int, commonest: int
) -> tuple[Vectors, Vectors]:
    """Fits again and again, each time adding to the seeds the common words that the last fit paired."""
    pairs = seeds
    for _ in progress("Self-learning", range(rounds), unit="rounds"):
        # From few pairs, a fit that weights directions would drop those that later rounds need.
        step = fit if len(pairs) >= PAIRS_A_DIMENSION * source.shape[1] else procrustes
        forth, back = step(source[pairs[:, 0]], target[pairs[:, 1]])
        found = mutual_pairs(unit_rows(source[:commonest] @ forth), unit_rows(target[:commonest] @ back))
        earlier, pairs = pairs, np.vstack([seeds, found])
        if np.array_equal(earlier, pairs):
            break
    return fit(source[pairs[:, 0]], target[pairs[:, 1]])


def mutual_pairs(source: Vectors, target: Vectors) -> Indices:
    """The (source, target) rows that are each other's best by CSLS, among their nearest by cosine."""
    targets, forth = nearest(source, target, NEIGHBOURHOOD)
    sources, back = nearest(target, source, NEIGHBOURHOOD)
    best_target = targets[np.arange(len(source)), (2 * forth - back.mean(axis=1)[targets]).argmax(axis=1)]
    best_source = sources[np.arange(len(target)), (2 * back - forth.mean(axis=1)[sources]).argmax(axis=1)]
    rows = np.flatnonzero((best_source[best_target] == np.arange(len(source))) & (forth[:, 0] > 0))
    return np.column_stack([rows, best_target[rows]])
