"""Exact nearest neighbours by inner product, in bounded memory."""

import numpy as np

from sememe.space.protocol import Indices, Vectors

BLOCK_SCORES = 2**24  # 64 MB of scores at a time.
GROUP = 16


def nearest(queries: Vectors, keys: Vectors, k: int) -> tuple[Indices, Vectors]:
    """The rows of the `k` best keys for each query, best first, and their scores. Both are (queries, k)."""
    k = min(k, len(keys))
    rows = np.empty((len(queries), k), np.intp)
    scores = np.empty((len(queries), k), np.float32)
    step = max(1, BLOCK_SCORES // max(1, len(keys)))
    for start in range(0, len(queries), step):
        block = slice(start, start + step)
        rows[block], scores[block] = largest(queries[block] @ keys.T, k)
    return rows, scores


def largest(scores: Vectors, k: int) -> tuple[Indices, Vectors]:
    """The columns and values of each row's `k` largest scores, best first.

    The best k lie in the k groups of columns with the highest maxima. Taking maxima is many times
    cheaper than partitioning, so wide rows are first cut down to those groups.
    """
    height, width = scores.shape
    groups = width // GROUP
    columns = np.broadcast_to(np.arange(width), scores.shape)
    if groups > 2 * k > 0:
        maxima = scores[:, : groups * GROUP].reshape(height, GROUP, groups).max(axis=1)
        best = np.argpartition(maxima, -k, axis=1)[:, -k:]
        members = (best[:, None, :] + groups * np.arange(GROUP)[:, None]).reshape(height, k * GROUP)
        columns = np.hstack([members, columns[:, groups * GROUP :]])
        scores = np.take_along_axis(scores, columns, axis=1)
    if 0 < k < scores.shape[1]:
        best = np.argpartition(scores, -k, axis=1)[:, -k:]
        columns, scores = np.take_along_axis(columns, best, axis=1), np.take_along_axis(scores, best, axis=1)
    order = np.lexsort((columns, -scores), axis=1)[:, :k]
    return np.take_along_axis(columns, order, axis=1), np.take_along_axis(scores, order, axis=1)


def largest_above(scores: Vectors, k: int, least: float) -> tuple[Indices, Vectors]:
    """Does what `largest` does, but only for scores above a positive `least`, and fills up with zeros.

    It is the quicker where few scores are so high.
    """
    cells = np.flatnonzero(scores > least)
    (rows, columns), values = np.divmod(cells, scores.shape[1]), scores.take(cells)
    # Positive floats sort as their bits do, so one sort orders by row, by falling value and by column.
    order = np.argsort(rows << 32 | ~values.view(np.uint32), kind="stable")
    ranks = np.arange(len(cells)) - np.searchsorted(rows, np.arange(len(scores)))[rows]
    best, places = order[ranks < k], (rows[ranks < k], ranks[ranks < k])
    found = np.zeros((len(scores), k), np.intp), np.zeros((len(scores), k), np.float32)
    found[0][places], found[1][places] = columns[best], values[best]
    return found
