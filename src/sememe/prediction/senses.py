"""Ranks the senses that a word may have, and groups features into senses where a lexicon has not."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, islice
from math import exp, isnan
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.language.pos import FUNCTION_CLASSES
from sememe.lexicon.lexicon import Lexicon, Meaning, Sense
from sememe.prediction.anchors import Anchors, pos_bit
from sememe.prediction.protocol import NAMED, Clues, Queries, Ranking, places_of
from sememe.prediction.results import Evidence, PredictedSense, Prediction, ScoredFeature, likely
from sememe.space.protocol import Indices
from sememe.term import Term
from sememe.tuning import SenseTuning

WORDS_SHOWN = 3


def sense_priors(senses: Iterable[Sense], tuning: SenseTuning) -> dict[Sense, float]:
    """How often each of a word's listed senses is used, judged by its rank and its part of speech. Not normalised."""
    by_pos: dict[str | None, dict[Meaning, Sense]] = defaultdict(dict)
    for sense in senses:
        by_pos[sense.pos].setdefault(sense.meaning, sense)
    usage: dict[str | None, float] = dict(tuning.usage)
    return {
        sense: rank**-tuning.rank_power * usage.get(pos, 1.0)
        for pos, ranked in by_pos.items()
        for rank, sense in enumerate(ranked.values(), 1)
    }


def agreement(ids: Sequence[str], features: Mapping[str, ScoredFeature]) -> float:
    """The mean score of some features, as a share of the best of `features`, which are ranked. Never quite zero."""
    best = max(next(iter(features.values())).score, 1e-9)
    return 0.02 + sum([max(features[id_].score, 0) for id_ in ids if id_ in features]) / best / len(ids)


def likely_senses(prediction: Prediction, tuning: SenseTuning) -> tuple[PredictedSense, ...]:
    """Of all the ranked senses, those that have the prediction's features, and then the dictionary's other senses."""
    shown = {feature.id for feature in prediction.features}
    pooled: dict[tuple[str, ...], PredictedSense] = {}
    for sense in prediction.senses if shown and prediction.senses else ():
        first = pooled.get(ids := sense.meaning.features)
        pooled[ids] = replace(first, weight=first.weight + sense.weight) if first else sense
    ranked = sorted(pooled.values(), key=lambda sense: -sense.weight)
    best_for_gloss = {sense.gloss: sense.meaning.features for sense in reversed(prediction.senses or ())}
    kept, explained = [], set[str]()
    for sense in ranked:
        ids = sense.meaning.features
        is_rival = sense.weight > tuning.rival_sense * ranked[0].weight and not shown.isdisjoint(ids)
        is_other = sense.gloss and best_for_gloss[sense.gloss] == ids and not explained.issuperset(ids)
        if (
            is_rival
            or shown.intersection(ids) - explained
            or (is_other and sense.weight > tuning.minor_sense * ranked[0].weight)
        ):
            kept.append(sense)
            explained.update(ids)
    total = sum(sense.weight for sense in kept)
    return tuple(replace(sense, weight=round(sense.weight / total, 4)) for sense in kept)


# Plain tuples, as a word has a hundred of each.
_Voter = tuple[int, int, float]  # A row of the anchors, the parts of speech in which it counts, and its weight.
_Vote = tuple[Sense, int, float]  # One of a voter's senses, the voter's row, and the sense's weight.
_Cast = tuple[bool, float, Sense, int, str | None]  # A vote and its gloss, after the keys by which evidence is sorted.
_VotedSense = tuple[DictionarySense, float, list[_Voter]]  # With its share of the word.
_WEIGHT = itemgetter(2)


class _Ballot(NamedTuple):
    """The votes for one dictionary sense, or with no gloss those for the word as a whole."""

    votes: list[_Vote]
    pos: str | None
    gloss: str | None


