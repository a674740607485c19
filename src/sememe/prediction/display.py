"""Lays predictions out as a table for people, and as rows for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import shorten

from sememe.prediction.finding import Match
from sememe.prediction.results import PredictedSense, Prediction

WORDS_SHOWN = 4
GLOSSES_SHOWN, GLOSS_WIDTH = 2, 50


def prediction_table(predictions: Iterable[Prediction], with_lang: bool = True) -> Iterator[Sequence[object]]:
    """Gives the headings and a row for each word or sense, with the language that it was read as if that is wanted."""
    yield "word", *["lang"] * with_lang, "features", "evidence"
    for prediction in predictions:
        for word, *rest in _table_rows(prediction):
            yield word, *[prediction.lang or "?" if word else ""] * with_lang, *rest


def match_table(matches: Sequence[Match]) -> Iterator[Sequence[object]]:
    """Gives the headings and a row for each word that was found."""
    yield "word", "features", "score" if any(match.confidence is None for match in matches) else "confidence"
    for m in matches:
        yield m.word, "; ".join(m.features), "listed" if m.listed else strength(m.score, m.confidence)


def prediction_rows(predictions: Iterable[Prediction], senses: bool) -> Iterator[Sequence[object]]:
    """Gives the headings, a row for each feature of each word, and one for a word that has none."""
    yield "word", *["sense"] * senses, "rank", "id", "label", "score", "confidence", "evidence", "note", "lang"
    for prediction in predictions:
        note = "listed" if prediction.listed else prediction.reason
        for number, group in enumerate(_groups(prediction), 1):
            for rank, feature in enumerate(group.features, 1):
                words = dict.fromkeys(item.gloss or item.word for item in group.evidence if feature.id in item.features)
                values = feature.id, feature.label, feature.score, feature.confidence
                yield prediction.word, *[number] * senses, rank, *values, "; ".join(words), note, prediction.lang
        if not prediction.features:
            yield prediction.word, *[None] * (6 + senses), note, prediction.lang


def strength(score: float, confidence: float | None) -> str:
    return f"{score:.2f}" if confidence is None else f"{confidence:.0%}"


def _groups(prediction: Prediction) -> Sequence[Prediction | PredictedSense]:
    return prediction.senses or [prediction]


def _table_rows(prediction: Prediction) -> Iterator[tuple[str, str, str]]:
    for number, group in enumerate(_groups(prediction)):
        if prediction.listed:
            features, evidence = [feature.label for feature in group.features], "listed in the lexicon"
            if not group.listed:
                evidence = "listed features, whose grouping is a guess"
        else:
            features = [f"{f.label} {strength(f.score, f.confidence)}" for f in group.features]
            glosses = list(
                dict.fromkeys(
                    shorten(item.gloss, GLOSS_WIDTH, placeholder="…") for item in group.evidence if item.gloss
                )
            )
            words = list(dict.fromkeys(item.word for item in group.evidence))[:WORDS_SHOWN]
            evidence = (
                prediction.reason
                or "; ".join(glosses[:GLOSSES_SHOWN])
                or "a guess" + (f", near {', '.join(words)}" if words else "")
            )
        separator = "; " if any("," in feature for feature in features) else ", "
        yield "" if number else prediction.word, separator.join(features) or "(none)", evidence
