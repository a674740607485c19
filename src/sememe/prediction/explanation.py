"""Turns a method's arrays, or a lexicon's entry, into predictions with their evidence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from sememe.knowledge.senses import DictionarySense
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.lexicon.polarity import polar_label, polarity_of
from sememe.prediction.anchors import Anchors
from sememe.prediction.protocol import ONLY_NEAR, Clues, Queries, Ranking
from sememe.prediction.results import Evidence, Prediction, ScoredFeature, likely
from sememe.space.protocol import Vectors
from sememe.term import Term

UNCALIBRATED_SHOWN = 10
NEAREST_SHOWN = 3
FEATURES_EXPLAINED = 10

_Voters = tuple[DictionarySense, list[int], float]  # A sense, its voters' rows or -1, and how near they are to it.


def from_listing(
    term: Term, senses: Sequence[Sense], lexicon: Lexicon, top: int | None, confidence: float | None
) -> Prediction:
    poles: dict[str, str | None] = {}
    for sense in senses:
        for id_ in sense.features:
            poles.setdefault(id_, polarity_of(id_, sense.tag))
    features = [
        ScoredFeature(i, polar_label(lexicon.features[i], pole), 1.0, confidence, pole) for i, pole in poles.items()
    ]
    evidence = tuple(Evidence.of(sense, 1.0) for sense in senses)
    return Prediction(term.word, tuple(features[:top]), evidence, listed=True, lang=term.lang, source="lexicon")


def explain(
    queries: Queries, ranking: Ranking, anchors: Anchors, likely_only: bool, in_full: bool = True
) -> Iterator[Prediction]:
    """A prediction for each ranked word. Its evidence is its dictionary senses first, and then the nearest entries.

    It is `in_full` if it goes on until each leading feature is explained.
    """
    counts = [ranking.columns.shape[1]] * len(ranking.columns)
    if likely_only and ranking.confidence is not None:  # Most features are too unlikely to be worth an object.
        counts = np.maximum((ranking.confidence > anchors.tuning.senses.unlikely / 2).sum(axis=1), 1).tolist()
    scores, similarities = _rounded(ranking.scores, 6), _rounded(ranking.similarities, 4)
    unknown: list[list[Any]] = [[None] * ranking.scores.shape[1]] * len(scores)
    confidence = unknown if ranking.confidence is None else _rounded(ranking.confidence, 4)
    poles = unknown
    if ranking.polarity is not None:
        is_clear = abs(ranking.polarity) > anchors.tuning.senses.polar
        poles = np.array([None, "+", "-"])[(np.sign(ranking.polarity) * is_clear).astype(int)].tolist()
    voters = _weightiest_voters(queries.clues) if queries.clues else [[]] * len(scores)
    nearest = ranking.rows.tolist()
    for index, (term, columns) in enumerate(zip(queries.terms, ranking.columns.tolist(), strict=True)):
        doubt = ranking.doubts[index] if ranking.doubts else None
        named = map(anchors.features.__getitem__, columns[: counts[index]])
        features: Sequence[ScoredFeature] = [
            ScoredFeature(feature.id, polar_label(feature, pole) if pole else feature.label, score, chance, pole)
            for feature, score, chance, pole in zip(named, scores[index], confidence[index], poles[index], strict=False)
        ]
        if likely_only and ranking.confidence is None:
            features = [feature for feature in features[:UNCALIBRATED_SHOWN] if feature.score > 0]
        elif likely_only:
            features = features[: doubt == ONLY_NEAR] if doubt else likely(features, anchors.tuning.senses)
        leading = {feature.id for feature in features[:FEATURES_EXPLAINED]}
        is_known = bool(voters[index])
        evidence = list(islice(_senses_as_evidence(voters[index], leading, anchors), NEAREST_SHOWN))
        if in_full or len(evidence) < NEAREST_SHOWN:
            near = zip(nearest[index], similarities[index], strict=True)
            evidence += _neighbours_as_evidence(term, near, leading, evidence, anchors, in_full)
        reason = doubt or (None if features else "no feature is likely")
        yield Prediction(
            term.word,
            tuple(features),
            tuple(evidence),
            reason=reason,
            lang=term.lang,
            source="dictionary" if is_known else "guess",
        )


def evidence_of(row: int, similarity: float, anchors: Anchors, gloss: str | None = None) -> Evidence:
    features, poles = anchors.feature_ids(row)
    return Evidence(anchors.words[row], anchors.langs[row], similarity, features, gloss, poles)


def _rounded(values: Vectors, digits: int) -> list[Any]:
    return np.round(values.astype(float), digits).tolist()


def _weightiest_voters(clues: Clues) -> list[list[_Voters]]:
    """For each sense of each word, the rows that may stand as its evidence."""
    order = np.argsort(-clues.weights, axis=2, kind="stable")[:, :, :NEAREST_SHOWN]
    rows = np.take_along_axis(np.where(clues.weights > 0, clues.rows, -1), order, axis=2).tolist()
    similarities = _rounded(np.maximum(clues.listed, clues.closeness), 4)
    return [list(zip(*word, strict=False)) for word in zip(clues.senses, rows, similarities, strict=True)]


def _senses_as_evidence(voters: list[_Voters], leading: set[str], anchors: Anchors) -> Iterator[Evidence]:
    """The senses that have a leading feature, each with its weightiest voter that has one."""
    for sense, rows, similarity in voters:
        for row in rows:
            if row >= 0 and not leading.isdisjoint(anchors.feature_ids(row)[0]):
                yield evidence_of(row, similarity, anchors, sense.caption)
                break


def _neighbours_as_evidence(
    term: Term,
    near: Iterable[tuple[int, float]],
    leading: set[str],
    earlier: list[Evidence],
    anchors: Anchors,
    in_full: bool,
) -> list[Evidence]:
    """The weightiest few words, and for each leading feature that is not yet explained the weightiest that has it."""
    unexplained, words = leading.difference(*(item.features for item in earlier)), {item.word for item in earlier}
    if term.lang not in (None, anchors.lang) and term.word.islower():
        words.add(term.word)  # French `pain` has nothing to do with the English word.
    found: list[Evidence] = []
    for row, similarity in near:
        has_room = len(earlier) + len(found) < NEAREST_SHOWN
        if not (has_room or (in_full and unexplained)):
            break
        own = anchors.feature_ids(row)[0]
        if anchors.words[row] not in words and not (leading if has_room else unexplained).isdisjoint(own):
            found.append(evidence_of(row, similarity, anchors))
            unexplained.difference_update(own)
    return found
