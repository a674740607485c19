"""What is known of a word besides its own vector: its gloss, its translations, its lemma, a compound's head."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sememe.language.language import Language
from sememe.lexicon.translations import Translations
from sememe.prediction.anchors import Anchors
from sememe.prediction.protocol import Queries
from sememe.space.protocol import Vectors, unit_rows
from sememe.term import Term, normalise

MOST_ENCODED = 6  # Translations of one word.
HEAD_WEIGHT = 0.45
SYNONYM_WEIGHT = 1.0
FIT_TEMPERATURE = 0.4
RIGHT_HEADED = frozenset(["da", "de", "en", "fi", "hu", "is", "nb", "nl", "no", "sv"])
SHORTEST_HEAD = 4
Text = tuple[str, str | None]  # With its language.


class Synonym(NamedTuple):
    """A text that means the same as the word, and the anchors that it is known to mean."""

    text: str
    rows: list[int]
    lang: str | None = None  # Only if it is the word's own.


class Clues:
    def __init__(
        self, anchors: Anchors, frame: Callable[[Vectors], Vectors], translations: Translations | None
    ) -> None:
        self._anchors, self._lang, self._frame, self._translations = anchors, anchors.lang, frame, translations

    def queries(self, terms: Sequence[Term]) -> Queries:
        """Each word's vector, drawn toward its clues. A synonym counts by how well it fits the word and the others."""
        synonyms = [self._synonyms(term) for term in terms]
        heads = [[] if found else self._head(term) for term, found in zip(terms, synonyms, strict=True)]
        vector = self._vectors({(s.text, s.lang): None for found in (*synonyms, *heads) for s in found})
        queries = self._frame(self._anchors.embed(terms))
        spelled = queries.copy()
        direct: list[dict[int, float]] = [{} for _ in terms]
        for index, (term, own) in enumerate(zip(terms, queries, strict=True)):
            if found := synonyms[index] or heads[index]:
                vectors = np.array([vector[synonym.text, synonym.lang] for synonym in found])
                fit = np.einsum("kd,d->k", vectors, own + vectors.mean(axis=0))
                shares = np.exp((fit - fit.max()) / FIT_TEMPERATURE)
                shares /= shares.sum()
                meaning = unit_rows(np.einsum("k,kd->d", shares, vectors)[None])[0]
                if term.gloss and meaning.any():  # The space may not know the word's language at all.
                    own *= max(0.0, float(np.einsum("d,d", own, meaning)))
                own += meaning * (SYNONYM_WEIGHT if synonyms[index] else HEAD_WEIGHT)
                if synonyms[index]:
                    for synonym, share in zip(found, shares.tolist(), strict=True):
                        for row in synonym.rows:
                            direct[index][row] = direct[index].get(row, 0) + share
        queries = unit_rows(queries)
        by_clues = np.array([bool(term.gloss) for term in terms]) | ~spelled.any(axis=1)
        return Queries(terms, queries, direct, np.where(by_clues[:, None], queries, spelled))

    def translated_entries(self) -> dict[Term, list[int]]:
        """The dictionaries' words that lead to anchors, and those anchors."""
        entries: dict[Term, list[int]] = {}
        bound = self._anchors.space.source_lang  # A trained space has only one other language.
        for word, lang, end in self._translations.pairs() if self._translations else ():
            if rows := self._rows(end):
                entries.setdefault(Term(word, None if bound else lang), []).extend(rows)
        return entries

    def _synonyms(self, term: Term) -> list[Synonym]:
        if term.gloss:
            gloss = normalise(term.gloss)
            parts = [part for part in re.split(r"\s*[;,/，；、]\s*", gloss) if part]
            is_list = all(part.count(" ") < 3 for part in parts)
            return [self._glossed(part) for part in (parts[:MOST_ENCODED] if is_list else [gloss])]
        return self._translated(term.word, term.lang) or self._inflected(term)

    def _glossed(self, text: str) -> Synonym:
        word = text.removeprefix("to ")
        rows = self._rows(word) or [row for synonym in self._translated(word, None) for row in synonym.rows]
        return Synonym(text, rows)

    def _translated(self, word: str, lang: str | None) -> list[Synonym]:
        found = self._translations.of(word, lang) if self._translations else []
        synonyms = [Synonym(text, [row for end in ends for row in self._rows(end)]) for text, ends in found]
        listed = [synonym for synonym in synonyms if synonym.text in self._row_of]
        return listed + [synonym for synonym in synonyms if synonym.text not in self._row_of][:MOST_ENCODED]

    def _inflected(self, term: Term) -> list[Synonym]:
        """The lemma helps only where the lexicon or a dictionary lists it."""
        lang = term.lang or (None if self._anchors.space.source_lang else self._lang)
        if lang is None or not (lang == self._lang or self._translations) or not Language.of(lang).has_lemmas:
            return []
        lemma = Language.of(lang).lemma(term.word)
        if lemma == term.word.lower():
            return []
        rows = self._rows(lemma) if lang == self._lang else []
        return [Synonym(lemma, rows)] if rows else self._translated(lemma, lang)

    def _head(self, term: Term) -> list[Synonym]:
        """The longest ending that is a commoner word than the whole: `salaattisikuri` is a `sikuri`."""
        if term.lang not in RIGHT_HEADED or not term.word.isalpha() or not self._anchors.space.reads_any_word:
            return []
        frequency, word = Language.of(term.lang).frequency, term.word.lower()
        for head in (word[start:] for start in range(3, len(word) - SHORTEST_HEAD + 1)):
            if translated := self._translated(head, term.lang):
                return translated
            if frequency(head) > 3 * frequency(word):
                return [Synonym(head, [], term.lang)]
        return []

    def _vectors(self, texts: Collection[Text]) -> dict[Text, Vectors]:
        """A lexicon word's vector is at hand. Any other text is of the lexicon's language, or else the other one."""
        space = self._anchors.space
        listed = [(text, lang) for text, lang in texts if lang in (None, self._lang) and text in self._row_of]
        others = [(text, lang) for text, lang in texts if lang not in (None, self._lang) or text not in self._row_of]
        vectors = self._anchors.embed([Term(text, lang or space.source_lang) for text, lang in others])
        if space.source_lang:
            missing = np.flatnonzero(~vectors.any(axis=1))
            vectors[missing] = space.embed([Term(others[row][0]) for row in missing])
        vectors = np.vstack([self._anchors.vectors[[self._row_of[text] for text, _ in listed]], vectors])
        return dict(zip(listed + others, self._frame(vectors), strict=True))

    def _rows(self, word: str) -> list[int]:
        row = self._row_of.get(word, self._row_of.get(word.lower()))
        return [] if row is None else [row]

    @cached_property
    def _row_of(self) -> dict[str, int]:
        words = self._anchors.words
        return dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
