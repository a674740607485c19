"""Predictions as a table for people, and as rows for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from sememe.cli.tables import print_table
from sememe.parallel import batches

if TYPE_CHECKING:
    from sememe.prediction.results import PredictedSense, Prediction

ROWS_A_TABLE = 500  # A table is laid out in memory, so a long one is printed in parts.
WORDS_SHOWN = 4


def print_predictions(predictions: Iterable["Prediction"]) -> None:
    for part in batches(predictions, ROWS_A_TABLE):
        print_table(["word", "features", "evidence"], (row for prediction in part for row in _table_rows(prediction)))


def prediction_rows(predictions: Iterable["Prediction"], senses: bool) -> Iterator[Sequence[object]]:
    """A row for each feature of each word, and one for a word that has none."""
    yield "word", *["sense"] * senses, "rank", "id", "label", "score", "confidence", "evidence", "note"
    for prediction in predictions:
        note = "listed" if prediction.listed else prediction.reason
        for number, group in enumerate(_groups(prediction), 1):
            for rank, feature in enumerate(group.features, 1):
                words = dict.fromkeys(item.word for item in group.evidence if feature.id in item.features)
                values = feature.id, feature.label, feature.score, feature.confidence
                yield prediction.word, *[number] * senses, rank, *values, "; ".join(words), note
        if not prediction.features:
            yield prediction.word, *[None] * (6 + senses), note


def strength(score: float, confidence: float | None) -> str:
    return f"{score:.2f}" if confidence is None else f"{confidence:.0%}"


def _groups(prediction: "Prediction") -> Sequence["Prediction | PredictedSense"]:
    return prediction.senses or [prediction]


def _table_rows(prediction: "Prediction") -> Iterator[tuple[str, str, str]]:
    for number, group in enumerate(_groups(prediction)):
        if prediction.listed:
            features, evidence = [feature.label for feature in group.features], "listed in the lexicon"
        else:
            features = [f"{f.label} {strength(f.score, f.confidence)}" for f in group.features]
            words = list(dict.fromkeys(item.word for item in group.evidence))[:WORDS_SHOWN]
            evidence = prediction.reason or ", ".join(words)
        separator = "; " if any("," in feature for feature in features) else ", "
        yield "" if number else prediction.word, separator.join(features) or "(none)", evidence
