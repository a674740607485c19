"""Finds the row that a word stands for, by treating it as the corpus behind the table was treated."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sememe.space.table import Table
from sememe.text.lemmas import has_lemmas, lemmatiser
from sememe.text.preparation import Preparation, split_key

# Lexicons seldom draw these lines where taggers do.
AKIN = {"NOUN": "PROPN", "PROPN": "NOUN", "VERB": "AUX", "AUX": "VERB"}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """One language's table. `forms` gives the keys that a tagger made of each inflected form, commonest first."""

    lang: str | None
    table: Table
    preparation: Preparation = Preparation.WORDS
    forms: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def find(self, word: str, pos: str | None = None) -> int | None:
        """A word may carry its part of speech as `vár#VERB`. With none, the commonest reading is taken."""
        if self.preparation == Preparation.MORPHOLOGY:
            return self._find_tagged(word, pos)
        row = self.table.find(word)
        if row is None:
            rows = map(self.table.find, self._lemmas(split_key(word)[0]))
            row = next((row for row in rows if row is not None), None)
        return row

    def lemma(self, word: str) -> str:
        """The word's lemma by dictionary, in a table of lemmas; else the word."""
        if self.preparation == Preparation.WORDS or self.lang is None or not has_lemmas(self.lang):
            return word
        return lemmatiser(self.lang)(word.lower())

    def _lemmas(self, word: str) -> Iterator[str]:
        # The word comes first: `building` is a lemma, although a lemmatiser makes it `build`.
        yield word
        yield self.lemma(word)

    def _find_tagged(self, word: str, pos: str | None) -> int | None:
        if word in self.table.index and split_key(word)[1]:
            return self.table.index[word]
        word, written = split_key(word)
        pos = written or pos
        for lemma in self._lemmas(word):
            rows = self._readings.get("_".join(lemma.lower().split()), [])
            rows = rows + [self.table.index[k] for k in self.forms.get(lemma.lower(), ()) if k in self.table.index]
            for wanted in (pos, AKIN.get(pos)) if pos else (None,):
                for row in rows:
                    if pos is None or split_key(self.table.words[row])[1] == wanted:
                        return row
        return None

    @cached_property
    def _readings(self) -> dict[str, list[int]]:
        readings: dict[str, list[int]] = {}
        for row, key in enumerate(self.table.words):
            lemma, pos = split_key(key)
            if pos:
                readings.setdefault(lemma.lower(), []).append(row)
        return readings
