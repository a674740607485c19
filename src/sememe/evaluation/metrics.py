"""Scores for ranked features against gold sets."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from sememe.prediction.results import ScoredFeature, likely

DEPTH = 100
CLSP_THRESHOLD = 0.5  # The CLSP authors' cut for F1, on scores.


class Scores(NamedTuple):
    """Means over all gold words, as shares of one. A word with no answer scores zero."""

    words: int
    coverage: float
    map: float
    map_clsp: float
    f1: float
    p_at_1: float


def average_precision(ranking: Sequence[str], gold: Collection[str], *, clsp: bool = False) -> float:
    """Sums the precision at each gold feature's rank, and divides by the number of gold features.

    With `clsp` it divides by those that were retrieved, as the CLSP authors do, which gives a higher figure.
    """
    ranks = [rank for rank, feature in enumerate(ranking, 1) if feature in gold]
    total = sum(hits / rank for hits, rank in enumerate(ranks, 1))
    return total / len(ranks if clsp else gold) if ranks else 0.0


def f1(chosen: Collection[str], gold: Collection[str]) -> float:
    """Gives the harmonic mean of the precision and the recall of the chosen features."""
    return 2 * sum(feature in gold for feature in chosen) / (len(chosen) + len(gold))


def chosen_features(features: Sequence[ScoredFeature]) -> list[str]:
    """Picks the likely features, or without confidences those over the paper's cut. It picks at least one."""
    is_calibrated = features and features[0].confidence is not None
    above = likely(features) if is_calibrated else [f for f in features if f.score > CLSP_THRESHOLD]
    return [feature.id for feature in above or features[:1]]


def score(answers: Iterable[tuple[Sequence[ScoredFeature], Collection[str]]]) -> Scores:
    """Averages every measure over the words. `answers` has each word's ranked features and its gold features."""
    rows = []
    for features, gold in answers:
        ranking = [feature.id for feature in features[:DEPTH]]
        precisions = average_precision(ranking, gold), average_precision(ranking, gold, clsp=True)
        first = bool(ranking) and ranking[0] in gold
        rows.append((bool(ranking), *precisions, f1(chosen_features(features), gold), first))
    return Scores(len(rows), *map(fmean, zip(*rows, strict=True)))
