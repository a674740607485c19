"""How likely a word is to have each part of speech, before its context is seen."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import regex

from sememe.knowledge.affix_classes import OPEN_CLASSES, AffixClasses
from sememe.knowledge.english import AUXILIARIES, MODALS
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.lookup import SURE_MATCHES
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.language.pos import FUNCTION_CLASSES
from sememe.language.segmenter_classes import segmenter_classes
from sememe.language.tokens import is_address
from sememe.language.word_order import VERB_LAST
from sememe.space.protocol import Vectors
from sememe.tagging.classes import (
    ADJ,
    AUX,
    COLUMN,
    FUNCTION,
    GRAMMATICAL,
    NOUN,
    NUM,
    PROPN,
    PUNCT,
    UNKNOWN,
    VERB,
    X,
    by_class,
    normalised,
    only,
)
from sememe.tuning import TaggingTuning

ANY_WORD = by_class(NOUN=0.5, VERB=0.22, ADJ=0.2, ADV=0.05, PROPN=0.03)  # For a word of which nothing is known.
ANY_FUNCTION_WORD = by_class(PART=0.5, ADP=0.2, PRON=0.1, DET=0.1, SCONJ=0.1)
AUXILIARY = by_class(VERB=0.6, AUX=0.4)  # For a word that is translated by an English auxiliary.
LONGEST_FUNCTION_WORD, LONGEST_NAME = 5, 10  # Letters that such words seldom exceed.

_OPEN = np.array([COLUMN[name] for name in OPEN_CLASSES])
_GRAMMATICAL = np.array([COLUMN[name] for name in GRAMMATICAL])
_IS_A_CLASS = 1 - only(UNKNOWN) - only(X)
_NUMBER = regex.compile(r"[-+±]?\p{Sc}?\p{N}+(?:[-–.,:/' ]\p{N}+)*[.%]?")
_ORDINAL = regex.compile(r".*(?:first|second|third|th)")
_HELPS = regex.compile(r"\b(?:[Aa]uxiliary|passive voice|perfect (?:tense|aspect)|progressive|continuous aspect)\b")
_DO = ("do",), ("be done",)
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


class WordClasses:
    """Weighs the classes that dictionaries, the lexicon, the predictor and a word's own letters give to it."""

    def __init__(self, knowledge: Knowledge, language: Language, tuning: TaggingTuning) -> None:
        self._knowledge, self._language, self._tuning = knowledge, language, tuning

    def prior(
        self,
        form: str,
        senses: Sequence[DictionarySense],
        others: Vectors | None = None,
        is_listed: bool = False,
        is_doubted: bool = False,
    ) -> Vectors:
        """P(class | word), with a capital taken as one that opens a sentence.

        `others` has the classes of the lexicon's entries for the word, or those that the predictor guesses.
        """
        if (fixed := fixed_class(form)) is not None:
            return only(fixed)
        tuning = self._tuning
        guess = ANY_WORD if others is None else normalised(others + others[UNKNOWN] * ANY_WORD)
        classes = normalised(guess * _IS_A_CLASS + tuning.any_class * ANY_WORD)
        if senses:
            trust = (
                (tuning.doubted_match if is_doubted else tuning.sure_match) if is_sure(senses) else tuning.loose_match
            )
            if senses[0].match == "derivation":  # A derived word seldom has the class of its base.
                trust = tuning.any_class
            elif is_doubted and senses[0].match != "exact":  # Turkish `konusunda`, "on its topic", means "about".
                trust *= (1 - float(guess[_GRAMMATICAL].sum())) ** tuning.postposition
            weights = np.array([sense.weight for sense in senses], np.float32)
            listed = weights @ np.array([self._of_sense(sense, classes) for sense in senses])
            classes = trust * normalised(listed) + (1 - trust) * classes
        if self._affixes:
            is_known = any(map(self._is_headword, senses)) or (self._language.zipf(form) or 0) >= tuning.common_form
            power = tuning.affixes_if_headword if is_known else tuning.affixes
            weights = classes[_OPEN] * self._affixes.ratios(form).astype(np.float32) ** power
            classes[_OPEN] = classes[_OPEN].sum() * normalised(weights)
        if self._language.code != "en" and is_helping_verb(senses):
            classes[AUX] = max(classes[AUX], tuning.helping_verb * classes[VERB])
        if not is_listed and classes[FUNCTION].sum() < tuning.few_function:
            classes = normalised(classes + self._odds_of_grammar(form, senses) * ANY_FUNCTION_WORD)
        if names := segmenter_classes(form, self._language.code):
            agreed = normalised(by_class(**dict(zip(names, (2, 1), strict=False))))
            weight = 1 if COLUMN[names[0]] in FUNCTION else tuning.segmenter  # Dictionaries slight the particles.
            classes = normalised(classes * (agreed + tuning.segmenter) + weight * agreed)
        return normalised(self._with_case(form, classes, is_listed or is_sure(senses) or self._has_lemma(form)))

    def _has_lemma(self, form: str) -> bool:
        """With no dictionary, the lemmatiser tells a common word from a name. Else every German noun would be one."""
        language = self._language
        is_needed = language.capitalises_nouns and language.has_lemmas and not self._has_dictionary
        return is_needed and not language.guesses_lemma(form)

    @cached_property
    def _has_dictionary(self) -> bool:
        return self._knowledge.has(self._language.code)

    def is_unlike(self, form: str, sense: DictionarySense) -> bool:
        """Whether the form's affixes tell against the class of a sense, whose headword may then be the wrong one."""
        if not self._affixes or sense.pos not in OPEN_CLASSES:
            return False
        ratios = self._affixes.ratios(form)
        return bool(ratios[OPEN_CLASSES.index(sense.pos)] < self._tuning.doubtful * min(1, ratios.max() / 2))

    def _is_headword(self, sense: DictionarySense) -> bool:
        """Korean's frequency list has its particles apart, so nothing is learned of a noun that has one."""
        return sense.match == "exact" or (self._language.code, sense.pos) == ("ko", "NOUN")

    @cached_property
    def _affixes(self) -> AffixClasses | None:
        return self._knowledge.affix_classes(self._language.code)

    def _odds_of_grammar(self, form: str, senses: Sequence[DictionarySense]) -> float:
        """The commonest words of any language are function words, unless adverbs or of a meaning as common."""
        tuning, zipf = self._tuning, self._language.zipf(form)
        if zipf is None or len(form) > LONGEST_FUNCTION_WORD or (senses and senses[0].pos == "ADV"):
            return 0
        explained = max(sum(sense.weight for sense in senses), tuning.unexplained)
        if explained >= tuning.everyday_noun and senses[0].pos == "NOUN" and is_sure(senses[:1]):
            return 0  # As Russian `время` and Vietnamese `nước` are, which are commoner than "time" and "water".
        return min(20, 100 ** (zipf - tuning.function_word) * tuning.unexplained / explained)

    def _of_sense(self, sense: DictionarySense, guess: Vectors) -> Vectors:
        if self._language.code == "en":
            return only(COLUMN[sense.pos])
        english = sense.translations[0].lower() if sense.translations else ""
        if is_light_verb(sense, self._language):
            return only(AUX)
        if sense.pos == "AUX" or (sense.pos == "VERB" and (english in AUXILIARIES or english in MODALS)):
            return AUXILIARY
        if sense.pos == "NUM" and _ORDINAL.fullmatch(english):
            return only(ADJ)
        if sense.pos == "ADJ":
            return only(ADJ) * np.float32(self._tuning.adjective[sense.gloss[:1].isupper()])
        if sense.pos and sense.pos != "X":
            return only(COLUMN[sense.pos])
        if sense.synsets and (graph := self._knowledge.graph):  # The translation's class is half as sure.
            row = sense.synsets[0][0]
            return only(PROPN if graph.is_name(row) else COLUMN[graph.pos(row)]) * np.float32(0.5)
        return self._tuning.any_class * guess

    def _with_case(self, form: str, classes: Vectors, is_known: bool) -> Vectors:
        tuning = self._tuning
        if form[0].isdigit():
            classes[PROPN] = 0
        elif form[0].isupper():
            classes[PROPN] += tuning.name_if_known if is_known or len(form) > LONGEST_NAME else tuning.name_if_unknown
        elif form[0].islower():
            classes[PROPN] *= tuning.name_in_lower_case
            classes[NOUN] *= tuning.name_in_lower_case if self._language.capitalises_nouns else 1
        return classes