class SenseRanker:
    """The nearest lexicon words lend their senses, and the scores of those senses' features weigh on them."""

    def __init__(self, anchors: Anchors, group: Callable[[Sequence[ScoredFeature]], list[list[ScoredFeature]]]) -> None:
        self._anchors, self._tuning, self._group = anchors, anchors.tuning.senses, group
        self._senses_of = lru_cache(maxsize=2**15)(self._anchor_senses)
        self._known_zipfs = np.full(len(anchors), -1.0)

    def rank(
        self, queries: Queries, ranking: Ranking, predictions: Sequence[Prediction], partial: bool
    ) -> Iterator[tuple[PredictedSense, ...]]:
        """For each word, a sense for each meaning and part of speech, the likeliest first. The weights sum to one.

        A word that no feature fits has senses with none, which still tell its part of speech.
        """
        similarities = np.round(ranking.similarities.astype(float), 4).tolist()
        nearest = map(dict, map(zip, ranking.rows.tolist(), similarities))
        voted = self._voted_senses(queries.terms, queries.clues) if queries.clues else [[]] * len(predictions)
        for term, prediction, near, senses in zip(queries.terms, predictions, nearest, voted, strict=True):
            yield self._senses(prediction, list(self._ballots(term, near, senses)), near, partial)

    def _senses(
        self, prediction: Prediction, ballots: list[_Ballot], near: dict[int, float], partial: bool
    ) -> tuple[PredictedSense, ...]:
        """`near` has the cosines of the word's nearest anchors."""
        features = {feature.id: feature for feature in prediction.features}
        fitting = () if prediction.reason else likely(prediction.features, self._tuning)
        if fitting and self._anchors.lexicon.is_exclusive and not partial:
            return _normalised(self._whole_tags(ballots, near, features))
        senses: list[PredictedSense] = []
        for ballot in ballots:
            classes: dict[str | None, float] = defaultdict(float)
            for sense, _, weight in ballot.votes:
                classes[ballot.pos or sense.pos] += weight
            if partial or not fitting:
                groups = [fitting]
            elif ballot.gloss:
                bundle = self._bundle(ballot.votes)
                groups = [[feature for id_, feature in features.items() if id_ in bundle]]
            else:  # The neighbours' bundles mix their own senses, so the features that are left are grouped afresh.
                taken = {feature.id for sense in senses for feature in sense.features}
                groups = [*self._group([feature for feature in fitting if feature.id not in taken])]
                classes = {pos: weight * (self._tuning.left_over if taken else 1) for pos, weight in classes.items()}
            evidence = prediction.evidence
            if ballot.gloss or not partial:
                best = sorted(ballot.votes, key=_WEIGHT, reverse=True)[: WORDS_SHOWN if ballot.gloss else None]
                evidence = tuple(Evidence.of(s, near.get(row, 0.0), ballot.gloss) for s, row, _ in best)
            senses += [
                PredictedSense(
                    tuple(group), _evidence(group, evidence), weight * _strength(group), pos, None, ballot.gloss
                )
                for group in groups
                for pos, weight in classes.items()
                if group or not fitting
            ]
        return _normalised(senses or [PredictedSense(tuple(fitting), prediction.evidence, 1.0, ballots[0].pos)])

    def _bundle(self, votes: list[_Vote]) -> set[str]:
        """The features of a dictionary sense. In a merged lexicon, what one entry alone has may be of another sense."""
        weights: dict[str, list[float]] = defaultdict(list)
        for sense, _, weight in votes:
            for id_ in sense.features:
                weights[id_].append(weight)
        least = self._tuning.in_bundle * max(map(sum, weights.values()))
        found = {id_ for id_, own in weights.items() if sum(own) >= least}
        return ({id_ for id_ in found if len(weights[id_]) > 1} if self._anchors.lexicon.is_merged else set()) or found

    def _ballots(self, term: Term, near: dict[int, float], senses: list[_VotedSense]) -> Iterator[_Ballot]:
        """One for each dictionary sense, and one for the word's neighbours in the space."""
        rest = 1.0
        for sense, share, voters in senses:
            votes = self._votes(voters, share)
            if sense.pos in FUNCTION_CLASSES:  # The words of its gloss describe it, and do not translate it.
                votes = [vote for vote in votes if vote[0].pos not in ("NOUN", "PROPN", "ADJ")]
                share = min(share, sum(map(_WEIGHT, votes)))
            if votes:
                rest -= share
                yield _Ballot(votes, sense.pos, sense.caption)
        if rest > self._tuning.least_vote:
            voters = [(row, -1, weight) for row, weight in self._voters(term, near).items()]
            yield _Ballot(self._votes(voters, rest), None, None)

    def _voted_senses(self, terms: Sequence[Term], clues: Clues) -> list[list[_VotedSense]]:
        """Each word's dictionary senses, with their shares of it and their weightiest entries."""
        tuning = self._tuning
        used = words, _ = places_of(clues.senses)
        rows, weights = clues.rows[used], clues.weights[used].astype(float)
        if self._anchors.lexicon.is_merged:
            # An entry that a translation names may be for any of its senses, so only the nearest concepts vote.
            weights[weights[:, NAMED:].any(axis=1), :NAMED] = 0
            weights[:, NAMED:] **= tuning.merged_power
        weights[:, :NAMED] *= tuning.named
        # A word translates as a common word sooner than as a rare one, up to about its own frequency.
        most = np.array([(Language.of(term.lang).zipf(term.word) or 4) + 1 for term in terms])[words, None]
        weights *= 10 ** (tuning.familiar * np.minimum(np.nan_to_num(self._zipfs(rows), copy=False), most))
        best = np.arange(len(rows))[:, None], np.argsort(-weights, axis=1, kind="stable")[:, : tuning.voters]
        voters = map(list, map(zip, rows[best].tolist(), clues.bits[used][best].tolist(), weights[best].tolist()))
        priors = clues.priors**tuning.prior_power
        shares = (clues.pull[words] ** tuning.pull_power * priors[used] / priors.sum(axis=1)[words]).tolist()
        voted = zip(chain.from_iterable(clues.senses), shares, voters, strict=True)
        return [list(islice(voted, len(senses))) for senses in clues.senses]

    def _votes(self, voters: list[_Voter], total: float) -> list[_Vote]:
        """Shares `total` among the senses of the voters, which come weightiest first."""
        scale = total / max(sum(map(_WEIGHT, voters)), 1e-9)
        least = min(self._tuning.least_vote, scale * voters[0][2]) if voters else 0
        return [
            (sense, row, scale * weight * prior)
            for row, bits, weight in voters
            if scale * weight >= least > 0
            for sense, prior in self._senses_of(row, bits)
            if scale * weight * prior >= least / 4 or prior > 0.3
        ]

    def _whole_tags(
        self, ballots: list[_Ballot], near: dict[int, float], features: dict[str, ScoredFeature]
    ) -> list[PredictedSense]:
        """The voters' own senses. `A5.1+` and `A5.1++` pool their votes, under the tag that has most."""
        weights: dict[tuple[tuple[str, ...], str | None], float] = defaultdict(float)
        cast: dict[tuple[str, ...], list[_Cast]] = defaultdict(list)
        for votes, pos, gloss in ballots:
            for sense, row, weight in votes:
                weights[sense.features, pos or sense.pos] += weight
                cast[sense.features].append((gloss is None, -weight, sense, row, gloss))
        best = {pos: weight for (_, pos), weight in sorted(weights.items(), key=itemgetter(1))}
        firsts = {max(votes, key=_WEIGHT)[0].features for votes, _, gloss in ballots if gloss}
        inventory, absent = self._anchors.lexicon.features, next(iter(features.values())).confidence and 0.0
        senses, pooled = [], {}
        for (ids, pos), weight in weights.items():
            if weight >= self._tuning.least_tag * best[pos] or ids in firsts:
                if ids not in pooled:
                    scored = tuple([features.get(id_) or ScoredFeature(*inventory[id_], 0.0, absent) for id_ in ids])
                    pooled[ids] = scored, agreement(ids, features) ** self._tuning.agreement, *_pooled(cast[ids], near)
                scored, fit, evidence, tag, gloss = pooled[ids]
                senses.append(PredictedSense(scored, evidence, weight * fit, pos, tag, gloss))
        return senses

    def _zipfs(self, rows: Indices) -> NDArray[np.float64]:
        """The Zipf values of anchors, or NaN in a language with no frequencies. Each is looked up once."""
        anchors, known = self._anchors, self._known_zipfs
        for row in set(rows[known[rows] < 0].tolist()):
            known[row] = Language.of(anchors.langs[row] or anchors.lang).zipf(anchors.words[row]) or np.nan
        return known[rows]

    def _voters(self, term: Term, similarities: dict[int, float]) -> dict[int, float]:
        """The weightiest neighbours. A common word translates as a common word, so rarer ones count for less."""
        anchors, tuning = self._anchors, self._tuning
        zipf = Language.of(term.lang).zipf(term.word) or 0
        is_spelled = anchors.space.reads_any_word and term.lang not in (None, anchors.lang)
        opening, is_lower = term.word[:2].lower() if is_spelled else None, term.word.islower()
        logits = {}
        zipfs = self._zipfs(np.fromiter(similarities, np.intp, len(similarities))).tolist()
        for (row, similarity), theirs in zip(similarities.items(), zipfs, strict=True):
            word = anchors.words[row]
            logits[row] = (
                similarity / tuning.temperature
                + (0 if isnan(theirs) else tuning.common * min(theirs, 5) - tuning.rarer * max(0, zipf - theirs))
                - tuning.lookalike * (word[:2].lower() == opening)
                - tuning.name * (is_lower and word[0].isupper())
            )
        best = sorted(logits, key=logits.__getitem__, reverse=True)[: tuning.voters]
        return {row: exp(logits[row] - logits[best[0]]) for row in best}

    def _anchor_senses(self, row: int, bits: int) -> list[tuple[Sense, float]]:
        senses = [sense for sense in self._anchors.senses(row) if pos_bit(sense.pos) & bits]
        priors = sense_priors(senses, self._tuning) if len(senses) > 1 else dict.fromkeys(senses, 1.0)
        total = sum(priors.values())
        return [(sense, prior / total) for sense, prior in priors.items()]


