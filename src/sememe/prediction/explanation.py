"""Turns a predictor's arrays, or a lexicon's entry, into predictions with their evidence."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.prediction.anchors import Anchors
from sememe.prediction.protocol import Ranking
from sememe.prediction.results import Evidence, Prediction, ScoredFeature, likely
from sememe.space.protocol import Vectors
from sememe.term import Term

UNCALIBRATED_SHOWN = 10
NEAREST_SHOWN = 3
FEATURES_EXPLAINED = 10


def from_listing(
    term: Term, senses: Sequence[Sense], lexicon: Lexicon, top: int | None, confidence: float | None
) -> Prediction:
    ids = list(dict.fromkeys(id_ for sense in senses for id_ in sense.features))[:top]
    features = tuple(ScoredFeature(id_, lexicon.features[id_].label, 1.0, confidence) for id_ in ids)
    evidence = tuple(Evidence(sense.entry, sense.lang, 1.0, sense.features) for sense in senses)
    return Prediction(term.word, features, evidence, listed=True, lang=term.lang)


def explain(terms: Sequence[Term], ranking: Ranking, anchors: Anchors, likely_only: bool) -> Iterator[Prediction]:
    scores, similarities = _rounded(ranking.scores, 6), _rounded(ranking.similarities, 4)
    unknown = [[None] * ranking.scores.shape[1]] * len(terms)
    confidence = unknown if ranking.confidence is None else _rounded(ranking.confidence, 4)
    for index, (term, columns) in enumerate(zip(terms, ranking.columns.tolist(), strict=True)):
        doubt = ranking.doubts[index] if ranking.doubts else None
        named = map(anchors.features.__getitem__, columns)
        features = tuple(
            ScoredFeature(id_, label, score, chance)
            for (id_, label), score, chance in zip(named, scores[index], confidence[index], strict=False)
        )
        if likely_only:  # The papers' methods have no confidence, and show their first ten.
            scored = [feature for feature in features[:UNCALIBRATED_SHOWN] if feature.score > 0]
            features = tuple(
                () if doubt else scored if ranking.confidence is None else likely(features, anchors.tuning.senses)
            )
        evidence = tuple(
            _evidence(columns[: len(features)], ranking.rows[index].tolist(), similarities[index], anchors)
        )
        reason = doubt or (None if features else "no feature is likely")
        yield Prediction(term.word, features, evidence, reason=reason, lang=term.lang)


def _rounded(values: Vectors, digits: int) -> list[Any]:
    return np.round(values.astype(float), digits).tolist()


def _evidence(columns: list[int], rows: list[int], similarities: list[float], anchors: Anchors) -> Iterator[Evidence]:
    """The weightiest few words, and for each leading feature the weightiest word that has it."""
    leading = set(columns[:FEATURES_EXPLAINED])
    unexplained, shown = set(leading), 0
    for row, similarity in dict(zip(rows, similarities, strict=True)).items():
        own = anchors.incidence.row(row)
        if not (leading if shown < NEAREST_SHOWN else unexplained).isdisjoint(own):
            yield Evidence(
                anchors.words[row], anchors.langs[row], similarity, tuple(anchors.features[c].id for c in own)
            )
            unexplained.difference_update(own)
            shown += 1
            if shown >= NEAREST_SHOWN and not unexplained:
                return