def is_sure(senses: Sequence[DictionarySense]) -> bool:
    """Whether a dictionary lists the word itself, and not only one that it may be made from."""
    return any(sense.match in SURE_MATCHES for sense in senses)


def is_light_verb(sense: DictionarySense, language: Language) -> bool:
    """Hindi `karna` and Turkish `etmek`, "do", mostly serve to make a verb of the noun before them."""
    return sense.pos in ("VERB", "AUX") and sense.translations[:1] in _DO and language.code in VERB_LAST


def is_helping_verb(senses: Sequence[DictionarySense]) -> bool:
    """Whether a dictionary says that the verb makes a tense, an aspect or a voice of another."""
    return any(sense.pos in ("VERB", "AUX") and _HELPS.search(sense.gloss) for sense in senses)


def function_share(senses: Sequence[DictionarySense]) -> float:
    """The share of a word's uses in which it is a function word."""
    total = sum(sense.weight for sense in senses)
    return total and sum(sense.weight for sense in senses if sense.pos in FUNCTION_CLASSES) / total


@lru_cache(2**12)
def fixed_class(form: str) -> int | None:
    """The class of a token that is no word: punctuation, digits or an address."""
    if is_address(form):
        return X
    return NUM if _NUMBER.fullmatch(form) else None if _LETTER_OR_DIGIT.search(form) else PUNCT