class FeatureGrouper:
    """Groups a word's features into senses, by whether they keep company elsewhere in the lexicon."""

    def __init__(self, lexicon: Lexicon, tuning: SenseTuning) -> None:
        self._senses_with: dict[str, set[int]] = {id_: set() for id_ in lexicon.features}
        for number, sense in enumerate(lexicon.senses):
            for id_ in sense.features:
                self._senses_with[id_].add(number)
        self._merged, self._least = lexicon.is_merged, tuning.company
        self._company = cache(self._keep_company)

    def group(self, features: Sequence[ScoredFeature]) -> list[list[ScoredFeature]]:
        """Average-link clustering, which stops where no two groups keep company."""
        groups = [[feature] for feature in features]
        while len(groups) > 1:
            pairs = ((first, second) for second in range(len(groups)) for first in range(second))
            company, first, second = max((self._between(groups[i], groups[j]), i, j) for i, j in pairs)
            if company < self._least:
                break
            groups[first] += groups.pop(second)
        return [sorted(group, key=features.index) for group in groups]

    def _between(self, first: list[ScoredFeature], second: list[ScoredFeature]) -> float:
        return fmean(self._company(a.id, b.id) for a in first for b in second)

    def _keep_company(self, first: str, second: str) -> float:
        a, b = self._senses_with[first], self._senses_with[second]
        # In a merged lexicon, any one shared entry may be an accident of polysemy.
        return max(0, len(a & b) - 0.5 * self._merged) / max(1, min(len(a), len(b)))


