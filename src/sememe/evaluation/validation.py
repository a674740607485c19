"""Checks documents' scores against the codes that a person gave them."""

import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from sememe.arguments import as_strings, check_range
from sememe.errors import SememeError
from sememe.evaluation.judging import VERDICTS
from sememe.files.problems import excerpt
from sememe.files.tables import heading_key
from sememe.lexicon.lexicon import Lexicon
from sememe.prediction.finding import feature_id, feature_ids
from sememe.progress import log
from sememe.tagging.scoring import DocumentScore, Scorer

Numbers = NDArray[np.float64]
Measure = Callable[[Numbers, Numbers], Numbers]
RESAMPLES = 2000
FEWEST = 5  # Coded documents.
MOST_FEATURES = 50  # That are checked when none is named.
NOT_CODED = ("", "na", "n/a", "nan", "null", "#n/a", "?", ".")


@dataclass(slots=True)
class Validity:
    """How well a feature's scores agree with the codes, by one measure, with its 95% bootstrap interval."""

    feature: str
    measure: str
    value: float | None  # None where it is undefined, as when no document has the feature.
    low: float | None
    high: float | None
    documents: int


def validate(scorer: Scorer, coded: str, features: str | Iterable[str] = (), seed: int = 0) -> Iterator[Validity]:
    """Compares each feature with the column `coded`: by F1 where that says yes or no, and by correlation."""
    check_range("seed", seed, 0)
    ids = feature_ids(scorer.inventory(), as_strings(features, "features"))
    scores = list(scorer.scores())
    column = _column(scores, coded)
    usable = [s for s in scores if s.words and s.metadata.get(column, "").strip().lower() not in NOT_CODED]
    if len(usable) < len(scores):
        log.info("Left out %d of the documents, which have no words or no code.", len(scores) - len(usable))
    cells = [score.metadata[column].strip() for score in usable]
    if len(usable) < FEWEST or len(set(cells)) < 2:
        raise SememeError(f"The column {excerpt(column)} must code at least {FEWEST} documents, and not all alike.")
    amount = DocumentScore.continuous if scorer.is_continuous else DocumentScore.share
    for id_, codes in _codes(cells, column, scorer.inventory(), ids).items():
        amounts = np.array([amount(score, id_) for score in usable], float)
        is_found = np.array([id_ in score.counts for score in usable], float)
        measures: list[tuple[Measure, Numbers]] = [(pearson, amounts), (spearman, amounts)]
        if set(codes) <= {0, 1}:
            measures = [(each, is_found) for each in (f1, precision, recall)] + measures
        for measure, values in measures:
            yield Validity(id_, measure.__name__, *with_interval(measure, values, codes, seed), len(usable))


def f1(found: Numbers, coded: Numbers) -> Numbers:
    """Gives the harmonic mean of precision and recall. Like the other measures, it works along the last axis."""
    return 2 * (found * coded).sum(-1) / (found.sum(-1) + coded.sum(-1))


def precision(found: Numbers, coded: Numbers) -> Numbers:
    """Gives the share of the documents with the feature that are coded yes."""
    return (found * coded).sum(-1) / found.sum(-1)


def recall(found: Numbers, coded: Numbers) -> Numbers:
    """Gives the share of the documents coded yes that have the feature."""
    return precision(coded, found)


def pearson(scores: Numbers, coded: Numbers) -> Numbers:
    """Gives the linear correlation."""
    return stats.pearsonr(scores, coded, axis=-1).statistic


def spearman(scores: Numbers, coded: Numbers) -> Numbers:
    """Gives the correlation of the ranks."""
    return pearson(stats.rankdata(scores, axis=-1), stats.rankdata(coded, axis=-1))


def with_interval(
    measure: Measure, scores: Numbers, coded: Numbers, seed: int
) -> tuple[float | None, float | None, float | None]:
    """Gives a measure and its percentile interval over resampled documents. Samples with no value are left out."""
    random, at_once = np.random.default_rng(seed), max(1, min(RESAMPLES, 2**20 // len(coded)))
    samples = (random.integers(len(coded), size=(at_once, len(coded))) for _ in range(-(-RESAMPLES // at_once)))
    with warnings.catch_warnings(action="ignore"):
        if math.isnan(value := float(measure(scores, coded))):
            return None, None, None
        low, high = np.nanpercentile([measure(scores[rows], coded[rows]) for rows in samples], [2.5, 97.5]).tolist()
    return round(value, 3), round(low, 3), round(high, 3)


def _column(scores: Sequence[DocumentScore], coded: str) -> str:
    columns = list(dict.fromkeys(name for score in scores for name in score.metadata))
    if found := [name for name in columns if heading_key(name) == heading_key(coded)]:
        return coded if coded in found else found[0]
    own = f"only {', '.join(map(excerpt, columns[:12]))}" if columns else "nor any other beside their text"
    raise SememeError(f"The documents have no column {coded!r}, {own}. Name the column of your codes.")


def _codes(cells: list[str], column: str, inventory: Lexicon, ids: list[str]) -> dict[str, Numbers]:
    """Gives each feature's codes. The cells are numbers, yes or no, or the names of features."""
    numbers = {cell: _number(cell) for cell in cells}
    words = [cell for cell, number in numbers.items() if number is None]
    if not words:
        ids = ids or list(filter(None, [_feature(inventory, column)])) or list(inventory.features)
        if len(ids) > MOST_FEATURES:
            raise SememeError(f"Name the feature of {inventory.name} that {excerpt(column)} codes, with --feature.")
        return dict.fromkeys(ids, np.array([numbers[cell] for cell in cells], float))
    named = {
        cell: {_feature(inventory, name.strip()) for name in (cell, *cell.replace(",", ";").split(";"))}
        for cell in numbers
    }
    used = set().union(*named.values())
    if not (ids := [id_ for id_ in ids or inventory.features if id_ in used]):
        raise SememeError(
            f"The column {excerpt(column)} holds {excerpt(words[0])}. Code each document with a number, "
            f"with yes or no, or with the names of the features of {inventory.name} that are checked."
        )
    if others := [cell for cell, own in named.items() if own == {None}]:
        log.info("These codes name no feature, so they mean none: %s.", ", ".join(map(excerpt, others[:10])))
    return {id_: np.array([id_ in named[cell] for cell in cells], float) for id_ in ids}


def _number(cell: str) -> float | None:
    with suppress(ValueError):
        return number if math.isfinite(number := float(cell.replace(",", "."))) else None
    return VERDICTS.get(cell.lower())


def _feature(inventory: Lexicon, name: str) -> str | None:
    with suppress(SememeError):
        return feature_id(inventory, name)
    return None
