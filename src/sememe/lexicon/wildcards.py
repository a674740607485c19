"""Wildcard entries (`empath*`): how they are written, and the real words that stand for them in a space."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from sememe.language.frequencies import frequency_list
from sememe.language.language import Language
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.term import Term, normalise

WORDS_A_STEM = 4
RAREST = 50  # A word this many times rarer than the stem's commonest is more likely a name or a misspelling.


def split_wildcard(entry: str) -> tuple[str, bool]:
    """The word, and whether it is a prefix. The stars of `f***` and of `*` alone are literal."""
    word = normalise(entry)
    if word[-1:] == "*" and len(word) > 1 and "*" not in word[:-1]:
        return word[:-1].rstrip(), True
    return word, False


def expand(lexicon: Lexicon) -> Lexicon:
    """Replaces each wildcard by the commonest words that `lookup` gives to it, or by its stem if none is known."""
    return replace(lexicon, senses=list(dict.fromkeys(sense for _, sense in expanded_senses(lexicon))))


def expanded_senses(lexicon: Lexicon) -> Iterator[tuple[int, Sense]]:
    """The senses of `expand`, each with the place in the lexicon of the sense that it comes from."""
    vocabulary = cache(lambda lang: _Completions(Language.of(lang or lexicon.language)))
    for number, sense in enumerate(lexicon.senses):
        if sense.prefix:
            words = vocabulary(sense.lang)
            own = (word for word in words.completions(sense.word) if sense in lexicon.lookup(Term(word, sense.lang)))
            yield from ((number, sense._replace(word=w, prefix=False)) for w in words.commonest(own) or [sense.word])
        else:
            yield number, sense


class _Completions:
    def __init__(self, language: Language) -> None:
        self.language, self.frequency = language, frequency_list(language.code, rare=True)
        self.words = sorted(self.frequency)

    def completions(self, stem: str) -> list[str]:
        """The commonest first."""
        stem = self.language.fold(stem)
        found = self.words[bisect_left(self.words, stem) : bisect_left(self.words, stem + "\U0010ffff")]
        return sorted((w for w in found if w == stem or w[len(stem) :].isalpha()), key=lambda w: -self.frequency[w])

    def commonest(self, words: Iterable[str]) -> list[str]:
        kept: list[str] = []
        for word in words:
            if len(kept) == WORDS_A_STEM or (kept and self.frequency[word] * RAREST < self.frequency[kept[0]]):
                break
            kept.append(word)
        return list(map(self.language.spelled, kept))
