"""Predictions as a table for people, and as rows for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from sememe.cli.tables import print_table
from sememe.parallel import batches

if TYPE_CHECKING:
    from sememe.prediction.results import Prediction, ScoredFeature

ROWS_A_TABLE = 500  # A table is laid out in memory, so a long one is printed in parts.
WORDS_SHOWN = 4


def print_predictions(predictions: Iterable["Prediction"]) -> None:
    for part in batches(predictions, ROWS_A_TABLE):
        print_table(["word", "features", "evidence"], map(_table_row, part))


def prediction_rows(predictions: Iterable["Prediction"]) -> Iterator[Sequence[object]]:
    """A row for each feature of each word, and one for a word that has none."""
    yield "word", "rank", "id", "label", "score", "confidence", "evidence", "note"
    for prediction in predictions:
        for rank, feature in enumerate(prediction.features, 1):
            words = dict.fromkeys(item.word for item in prediction.evidence if feature.id in item.features)
            values = feature.id, feature.label, feature.score, feature.confidence
            yield prediction.word, rank, *values, "; ".join(words), "listed" if prediction.listed else ""
        if not prediction.features:
            yield prediction.word, *[None] * 6, prediction.reason


def _table_row(prediction: "Prediction") -> tuple[str, str, str]:
    if not prediction.features:
        return prediction.word, "(none)", prediction.reason or ""
    if prediction.listed:
        return prediction.word, ", ".join(feature.label for feature in prediction.features), "listed in the lexicon"
    words = list(dict.fromkeys(item.word for item in prediction.evidence))[:WORDS_SHOWN]
    return prediction.word, ", ".join(map(_feature, prediction.features)), ", ".join(words)


def _feature(feature: "ScoredFeature") -> str:
    return f"{feature.label} " + (f"{feature.score:.2f}" if feature.confidence is None else f"{feature.confidence:.0%}")
