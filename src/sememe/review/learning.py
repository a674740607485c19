"""Lets a project's entries revise its stored suggestions: those that reviewers made, and the dictionary's own.

The predictor's confidence p(f) is the prior. Its odds are first multiplied by how much more often the feature was
accepted than foretold. Then the entries most like the word are mixed in, with the predictor's own neighbour weights w:

    p'(f) = (1 - s) · p(f) + s · Σ_k w_k · [entry k has f]

The share s grows with the likeness of the nearest entry. Last, p' is calibrated on the project's entries, each
predicted from the others. The predictor's senses are reweighted to agree with the result.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sememe.files.sheets import json_text
from sememe.lexicon.polarity import polar_label, polarity_of, poles_of
from sememe.parallel import batches
from sememe.prediction.blend.calibration import fit_logistic, sigmoid
from sememe.prediction.blend.scoring import neighbour_weights
from sememe.prediction.results import Evidence, PredictedSense, Prediction, ScoredFeature
from sememe.prediction.senses import agreement
from sememe.progress import progress
from sememe.review.decisions import outcomes_of
from sememe.review.drafts import PAGE, commonest_words, read_candidates, read_drafts_of, read_vectors, summary
from sememe.review.likeness import Likeness
from sememe.review.outcomes import Outcome
from sememe.review.project import Project
from sememe.review.records import Candidate, Decision, Draft
from sememe.space.protocol import Vectors
from sememe.space.search import largest, nearest
from sememe.term import Term
from sememe.tuning import TUNING, ReviewTuning

SHOWN = 4
NOTICEABLE = 0.02  # An entry with a smaller share of the result is not shown as evidence.
SAMPLE = 2000  # Words that set the scales of likeness.
SHORTLIST = 120
BATCH = 256
CHECKED = 400  # Entries on which the confidence is calibrated, each by its first few suggestions.
CHECKED_RANKS = 3
FEWEST_CHECKED = 10
GROWTH = 1.1  # It is calibrated again when the entries have grown or shrunk by this factor.
UNCHANGED = np.array([1.0, 0.0, 0.0, 0.0])  # The calibration that leaves p' as it is.


class Revised(NamedTuple):
    prediction: Prediction
    evidence: list[Evidence]  # The entries that moved it.


@dataclass(frozen=True, slots=True)
class _Judged:
    """What is known of a word that has been decided, wholly or for some features."""

    term: Term
    entry: Decision | None
    features: tuple[str, ...]
    rejected: frozenset[str]
    is_whole: bool  # Whether the features that it lacks are known not to fit.

    @property
    def poles(self) -> tuple[str, ...]:
        return poles_of(self.features, *(sense.tag for sense in self.entry.senses)) if self.entry else ()


class _Mixture(NamedTuple):
    chances: dict[str, float]  # p', the likeliest first.
    share: float
    voters: list[tuple[_Judged, float, float]]  # Each with its weight and likeness, the nearest first.


class Learner:
    """Follows a project's decisions, by whichever process they are made, and revises predictions by them."""

    def __init__(self, project: Project, tuning: ReviewTuning = TUNING.review) -> None:
        self._project, self._tuning = project, tuning
        self._reset()

    def _reset(self) -> None:
        project = self._project
        self._settings, self._revision = project.settings, 0
        sample = list(commonest_words(project, SAMPLE))
        words = list(read_candidates(project, sample).values())
        self._likeness = Likeness(words, read_vectors(project, sample), self._tuning)
        self._judged: dict[int, _Judged] = {}  # By the word's id, as `_rows` is.
        self._rows: dict[int, int] = {}
        self._words: list[int] = []  # Of each row of `_vectors`. A word that has lost its entry keeps a zero row.
        self._vectors = np.zeros((0, self._likeness.width), np.float32)
        self._accepted: dict[str, float] = defaultdict(float)
        self._foretold: dict[str, float] = defaultdict(float)
        self._calibration, self._calibrated_on = UNCHANGED, 0

    def catch_up(self) -> None:
        """Takes in what has been decided, undone or drafted since the last call."""
        project = self._project
        if project.settings != self._settings:
            self._reset()
        changed = dict(project.rows("SELECT revision, id FROM words WHERE revision > ? ORDER BY 1", self._revision))
        if not changed:
            return
        if (needed := len(self._words) + len(changed)) > len(self._vectors):
            self._vectors = np.pad(self._vectors, ((0, needed + PAGE - len(self._vectors)), (0, 0)))
        for words in batches(changed.values(), BATCH):
            drafts, found = read_drafts_of(project, words), outcomes_of(project, words)
            vectors = self._likeness([draft.candidate for draft in drafts], read_vectors(project, words))
            for draft, vector in zip(drafts, vectors, strict=True):
                self._learn(draft, found[draft.id], vector)
        self._revision = max(changed)
        whole = [word for word, judged in self._judged.items() if judged.is_whole]
        if not self._calibrated_on / GROWTH < len(whole) < self._calibrated_on * GROWTH:
            self._calibrate(sorted(whole))

    def revise_drafts(self, drafts: Sequence[Draft]) -> list[Revised]:
        """The stored predictions as they now stand. A word's own entry has no say."""
        if not (words := [draft.id for draft in drafts]):
            return []
        return self._revise(drafts, read_vectors(self._project, words))

    def revise(self, predictions: Sequence[Prediction], vectors: Vectors, words: Sequence[int | None]) -> list[Revised]:
        """Revises fresh predictions. `words` are their ids in the project, if they have any."""
        stored = read_candidates(self._project, [word for word in words if word])
        drafts = [
            Draft(word or 0, stored.get(word or 0) or Candidate(Term(prediction.word)), prediction)
            for prediction, word in zip(predictions, words, strict=True)
        ]
        return self._revise(drafts, vectors)

    def shortlist(self, feature: str, words: Sequence[int]) -> list[int]:
        """Those of the words that may have a feature: they were drafted with it, or lie near an entry that has it."""
        self.catch_up()
        query = """SELECT words.id FROM json_each(?1) JOIN words ON words.id = value JOIN drafts ON drafts.word = value
                   WHERE best = ?2 OR instr(prediction, ?3)
                   ORDER BY best != ?2, instr(prediction, ?3), doubt LIMIT ?4"""
        rows = self._project.rows(query, json_text(words), feature, f"[{json_text(feature)},", SHORTLIST)
        found = [word for (word,) in rows]
        members = [word for word, judged in self._judged.items() if feature in judged.features][-SHORTLIST:]
        if members and words:
            keys = self._centred(members)
            cosines = np.hstack([nearest(self._centred(page), keys, 1)[1].T for page in batches(words, PAGE)])
            found += [words[place] for place in largest(cosines, SHORTLIST)[0][0].tolist()]
        return list(dict.fromkeys(found))

    def undecided(self) -> Iterator[list[tuple[Draft, Prediction]]]:
        """Yields the undecided words in batches, each with its prediction as it now stands."""
        rows = self._project.rows("SELECT id FROM words WHERE state IN ('open', 'skipped') ORDER BY id")
        for words in batches(progress("Revising", [word for (word,) in rows]), BATCH):
            drafts = read_drafts_of(self._project, words)
            yield [(draft, own.prediction) for draft, own in zip(drafts, self.revise_drafts(drafts), strict=True)]

    def store_summaries(self) -> None:
        """Stores each undecided word's doubt and first suggestion as they now stand, for the queues and lists."""
        project = self._project
        self.catch_up()
        for batch in self.undecided() if self._judged else ():
            with project.transaction():
                for draft, prediction in batch:
                    project.rows("UPDATE words SET doubt = ?, best = ? WHERE id = ?", *summary(prediction), draft.id)

    def _centred(self, words: Sequence[int]) -> Vectors:
        return self._likeness.centred(read_vectors(self._project, words))

    def _learn(self, draft: Draft, outcome: Outcome, vector: Vectors) -> None:
        entry, earlier = outcome.entry, self._judged.pop(draft.id, None)
        if entry or outcome.rejected:
            rejected, is_whole = frozenset(outcome.rejected), bool(entry) and not outcome.is_partial
            self._judged[draft.id] = _Judged(draft.candidate.term, entry, outcome.features, rejected, is_whole)
        for judged, sign in ((earlier, -1), (self._judged.get(draft.id), 1)):
            for id_, accepted, foretold in _tally(draft.prediction, judged):
                self._accepted[id_] += sign * accepted
                self._foretold[id_] += sign * foretold
        if entry and draft.id not in self._rows:
            self._rows[draft.id] = len(self._words)
            self._words.append(draft.id)
        if draft.id in self._rows:
            self._vectors[self._rows[draft.id]] = vector if entry else 0

    def _calibrate(self, words: list[int]) -> None:
        self._calibration, self._calibrated_on = UNCHANGED, len(words)
        if len(words) < FEWEST_CHECKED or not self._settings.calibrated:
            return
        drafts = read_drafts_of(self._project, words[:: -(-len(words) // CHECKED)])
        drafts = [draft for draft in drafts if not draft.prediction.listed]
        inputs, truths = [], []
        vectors = self._vectors[[self._rows[draft.id] for draft in drafts]]
        for draft, mixture in zip(drafts, self._mix(drafts, vectors), strict=True):
            inputs += _inputs(mixture)[:CHECKED_RANKS].tolist()
            truths += [id_ in self._judged[draft.id].features for id_ in list(mixture.chances)[:CHECKED_RANKS]]
        if inputs:
            self._calibration = fit_logistic(np.array(inputs), np.array(truths, float), UNCHANGED, self._tuning.pull)

    def _revise(self, drafts: Sequence[Draft], vectors: Vectors) -> list[Revised]:
        self.catch_up()
        if not self._judged:
            return [Revised(draft.prediction, []) for draft in drafts]
        mixtures = self._mix(drafts, self._likeness([draft.candidate for draft in drafts], vectors))
        return [self._revised(draft, mixture) for draft, mixture in zip(drafts, mixtures, strict=True)]

    def _mix(self, drafts: Sequence[Draft], queries: Vectors) -> Iterator[_Mixture]:
        tuning, keys = self._tuning, self._vectors[: len(self._words)]
        # For one word, BLAS's threads take longer to wake than `einsum` takes to run.
        scores = np.einsum("qd,kd->qk", queries, keys) if len(queries) == 1 else queries @ keys.T
        best, likenesses = largest(scores, tuning.voters + 1)
        for draft, rows, cosines in zip(drafts, best.tolist(), likenesses.tolist(), strict=True):
            near = {self._words[row]: cosine for row, cosine in zip(rows, cosines, strict=True) if cosine > 0}
            near.pop(draft.id, None)
            share, voters = 0.0, []
            if near:
                closeness = (max(near.values()) - tuning.halfway) / tuning.spread
                share = tuning.most_share * float(sigmoid(np.array(closeness)))
                weights = neighbour_weights(np.array([list(near.values())]), tuning.temperature)[0].tolist()
                voters = list(zip(map(self._judged.__getitem__, near), weights, near.values(), strict=True))
            chances = Counter({id_: (1 - share) * chance for id_, chance in self._priors(draft).items()})
            for judged, weight, _ in voters:
                chances.update(dict.fromkeys(judged.features, share * weight))
            yield _Mixture(dict(chances.most_common()), share, voters)

    def _priors(self, draft: Draft) -> dict[str, float]:
        """The predictor's chances, corrected by how each feature has fared with the other words."""
        own = {id_: tally for id_, *tally in _tally(draft.prediction, self._judged.get(draft.id))}
        priors, start = {}, self._tuning.prior
        for id_, chance in _chances(draft.prediction).items():
            accepted, foretold = own.get(id_, (0, 0))
            raised = chance * (start + self._accepted[id_] - accepted) / (start + self._foretold[id_] - foretold)
            priors[id_] = raised / (raised + 1 - chance)
        return priors

    def _revised(self, draft: Draft, mixture: _Mixture) -> Revised:
        prediction, judged = draft.prediction, self._judged.get(draft.id)
        rejected = judged.rejected if judged else ()
        if prediction.listed:
            return Revised(_with_features(prediction, [f for f in prediction.features if f.id not in rejected]), [])
        confidences = np.minimum.accumulate(sigmoid(_inputs(mixture) @ self._calibration)).round(4).tolist()
        inventory, scale, calibrated = self._project.features, _scale(prediction), self._settings.calibrated
        poles = _poles(prediction, mixture) if self._settings.usas else {}
        features = []
        for (id_, chance), confidence in zip(mixture.chances.items(), confidences, strict=True):
            if id_ not in rejected:
                label, score = polar_label(inventory[id_], poles.get(id_)), round(scale * chance, 4)
                features.append(ScoredFeature(id_, label, score, confidence if calibrated else None, poles.get(id_)))
        evidence = [
            Evidence(voter.term.word, voter.term.lang, round(cosine, 4), voter.features, voter.term.gloss, voter.poles)
            for voter, weight, cosine in mixture.voters[:SHOWN]
            if mixture.share * weight >= NOTICEABLE
        ]
        is_vouched_for = 2 * mixture.share * sum(weight for voter, weight, _ in mixture.voters if voter.features) > 1
        revised = _with_features(prediction, features)
        return Revised(replace(revised, reason=None) if is_vouched_for else revised, evidence)


def _with_features(prediction: Prediction, features: Sequence[ScoredFeature]) -> Prediction:
    """The prediction with other features, and its senses reweighted by how their agreement with those has changed."""
    before, after = ({own.id: own for own in ranked} for ranked in (prediction.features, features))
    senses: list[PredictedSense] = []
    for sense in prediction.senses or ():
        if ids := [id_ for id_ in sense.meaning.features if id_ in after]:
            weight = sense.weight * agreement(ids, after) / agreement(ids, before)
            tag = sense.tag if len(ids) == len(sense.features) else None
            senses.append(replace(sense, features=tuple(map(after.__getitem__, ids)), weight=weight, tag=tag))
    total = sum(sense.weight for sense in senses) or 1
    ranked = (replace(own, weight=round(own.weight / total, 4)) for own in sorted(senses, key=lambda own: -own.weight))
    return replace(prediction, features=tuple(features), senses=None if prediction.senses is None else tuple(ranked))


def _poles(prediction: Prediction, mixture: _Mixture) -> dict[str, str | None]:
    """Each feature's polarity: the predictor's, or for one that it did not suggest, that of the nearest entry."""
    senses = (sense for voter, *_ in reversed(mixture.voters) if voter.entry for sense in voter.entry.senses)
    lent = {id_: polarity_of(id_, sense.tag) for sense in senses for id_ in sense.features}
    return lent | {feature.id: feature.polarity for feature in prediction.features}


def _inputs(mixture: _Mixture) -> Vectors:
    """(features, 4): the logit of p', whether the feature is a runner-up, the entries' share, and a constant."""
    chances = np.clip(list(mixture.chances.values()), 1e-5, 0.999)
    columns = np.log(chances / (1 - chances)), np.arange(len(chances)) > 0, mixture.share, 1.0
    return np.stack(np.broadcast_arrays(*columns), axis=-1)


def _tally(prediction: Prediction, judged: _Judged | None) -> Iterator[tuple[str, bool, float]]:
    """Each feature on which a word gives a verdict, whether it was accepted, and how surely it was foretold."""
    if judged:
        chances = _chances(prediction)
        for id_ in {*judged.features, *judged.rejected, *(chances if judged.is_whole else ())}:
            yield id_, id_ in judged.features, chances.get(id_, 0)


def _scale(prediction: Prediction) -> float:
    return max([1.0, *(feature.score for feature in prediction.features if feature.confidence is None)])


def _chances(prediction: Prediction) -> dict[str, float]:
    """Where a method gives no probabilities, its scores are brought between zero and one."""
    scale = _scale(prediction)
    return {f.id: max(f.score, 0) / scale if f.confidence is None else f.confidence for f in prediction.features}
