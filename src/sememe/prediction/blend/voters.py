"""The lexicon entries that vote for a dictionary sense."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.senses import DictionarySense
from sememe.memo import Memo
from sememe.prediction.anchors import Anchors, pos_bit
from sememe.prediction.blend.concepts import ConceptIndex
from sememe.prediction.blend.scoring import neighbour_weights
from sememe.prediction.protocol import NAMED
from sememe.space.protocol import Vectors, unit_rows
from sememe.term import Term

REMEMBERED = 2**14  # Senses, of about 1 KB each. The forms of a word share theirs, and so do many synonyms.
_meaning_of = attrgetter("pos", "translations", "synsets", "equivalents")


class SenseVoters:
    """For each sense: the entries that its translations name, then the nearest in the concept space.

    `keys` are the entries' vectors.
    """

    def __init__(self, anchors: Anchors, knowledge: Knowledge, keys: Vectors) -> None:
        self._anchors, self._knowledge, self._keys, self._tuning = anchors, knowledge, keys, anchors.tuning.blend
        self._entries_for = lru_cache(2**14)(self._listed_entries)
        self._latest = Memo[Any, bytes](REMEMBERED)
        count = NAMED + self._tuning.related
        voters = [("rows", "i4", count), ("bits", "i4", count), ("weights", "f4", count)]
        self._record = np.dtype([*voters, ("listed", "f4"), ("closeness", "f4"), ("vector", "f4", keys.shape[1])])

    def of(self, senses: Sequence[DictionarySense]) -> NDArray[np.void]:
        """A record for each sense. Its fields are those of `Clues`, and `vector`, the direction of its voters' mean."""
        meanings = list(map(_meaning_of, senses))
        sense_of = dict(zip(meanings, senses, strict=True))
        records = self._latest.of(meanings, lambda new: map(np.void.tobytes, self._find([sense_of[m] for m in new])))
        return np.frombuffer(b"".join(records), self._record)

    def _find(self, senses: list[DictionarySense]) -> NDArray[np.void]:
        tuning, records = self._tuning, np.zeros(len(senses), self._record)
        rows, bits, weights, listed = (records[field] for field in ("rows", "bits", "weights", "listed"))
        for place, sense in enumerate(senses):
            named, listed[place] = self._named(sense)
            if count := len(named):
                rows[place, :count], bits[place, :count], weights[place, :count] = zip(*named, strict=True)
        if any(sense.synsets for sense in senses) and len(self._concepts.rows):
            entries, cosines = self._concepts.nearest(senses, tuning.related)
            rows[:, NAMED:], bits[:, NAMED:] = self._concepts.rows[entries], self._concepts.bits[entries]
            weights[:, NAMED:] = neighbour_weights(cosines, tuning.concept_temperature) * (cosines > 0)
            records["closeness"] = cosines[:, 0]
        weights[:, :NAMED] *= tuning.named_weight / np.maximum(weights[:, :NAMED].sum(axis=1, keepdims=True), 1e-9)
        weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
        for start in range(0, len(senses), 16):
            some = slice(start, start + 16)
            records["vector"][some] = unit_rows(np.einsum("sk,skd->sd", weights[some], self._keys[rows[some]]))
        return records

    def _named(self, sense: DictionarySense) -> tuple[list[tuple[int, int, float]], float]:
        """The entries for the sense's words, the first counting most, and the share of those words that have any."""
        lang = self._anchors.lang
        words = [term for term in sense.equivalents if term.lang in (None, lang) or lang is None][:NAMED]
        words += [Term(word, "en") for word in sense.translations[:5]]
        named: dict[tuple[int, int], float] = {}
        listed = total = 0.0
        for rank, word in enumerate(words, 1):
            entries = self._entries_for(Term(word.word, word.lang, sense.pos))
            listed, total = listed + bool(entries) / rank, total + 1 / rank
            for entry in entries:
                named[entry] = named.get(entry, 0) + 1 / rank / len(entries)
        best = sorted(named, key=named.__getitem__, reverse=True)[:NAMED]
        return [(*entry, named[entry]) for entry in best], listed / max(total, 1)

    def _listed_entries(self, term: Term) -> list[tuple[int, int]]:
        """Rows of the anchors, each with the parts of speech in which it counts."""
        anchors = self._anchors
        if senses := anchors.lexicon.lookup(term):
            if term.pos == "NOUN" and term.word.istitle() and senses[0].word != term.word:  # `March` is no march.
                senses = anchors.lexicon.lookup(term._replace(pos=None))
            bits = pos_bit(term.pos if any(sense.pos == term.pos for sense in senses) else None)
            if bits < 0 and term.pos in OPEN_CLASSES and any(sense.pos in OPEN_CLASSES for sense in senses):
                bits = sum(map(pos_bit, OPEN_CLASSES))  # A noun that means "now" is not the conjunction.
                bits |= pos_bit("DET") if term.pos == "ADJ" else 0  # Lexicons differ on "former" and "several".
            return [(row, bits) for row in dict.fromkeys(map(anchors.row_of, senses)) if row is not None]
        if term.lang != "en" or anchors.lang == "en":
            return []
        concepts = self._concepts
        translated = concepts.translations.get(term.word.lower(), [])
        entries = [(int(concepts.rows[entry]), int(concepts.bits[entry])) for entry in translated]
        return [entry for entry in entries if entry[1] & pos_bit(term.pos)] or entries

    @cached_property
    def _concepts(self) -> ConceptIndex:
        return ConceptIndex(self._anchors, self._knowledge)
