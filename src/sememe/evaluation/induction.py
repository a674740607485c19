"""Bilingual lexicon induction: is a translation among a word's nearest neighbours in the other language?"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sememe.space.protocol import unit_rows
from sememe.space.trained import TrainedSpace
from sememe.space.translation import Retrieval, precision_at, translation_hits


class Induction(NamedTuple):
    """How often a translation is among the k nearest words, for each k.

    Of the `listed` words, only those are `tested` that the space has together with a translation.
    """

    precision: dict[int, float]
    tested: int
    listed: int

    @property
    def coverage(self) -> float:
        return self.tested / self.listed if self.listed else 0.0


def evaluate_induction(
    space: TrainedSpace, pairs: Iterable[tuple[str, str]], reverse: bool = False, retrieval: Retrieval = "cosine"
) -> tuple[Induction, Induction]:
    """Measures translation twice: on all the words, and on those that were in no seed pair.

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
    hits = translation_hits(unit_rows(asked.table.vectors), unit_rows(answered.table.vectors), gold, retrieval)
    unseen = hits[np.array([not known[row] for row in gold], bool)]
    listed = unknown + len(known)
    return (
        Induction(precision_at(hits), len(hits), listed),
        Induction(precision_at(unseen), len(unseen), listed - sum(known.values())),
    )
