"""A language: its letter case, normal form, tokens, lemmas and frequencies."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from itertools import islice
from math import log10
from typing import TYPE_CHECKING

from sememe.language import japanese
from sememe.language.codes import language_code
from sememe.language.frequencies import frequency_key, frequency_list
from sememe.language.tokens import Token, Tokeniser
from sememe.term import normalise

if TYPE_CHECKING:
    from sememe.language.lemmas import Lemmatiser

COMMON = 10_000
RARE = 2.0  # The Zipf value of a word that is on no list.

# German writes ß after a diphthong, and in the few stems that have a long vowel before it.
_SHARP_S = re.compile(
    r"(?:(?<=ie|ei|eu|äu|mä|fü|sü|bu)|(?<=gr[oöuü]|blo|st[oö]|sp[aä])|(?<=str[aä])|(?<=\bfu)|(?<=\bsa)"
    r"|(?<=au)(?=sse[nr])|(?<=ma)(?=ss(?:n|st|g|los))|(?<=usma))ss"
)
_DOTLESS_I = frozenset(["az", "crh", "gag", "tr"])
# Typographic variants of the apostrophe and the hyphen, and characters that only guide line breaking or rendering.
_TYPOGRAPHY = str.maketrans("’‘´‐‑", "'''--", "\xad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff")
# These matter for display, but writers use or omit them freely.
_OPTIONAL, _PLAIN = re.compile("[ʼşţ\u200c\u200d]"), dict(zip("ʼşţ", "'șț", strict=True))


class Language:
    """What the package knows of one language. Get it with `Language.of`.

    For an unknown language, and for one that the libraries lack, every answer is the neutral one.
    """

    def __init__(self, code: str | None) -> None:
        self.code = code
        self.has_dotless_i = code in _DOTLESS_I
        # The tagger, the dictionaries and the predictor ask about the same words in turn.
        self.zipf, self.lemma = lru_cache(2**15)(self._zipf), lru_cache(2**14)(self._lemma)

    def __repr__(self) -> str:
        return f"Language.of({self.code!r})"

    @staticmethod
    @cache
    def of(lang: str | None) -> "Language":
        """The language with a code or a name, or the unknown language for None."""
        code = language_code(lang) if lang else None
        return Language(code) if code == lang else Language.of(code)

    @cached_property
    def name(self) -> str:
        """In English, with the code: `German (de)`."""
        import langcodes

        return f"{langcodes.Language.get(self.code).display_name()} ({self.code})" if self.code else "no language"

    @staticmethod
    def normalise(word: str) -> str:
        """The word with composed accents, plain apostrophes and hyphens, and no invisible characters."""
        if word.isalpha():
            return unicodedata.normalize("NFC", word)
        return normalise(word if word.isascii() else word.translate(_TYPOGRAPHY).strip("\u200c\u200d"))

    def lower(self, word: str) -> str:
        """In lower case. Turkish `I` becomes `ı`."""
        return (word.replace("I", "ı") if self.has_dotless_i else word).replace("İ", "i").lower()

    def fold(self, word: str) -> str:
        """The key under which spellings that differ only in letter case or typography are one word."""
        word = self.lower(self.normalise(word))
        return word if word.isascii() else _OPTIONAL.sub(lambda sign: _PLAIN.get(sign[0], ""), word.casefold())

    def tokeniser(self, entries: Iterable[str] = (), clitics: bool = True) -> Tokeniser:
        """Splits this language's text so that a lexicon's `entries` can match, as `Tokeniser` describes."""
        return Tokeniser(self.code, self.fold, entries, clitics)

    def tokenise(self, text: str) -> list[Token]:
        """The words and punctuation of running text."""
        return self._tokeniser(text)

    @cached_property
    def has_lemmas(self) -> bool:
        return self._lemmatise is not None

    def _lemma(self, form: str) -> str:
        """The dictionary form in lower case, or the form itself in lower case where none is known."""
        if self._lemmatise is None or not any(map(str.isalpha, form)):
            return self.lower(form)
        return self.lower(self._lemmatise(self.lower(form) if self.has_dotless_i and "I" in form else form))

    def guesses_lemma(self, form: str) -> bool:
        """Whether the lemmatiser lacks the form and goes by its ending, which can cut off half of a compound."""
        return self.has_lemmas and self.code != "ja" and not self._is_in_lemmatiser(form)

    def knows(self, word: str) -> bool:
        """Whether the word is in the language's frequency list or, for want of one, in its lemmatiser."""
        if self.has_frequencies or not self.has_lemmas:
            return self.frequency(word) > 0
        return self._is_in_lemmatiser(word)

    @cached_property
    def has_frequencies(self) -> bool:
        return bool(frequency_list(self.code))

    def frequency(self, word: str, rare: bool = False) -> float:
        """The word's share of running text. Below one in a million it is zero, unless `rare` is set."""
        shares = frequency_list(self.code, rare)
        return shares.get(frequency_key(self.normalise(word), str(self.code)), 0.0) if shares else 0.0

    def _zipf(self, word: str) -> float | None:
        """log₁₀ of the word's uses in a billion. None for a language with no frequency list."""
        if not self.has_frequencies:
            return None
        return max(RARE, 9 + log10(share)) if (share := self.frequency(word)) else RARE

    def common_words(self, count: int = COMMON) -> list[str]:
        """The commonest words, spelled as people write them."""
        return list(map(self.spelled, self.common_keys(count)))

    def common_keys(self, count: int = COMMON) -> list[str]:
        """The commonest words as the frequency list has them, folded. Use `common_words` for any that users see."""
        keys = frequency_list(self.code)
        return list(islice((key for key in keys if key[0].isalpha() and not re.search(r"[0-9.'’]", key)), count))

    def spelled(self, key: str) -> str:
        """Undoes the frequency list's folding, which loses the Greek final sigma, the German ß and nouns' capitals."""
        if self.code == "el":
            return re.sub(r"(?<=\w)σ\b", "ς", key)
        if self.code != "de" or self._lemmatise is None:
            return key
        if (sharp := _SHARP_S.sub("ß", key)) != key and self._is_in_lemmatiser(sharp):
            key = sharp
        return key.capitalize() if self._lemmatise(key)[0].isupper() else key

    @property
    def capitalises_nouns(self) -> bool:
        """Whether common nouns have a capital, which is then no sign of a name."""
        return self.code in ("de", "lb", "gsw", "bar", "nds", "pdc", "stq")

    @cached_property
    def _tokeniser(self) -> Tokeniser:
        return self.tokeniser()

    @cached_property
    def _lemmatise(self) -> Callable[[str], str] | None:
        if self.code == "ja":
            return japanese.lemma
        return self._lemmatiser.lemma if self._lemmatiser else None

    def _is_in_lemmatiser(self, word: str) -> bool:
        return self._lemmatiser is not None and self._lemmatiser.knows(word)

    @cached_property
    def _lemmatiser(self) -> "Lemmatiser | None":
        if self.code is None:
            return None
        from sememe.language.lemmas import lemmatiser_of

        return lemmatiser_of(self.code)
