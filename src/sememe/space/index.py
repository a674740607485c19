"""Nearest neighbours that are the same, to the last bit, whatever else is asked in the same batch.

BLAS adds in an order that depends on the batch's shape. So a shortlist is drawn with numbers whose sums are
exact in any order, and is then scored one query at a time. For many keys those numbers have 8 bits, and skip the
directions in which the keys hardly vary: for LaBSE, three quarters of them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sememe.space.protocol import Indices, Vectors
from sememe.space.runtime import session
from sememe.space.search import largest, nearest

GRID = 2**11
DROPPED_VARIANCE = 0.015
FEW_KEYS = 4096
SPARE = 20  # The shortlist's length beyond k.
BLOCK_SCORES = 2**22


class Index:
    def __init__(
        self,
        keys: Vectors,
        coarse: Vectors | None = None,
        basis: Vectors | None = None,
        graph: NDArray[np.uint8] | None = None,
    ) -> None:
        self._keys, self._coarse = keys, coarse
        self._basis = None if basis is None else basis.astype(np.float64)
        self._graph: Any = None if graph is None else session(graph.tobytes())

    def nearest(self, queries: Vectors, k: int) -> tuple[Indices, Vectors]:
        """The rows and cosines of each query's `k` nearest keys, nearest first."""
        reduced = on_grid(queries if self._basis is None else queries @ self._basis)
        shortlist = np.sort(self._shortlist(reduced, k + SPARE), axis=1)
        order, cosines = largest(cosines_to(queries, self._keys, shortlist), k)
        return np.take_along_axis(shortlist, order, axis=1), cosines

    def _shortlist(self, queries: Vectors, length: int) -> Indices:
        if self._coarse is not None:
            return nearest(queries, self._coarse, length)[0]
        blocks = np.array_split(queries, -(-len(queries) * len(self._keys) // BLOCK_SCORES))
        return np.vstack([largest(self._graph.run(None, {"rows": block})[0], length)[0] for block in blocks])


def index_arrays(keys: Vectors) -> dict[str, NDArray[Any]]:
    """The arguments of `Index` that are worth storing."""
    if len(keys) <= FEW_KEYS:
        return {"coarse": on_grid(keys)}
    from sememe.space.graphs import Graph

    basis, graph = main_axes(keys, DROPPED_VARIANCE), Graph("rows")
    reduced = keys @ basis
    scores, _ = graph.unscaled_product("rows", reduced - reduced.mean(axis=0))  # Centring changes no query's order.
    return {"basis": basis, "graph": np.frombuffer(graph.serialise(scores), np.uint8)}


def main_axes(vectors: Vectors, dropped: float) -> Vectors:
    """Orthonormal columns that span the vectors, but for the share `dropped` of their variance."""
    energies, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64) / len(vectors))
    variance = energies.sum() - np.square(vectors.mean(axis=0, dtype=np.float64)).sum()
    return axes[:, np.cumsum(energies) > dropped * variance].astype(np.float32)


def on_grid(vectors: NDArray[np.floating]) -> Vectors:
    """Rounds rows no longer than one to multiples of 2⁻¹¹. Every partial sum of their inner products fits float32."""
    return (np.rint(vectors * GRID) / GRID).astype(np.float32, copy=False)


def cosines_to(queries: Vectors, keys: Vectors, rows: Indices) -> Vectors:
    """cosines[i, j] = queries[i] · keys[rows[i, j]]"""
    # So few rows stay in the processor's cache.
    parts = (slice(start, start + 16) for start in range(0, len(rows) or 1, 16))
    return np.concatenate([np.einsum("qkd,qd->qk", keys[rows[part]], queries[part]) for part in parts])
