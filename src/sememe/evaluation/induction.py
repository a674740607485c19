"""Bilingual lexicon induction: is a translation among a word's nearest neighbours in the other language?"""

from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.space.search import nearest
from sememe.space.trained import TrainedSpace

Retrieval = Literal["cosine", "csls"]

CUTOFFS = (1, 5, 10)
NEIGHBOURHOOD = 10
COMMONEST = 20_000  # CSLS measures how crowded a word's surroundings are among this many of the other language.
CANDIDATES = 50  # CSLS reranks this many words that are nearest by cosine.


class Induction(NamedTuple):
    """`precision` is by cutoff, over the `tested` words: those of the `listed` that the space has a translation of."""

    precision: dict[int, float]
    tested: int
    listed: int

    @property
    def coverage(self) -> float:
        return self.tested / self.listed if self.listed else 0.0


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


def precision_at(
    source: Vectors, target: Vectors, gold: Mapping[int, Collection[int]], retrieval: Retrieval = "cosine"
) -> dict[int, float]:
    """The share of gold's source rows with any of their target rows in the best 1, 5 and 10 of the whole vocabulary."""
    return _precision(_hits(source, target, gold, retrieval))


def evaluate_induction(
    space: TrainedSpace, pairs: Iterable[tuple[str, str]], reverse: bool = False, retrieval: Retrieval = "cosine"
) -> tuple[Induction, Induction]:
    """The result with the seed words, and without: that is, on the words that training saw in no pair.

    `pairs` are (source word, target word). `reverse` translates from the target language into the source.
    """
    asked, answered = (space.target, space.source) if reverse else (space.source, space.target)
    seed_rows = {asked.table.index.get(pair[reverse]) for pair in space.seeds}
    translations: dict[str, list[str]] = {}
    for pair in pairs:
        translations.setdefault(pair[reverse], []).append(pair[not reverse])
    gold: dict[int, set[int]] = {}
    known: dict[int, bool] = {}  # Whether each row that the dictionary lists is a seed.
    unknown = 0
    for word, others in translations.items():
        if rows := asked.readings(word):
            known[rows[0]] = not seed_rows.isdisjoint(rows)
            if wanted := {row for other in others for row in answered.readings(other)}:
                gold.setdefault(rows[0], set()).update(wanted)
        else:
            unknown += 1
    hits = _hits(unit_rows(asked.table.vectors), unit_rows(answered.table.vectors), gold, retrieval)
    unseen = hits[np.array([not known[row] for row in gold], bool)]
    listed = unknown + len(known)
    return (
        Induction(_precision(hits), len(hits), listed),
        Induction(_precision(unseen), len(unseen), listed - sum(known.values())),
    )


def _hits(
    source: Vectors, target: Vectors, gold: Mapping[int, Collection[int]], retrieval: Retrieval
) -> NDArray[np.bool_]:
    """hits[i, k]: whether the k-th translation of gold's i-th word is right."""
    if not gold:
        return np.zeros((0, 1), bool)
    found = translate(source[list(gold)], source, target, max(CUTOFFS), retrieval).tolist()
    return np.array([[row in wanted for row in rows] for rows, wanted in zip(found, gold.values(), strict=True)])


def _precision(hits: NDArray[np.bool_]) -> dict[int, float]:
    return {k: int(hits[:, :k].any(axis=1).sum()) / max(1, len(hits)) for k in CUTOFFS}
