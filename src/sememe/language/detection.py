"""Finds the language of a text, a word list or a lone word. None means that it is not sure."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from sememe.language.codes import language_code
from sememe.language.frequencies import LISTED, frequency_list, list_name, zipfs_in_all_lists
from sememe.language.language import RARE, Language
from sememe.language.tokens import is_address
from sememe.progress import log

SAMPLE = 400  # Words from which a language is judged.
SURE = 0.9  # The probability that the identifier must give.
FEWEST_WORDS = 8  # For a language that no frequency list can confirm, unless its script is its own.
AGREEING = 0.7  # Of the words that any frequency list has, the share that the language's own must have.
LEAD = 1.0  # In Zipf units, summed over the words: how far a language must be ahead of the next.
ENGLISH = 1.0  # A lone word is English unless it is ten times as common in another language.
OVER_ENGLISH = 0.25  # The further lead that each further word must give, if all of them are English too.
MOST_A_WORD = 1.5  # No one word counts for more in that lead, however common it is in one of the languages.

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]{0,40}")
_LATIN = regex.compile(r"\p{Latin}")
# Varieties that the identifier often reports for short texts in the standard language.
_STANDARD = {"wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "pcm": "en", "hbo": "he", "uzs": "uz"}


def words_of(text: str, count: int = SAMPLE) -> list[str]:
    """The first words of a text, roughly split, for `detect`."""
    items = (item for item in text[: 40 * count].split() if item.isalpha() or not is_address(item))
    return list(islice((word for item in items for word in _WORD.findall(item)), count))


def detect(words: Sequence[str]) -> str | None:
    """The language of a text's words or of a word list.

    The identifier (py3langid) proposes a language, and word frequencies must confirm it, because the identifier takes
    a language that it lacks for a relative. For a few words, frequencies alone may decide.
    """
    words = words_of(" ".join(words[:: max(1, len(words) // SAMPLE)]))
    if not words:
        return None
    zipfs = zipfs_in_all_lists(words)
    code = _likeliest(words, zipfs[zipfs.any(axis=1)])
    return None if code and code != "en" and _fits_english_too(zipfs, code) else code


def announce(subject: str, lang: str) -> None:
    """Tells the user which language was detected."""
    log.info("%s is read as %s. If that is wrong, give --lang.", subject, Language.of(lang).name)


def _fits_english_too(zipfs: NDArray[np.floating], code: str) -> bool:
    """Whether a few words are all English ones, and are hardly commoner in the other language."""
    english, name = zipfs[:, LISTED.index("en")], list_name(code)
    if len(zipfs) >= 2 * FEWEST_WORDS or english.min() < RARE:
        return False
    return name is None or _lead(np.c_[zipfs[:, LISTED.index(name)], english]) < LEAD + OVER_ENGLISH * (len(zipfs) - 1)


def _likeliest(words: Sequence[str], zipfs: NDArray[np.floating]) -> str | None:
    best, lead = _leader(zipfs) if 2 * len(zipfs) > len(words) else (None, 0)
    leader = best if lead >= LEAD else None
    if leader == "en":  # The commonest case is spared the second that the identifier takes to load.
        return leader
    code, probability = _identified(" ".join(words))
    if probability < SURE:
        return best if best == code and len(words) > 1 else leader
    if (name := list_name(code)) is None:
        return code if len(words) >= FEWEST_WORDS or not len(zipfs) else leader
    is_confirmed = not len(zipfs) or (zipfs[:, LISTED.index(name)] > 0).mean() >= AGREEING
    return code if is_confirmed else leader


def are_english(words: Sequence[str]) -> bool:
    """Whether a short list has only common English words, whatever else they may be."""
    words = words_of(" ".join(words[:SAMPLE]))
    return 0 < len(words) < SAMPLE and bool(zipfs_in_all_lists(words)[:, LISTED.index("en")].min() >= RARE)


def is_in_other_script(word: str, lang: str) -> bool:
    """Whether a word with no Latin letter stands in a list of a language that is written in them."""
    if word.isascii() or _LATIN.search(word) or not _WORD.search(word):
        return False
    return not Language.of(lang).knows(word) and any(map(_LATIN.search, Language.of(lang).common_keys(1)))


def detect_from_stems(stems: Sequence[str]) -> str | None:
    """The language of a list with stems such as `empath`: that of its words, or else English if they all begin some."""
    if lang := detect(stems):
        return lang
    english = "\n" + "\n".join(frequency_list("en"))
    probe = stems[:: 1 + len(stems) // FEWEST_WORDS**2]
    return "en" if sum(f"\n{stem.lower()}" in english for stem in probe) > SURE * len(probe) else None


def detect_word(word: str) -> str | None:
    """The language in which a lone word is commonest, or else the one that its spelling clearly shows."""
    zipfs = zipfs_in_all_lists(words_of(word))
    if len(zipfs) and (fits := zipfs.all(axis=0)).any():
        zipfs[:, LISTED.index("en")] += ENGLISH
        return _code(int((zipfs.sum(axis=0) * fits).argmax()))
    if not len(zipfs):
        return None
    code, probability = _identified(word)
    return code if probability > (SURE if _LATIN.search(word) else 0.5) else None


def is_surely_not(words: Sequence[str], detected: str | None, lang: str) -> bool:
    """Whether words that were `detected` as one language can't as well be of `lang`.

    A short list often fits several related languages, and then the user's word for it stands.
    """
    if detected is None or detected == lang or (list_name(lang) or lang) == list_name(detected):
        return False
    words = words[:: max(1, len(words) // SAMPLE)]
    ours, theirs = Language.of(lang), Language.of(detected)
    if ours.has_frequencies and theirs.has_frequencies:
        return _lead(np.array([[theirs.zipf(word), ours.zipf(word)] for word in words])) > 0
    own, other = (sum(map(language.knows, words)) / len(words) for language in (ours, theirs))
    if ours.has_frequencies or ours.has_lemmas:
        return own < 0.5 if not other else own < AGREEING * other
    return detected == "en" or (other >= AGREEING and len(words) >= 4 * FEWEST_WORDS)


def _leader(zipfs: NDArray[np.floating]) -> tuple[str | None, float]:
    """The language in which the words are commonest, if its list has most of them, and its lead over the next."""
    floored = np.maximum(zipfs, RARE)
    shortfalls = np.minimum(floored.max(axis=1, keepdims=True) - floored, MOST_A_WORD).sum(axis=0)
    first, second = np.argsort(shortfalls, kind="stable")[:2]
    return _code(int(first)) if (zipfs[:, first] > 0).mean() >= AGREEING else None, _lead(floored[:, [first, second]])


def _lead(pairs: NDArray[np.floating]) -> float:
    return float(np.clip(pairs[:, 0] - pairs[:, 1], -MOST_A_WORD, MOST_A_WORD).sum())


def _code(column: int) -> str:
    return "hr" if LISTED[column] == "sh" else LISTED[column]


def _identified(text: str) -> tuple[str | None, float]:
    chances: Counter[str] = Counter()
    for code, probability in _identifier().rank(text)[:8]:
        chances[_STANDARD.get(code, code)] += probability
    code, probability = chances.most_common(1)[0]
    return (None, 0.0) if code == "zxx" else (language_code(code), probability)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
