"""Wildcard entries (`empath*`): how they are written, and the real words that stand for them in a space."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from sememe.lexicon.model import Lexicon, Sense
from sememe.term import Term, normalise
from sememe.text.languages import frequencies, likeliest_language

WORDS_A_STEM = 4
RAREST = 50  # A word this many times rarer than the stem's commonest is more likely a name or a misspelling.
PROBE = 200  # Entries from which an unknown language is recognised.
COMPLETED = 0.4  # The share of them that must begin some word of it.


def split_wildcard(entry: str) -> tuple[str, bool]:
    """The word, and whether it is a prefix. The stars of `f***` and of `*` alone are literal."""
    word = normalise(entry)
    if word[-1:] == "*" and len(word) > 1 and "*" not in word[:-1]:
        return word[:-1].rstrip(), True
    return word, False


def expand(lexicon: Lexicon) -> Lexicon:
    """Replaces each wildcard by the commonest words that `lookup` gives to it, or by its stem if none is known."""
    languages = {sense.lang for sense in lexicon.senses if sense.prefix}
    if not languages:
        return lexicon
    vocabularies = {
        lang: _Vocabulary(frequencies(lang or _language_of(lexicon.senses), rare=True)) for lang in languages
    }

    def words(sense: Sense) -> Iterator[Sense]:
        if not sense.prefix:
            yield sense
            return
        vocabulary = vocabularies[sense.lang]
        own = (w for w in vocabulary.completions(sense.word) if sense in lexicon.lookup(Term(w, sense.lang)))
        for word in vocabulary.commonest(own) or [sense.word]:
            yield sense._replace(word=word, prefix=False)

    return replace(lexicon, senses=list(dict.fromkeys(chain.from_iterable(map(words, lexicon.senses)))))


class _Vocabulary:
    def __init__(self, frequency: dict[str, float]) -> None:
        self.frequency = frequency
        self.words = sorted(self.frequency)

    def completions(self, stem: str) -> list[str]:
        """The commonest first."""
        stem = stem.casefold()
        found = self.words[bisect_left(self.words, stem) : bisect_left(self.words, stem + "\U0010ffff")]
        return sorted((w for w in found if w == stem or w[len(stem) :].isalpha()), key=lambda w: -self.frequency[w])

    def commonest(self, words: Iterable[str]) -> list[str]:
        kept: list[str] = []
        for word in words:
            if len(kept) == WORDS_A_STEM or (kept and self.frequency[word] * RAREST < self.frequency[kept[0]]):
                break
            kept.append(word)
        return kept


def _language_of(senses: Sequence[Sense]) -> str | None:
    """Stems are not words, so a language is judged by the share of them that it can complete."""
    unlabelled = [sense.word for sense in senses if sense.lang is None]
    probe = unlabelled[:: 1 + len(unlabelled) // PROBE]

    def share(lang: str) -> float:
        vocabulary = _Vocabulary(frequencies(lang))
        return sum(bool(vocabulary.completions(word)) for word in probe) / len(probe)

    return likeliest_language(share, COMPLETED)
