"""Turns a predictor's arrays, or a lexicon's entry, into predictions with their evidence."""

from collections.abc import Iterator, Sequence

import numpy as np

from sememe.lexicon.model import Lexicon, Sense
from sememe.prediction.anchors import Anchors
from sememe.prediction.protocol import Ranking
from sememe.prediction.results import Evidence, Prediction, ScoredFeature
from sememe.term import Term

NEAREST_SHOWN = 3
FEATURES_EXPLAINED = 10


def from_listing(
    term: Term, senses: Sequence[Sense], lexicon: Lexicon, top: int | None, confidence: float | None
) -> Prediction:
    ids = list(dict.fromkeys(id_ for sense in senses for id_ in sense.features))[:top]
    features = tuple(ScoredFeature(*lexicon.features[id_], 1.0, confidence) for id_ in ids)
    evidence = tuple(Evidence(sense.word + "*" * sense.prefix, sense.lang, 1.0, sense.features) for sense in senses)
    return Prediction(term.word, features, evidence, listed=True)


def explain(terms: Sequence[Term], ranking: Ranking, anchors: Anchors, likely_only: bool) -> Iterator[Prediction]:
    scores = np.round(ranking.scores.astype(float), 6).tolist()
    similarities = np.round(ranking.similarities.astype(float), 4)
    for index, (term, columns) in enumerate(zip(terms, ranking.columns.tolist(), strict=True)):
        if likely_only:
            columns = [column for column, score in zip(columns, scores[index], strict=True) if score > 0]
        features = tuple(
            ScoredFeature(*anchors.features[column], score, None)
            for column, score in zip(columns, scores[index], strict=False)
        )
        evidence = tuple(_evidence(columns, ranking.rows[index].tolist(), similarities[index].tolist(), anchors))
        yield Prediction(term.word, features, evidence, reason=None if features else "no lexicon word is like it")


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
