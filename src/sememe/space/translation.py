"""Translates words by nearness in a shared space, and counts how often that is right."""

from collections.abc import Collection, Mapping
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sememe.space.protocol import Indices, Vectors
from sememe.space.search import nearest

Retrieval = Literal["cosine", "csls"]

CUTOFFS = (1, 5, 10)
NEIGHBOURHOOD = 10
COMMONEST = 20_000  # CSLS measures how crowded a word's surroundings are among this many of the other language.
CANDIDATES = 50  # CSLS reranks this many words that are nearest by cosine.


def translate(queries: Vectors, source: Vectors, target: Vectors, k: int, retrieval: Retrieval = "cosine") -> Indices:
    """The rows of each query's best `k` words in `target`. All rows have unit length.

    CSLS (Conneau et al., 2018) ranks y by 2 cos(x, y) − r(y), where r(y) is y's mean cosine to its nearest source
    words. That demotes hubs, which are near everything.
    """
    if retrieval == "cosine":
        return nearest(queries, target, k)[0]
    rows, cosines = nearest(queries, target, max(k, CANDIDATES))
    candidates, places = np.unique(rows, return_inverse=True)
    crowding = nearest(target[candidates], source[:COMMONEST], NEIGHBOURHOOD)[1].mean(axis=1)
    order = np.argsort(crowding[places] - 2 * cosines, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(rows, order, axis=1)


def translation_hits(
    source: Vectors, target: Vectors, gold: Mapping[int, Collection[int]], retrieval: Retrieval = "cosine"
) -> NDArray[np.bool_]:
    """hits[i, k]: whether the k-th translation of gold's i-th word is right. The whole vocabulary competes."""
    if not gold:
        return np.zeros((0, 1), bool)
    found = translate(source[list(gold)], source, target, max(CUTOFFS), retrieval).tolist()
    return np.array([[row in wanted for row in rows] for rows, wanted in zip(found, gold.values(), strict=True)])


def precision_at(hits: NDArray[np.bool_]) -> dict[int, float]:
    """The share of words with a right translation among their best 1, 5 and 10."""
    return {k: int(hits[:, :k].any(axis=1).sum()) / max(1, len(hits)) for k in CUTOFFS}
