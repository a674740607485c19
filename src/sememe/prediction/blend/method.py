"""Joins what the space and the dictionaries say of a word into calibrated scores."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.knowledge import Knowledge
from sememe.language.language import Language
from sememe.prediction.anchors import Anchors, Arrays, pos_bit
from sememe.prediction.blend.clues import Placer
from sememe.prediction.blend.concepts import ConceptIndex
from sememe.prediction.blend.confidence import Confidence
from sememe.prediction.blend.descriptions import Descriptions
from sememe.prediction.blend.fitting import Frame, fit
from sememe.prediction.blend.gate import Gate
from sememe.prediction.blend.ridge import Ridge
from sememe.prediction.blend.scoring import blended, neighbour_weights
from sememe.prediction.blend.sources import Sources
from sememe.prediction.blend.topic import Topic
from sememe.prediction.blend.translated import Translated, fit_translated
from sememe.prediction.protocol import NAMED, Clues, Encoding, Queries, Ranking
from sememe.space.index import Index, cosines_to
from sememe.space.protocol import Indices, Vectors
from sememe.space.search import largest
from sememe.term import Term

SUREST = 0.99  # Only a listed feature is certain.


class Blend:
    """The default method: neighbours in the space and in the concept space, and a classifier."""

    is_calibrated: ClassVar[bool] = True
    uses_knowledge: ClassVar[bool] = True

    def __init__(self, anchors: Anchors, knowledge: Knowledge, fast: bool, first: Sequence[Term]) -> None:
        def look_up() -> None:
            if any(sense.synsets for source in Sources(anchors, knowledge, fast).of(first) for sense in source.senses):
                ConceptIndex(anchors, knowledge)

        groups: dict[str, Arrays] = {}
        self._anchors, self._tuning = anchors, anchors.tuning.blend
        for key, array in anchors.remember(f"blend {anchors.tuning.fitting}", lambda: fit(anchors, look_up)).items():
            group, name = key.split(".")
            groups.setdefault(group, {})[name] = array
        self.is_partial = "topic" in groups
        self._keys, self._index = groups["index"]["keys"], Index(**groups["index"])
        frame, self._ridge, self._fast = Frame(**groups["frame"]), Ridge(**groups["ridge"]), fast
        self._placer = Placer(anchors, knowledge, frame, self._keys, fast=fast, partial=self.is_partial)
        self._topic = self._descriptions = None
        if self.is_partial:
            key = f"{knowledge.fingerprint(anchors.lang)} {anchors.tuning.fitting} {self._tuning} {fast}"
            self._topic = Topic(anchors, groups["topic"], self.place, key)
        elif anchors.lexicon.descriptions and anchors.space.reads_any_word:
            self._descriptions = Descriptions(anchors, knowledge, frame, self._keys)
        self._translated = None
        is_foreign = anchors.lang != "en" and anchors.space.reads_any_word
        if is_foreign and knowledge.has_own(anchors.lang) and not knowledge.graph:
            key = f"translated {knowledge.fingerprint(anchors.lang)} {anchors.tuning.blend.translated_temperature}"
            arrays = anchors.remember(
                key, lambda: fit_translated(anchors, ConceptIndex(anchors, knowledge), frame, self._keys)
            )
            self._translated = Translated(anchors, arrays) if arrays else None
        wordhood = Gate(**groups["wordhood"]) if "wordhood" in groups else None
        self._confidence = Confidence(anchors, knowledge, groups["calibration"]["weights"], wordhood, self._topic)

    def place(self, terms: Sequence[Term], encodings: Sequence[Encoding] = ()) -> Queries:
        return self._placer.place(terms, encodings)

    def rank(self, queries: Queries, top: int) -> Ranking:
        anchors, clues = self._anchors, queries.clues
        assert clues is not None
        # With `fast`, a word that lies amid its voters is spared the search of the whole space.
        is_spared = (clues.trust == 0) & clues.weights.any(axis=(1, 2)) & (self._fast and not self.is_partial)
        rows, cosines = self._neighbours(queries.vectors, clues, is_spared)
        weights = neighbour_weights(cosines, anchors.tuning.fitting.temperature)
        scores = self._vote(queries.terms, rows, weights)
        asked = clues.trust > 0 if self._fast else slice(None)
        regressed = scores / np.float32(2)  # The classifier, whose scores are flatter, adds little to senses alone.
        regressed[asked] = self._ridge(queries.vectors[asked])
        scores = blended(scores, regressed, anchors.tuning.fitting)

        scores = self._with_senses(scores, clues)
        if self._translated:
            scores = self._translated.mixed_into(scores, queries.terms, queries.vectors, clues.spelled)
        self._favour_names(scores, queries)
        if self._topic:
            scores = self._topic.with_centres(scores, queries.vectors)
        columns, shares = largest(self._descriptions.shares(queries, scores) if self._descriptions else scores, top)

        if self._descriptions:
            chances: NDArray[np.floating] = self._descriptions.confidence(shares)
        else:
            chances = self._confidence.of_scores(queries, clues, shares, cosines[:, 0], is_spared)
        factors, doubts = self._confidence.doubts(queries, clues, rows[:, 0], shares[:, 0])
        confidence = (np.minimum(chances, SUREST) * factors[:, None]).astype(np.float32)
        poles = self._polarity(clues, rows, weights, columns) if anchors.polarity.any() else None
        # Neighbours lend their senses by these cosines, which a doubtful headword should not raise.
        is_doubtful = np.array([bool(senses) and senses[0].match != "exact" for senses in clues.senses])
        if (own := clues.spelled.any(axis=1) & is_doubtful).any():
            cosines[own] = cosines_to(clues.spelled[own], self._keys, rows[own])
        return Ranking(columns, shares, rows, cosines, confidence, doubts, poles)

    def _neighbours(self, vectors: Vectors, clues: Clues, is_spared: NDArray[np.bool_]) -> tuple[Indices, Vectors]:
        """The nearest entries and their cosines. A spared word has its weightiest voters, the nearest first."""
        count = min(self._anchors.tuning.fitting.neighbours, len(self._keys))
        rows, cosines = np.zeros((len(vectors), count), np.intp), np.zeros((len(vectors), count), np.float32)
        if not is_spared.all():
            rows[~is_spared], cosines[~is_spared] = self._index.nearest(vectors[~is_spared], count)
        if is_spared.any():
            voters = clues.voters()
            places, weights = largest(voters.weights[is_spared], count)
            own = np.take_along_axis(voters.rows[is_spared], np.where(weights > 0, places, places[:, :1]), axis=1)
            order, cosines[is_spared] = largest(cosines_to(vectors[is_spared], self._keys, own), count)
            rows[is_spared] = np.take_along_axis(own, order, axis=1)
        return rows, cosines

    def _with_senses(self, by_space: Vectors, clues: Clues) -> Vectors:
        """Adds the votes of the senses. A feature gains more if a listed translation and the space agree on it."""
        tuning, is_named = self._tuning, np.arange(clues.weights.shape[2]) < NAMED
        named, related = (
            self._anchors.vote(clues._replace(weights=clues.weights * part).voters()) for part in (is_named, ~is_named)
        )
        share = np.minimum(clues.pull, tuning.sense_share).astype(np.float32)[:, None]
        rest = 1 - share * clues.voters().weights.sum(axis=1, keepdims=True)
        bonus = tuning.agreement * share * np.sqrt(named * np.maximum(by_space, 0))
        scores = share * (named + related) + rest * by_space
        return (scores + bonus) / (1 + bonus.max(axis=1, keepdims=True) / 2)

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
