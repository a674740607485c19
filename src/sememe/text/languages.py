"""What wordfreq knows of a language: its common words, and whether a list of words is written in it."""

from collections.abc import Callable, Collection
from functools import cache

COMMON = 10_000
EVIDENT = 0.25  # The overlap at which a list is surely of a language, or of a close relative.
WORDFREQ_CODES = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb"}


@cache
def known_languages() -> list[str]:
    """English, the commonest case, comes first."""
    import wordfreq

    return sorted(wordfreq.available_languages("small"), key=lambda lang: (lang != "en", lang))


@cache
def frequencies(lang: str | None, rare: bool = False) -> dict[str, float]:
    """Words of one in a million or more, unless `rare`, the commonest first. Empty where wordfreq has no list."""
    import wordfreq

    code = WORDFREQ_CODES.get(lang or "", lang)
    return wordfreq.get_frequency_dict(code, "best" if rare else "small") if code in known_languages() else {}


@cache
def common_words(lang: str | None, count: int = COMMON) -> list[str]:
    words = (word for word in frequencies(lang) if word[0].isalpha() and not any(c in word for c in "0123456789.'’"))
    return [word for word, _ in zip(words, range(count), strict=False)]


def words_of_all_languages() -> list[str]:
    return [word for lang in known_languages() for word in common_words(lang)[300::300]]


def overlap(words: Collection[str], lang: str | None) -> float:
    """Shared words over the smaller of the two lists, which suits a lexicon of six words and one of a million.

    `words` is a set in lower case.
    """
    common = common_words(lang)
    return sum(word in words for word in common) / max(1, min(len(words), len(common)))


def evident_language(words: Collection[str]) -> str | None:
    return likeliest_language(lambda lang: overlap(words, lang), EVIDENT)


def likeliest_language(share: Callable[[str], float], enough: float) -> str | None:
    """The language with the highest share, if that is enough. Twice as much for English spares loading the others."""
    if share("en") >= 2 * enough:
        return "en"
    best = max(known_languages(), key=share)
    return best if share(best) >= enough else None


def is_another_language(words: Collection[str], evident: str | None, lang: str) -> bool:
    """Whether words that look like `evident` are surely not of `lang`."""
    return evident not in (None, lang) and overlap(words, lang) < overlap(words, evident) / 2
