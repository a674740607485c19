"""Places words by their spelling and by their senses."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.english import WORD
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.lookup import SURE_MATCHES
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.parallel import out_of_turn
from sememe.prediction.anchors import Anchors
from sememe.prediction.blend.legibility import legibility
from sememe.prediction.blend.sources import Source, Sources
from sememe.prediction.blend.voters import SenseVoters
from sememe.prediction.protocol import USUAL, Clues, Encoding, Queries, places_of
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
        self._anchors, self._knowledge, self._frame = anchors, knowledge, frame
        self._fast, self._partial, self._tuning = fast, partial, anchors.tuning.blend
        self._sources = Sources(anchors, knowledge, fast)
        self._voters = SenseVoters(anchors, knowledge, keys)
        self._trust = cache(self._trust_in)

    def place(self, terms: Sequence[Term], encodings: Sequence[Encoding] = ()) -> Queries:
        """Each word's own vector, drawn toward its senses as far as they are sure and its language is hard to read."""
        tuning, sources = self._tuning, self._sources.of(terms)
        clues, meanings = self._clues([source.senses for source in sources])
        literal = self._add_texts(meanings, terms, sources)
        sureness = np.array([self._sureness(term, source) for term, source in zip(terms, sources, strict=True)])
        sureness *= meanings.any(axis=(1, 2))
        own, trust = np.zeros_like(meanings[:, 0]), np.zeros(len(terms))
        listed = (clues.priors * clues.listed).sum(axis=1) / np.maximum(clues.priors.sum(axis=1), 1e-9)
        spellings = list(map(self._to_encode, terms, sources, sureness, listed, encodings or [USUAL] * len(terms)))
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
        clues = clues._replace(senses=known, pull=pull, sureness=sureness, trust=trust, literal=literal, spelled=own)
        return Queries(terms, vectors, clues)

    def _to_encode(self, term: Term, source: Source, sureness: float, listed: float, encoding: Encoding) -> Term | None:
        """The word, its lemma, or None if its senses are enough. The lexicon lists `listed` of their translations."""
        if not source.is_known or sureness < self._tuning.sure_enough:
            return term._replace(lang="en") if self._fast and self._is_english(term) else term
        if self._fast:
            return None
        lemmas = {(sense.headword, sense.match) for sense in source.senses}
        # Without WordNet, a lemma's senses say too little to stand in for its form.
        if encoding == "form" or not (self._anchors.space.reads_any_word and self._knowledge.graph):
            return term
        is_form = all(match == "inflection" for _, match in lemmas)
        if listed > self._tuning.settled and (is_form or encoding == "unlisted"):
            return None
        return Term(source.senses[0].headword, term.lang) if is_form and len(lemmas) == 1 else term

    def _clues(self, senses: list[list[DictionarySense]]) -> tuple[Clues, Vectors]:
        """The voters of each word's senses, and the unit vectors of their means."""
        flat = [sense for own in senses for sense in own]
        found, places = self._voters.of(flat), places_of(senses)

        def padded(column: NDArray[Any]) -> NDArray[Any]:
            array = np.zeros((len(senses), self._tuning.most_senses, *column.shape[1:]), column.dtype)
            array[places] = column
            return array

        priors = np.array([sense.weight for sense in flat], np.float32)
        columns = found["rows"], found["bits"], found["weights"], priors, found["listed"], found["closeness"]
        return Clues(senses, *map(padded, columns), *np.zeros((5, len(senses)))), padded(found["vector"])

    def _add_texts(self, meanings: Vectors, terms: Sequence[Term], sources: list[Source]) -> Vectors:
        """Draws the senses' `meanings` toward their own texts, where those are encoded. Returns the texts' vectors."""
        literal, has_voters = np.zeros(meanings.shape, np.float32), np.asarray(meanings.any(axis=2)).tolist()
        texts: dict[tuple[int, int], Term] = {}
        for place, (term, source, voted) in enumerate(zip(terms, sources, has_voters, strict=True)):
            is_wanted = not self._fast and (self._partial or bool(term.gloss) or not self._knowledge.graph)
            for number, text in enumerate(source.texts):
                if is_wanted or not (any(voted) if self._fast else voted[number]):
                    sense = source.senses[number]  # The encoder would take the French gloss `pain` for an ache.
                    is_false_friend = sense.synsets and sense.translations and self._is_misread(text)
                    texts[place, number] = Term(sense.translations[0]) if is_false_friend else text
        if texts:
            parts = list(map(self._parts, texts.values()))
            distinct = {part: row for row, part in enumerate(dict.fromkeys(chain.from_iterable(parts)))}
            vectors, cells = self._embedded(list(distinct)), tuple(np.array(list(texts)).T)
            literal[cells] = unit_rows(np.array([vectors[[distinct[part] for part in own]].sum(0) for own in parts]))
            is_kept = ~literal[cells].any(axis=1, keepdims=True) | (not self._partial)
            meanings[cells] = unit_rows(literal[cells] + meanings[cells] * is_kept)
        return literal

    def _parts(self, text: Term) -> list[Term]:
        """With `fast`, an English gloss lies amid its common words, whose vectors come with the package."""
        if not (self._fast and text.lang is None and self._anchors.space.reads_any_word):
            return [text]
        frequency = Language.of("en").frequency
        words = [word for word in WORD.findall(text.word.lower()) if frequency(word) > self._tuning.common_english]
        return list(map(Term, words)) or [text]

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

    def _is_english(self, term: Term) -> bool:
        """Whether a word that its own language's dictionaries lack is commoner in English, which has vectors ready."""
        own, english = Language.of(term.lang), Language.of("en")
        if not (term.word.isascii() and own.has_frequencies and self._anchors.space.reads_any_word):
            return False
        return english.frequency(term.word) > own.frequency(term.word) and self._knowledge.has(term.lang)

    def _is_misread(self, term: Term) -> bool:
        return self._anchors.space.reads_any_word and is_also_english(term, self._tuning)


def is_also_english(term: Term, tuning: BlendTuning) -> bool:
    """Whether an encoder may take a foreign word for a common English one."""
    is_foreign = term.lang not in (None, "en") and term.word.isascii()
    return is_foreign and Language.of("en").frequency(term.word) > tuning.common_english
