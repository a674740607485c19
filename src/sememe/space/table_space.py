"""One table of word vectors as a Space."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sememe.progress import log
from sememe.space.preparation import Preparation, split_key
from sememe.space.protocol import Vectors, unit_rows
from sememe.space.spelling import Spellings
from sememe.space.vocabulary import Vocabulary
from sememe.term import Term, normalise

NOTED = 5


@dataclass(frozen=True, eq=False)
class TableSpace:
    """With `guesses`, a word outside the vocabulary is placed among the words that are spelled like it."""

    vocabulary: Vocabulary
    name: str
    fingerprint: str
    guesses: bool = False
    reads_any_word = False
    trained = None

    @property
    def dim(self) -> int:
        return self.vocabulary.table.dim

    @property
    def source_lang(self) -> str | None:
        return self.vocabulary.lang

    @property
    def uses_pos(self) -> bool:
        return self.vocabulary.preparation == Preparation.MORPHOLOGY

    def embed(self, terms: Sequence[Term], *, cued: Container[str | None] = (), remember: str = "") -> Vectors:
        table = self.vocabulary.table
        vectors = np.zeros((len(terms), self.dim), np.float32)
        guessed = []
        for at, term in enumerate(terms):
            rows, is_guess = self._rows(term)
            if rows:
                vectors[at] = table.vectors[rows[0]] if len(rows) == 1 else unit_rows(table.vectors[rows]).sum(axis=0)
            elif table.subwords is not None and term.word.strip():
                from sememe.space.fasttext import subword_vectors

                vectors[at] = unit_rows(subword_vectors(normalise(term.word).split(), table.subwords)).sum(axis=0)
            if rows and is_guess:
                guessed.append(f"{term.word!r} by {' + '.join(repr(table.words[row]) for row in dict.fromkeys(rows))}")
        if guessed:
            more = f", and {len(guessed) - NOTED:,} more" if len(guessed) > NOTED else ""
            log.info(f"Not in the vocabulary, so placed by spelling: {', '.join(guessed[:NOTED])}{more}.")
        return unit_rows(vectors)

    def _rows(self, term: Term) -> tuple[list[int], bool]:
        """The term's own row, else those of all its words; and whether any is only a look-alike's."""
        word = normalise(term.word)
        if not word:
            return [], False
        if (row := self.vocabulary.find(word, term.pos)) is not None:
            return [row], False
        parts = _parts(word)
        if parts == [word]:
            return self._guess(word, term.pos), True
        found = [self._rows(Term(part)) for part in parts]
        if not all(rows for rows, _ in found):
            return [], False
        return [rows[0] for rows, _ in found], any(is_guess for _, is_guess in found)

    def words(self, lang: str | None) -> Sequence[str]:
        return self.vocabulary.table.words

    def why_unplaced(self, term: Term) -> str:
        word = normalise(term.word)
        if self._rows(term)[0]:
            return f"its vector in {self.name} is zero or NaN"
        if self._other_pos(word, term.pos):
            return f"in the vocabulary of {self.name}, but not as {split_key(word)[1] or term.pos}"
        missing = [part for part in _parts(word) if part == word or not self._rows(Term(part))[0]]
        subject = f"{missing[0]!r} is " if missing and missing != [word] else ""
        reason = f"{subject}not in the vocabulary of {self.name}"
        return f"{reason}, nor spelled like a word in it" if self.guesses else reason

    def _other_pos(self, word: str, pos: str | None) -> bool:
        lemma, written = split_key(word)
        return self.uses_pos and bool(written or pos) and self.vocabulary.find(lemma) is not None

    def _guess(self, word: str, pos: str | None = None) -> list[int]:
        if not self.guesses or self._other_pos(word, pos):
            return []
        word = split_key(word)[0].lower()
        return self._spellings.like(word) or self._spellings.like(self.vocabulary.lemma(word))

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings([split_key(key)[0] for key in self.vocabulary.table.words])


def _parts(phrase: str) -> list[str]:
    return re.findall(r"[^\s_-]+", phrase)
