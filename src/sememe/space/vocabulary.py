"""Finds the row that a word stands for, by treating it as the corpus behind the table was treated."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sememe.language.language import Language
from sememe.language.pos import universal_pos
from sememe.space.preparation import Preparation, lemma_key, split_key
from sememe.space.protocol import Vectors
from sememe.space.table import VectorTable, fold

# Lexicons seldom draw these lines where taggers do.
AKIN = {"NOUN": "PROPN", "PROPN": "NOUN", "VERB": "AUX", "AUX": "VERB"}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One language's table. `forms` gives the keys that a tagger made of each inflected form, commonest first."""

    lang: str | None
    table: VectorTable
    preparation: Preparation = Preparation.WORDS
    forms: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __contains__(self, headword: object) -> bool:
        return isinstance(headword, str) and bool(self.readings(headword))

    def with_vectors(self, vectors: Vectors) -> "Vocabulary":
        """The same words and counts with other vectors."""
        return replace(self, table=VectorTable(self.table.words, vectors, self.table.counts))

    def readings(self, headword: str) -> list[int]:
        """The rows of a dictionary's headword, which is not lemmatised: one for each part of speech that it has."""
        if self.preparation == Preparation.MORPHOLOGY and not split_key(headword)[1]:
            return self._by_lemma.get(fold(headword), [])
        row = self.table.find(headword)
        return [] if row is None else [row]

    def pos(self, row: int) -> str | None:
        """As a Universal Dependencies tag, although keys from elsewhere may have `#NN` or `#V`."""
        return _universal(split_key(self.table.words[row])[1])

    def find(self, word: str, pos: str | None = None) -> int | None:
        """A word may carry its part of speech, as `vár#VERB` or `vár#V`. With none, the commonest reading is taken."""
        if self.preparation == Preparation.MORPHOLOGY:
            return self._find_tagged(word, pos)
        rows = map(self.table.find, self._lemmas(word))
        return next((row for row in rows if row is not None), None)

    def lemma(self, word: str) -> str:
        """The word's lemma by dictionary, in a table of lemmas; else the word."""
        language = Language.of(self.lang)
        return word if self.preparation == Preparation.WORDS or not language.has_lemmas else lemma_key(word, language)

    def _lemmas(self, word: str) -> Iterator[str]:
        # The word comes first: it may be a lemma, although a lemmatiser takes it for a form of another.
        yield word
        yield (word := split_key(word)[0])
        yield self.lemma(word)
        yield self.lemma(word.lower())

    def _find_tagged(self, word: str, pos: str | None) -> int | None:
        index = self.table.index
        lemma, written = split_key(word)
        if written and word in index:
            return index[word]
        pos = _universal(written) or pos
        for candidate in self._lemmas(lemma):
            rows = self._by_lemma.get(fold(candidate), [])
            rows = rows + [index[key] for key in self.forms.get(candidate.lower(), ()) if key in index]
            if pos:
                rows = [row for wanted in (pos, AKIN.get(pos, pos)) for row in rows if self.pos(row) == wanted]
            if rows:
                return rows[0]
        return None

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, key in enumerate(self.table.words):
            lemma, pos = split_key(key)
            if pos:
                rows.setdefault(fold(lemma), []).append(row)
        return rows


def _universal(tag: str | None) -> str | None:
    return tag and (universal_pos(tag) or tag)
