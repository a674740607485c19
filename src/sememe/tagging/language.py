"""The little that the tagger knows of a language, nearly all of it from simplemma and wordfreq."""

from functools import cache, cached_property
from math import log10

from sememe.text.languages import common_words, frequencies
from sememe.text.lemmas import SIMPLEMMA_CODES, has_lemmas, lemmatiser

RARE = 2.0  # The Zipf value of a word that is on no list.
AT_HOME = 4.0  # That from which a spelling is a common word of a language.
# A common function word of languages that wordfreq lacks.
_CUES = """af:nie az:və br:hag cy:yn eo:kaj et:ning eu:eta fo:ikki fy:fan ga:agus gd:agus gl:unha ha:kuma ig:ahụ jv:lan
kk:және ky:жана la:atque lb:vun mg:ary mn:болон mt:għal nn:ikkje so:iyo sq:dhe su:jeung sw:kwa tg:барои tk:bilen
tt:һәм uz:uchun be:што yo:àti zu:futhi xh:kwaye"""
CUES = dict(pair.split(":") for pair in _CUES.split())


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
    def cue(self) -> str | None:
        """A function word that shows an encoder which language it is reading. English is what it assumes."""
        if self.code in (None, "en"):
            return None
        own = (w for w in common_words(self.code, 50) if len(w) > 1 and (language("en").zipf(w) or 0) < AT_HOME)
        return next(own, CUES.get(self.code or ""))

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
