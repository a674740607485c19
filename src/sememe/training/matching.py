"""The E step of Viterbi EM: each word's match in the other language, or the empty word."""

import numpy as np

from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.space.search import nearest
from sememe.training.mapping import mutual_pairs, standardise

EMPTY = -1


def match(source: Vectors, target: Vectors, seeds: Indices, epsilon: float, mutual: bool) -> tuple[Indices, Indices]:
    """The target row matched to each source row, and the source row matched to each target row.

    The paper takes the best cosine. With `mutual`, each language is centred, and two words must choose each other
    by CSLS. A match needs a cosine above `epsilon`. Seed words take no part: they have their translations.
    """
    forth, back = np.full(len(source), EMPTY), np.full(len(target), EMPTY)
    rows, columns = np.setdiff1d(range(len(source)), seeds[:, 0]), np.setdiff1d(range(len(target)), seeds[:, 1])
    if not (len(rows) and len(columns)):
        return forth, back
    prepare = standardise if mutual else unit_rows
    source, target = prepare(source)[rows], prepare(target)[columns]
    if mutual:
        left, right = mutual_pairs(source, target).T
        close = np.einsum("ij,ij->i", source[left], target[right]) > epsilon
        left, right = rows[left[close]], columns[right[close]]
        forth[left], back[right] = right, left
    else:
        forth[rows], back[columns] = _best(source, target, columns, epsilon), _best(target, source, rows, epsilon)
    return forth, back


def _best(queries: Vectors, keys: Vectors, key_rows: Indices, epsilon: float) -> Indices:
    found, cosines = nearest(queries, keys, 1)
    return np.where(cosines[:, 0] > epsilon, key_rows[found[:, 0]], EMPTY)