def listed_senses(
    prediction: Prediction, senses: Sequence[Sense], grouper: FeatureGrouper | None, tuning: SenseTuning
) -> tuple[PredictedSense, ...]:
    """A listed word's own senses. If its lexicon has merged them, a `grouper` guesses how they part."""
    features = {feature.id: feature for feature in prediction.features}
    if grouper and len(senses) == 1:
        groups = grouper.group(prediction.features)
        return _normalised([PredictedSense(tuple(group), prediction.evidence, 1.0, senses[0].pos) for group in groups])
    evidence, priors = dict(zip(senses, prediction.evidence, strict=True)), sense_priors(senses, tuning)
    total = sum(priors.values())
    return tuple(
        PredictedSense(own, (evidence[sense],), round(priors[sense] / total, 4), sense.pos, sense.tag, listed=True)
        for sense in senses
        if sense in priors and (own := tuple(features[id_] for id_ in sense.features if id_ in features))
    )


def _pooled(votes: list[_Cast], near: dict[int, float]) -> tuple[tuple[Evidence, ...], str | None, str | None]:
    """The evidence, the weightiest tag and the gloss of votes for the same features. A dictionary's come first."""
    votes.sort(key=itemgetter(0, 1))
    tags: dict[str | None, float] = {}
    for _, loss, sense, _, _ in votes:
        tags[sense.tag] = tags.get(sense.tag, 0) - loss
    words: dict[str, Evidence] = {}
    for _, _, sense, row, gloss in votes[:WORDS_SHOWN]:
        if sense.word not in words:
            words[sense.word] = Evidence.of(sense, near.get(row, 0.0), gloss)
    return tuple(words.values()), max(tags, key=tags.__getitem__), votes[0][4]


def _strength(group: Sequence[ScoredFeature]) -> float:
    return max(1e-9, *(feature.score for feature in group)) if group else 1.0


def _normalised(senses: list[PredictedSense]) -> tuple[PredictedSense, ...]:
    total = sum(sense.weight for sense in senses)
    for sense in senses:
        sense.weight /= total
    return tuple(sorted(senses, key=lambda sense: -sense.weight))


def _evidence(group: Sequence[ScoredFeature], evidence: Sequence[Evidence]) -> tuple[Evidence, ...]:
    """The words that have the sense's features, those that have little else first."""
    ids = {feature.id for feature in group}
    related = [item for item in evidence if not ids.isdisjoint(item.features)]
    return tuple(
        sorted(related, key=lambda item: -len(ids & {*item.features}) / len(ids | {*item.features}))[:WORDS_SHOWN]
    )
