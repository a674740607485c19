"""How sure the default method is of a word's features, and when it should give none."""

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.knowledge import Knowledge
from sememe.language.language import RARE, Language
from sememe.prediction.anchors import Anchors
from sememe.prediction.blend.calibration import sigmoid
from sememe.prediction.blend.clues import is_also_english
from sememe.prediction.blend.gate import Gate
from sememe.prediction.blend.scoring import log_odds
from sememe.prediction.blend.topic import Topic
from sememe.prediction.protocol import ONLY_NEAR, Clues, Queries, places_of
from sememe.space.protocol import Indices, Vectors
from sememe.space.spelling import SHORTEST_CHANGED, one_slip_apart
from sememe.term import Term

NOT_A_WORD = "it does not look like a word"
NONE_FITS = "none of the lexicon's features fits it"


class Confidence:
    """`calibration` was fitted to the lexicon. `wordhood` knows gibberish, and `topic` a partial lexicon's bounds."""

    def __init__(
        self,
        anchors: Anchors,
        knowledge: Knowledge,
        calibration: NDArray[np.float64],
        wordhood: Gate | None,
        topic: Topic | None,
    ) -> None:
        self._anchors, self._knowledge, self._tuning = anchors, knowledge, anchors.tuning.blend
        self._calibration, self._wordhood, self._topic = calibration, wordhood, topic

    def of_scores(
        self, queries: Queries, clues: Clues, shares: Vectors, closeness: Vectors, is_spared: NDArray[np.bool_]
    ) -> NDArray[np.floating]:
        """Probabilities for ranked scores. The calibration is that of guesses, and is shifted for known words."""
        tuning = self._tuning
        logits = log_odds(shares, np.where(clues.is_known, tuning.known_closeness, closeness), self._calibration)
        places = places_of(clues.senses)
        is_given = [sense.is_synset for senses in clues.senses for sense in senses]
        given = np.bincount(places[0], clues.priors[places] * is_given, len(logits))
        zipfs = np.array([Language.of(term.lang).zipf(term.word) or RARE for term in queries.terms])
        commonness, is_unread = np.minimum(zipfs - RARE, tuning.commonest), clues.trust == 0
        evidence = np.broadcast_arrays(1, given, commonness, ~is_unread * (1 - clues.trust), is_unread, is_spared)
        shifts = (np.column_stack(evidence) * tuning.known_shifts).sum(axis=1, keepdims=True)
        logits = np.where(clues.is_known[:, None], tuning.known_slope * logits + shifts, logits)
        return sigmoid(logits)

    def doubts(
        self, queries: Queries, clues: Clues, nearest: Indices, best: Vectors
    ) -> tuple[NDArray[np.floating], list[str | None]]:
        """The factor that lowers each word's confidence, and the reason if the word should get no features.

        `nearest` has each word's nearest entry, and `best` the score of its best feature.
        """
        tuning, space = self._tuning, self._anchors.space
        by_senses = clues.sureness**tuning.sureness_power
        # Where the senses and the spelling both have a say, either may be right.
        factors = np.where(clues.is_known, 1 - (1 - by_senses) * (1 - tuning.support * clues.trust), clues.trust)
        doubts: list[str | None] = [None] * len(factors)
        for place in np.flatnonzero(~clues.is_known).tolist() if space.reads_any_word else ():
            term, neighbour = queries.terms[place], self._anchors.words[nearest[place]]
            doubts[place] = self._why_unread(term, clues.trust[place], neighbour)
            if term.lang != "en" and self._knowledge.has(term.lang):
                factors[place] *= tuning.unlisted
            if term.lang != self._anchors.lang and _is_lookalike(term, neighbour):
                factors[place] *= tuning.lookalike[is_also_english(term, tuning)]
        gates: dict[str, NDArray[np.floating]] = {}
        if self._wordhood:
            gates[NOT_A_WORD], is_unsure = np.ones(len(factors)), clues.sureness <= 0.5
            gates[NOT_A_WORD][is_unsure] = self._wordhood(queries.vectors[is_unsure])
        is_near = np.array([bool(self._topic) and doubt is None for doubt in doubts], bool)
        if self._topic:
            gates[NONE_FITS], nearly_passes = self._topic(queries, best)
            is_near &= nearly_passes
        for reason, passes in gates.items():
            factors = factors * passes
            doubts = [
                reason if p < 0.5 and doubt != NOT_A_WORD else doubt for doubt, p in zip(doubts, passes, strict=True)
            ]
        for place in np.flatnonzero(is_near).tolist():
            doubts[place] = ONLY_NEAR if doubts[place] == NONE_FITS else doubts[place]
        return factors, doubts

    def _why_unread(self, term: Term, trust: float, neighbour: str) -> str | None:
        if term.lang is None:
            is_misspelled = len(term.word) >= SHORTEST_CHANGED and one_slip_apart(term.word.lower(), neighbour.lower())
            has_letters = any(map(str.isalpha, term.word))
            return "its language is unknown: give --lang" if has_letters and not is_misspelled else None
        if trust >= self._tuning.least_trust:
            return None
        names = self._anchors.space.name, Language.of(term.lang).name
        return "no dictionary has it, and {} does not read {}: give a gloss or a --dictionary".format(*names)


def _is_lookalike(term: Term, neighbour: str) -> bool:
    """Whether a foreign word may be near an entry only because they are spelled alike."""
    word, other = term.word.lower(), neighbour.lower()
    shared = max(3, min(len(word), len(other)) - 1)
    return term.word.islower() and len(word) >= shared and word[:shared] == other[:shared]
