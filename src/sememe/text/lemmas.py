"""Lemmas without a tagger, from simplemma's dictionaries."""

from collections.abc import Callable
from functools import cache

from sememe.errors import SememeError

# Where simplemma's code is not the shortest ISO 639 one.
SIMPLEMMA_CODES = {"bs": "hbs", "hr": "hbs", "sh": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}


def has_lemmas(lang: str | None) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return lang is not None and SIMPLEMMA_CODES.get(lang, lang) in SUPPORTED_LANGUAGES


@cache
def lemmatiser(lang: str | None) -> Callable[[str], str]:
    """Gives the lemma of a word in lower case, or the word itself where none is known."""
    from simplemma import Lemmatizer

    if lang is None or not has_lemmas(lang):
        raise SememeError(f"simplemma has no lemmas for {lang!r}. Use the words as they are, or tag them as CoNLL-U.")
    lemmatize, code = Lemmatizer(cache_max_size=0).lemmatize, SIMPLEMMA_CODES.get(lang, lang)

    def lemma(word: str) -> str:
        return "_".join(lemmatize(word, code).lower().split()) if any(map(str.isalpha, word)) else word

    return lemma
