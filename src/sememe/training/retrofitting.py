"""Moves trained source words toward the words that share their sememes."""

import numpy as np
from scipy import sparse

from sememe.space.protocol import Vectors, unit_rows

ITERATIONS = 10
BLOCK = 1024  # Rows of MMᵀ at a time. Most of its cells count one shared sememe, and are dropped at once.


def synonym_sets(matrix: sparse.csr_array, shared: int) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The synonym graph as the factors P and G of P G Pᵀ, which also links a word that has synonyms to itself.

    P (words, sets) gives each word's set of sememes, and G links the sets with `shared` in common. Many words have
    the same set, so G is far smaller than the graph between words.
    """
    numbers: dict[bytes, int] = {}
    rows = np.split(matrix.sorted_indices().indices, matrix.indptr[1:-1])
    sets = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])
    members = sparse.csr_array((np.ones(len(sets), np.float32), sets, np.arange(len(sets) + 1)))
    distinct = matrix[np.unique(sets, return_index=True)[1]]
    blocks = [distinct[start : start + BLOCK] @ distinct.T >= shared for start in range(0, len(numbers), BLOCK)]
    return members, sparse.vstack(blocks, format="csr", dtype=np.float32)


def retrofit(vectors: Vectors, matrix: sparse.csr_array, shared: int, iterations: int = ITERATIONS) -> Vectors:
    """CLSP-WR, by the update of Faruqui et al. (2015): ŵᵢ ← (α wᵢ + Σⱼ βᵢⱼ ŵⱼ) / (α + Σⱼ βᵢⱼ), over i's synonyms j.

    α = 1 and βᵢⱼ = 1 / (the number of i's synonyms). `matrix` is (words, sememes), of zeros and ones.
    """
    members, links = synonym_sets(matrix, shared)
    degrees = members @ (links @ members.sum(axis=0)) - 1
    linked = np.flatnonzero(degrees > 0)
    members, original = members[linked], vectors[linked]
    adjusted = original
    for _ in range(iterations):
        synonyms = members @ (links @ (members.T @ adjusted)) - adjusted
        adjusted = (original + synonyms / degrees[linked, None]) / 2
    result = vectors.copy()
    result[linked] = adjusted
    return result


def toward_centroids(vectors: Vectors, matrix: sparse.csr_array, pull: float) -> Vectors:
    """Adds to each unit row `pull` times the mean direction of its sememes, a sememe lying at the mean of its words."""
    return unit_rows(vectors + np.float32(pull) * unit_rows(matrix @ unit_rows(matrix.T @ vectors)))
