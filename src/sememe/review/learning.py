"""Lets the entries that reviewers have accepted revise the stored suggestions, with no refitting.

First, a feature's odds are multiplied by how much more often it was accepted than its confidences foretold.
Then the reviewed words most like the present one vote, each for its own features and against the others:

    p'(f) = (p(f) + Σ_k w_k · [entry k has f]) / (1 + W),    w_k = exp((likeness_k - 1) / TEMPERATURE)

W is the most weight that agrees on one feature, or on none. Scattered votes thus hardly lower the confidence.

The likeness of two words is the cosine of their vectors, taken from the project's centre so that sharing a
language counts for nothing, plus a bonus for a shared ending or beginning: a compound's head, a derivative's root.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from math import exp
from typing import NamedTuple

import numpy as np

from sememe.parallel import batches
from sememe.prediction.results import Evidence, Prediction, ScoredFeature
from sememe.review.decisions import history, standing
from sememe.review.drafts import PAGE, commonest_words, read_drafts_of, read_vectors
from sememe.review.outcomes import outcomes
from sememe.review.project import Project
from sememe.review.records import Decision, Draft
from sememe.space.protocol import Vectors, unit_rows
from sememe.space.search import largest

PRIOR = 5.0  # Acceptances, all as foretold, that each feature starts with.
VOTERS = 30
TEMPERATURE = 0.15
SPELLING = 0.3  # The bonus of a word that is all shared.
SHOWN = 4
NOTICEABLE = 0.03  # An entry with a smaller share of the vote is not shown as evidence.
SAMPLE = 2000  # Words from which the centre is taken.
FEW = 50  # The centre of so few words tells as much of them as of their language, and is shrunk by half.


class Revised(NamedTuple):
    prediction: Prediction
    evidence: list[Evidence]  # The entries that moved it.


class Learner:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._reset()

    def _reset(self) -> None:
        self._settings, self._revision = self._project.settings, 0
        sample = read_vectors(self._project, list(commonest_words(self._project, SAMPLE)))
        self._centre = sample.sum(axis=0) / np.float32(len(sample) + FEW)
        self._rows: dict[int, int] = {}  # By the word's id.
        self._entries: list[Evidence | None] = []
        self._vectors = np.zeros((64, sample.shape[1]), np.float32)
        self._accepted: dict[str, float] = defaultdict(lambda: PRIOR)
        self._foretold: dict[str, float] = defaultdict(lambda: PRIOR)

    def catch_up(self) -> None:
        """Takes in what has been decided, undone or drafted since the last call, by whichever process."""
        project = self._project
        if project.settings != self._settings:
            self._reset()
        changed = dict(project.rows("SELECT revision, id FROM words WHERE revision > ?", self._revision))
        for words in batches(changed.values(), PAGE):
            entries, vectors = standing(history(project, words)), self._centred(read_vectors(project, words))
            for draft, vector in zip(read_drafts_of(project, words), vectors, strict=True):
                self._learn(draft, entries.get(draft.id), vector)
        self._revision = max(changed, default=self._revision)

    def store_summaries(self) -> None:
        pass

    def shortlist(self, feature: str, words: Sequence[int]) -> list[int]:
        return list(words)

    def revise_drafts(self, drafts: Sequence[Draft]) -> list[Revised]:
        if not (words := [draft.id for draft in drafts]):
            return []
        revised = self.revise([draft.prediction for draft in drafts], read_vectors(self._project, words), words)
        found = outcomes(history(self._project, words))
        for word, (prediction, _) in zip(words, revised, strict=True):
            prediction.features = tuple(f for f in prediction.features if f.id not in found[word].rejected)
        return revised

    def revise(self, predictions: Sequence[Prediction], vectors: Vectors, words: Sequence[int | None]) -> list[Revised]:
        """`words` are their ids in the project, if they have any. A word's own entry has no vote."""
        self.catch_up()
        if not self._entries:
            return [Revised(prediction, []) for prediction in predictions]
        queries, voters = self._centred(vectors), self._vectors[: len(self._entries)]
        # For one word, BLAS's threads take longer to wake than `einsum` takes to run.
        cosines = np.einsum("qd,kd->qk", queries, voters) if len(queries) == 1 else queries @ voters.T
        rows, best = largest(cosines, VOTERS)
        return [
            self._revised(prediction, self._votes(prediction.word, word, zip(own_rows, own_best, strict=True)))
            for prediction, word, own_rows, own_best in zip(
                predictions, words, rows.tolist(), best.tolist(), strict=True
            )
        ]

    def _revised(self, prediction: Prediction, ballot: Iterable[tuple[float, Evidence]]) -> Revised:
        if prediction.listed:
            return Revised(prediction, [])
        masses = {id_: self._corrected(id_, chance) for id_, chance in _chances(prediction).items()}
        votes = sorted(ballot, key=lambda vote: -vote[0])
        total = 1 + sum(weight for weight, _ in votes)
        support: dict[str | None, float] = defaultdict(float)
        for weight, entry in votes:
            for id_ in entry.features:
                masses[id_] = masses.get(id_, 0) + weight
            for choice in entry.features or [None]:
                support[choice] += weight
        agreed = 1 + max(support.values(), default=0)
        inventory, scale, calibrated = self._project.features, _scale(prediction), self._settings.calibrated
        chances = sorted(((id_, mass / agreed) for id_, mass in masses.items()), key=lambda item: -item[1])
        features = tuple(
            ScoredFeature(id_, inventory[id_].label, round(scale * chance, 4), round(chance, 4) if calibrated else None)
            for id_, chance in chances
        )
        evidence = [entry for weight, entry in votes[:SHOWN] if weight / total >= NOTICEABLE]
        is_vouched_for = 2 * sum(weight for weight, entry in votes if entry.features) > total
        reason = None if is_vouched_for else prediction.reason
        return Revised(replace(prediction, features=features, reason=reason), evidence)

    def _learn(self, draft: Draft, decision: Decision | None, vector: Vectors) -> None:
        row = self._rows.setdefault(draft.id, len(self._rows))
        if row == len(self._entries):
            self._entries.append(None)
        if row == len(self._vectors):
            self._vectors = np.vstack([self._vectors, np.zeros_like(self._vectors)])
        term = draft.candidate.term
        entry = Evidence(term.word, term.lang, 0, decision.features) if decision else None
        self._count(draft.prediction, self._entries[row], -1)
        self._count(draft.prediction, entry, +1)
        self._entries[row], self._vectors[row] = entry, vector if entry else 0

    def _count(self, prediction: Prediction, entry: Evidence | None, sign: int) -> None:
        if entry:
            for id_ in entry.features:
                self._accepted[id_] += sign
            for id_, chance in _chances(prediction).items():
                self._foretold[id_] += sign * chance

    def _corrected(self, id_: str, chance: float) -> float:
        raised = chance * self._accepted[id_] / self._foretold[id_]
        return raised / (raised + 1 - chance)

    def _centred(self, vectors: Vectors) -> Vectors:
        return unit_rows((vectors - self._centre) * vectors.any(axis=1, keepdims=True))

    def _votes(
        self, text: str, word: int | None, nearest: Iterable[tuple[int, float]]
    ) -> Iterator[tuple[float, Evidence]]:
        for row, cosine in nearest:
            entry = self._entries[row]
            if entry and cosine > 0 and row != self._rows.get(word or 0):
                weight = exp((cosine + SPELLING * _shared(text, entry.word) - 1) / TEMPERATURE)
                yield weight, Evidence(entry.word, entry.lang, round(cosine, 4), entry.features)


def _shared(first: str, second: str) -> float:
    """The longer of the common beginning and the common ending, as a share of both words."""
    first, second = first.casefold(), second.casefold()
    longest = max(sum(takewhile(bool, map(str.__eq__, first[::way], second[::way]))) for way in (1, -1))
    return 2 * longest / (len(first) + len(second))


def _scale(prediction: Prediction) -> float:
    return max([1.0, *(feature.score for feature in prediction.features if feature.confidence is None)])


def _chances(prediction: Prediction) -> dict[str, float]:
    """Where a method gives no probabilities, its scores are brought between zero and one."""
    scale = _scale(prediction)
    return {f.id: max(f.score, 0) / scale if f.confidence is None else f.confidence for f in prediction.features}
