"""How often each of a word's dictionary senses is used in running text.

A dictionary lists French `est` as "east" before "is". But a common word must have a common meaning, and a meaning is
about as common as its English translation.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import log10

from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.english import FUNCTION_WORDS, MODALS
from sememe.knowledge.graph import ConceptGraph
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import RARE, Language
from sememe.language.pos import FUNCTION_CLASSES
from sememe.tuning import SenseTuning

_CONTRACTION = re.compile(r"(?:.*\()?contraction of \S+ \S|\w+ \+ \w", re.IGNORECASE)
_AUXILIARY = re.compile(r"[ }]*(?:an? )?(?:\w+ )?auxiliary(?: verb| adjective|, marking)", re.IGNORECASE)
UNINFLECTED = ("ADV", "ADP", "CCONJ", "SCONJ", "PART", "INTJ")
UNTRANSLATED = RARE + 1  # The Zipf value of a sense that has no usable translation.


def commonness(word: str, language: Language) -> float:
    """The word's Zipf value or, in a language with no frequency list, a guess from its length."""
    return language.zipf(word) or max(4.0, 7.2 - 0.35 * len(word))


def by_usage(
    word: str, language: Language, senses: Sequence[DictionarySense], graph: ConceptGraph | None, tuning: SenseTuning
) -> list[DictionarySense]:
    """The senses, the most used first. Each loses weight if its translation or its headword is rarer than the word."""
    if language.code == "en":
        return list(senses)
    zipf, weighed = commonness(word, language), []
    for sense in map(_with_class, senses):
        if sense.pos == "PRON" and sense.match != "exact" and any(map(_is_small_word, senses)):
            loss = tuning.function_form  # Welsh `nid`, "not", is also listed as a form of `ni`, "we".
        elif sense.pos in FUNCTION_CLASSES:
            # German `seine` is a form of `sein` as "his", but `war` only of `sein` as "be".
            is_verbs = any(other.pos == "VERB" and other.headword == sense.headword for other in senses)
            is_verbs = is_verbs and not language.lower(word).startswith(sense.headword)
            is_verbs = is_verbs and not (sense.pos == "AUX" and _is_mostly_modal(senses))
            gain = tuning.pronoun_sense if sense.pos == "PRON" else tuning.function_sense
            if senses[0].pos == "NOUN":  # Indonesian `orang` is "person", though in slang it can be "because".
                gain *= min(1, 2 * (sense.weight / senses[0].weight / tuning.minor_function) ** 2 - 1)
            loss = tuning.function_form if is_verbs else -gain * max(0, zipf - tuning.function_word)
        else:
            theirs = _english_zipf(sense.translations[:2], sense.pos, graph)
            loss = tuning.rarer_translation * max(0, zipf + tuning.inflected - theirs)
            loss -= tuning.adverb_sense * max(0, zipf - tuning.function_word) * (sense.pos == "ADV")
        if sense.match == "inflection" and sense.pos in UNINFLECTED and len(word) > len(sense.headword):
            loss += tuning.uninflected  # Turkish `dedi`, "said", is no form of `de`, "also".
        if sense.headword != word:
            loss += tuning.rarer_headword * max(0, zipf - (language.zipf(sense.headword) or zipf))
        weighed.append(sense.weighed(sense.weight * 10**-loss))
    return sorted(weighed, key=lambda sense: -sense.weight)


def _is_small_word(sense: DictionarySense) -> bool:
    return sense.match == "exact" and (sense.pos in FUNCTION_CLASSES or sense.pos in ("NUM", "ADV"))


def _is_mostly_modal(senses: Sequence[DictionarySense]) -> bool:
    """Whether a third of the word's senses as a verb are modal, as with Finnish `voi` and unlike German `wurde`."""
    verbs = [sense for sense in senses if sense.pos == "VERB" and sense.translations]
    return 3 * sum(s.weight for s in verbs if not MODALS.isdisjoint(s.translations[:2])) > sum(s.weight for s in verbs)


def _with_class(sense: DictionarySense) -> DictionarySense:
    """Dictionaries call a modal a verb, "this" an adjective, and a contraction such as German `zum` nothing at all."""
    if sense.pos == "VERB" and sense.translations[:2] == ("be able", "can"):  # As a plain verb, "can" is to tin food.
        return sense._replace(pos="AUX", translations=("can",), synsets=())
    if sense.pos == "VERB" and sense.translations and sense.translations[0] in MODALS:
        return sense._replace(pos="AUX")
    if sense.pos in ("VERB", "ADJ") and _AUXILIARY.match(sense.gloss):  # Its gloss is about grammar.
        return sense._replace(pos="AUX", translations=("not" if "negat" in sense.gloss else "of",), synsets=())
    english = (*sense.translations, "")[0]
    if sense.pos == "ADJ" and FUNCTION_WORDS.get(english) in ("DET", "PRON"):
        return sense._replace(pos="DET", synsets=())
    first = english.partition(" ")[0]
    may_contract = sense.pos != "VERB" and ("ontraction" in sense.gloss or " + " in sense.gloss)
    is_contraction = may_contract and _CONTRACTION.match(sense.gloss)
    if is_contraction or (sense.pos == "X" and FUNCTION_WORDS.get(first) == "ADP"):
        return sense._replace(pos="ADP", translations=("of",), synsets=())  # It is tagged as any preposition is.
    return sense


@lru_cache(2**15)
def _english_zipf(phrases: tuple[str, ...], pos: str | None, graph: ConceptGraph | None) -> float:
    """That of the commonest of some translations."""
    return max([_phrase_zipf(phrase, pos, graph) for phrase in phrases], default=UNTRANSLATED)


def _phrase_zipf(phrase: str, pos: str | None, graph: ConceptGraph | None) -> float:
    """That of the phrase in one part of speech. A phrase is rarer than its rarest word."""
    words = phrase.split()
    zipf = min((Language.of("en").zipf(word) or RARE for word in words), default=RARE) - (len(words) > 1)
    if len(phrase) < 2 or (phrase in FUNCTION_WORDS and pos in ("NOUN", "ADJ", "INTJ")):
        return UNTRANSLATED  # The name of a letter, or `no` as a noun.
    if graph and pos in OPEN_CLASSES and phrase not in FUNCTION_WORDS and (own := graph.senses(phrase)):
        return zipf + log10(0.02 + sum(s.weight for s in own if s.pos == pos) / sum(s.weight for s in own))
    return zipf
