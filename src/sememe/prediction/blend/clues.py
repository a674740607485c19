"""Places words by their spelling and by their senses, and finds the lexicon entries that vote for each sense."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.lookup import SURE_MATCHES
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.parallel import out_of_turn
from sememe.prediction.anchors import Anchors, pos_bit
from sememe.prediction.blend.concepts import ConceptIndex
from sememe.prediction.blend.legibility import legibility
from sememe.prediction.blend.scoring import neighbour_weights
from sememe.prediction.blend.sources import MOST_SENSES, Source, Sources
from sememe.prediction.protocol import NAMED, Clues, Encoding, Queries
from sememe.space.protocol import Vectors, unit_rows
from sememe.term import Term
from sememe.tuning import BlendTuning


class Placer:
    """With `fast`, a word whose senses lead to entries is not encoded.

    The senses' own texts are encoded too where the nearest entries may be far away: for a `partial` lexicon, for a
    gloss, and without WordNet.
    """

    def __init__(
        self,
        anchors: Anchors,
        knowledge: Knowledge,
        frame: Callable[[Vectors], Vectors],
        keys: Vectors,
        *,
        fast: bool,
        partial: bool,
    ) -> None:
        self._anchors, self._knowledge, self._frame, self._keys = anchors, knowledge, frame, keys
        self._fast, self._partial, self._tuning = fast, partial, anchors.tuning.blend
        self._sources = Sources(anchors, knowledge)
        self._entries_for = lru_cache(2**14)(self._listed_entries)
        self._trust = cache(self._trust_in)

    def place(self, terms: Sequence[Term], encoding: Encoding = "lemma") -> Queries:
        """Each word's own vector, drawn toward its senses as far as they are sure and its language is hard to read."""
        tuning, sources = self._tuning, self._sources.of(terms)
        clues = self._voters([source.senses for source in sources])
        meanings, literal = self._meanings(terms, sources, clues)
        sureness = np.array([self._sureness(term, source) for term, source in zip(terms, sources, strict=True)])
        sureness *= meanings.any(axis=(1, 2))
        own, trust = np.zeros_like(meanings[:, 0]), np.zeros(len(terms))
        listed = (clues.priors * clues.listed).sum(axis=1) / np.maximum(clues.priors.sum(axis=1), 1e-9)
        spellings = list(map(self._to_encode, terms, sources, sureness, listed, [encoding] * len(terms)))
        if distinct := {term: row for row, term in enumerate(dict.fromkeys(filter(None, spellings)))}:
            with out_of_turn():
                vectors = self._anchors.embed(list(distinct))
            vectors = self._frame(vectors)
            for place, term in enumerate(spellings):
                if term:
                    own[place], trust[place] = vectors[distinct[term]], self._trust(term.lang)
        trust *= own.any(axis=1)

        weights = clues.priors * np.exp(np.einsum("wsd,wd->ws", meanings, own) / tuning.clue_temperature)
        weights *= meanings.any(axis=2)
        clues.priors[:] = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
        meaning = unit_rows(np.einsum("ws,wsd->wd", clues.priors, meanings))
        # The encoder may read a glossed word or a false friend as quite another word, so that must fit to count.
        is_doubted = [bool(term.gloss) or self._is_misread(term) for term in terms]
        fit = np.where(is_doubted, np.maximum(np.einsum("wd,wd->w", own, meaning), 0), 1)
        pull = sureness / np.maximum(sureness + tuning.own_weight * trust * fit, 1e-9)
        vectors = unit_rows(pull[:, None] * meaning + (1 - pull[:, None]) * own)
        known = [
            source.senses if source.is_known and sure else [] for source, sure in zip(sources, sureness, strict=True)
        ]
        literal = unit_rows(np.einsum("ws,wsd->wd", clues.priors, literal))
        clues = clues._replace(senses=known, pull=pull, sureness=sureness, trust=trust, literal=literal)
        return Queries(terms, vectors, clues)

    def _to_encode(self, term: Term, source: Source, sureness: float, listed: float, encoding: Encoding) -> Term | None:
        """The word, its lemma, or None if its senses are enough. The lexicon lists `listed` of their translations."""
        if not source.is_known or sureness < self._tuning.sure_enough:
            return term
        if self._fast:
            return None
        lemmas = {(sense.headword, sense.match) for sense in source.senses}
        if encoding == "form" or not self._anchors.space.reads_any_word:
            return term
        is_form = all(match == "inflection" for _, match in lemmas)
        if listed > self._tuning.settled and (is_form or encoding == "unlisted"):
            return None
        return Term(source.senses[0].headword, term.lang) if is_form and len(lemmas) == 1 else term

    def _voters(self, senses: list[list[DictionarySense]]) -> Clues:
        """For each sense: the entries that its translations name, then the nearest in the concept space."""
        tuning, flat = self._tuning, [sense for own in senses for sense in own]
        shape = len(flat), NAMED + tuning.related
        rows, bits, weights = np.zeros(shape, np.intp), np.zeros(shape, np.intp), np.zeros(shape, np.float32)
        listed, closeness = np.zeros((2, len(flat)), np.float32)
        for place, sense in enumerate(flat):
            named, listed[place] = self._named(sense)
            if named:
                rows[place, : len(named)], bits[place, : len(named)], weights[place, : len(named)] = zip(
                    *named, strict=True
                )
        if any(sense.synsets for sense in flat) and len(self._concepts.rows):
            entries, cosines = self._concepts.nearest(flat, tuning.related)
            rows[:, NAMED:], bits[:, NAMED:] = self._concepts.rows[entries], self._concepts.bits[entries]
            weights[:, NAMED:] = neighbour_weights(cosines, tuning.concept_temperature) * (cosines > 0)
            closeness = cosines[:, 0]
        weights[:, :NAMED] *= tuning.named_weight / np.maximum(weights[:, :NAMED].sum(axis=1, keepdims=True), 1e-9)
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)

        is_used = np.arange(MOST_SENSES) < np.array(list(map(len, senses)))[:, None]
        columns = rows, bits, weights, np.array([sense.weight for sense in flat], np.float32), listed, closeness
        padded = [np.zeros((*is_used.shape, *column.shape[1:]), column.dtype) for column in columns]
        for array, column in zip(padded, columns, strict=True):
            array[is_used] = column
        return Clues(senses, *padded, *np.zeros((4, len(senses))))

    def _named(self, sense: DictionarySense) -> tuple[list[tuple[int, int, float]], float]:
        """The entries for the sense's words, the first counting most, and the share of those words that have any."""
        lang = self._anchors.lang
        words = [term for term in sense.equivalents if term.lang in (None, lang) or lang is None][:NAMED]
        words += [Term(word, "en") for word in sense.translations[:5]]
        named: dict[tuple[int, int], float] = {}
        listed = total = 0.0
        for rank, word in enumerate(words, 1):
            entries = self._entries_for(word._replace(pos=sense.pos))
            listed, total = listed + bool(entries) / rank, total + 1 / rank
            for entry in entries:
                named[entry] = named.get(entry, 0) + 1 / rank / len(entries)
        best = sorted(named, key=named.__getitem__, reverse=True)[:NAMED]
        return [(*entry, named[entry]) for entry in best], listed / max(total, 1)

    def _listed_entries(self, term: Term) -> list[tuple[int, int]]:
        """Rows of the anchors, each with the parts of speech in which it counts."""
        anchors = self._anchors
        if senses := anchors.lexicon.lookup(term):
            bits = pos_bit(term.pos if any(sense.pos == term.pos for sense in senses) else None)
            if bits < 0 and term.pos in OPEN_CLASSES and any(sense.pos in OPEN_CLASSES for sense in senses):
                bits = sum(map(pos_bit, OPEN_CLASSES))  # A noun that means "now" is not the conjunction.
            return [(row, bits) for row in dict.fromkeys(map(anchors.row_of, senses)) if row is not None]
        if term.lang != "en" or anchors.lang == "en":
            return []
        concepts = self._concepts
        entries = [(int(concepts.rows[entry]), int(concepts.bits[entry])) for entry in concepts.translating(term.word)]
        return [entry for entry in entries if entry[1] & pos_bit(term.pos)] or entries

    def _meanings(self, terms: Sequence[Term], sources: list[Source], clues: Clues) -> tuple[Vectors, Vectors]:
        """Unit vectors for each sense: the mean of its voters' and of its text's, if encoded, and the latter alone."""
        meanings = np.zeros((*clues.priors.shape, self._keys.shape[1]), np.float32)
        literal = np.zeros(meanings.shape, np.float32)
        texts: dict[tuple[int, int], Term] = {}
        for place, (term, source) in enumerate(zip(terms, sources, strict=True)):
            for number, text in enumerate(source.texts):
                weights = clues.weights[place, number]
                meanings[place, number] = np.einsum("k,kd->d", weights, self._keys[clues.rows[place, number]])
                is_wanted = not self._fast and (self._partial or bool(term.gloss) or not self._knowledge.graph)
                if is_wanted or (not weights.any() and not (self._fast and clues.weights[place].any())):
                    sense = source.senses[number]  # The encoder would take the French gloss `pain` for an ache.
                    is_false_friend = sense.synsets and sense.translations and self._is_misread(text)
                    texts[place, number] = Term(sense.translations[0]) if is_false_friend else text
        flat = meanings.reshape(-1, meanings.shape[2])
        flat[:] = unit_rows(flat)
        if texts:
            distinct = {text: row for row, text in enumerate(dict.fromkeys(texts.values()))}
            vectors = self._embedded(list(distinct))
            for cell, text in texts.items():
                if (vector := vectors[distinct[text]]).any():
                    meanings[cell], literal[cell] = vector + meanings[cell] * (not self._partial), vector
            flat[:] = unit_rows(flat)
        return meanings, literal

    def _embedded(self, texts: list[Term]) -> Vectors:
        """A lexicon word's vector is at hand. In a trained space, any other text may be of either language."""
        anchors, space = self._anchors, self._anchors.space
        rows = [anchors.row(text._replace(lang=text.lang or anchors.lang)) for text in texts]
        vectors = anchors.vectors[[row or 0 for row in rows]]
        if new := [place for place, row in enumerate(rows) if row is None]:
            bound = space.source_lang
            vectors[new] = anchors.embed([Term(texts[place].word, bound or texts[place].lang) for place in new])
            if missing := [place for place in new if bound and not vectors[place].any()]:
                vectors[missing] = space.embed([Term(texts[place].word) for place in missing])
        return self._frame(vectors)

    def _sureness(self, term: Term, source: Source) -> float:
        """How likely it is that the senses are really this word's."""
        if not source.senses:
            return 0.0
        first, tuning = source.senses[0], self._tuning
        sureness = dict(tuning.matches)[first.match]
        is_capitalised = (
            term.word[0].isupper() and not term.word.isupper() and not Language.of(term.lang).capitalises_nouns
        )
        if is_capitalised and first.pos != "PROPN" and first.headword.islower() and not term.gloss:  # It may be a name.
            sureness *= tuning.capitalised[first.match not in SURE_MATCHES[:1]]
        return sureness

    def _trust_in(self, lang: str | None) -> float:
        """The factor by which the space's guesses in a language are less often right than in the lexicon's own."""
        anchors, tuning = self._anchors, self._tuning
        if lang == anchors.lang or not anchors.space.reads_any_word:
            return 1.0
        share = legibility(anchors.space, self._knowledge, lang) if lang else tuning.unknown_legibility
        return float(np.interp(share, *zip(*tuning.trust, strict=True)))  # type: ignore[call-overload]

    def _is_misread(self, term: Term) -> bool:
        return self._anchors.space.reads_any_word and is_also_english(term, self._tuning)

    @cached_property
    def _concepts(self) -> ConceptIndex:
        return ConceptIndex(self._anchors, self._knowledge)


def is_also_english(term: Term, tuning: BlendTuning) -> bool:
    """Whether an encoder may take a foreign word for a common English one."""
    is_foreign = term.lang not in (None, "en") and term.word.isascii()
    return is_foreign and Language.of("en").frequency(term.word) > tuning.common_english
