"""The little that the tagger knows of a language, nearly all of it from simplemma and wordfreq."""

from functools import cache, cached_property
from math import log10

from sememe.text.languages import frequencies
from sememe.text.lemmas import SIMPLEMMA_CODES, has_lemmas, lemmatiser

RARE = 2.0  # The Zipf value of a word that is on no list.


class Language:
    """None is an unknown language. For it, and for one that the libraries lack, every answer is the neutral one."""

    def __init__(self, code: str | None) -> None:
        self.code = code

    def lemma(self, form: str) -> str:
        """In lower case."""
        lemma = lemmatiser(self.code)(form) if has_lemmas(self.code) else form.lower()
        return lemma if "_" in form else lemma.replace("_", " ")

    def zipf(self, word: str) -> float | None:
        """log₁₀ of the word's uses in a billion."""
        if not frequencies(self.code):
            return None
        frequency = frequencies(self.code).get(word.casefold())
        return max(RARE, 9 + log10(frequency)) if frequency else RARE

    @cached_property
    def capitalises_nouns(self) -> bool:
        """Whether many common words have capitals, as in German, so that a capital is no sign of a name."""
        if self.code is None or not has_lemmas(self.code):
            return False
        import simplemma

        code = SIMPLEMMA_CODES.get(self.code, self.code)
        common = list(frequencies(self.code))[500:1000]
        return 6 * sum(simplemma.lemmatize(word, code)[0].isupper() for word in common) > len(common)


@cache
def language(code: str | None) -> Language:
    return Language(code)
