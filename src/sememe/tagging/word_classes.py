"""How likely a word is to have each part of speech, before its context is seen."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import regex
from numpy.typing import NDArray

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
    CLASSES,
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

Senses = Sequence[DictionarySense]
Flags = NDArray[np.bool_] | bool  # One for each word, or one for all.

_HELPING, _GUESSED = len(CLASSES), len(CLASSES) + 1  # Columns for senses that have more than one class.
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

    def priors(
        self,
        forms: Sequence[str],
        senses: Sequence[Senses],
        others: Vectors | None = None,
        is_listed: Flags = False,
        is_doubted: Flags = False,
    ) -> Vectors:
        """P(class | word) for each form, with a capital taken as one that opens a sentence.

        `others` has the classes of the lexicon's entries for each word, or those that the predictor guesses, or zeros.
        """
        tuning, has_sure = self._tuning, np.array(list(map(is_sure, senses)))
        others = np.zeros((len(forms), len(CLASSES)), np.float32) if others is None else others
        guess = normalised(others + (others[:, [UNKNOWN]] + ~others.any(axis=1, keepdims=True)) * ANY_WORD)
        classes = normalised(guess * _IS_A_CLASS + tuning.any_class * ANY_WORD)

        matches = np.array([own[0].match if own else "" for own in senses])
        trust = np.where(has_sure, np.where(is_doubted, tuning.doubted_match, tuning.sure_match), tuning.loose_match)
        # Turkish `konusunda`, "on its topic", means "about".
        trust *= np.maximum(1 - guess[:, _GRAMMATICAL].sum(axis=1), 0) ** (
            tuning.postposition * (is_doubted & (matches != "exact"))
        )
        trust[matches == "derivation"] = tuning.any_class  # A derived word seldom has the class of its base.
        trust[matches == ""] = 0
        classes += trust[:, None] * (self._of_senses(senses, classes) - classes)

        if self._affixes:
            powers = np.array(list(map(self._affix_power, forms, senses)))[:, None]
            weights = classes[:, _OPEN] * self._affixes.ratios(forms) ** powers
            classes[:, _OPEN] = classes[:, _OPEN].sum(axis=1, keepdims=True) * normalised(weights)
        if self._language.code != "en":
            helps = np.array(list(map(is_helping_verb, senses)))
            classes[:, AUX] = np.maximum(classes[:, AUX], tuning.helping_verb * classes[:, VERB] * helps)
        may_be_grammar = np.logical_not(is_listed) & (classes[:, FUNCTION].sum(axis=1) < tuning.few_function)
        odds = np.array(list(map(self._odds_of_grammar, forms, senses)), np.float32) * may_be_grammar
        classes = normalised(classes + odds[:, None] * ANY_FUNCTION_WORD)
        for form, row, is_known in zip(forms, classes, has_sure | is_listed, strict=True):
            self._weigh_spelling(form, row, is_known)
        classes[[form[:1].islower() for form in forms]] *= self._in_lower_case
        return normalised(classes)

    def _weigh_spelling(self, form: str, classes: Vectors, is_known: bool) -> None:
        """Changes a word's classes by what the segmenter says of it, and by its first character."""
        tuning = self._tuning
        if (fixed := fixed_class(form)) is not None:
            classes[:] = only(fixed)
            return
        if names := segmenter_classes(form, self._language.code):
            agreed = normalised(by_class(**dict(zip(names, (2, 1), strict=False))))
            weight = 1 if COLUMN[names[0]] in FUNCTION else tuning.segmenter  # Dictionaries slight the particles.
            classes[:] = normalised(classes * (agreed + tuning.segmenter) + weight * agreed)
        if form[0].isdigit():
            classes[PROPN] = 0
        elif form[0].isupper():
            is_common = is_known or len(form) > LONGEST_NAME or self._has_lemma(form)
            classes[PROPN] += tuning.name_if_known if is_common else tuning.name_if_unknown

    @cached_property
    def _in_lower_case(self) -> Vectors:
        """The factor for each class of a word that has no capital."""
        return self._tuning.name_in_lower_case ** (only(PROPN) + only(NOUN) * self._language.capitalises_nouns)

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
        (ratios,) = self._affixes.ratios([form])
        return bool(ratios[OPEN_CLASSES.index(sense.pos)] < self._tuning.doubtful * min(1, ratios.max() / 2))

    def _affix_power(self, form: str, senses: Senses) -> float:
        """Korean's frequency list has its particles apart, so nothing is learned of a noun that has one."""
        tuning, language = self._tuning, self._language
        is_headword = any(sense.match == "exact" or (language.code, sense.pos) == ("ko", "NOUN") for sense in senses)
        is_known = is_headword or (language.zipf(form) or 0) >= tuning.common_form
        return tuning.affixes_if_headword if is_known else tuning.affixes

    @cached_property
    def _affixes(self) -> AffixClasses | None:
        return self._knowledge.affix_classes(self._language.code)

    def _odds_of_grammar(self, form: str, senses: Senses) -> float:
        """The commonest words of any language are function words, unless adverbs or of a meaning as common."""
        tuning, zipf = self._tuning, self._language.zipf(form)
        if zipf is None or len(form) > LONGEST_FUNCTION_WORD or (senses and senses[0].pos == "ADV"):
            return 0
        explained = max(sum(sense.weight for sense in senses), tuning.unexplained)
        if explained >= tuning.everyday_noun and senses[0].pos == "NOUN" and is_sure(senses[:1]):
            return 0  # As Russian `время` and Vietnamese `nước` are, which are commoner than "time" and "water".
        return min(20, 100 ** (zipf - tuning.function_word) * tuning.unexplained / explained)

    def _of_senses(self, senses: Sequence[Senses], guesses: Vectors) -> Vectors:
        """The shares of the classes among each word's senses. A sense that has no class follows the word's guess."""
        rows = [[0.0] * (_GUESSED + 1) for _ in senses]
        for row, own in zip(rows, senses, strict=True):
            for sense in own:
                column, factor = self._of_sense(sense)
                row[column] += factor * sense.weight
        sums = np.array(rows, np.float32)
        return normalised(sums[:, :_HELPING] + sums[:, [_HELPING]] * AUXILIARY + sums[:, [_GUESSED]] * guesses)

    def _of_sense(self, sense: DictionarySense) -> tuple[int, float]:
        """The column of a sense's class, and the factor on its weight."""
        if self._language.code == "en":
            return COLUMN[sense.pos], 1
        english = sense.translations[0].lower() if sense.translations else ""
        if is_light_verb(sense, self._language):
            return AUX, 1
        if sense.pos == "AUX" or (sense.pos == "VERB" and (english in AUXILIARIES or english in MODALS)):
            return _HELPING, 1
        if sense.pos == "NUM" and _ORDINAL.fullmatch(english):
            return ADJ, 1
        if sense.pos == "ADJ":
            return ADJ, self._tuning.adjective[sense.gloss[:1].isupper()]
        if sense.pos and sense.pos != "X":
            return COLUMN[sense.pos], 1
        if sense.synsets and (graph := self._knowledge.graph):  # The translation's class is half as sure.
            row = sense.synsets[0][0]
            return PROPN if graph.is_name(row) else COLUMN[graph.pos(row)], 0.5
        return _GUESSED, self._tuning.any_class


def is_sure(senses: Senses) -> bool:
    """Whether a dictionary lists the word itself, and not only one that it may be made from."""
    return any(sense.match in SURE_MATCHES for sense in senses)


def is_light_verb(sense: DictionarySense, language: Language) -> bool:
    """Hindi `karna` and Turkish `etmek`, "do", mostly serve to make a verb of the noun before them."""
    return sense.pos in ("VERB", "AUX") and sense.translations[:1] in _DO and language.code in VERB_LAST


def is_helping_verb(senses: Senses) -> bool:
    """Whether a dictionary says that the verb makes a tense, an aspect or a voice of another."""
    return any(sense.pos in ("VERB", "AUX") and _HELPS.search(sense.gloss) for sense in senses)


def function_share(senses: Senses) -> float:
    """The share of a word's uses in which it is a function word."""
    total = sum(sense.weight for sense in senses)
    return total and sum(sense.weight for sense in senses if sense.pos in FUNCTION_CLASSES) / total


@lru_cache(2**12)
def fixed_class(form: str) -> int | None:
    """The class of a token that is no word: punctuation, digits or an address."""
    if is_address(form):
        return X
    return NUM if _NUMBER.fullmatch(form) else None if _LETTER_OR_DIGIT.search(form) else PUNCT
