"""How often each of a word's dictionary senses is used in running text.

A dictionary lists French `est` as "east" before "is". But a common word must have a common meaning, and a meaning is
about as common as its English translation.
"""

from collections.abc import Sequence
from functools import lru_cache

from sememe.knowledge.senses import DictionarySense
from sememe.language.language import RARE, Language
from sememe.language.pos import FUNCTION_CLASSES
from sememe.tuning import SenseTuning


def commonness(word: str, language: Language) -> float:
    """The word's Zipf value or, in a language with no frequency list, a guess from its length."""
    return language.zipf(word) or max(4.0, 7.2 - 0.35 * len(word))


def usage_weights(word: str, language: Language, senses: Sequence[DictionarySense], tuning: SenseTuning) -> list[float]:
    """The senses' weights, lowered for each sense whose translation is rarer than the word."""
    if language.code == "en":
        return [sense.weight for sense in senses]
    zipf = commonness(word, language) + tuning.inflected
    weights = []
    for sense in senses:
        theirs = max(map(_english_zipf, sense.translations[:2]), default=RARE + 1)
        gap = 0 if sense.pos in FUNCTION_CLASSES else max(0, zipf - theirs)
        weights.append(sense.weight * 10 ** (-tuning.rarer_translation * gap))
    return weights


@lru_cache(2**16)
def _english_zipf(phrase: str) -> float:
    """A phrase is rarer than its rarest word. A lone letter is a letter's name, and not the word that it spells."""
    words = phrase.split()
    if len(phrase) < 2:
        return RARE + 1
    return min((Language.of("en").zipf(word) or RARE for word in words), default=RARE) - (len(words) > 1)
