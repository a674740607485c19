"""Joins what the space and the dictionaries say of a word into calibrated scores."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.knowledge import Knowledge
from sememe.language.language import RARE, Language
from sememe.prediction.anchors import Anchors, Arrays, pos_bit
from sememe.prediction.blend.calibration import sigmoid
from sememe.prediction.blend.clues import Placer
from sememe.prediction.blend.descriptions import Descriptions
from sememe.prediction.blend.fitting import Frame, fit
from sememe.prediction.blend.gate import Gate
from sememe.prediction.blend.ridge import Ridge
from sememe.prediction.blend.scoring import blended, log_odds, neighbour_weights
from sememe.prediction.blend.topic import Topic
from sememe.prediction.protocol import NAMED, Clues, Encoding, Queries, Ranking
from sememe.space.index import Index, cosines_to
from sememe.space.protocol import Indices, Vectors
from sememe.space.search import largest
from sememe.space.spelling import SHORTEST_CHANGED, one_slip_apart
from sememe.term import Term

SUREST = 0.99  # Only a listed feature is certain.
NOT_A_WORD = "it does not look like a word"
NONE_FITS = "none of the lexicon's features fits it"


class Blend:
    """The default method: neighbours in the space and in the concept space, and a classifier."""

    is_calibrated: ClassVar[bool] = True
    uses_knowledge: ClassVar[bool] = True

    def __init__(self, anchors: Anchors, knowledge: Knowledge, fast: bool = False) -> None:
        groups: dict[str, Arrays] = {}
        self._anchors, self._tuning = anchors, anchors.tuning.blend
        for key, array in anchors.remember(f"blend {anchors.tuning.fitting}", lambda: fit(anchors)).items():
            group, name = key.split(".")
            groups.setdefault(group, {})[name] = array
        self.is_partial = "topic" in groups
        self._keys, self._index = groups["index"]["keys"], Index(**groups["index"])
        self._placer = Placer(
            anchors, knowledge, Frame(**groups["frame"]), self._keys, fast=fast, partial=self.is_partial
        )
        self._ridge = Ridge(**groups["ridge"])
        self._calibration = groups["calibration"]["weights"]
        self._wordhood = Gate(**groups["wordhood"]) if "wordhood" in groups else None
        self._topic = None
        if self.is_partial:
            key = f"{knowledge.fingerprint(anchors.lang)} {anchors.tuning.fitting} {self._tuning} {fast}"
            self._topic = Topic(anchors, groups["topic"], self.place, key)
        self._fast, self._knowledge = fast, knowledge
        is_described = anchors.lexicon.descriptions and anchors.space.reads_any_word and not self.is_partial
        frame = Frame(**groups["frame"])
        self._descriptions = Descriptions(anchors, knowledge, frame, self._keys) if is_described else None

    def place(self, terms: Sequence[Term], encoding: Encoding = "lemma") -> Queries:
        return self._placer.place(terms, encoding)

    def rank(self, queries: Queries, top: int) -> Ranking:
        anchors, clues = self._anchors, queries.clues
        assert clues is not None
        rows, cosines = self._index.nearest(queries.vectors, anchors.tuning.fitting.neighbours)
        weights = neighbour_weights(cosines, anchors.tuning.fitting.temperature)
        scores = self._vote(queries.terms, rows, weights)
        asked = clues.trust > 0 if self._fast else slice(None)
        regressed = scores / np.float32(2)  # The classifier, whose scores are flatter, adds little to senses alone.
        regressed[asked] = self._ridge(queries.vectors[asked])
        scores = blended(scores, regressed, anchors.tuning.fitting)

        scores = self._with_senses(scores, clues)
        self._favour_names(scores, queries)
        if self._topic:
            by_centres = neighbour_weights(self._topic.discriminants(queries.vectors), anchors.tuning.topic.temperature)
            scores += anchors.tuning.topic.centre_share * (1 - self._topic.maturity) * (by_centres - scores)
        columns, shares = largest(self._descriptions.shares(queries, scores) if self._descriptions else scores, top)

        is_known = np.array(list(map(bool, clues.senses)))
        if self._descriptions:
            chances = np.minimum(self._descriptions.confidence(shares), SUREST)
        else:
            chances = np.minimum(self._confidence(queries, is_known, shares, cosines[:, 0]), SUREST)
        factors, doubts = self._doubts(queries, clues, is_known, rows[:, 0])
        poles = self._polarity(clues, rows, weights, columns) if anchors.polarity.any() else None
        similarities = cosines_to(queries.vectors, self._keys, rows)
        return Ranking(
            columns, shares, rows, similarities, (chances * factors[:, None]).astype(np.float32), doubts, poles
        )

    def _with_senses(self, by_space: Vectors, clues: Clues) -> Vectors:
        """Adds the votes of the senses. A feature gains more if a listed translation and the space agree on it."""
        tuning, is_named = self._tuning, np.arange(clues.weights.shape[2]) < NAMED
        named, related = (
            self._anchors.vote(clues._replace(weights=clues.weights * part).voters()) for part in (is_named, ~is_named)
        )
        share = np.minimum(clues.pull, tuning.sense_share)[:, None]
        rest = 1 - share * clues.voters().weights.sum(axis=1, keepdims=True)
        bonus = tuning.agreement * share * np.sqrt(named * np.maximum(by_space, 0))
        scores = share * (named + related) + rest * by_space
        return ((scores + bonus) / (1 + bonus.max(axis=1, keepdims=True) / 2)).astype(np.float32)

    def _favour_names(self, scores: Vectors, queries: Queries) -> None:
        """An unknown word with a capital is drawn toward the features whose entries mostly have one."""
        assert queries.clues is not None
        for row, term in enumerate(queries.terms):
            is_unknown = queries.clues.sureness[row] < self._tuning.sure_enough
            if is_unknown and term.word[0].isupper() and not Language.of(term.lang).capitalises_nouns:
                before = np.maximum(scores[row], 0)
                after = before * self._capital_odds**self._tuning.names
                scores[row] = after * min(1, before.sum() / max(after.sum(), 1e-9), 1 / max(after.max(), 1e-9))

    @cached_property
    def _capital_odds(self) -> NDArray[np.float64]:
        """For each feature, how much likelier its entries are to have a capital than all entries."""
        starts, columns, width = self._anchors.incidence
        has_capital = np.repeat([word[0].isupper() for word in self._anchors.words], np.diff(starts))
        overall = max(has_capital.mean(), 0.05)  # Where few have one, they say little.
        counts = np.bincount(columns, minlength=width)
        return (np.bincount(columns, has_capital, width) + overall * (1 + counts / 10)) / (1 + counts) / overall

    def _confidence(
        self, queries: Queries, is_known: NDArray[np.bool_], shares: Vectors, closeness: Vectors
    ) -> NDArray[np.floating]:
        """The lexicon's own calibration is that of guesses. It is shifted for the words that have senses."""
        tuning, clues = self._tuning, queries.clues
        assert clues is not None
        logits = log_odds(shares, np.where(is_known, tuning.known_closeness, closeness), self._calibration)
        for row in np.flatnonzero(is_known).tolist():
            term, priors = queries.terms[row], clues.priors[row].tolist()
            given = sum(prior for sense, prior in zip(clues.senses[row], priors, strict=False) if sense.is_synset)
            commonness = min((Language.of(term.lang).zipf(term.word) or RARE) - RARE, 1.5)
            evidence = 1, given, commonness, 1 - (clues.trust[row] or 1), not clues.trust[row]
            logits[row] = tuning.known_slope * logits[row] + np.dot(tuning.known_shifts, evidence)
        return sigmoid(logits)

    def _doubts(
        self, queries: Queries, clues: Clues, is_known: NDArray[np.bool_], nearest: Indices
    ) -> tuple[NDArray[np.floating], list[str | None]]:
        """The factor that lowers each word's confidence, and the reason if the word should get no features."""
        tuning = self._tuning
        by_senses = clues.sureness**tuning.sureness_power
        # Where the senses and the spelling both have a say, either may be right.
        factors = np.where(is_known, 1 - (1 - by_senses) * (1 - tuning.support * clues.trust), clues.trust)
        doubts: list[str | None] = [None] * len(factors)
        for place in np.flatnonzero(~is_known).tolist() if self._anchors.space.reads_any_word else ():
            term, neighbour = queries.terms[place], self._anchors.words[nearest[place]]
            doubts[place] = self._why_unread(term, clues.trust[place], neighbour)
            if term.lang != "en" and self._knowledge.has(term.lang):
                factors[place] *= tuning.unlisted
            if term.lang != self._anchors.lang and self._is_lookalike(term, neighbour):
                factors[place] *= tuning.lookalike[self._placer.is_also_english(term)]
        gates = {}
        if self._wordhood:
            gates[NOT_A_WORD] = np.where(clues.sureness > 0.5, 1, self._wordhood(queries.vectors))
        if self._topic:
            gates[NONE_FITS] = self._topicality(self._topic, queries, clues)
        for reason, passes in gates.items():
            factors = factors * passes
            doubts = [
                reason if p < 0.5 and doubt != NOT_A_WORD else doubt for doubt, p in zip(doubts, passes, strict=True)
            ]
        return factors, doubts

    def _topicality(self, topic: Topic, queries: Queries, clues: Clues) -> NDArray[np.floating]:
        """The probability that a word belongs to a partial lexicon. A listed translation is a reason by itself."""
        listed = clues.sureness * (clues.priors * clues.listed).sum(axis=1)
        by_senses = np.minimum(1, self._anchors.tuning.topic.translations * listed)
        # The vector of a word that was not encoded is made of entries, and so would always pass.
        by_signs = np.where(clues.literal.any(axis=1) | (clues.trust > 0), topic(queries), 0)
        return 1 - (1 - by_senses) * (1 - by_signs)

    def _why_unread(self, term: Term, trust: float, neighbour: str) -> str | None:
        if term.lang is None:
            is_misspelled = len(term.word) >= SHORTEST_CHANGED and one_slip_apart(term.word.lower(), neighbour.lower())
            has_letters = any(map(str.isalpha, term.word))
            return "its language is unknown: give --lang" if has_letters and not is_misspelled else None
        if trust >= self._tuning.least_trust:
            return None
        names = self._anchors.space.name, Language.of(term.lang).name
        return "no dictionary has it, and {} does not read {}: give a gloss or a --dictionary".format(*names)

    def _is_lookalike(self, term: Term, neighbour: str) -> bool:
        """Whether a foreign word may be near an entry only because they are spelled alike."""
        word, other = term.word.lower(), neighbour.lower()
        shared = max(3, min(len(word), len(other)) - 1)
        return term.word.islower() and len(word) >= shared and word[:shared] == other[:shared]

    def _polarity(self, clues: Clues, rows: Indices, weights: Vectors, columns: Indices) -> Vectors:
        """From -1 to 1 for each ranked feature. Opposites are near in any space, so named entries count most."""
        anchors = self._anchors
        is_named = np.arange(clues.weights.shape[2]) < NAMED
        voters = clues._replace(weights=clues.weights * np.where(is_named, self._tuning.named_polarity, 1)).voters()
        signed = anchors.vote(voters, anchors.polarity) + anchors.incidence.vote(rows, weights, anchors.polarity)
        total = anchors.vote(voters) + anchors.incidence.vote(rows, weights)
        return np.take_along_axis(signed, columns, axis=1) / np.maximum(
            np.take_along_axis(total, columns, axis=1), 1e-9
        )

    def _vote(self, terms: Sequence[Term], rows: Indices, weights: Vectors) -> Vectors:
        """Sums the neighbours' features, giving less weight to senses whose part of speech differs from the word's."""
        incidence = self._anchors.incidence
        votes = incidence.vote(rows, weights)
        for pos in {term.pos for term in terms if term.pos}:
            own = np.flatnonzero([term.pos == pos for term in terms])
            fits = np.where(self._anchors.pos_bits & pos_bit(pos), np.float32(1), np.float32(self._tuning.other_pos))
            best = np.maximum.reduceat(fits, incidence.starts[:-1])
            kept = (weights[own] * best[rows[own]]).sum(axis=1, keepdims=True) / weights[own].sum(axis=1, keepdims=True)
            votes[own] = incidence.vote(rows[own], weights[own], fits) / kept
        return votes
