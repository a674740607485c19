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
    """The standard one divides by all gold features. The CLSP authors' divides by those retrieved, so is higher."""
    ranks = [rank for rank, feature in enumerate(ranking, 1) if feature in gold]
    total = sum(hits / rank for hits, rank in enumerate(ranks, 1))
    return total / len(ranks if clsp else gold) if ranks else 0.0


def f1(chosen: Collection[str], gold: Collection[str]) -> float:
    return 2 * sum(feature in gold for feature in chosen) / (len(chosen) + len(gold))


def chosen_features(features: Sequence[ScoredFeature]) -> list[str]:
    """Those that are likely, or over the paper's cut for a method with no confidence. At least the best one."""
    is_calibrated = features and features[0].confidence is not None
    above = likely(features) if is_calibrated else [f for f in features if f.score > CLSP_THRESHOLD]
    return [feature.id for feature in above or features[:1]]


def score(answers: Iterable[tuple[Sequence[ScoredFeature], Collection[str]]]) -> Scores:
    rows = []
    for features, gold in answers:
        ranking = [feature.id for feature in features[:DEPTH]]
        precisions = average_precision(ranking, gold), average_precision(ranking, gold, clsp=True)
        first = bool(ranking) and ranking[0] in gold
        rows.append((bool(ranking), *precisions, f1(chosen_features(features), gold), first))
    return Scores(len(rows), *map(fmean, zip(*rows, strict=True)))
