"""How likely a word is to have each part of speech, before its context is seen."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import regex

from sememe.knowledge.affix_classes import OPEN_CLASSES, AffixClasses
from sememe.knowledge.english import FUNCTION_WORDS
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.lookup import SURE_MATCHES
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.language.segmenter_classes import segmenter_classes
from sememe.language.tokens import is_address
from sememe.prediction.usage import commonness, usage_weights
from sememe.space.protocol import Vectors
from sememe.tagging.classes import (
    ADJ,
    AUX,
    COLUMN,
    FUNCTION,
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
from sememe.term import Term
from sememe.tuning import Tuning

ANY_WORD = by_class(NOUN=0.5, VERB=0.22, ADJ=0.2, ADV=0.05, PROPN=0.03)  # For a word of which nothing is known.
ANY_FUNCTION_WORD = by_class(PART=0.5, ADP=0.2, PRON=0.1, DET=0.1, SCONJ=0.1)
LONGEST_FUNCTION_WORD = 5
AUXILIARIES = frozenset(["be", "have", "will", "would", "shall", "can", "could", "may", "must", "should"])

_NUMBER = regex.compile(r"[-+±]?\p{Sc}?\p{N}+(?:[-–.,:/' ]\p{N}+)*[.%]?")
_ORDINAL = regex.compile(r".*(?:first|second|third|th)")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


class WordClasses:
    """Weighs the classes that dictionaries, the lexicon and the predictor give to a word."""

    def __init__(self, knowledge: Knowledge, language: Language, tuning: Tuning) -> None:
        self._knowledge, self._language, self._tuning = knowledge, language, tuning

    def senses(self, form: str, lemma: str) -> list[DictionarySense]:
        """The dictionaries' senses of the form, or those of its lemma if they are surer."""
        lang = self._language.code
        senses = self._knowledge.senses(Term(form, lang))
        if not is_sure(senses) and lemma != self._language.lower(form):
            senses = by_lemma if is_sure(by_lemma := self._knowledge.senses(Term(lemma, lang))) else senses
        return senses

    def prior(
        self, form: str, senses: Sequence[DictionarySense], others: Vectors | None = None, is_listed: bool = False
    ) -> Vectors:
        """P(class | word), with a capital taken as one that opens a sentence.

        `others` has the classes of the lexicon's entries for the word, or those that the predictor guesses.
        """
        tuning, language = self._tuning.tagging, self._language
        if (fixed := fixed_class(form)) is not None:
            return only(fixed)
        guess = ANY_WORD if others is None else others + others[UNKNOWN] * ANY_WORD
        guess = normalised(guess * (1 - only(UNKNOWN)) + tuning.any_class * ANY_WORD)
        found, explained = guess, 0.0
        if senses:
            weights = usage_weights(form, language, senses, self._tuning.senses)
            listed = sum(weight * self._of_sense(sense, guess) for sense, weight in zip(senses, weights, strict=True))
            trust = tuning.sure_match if is_sure(senses) else tuning.loose_match
            found, explained = trust * normalised(np.asarray(listed)) + (1 - trust) * guess, sum(weights)
        if self._affixes:
            is_headword = any(sense.match == "exact" for sense in senses)
            found = self._with_affixes(form, found, tuning.affixes_if_headword if is_headword else tuning.affixes)
        # The commonest words of any language are grammar, unless a meaning as common explains them.
        if language.has_frequencies and len(form) <= LONGEST_FUNCTION_WORD and not is_listed:
            excess = commonness(form, language) - tuning.function_word
            odds = 10 ** (2 * excess) * tuning.unexplained / max(explained, tuning.unexplained)
            found = found + min(odds, 20) * (found[FUNCTION].sum() < 0.2) * ANY_FUNCTION_WORD
        if names := segmenter_classes(form, language.code):
            agreed = normalised(by_class(**dict(zip(names, (2, 1), strict=False))))
            found = normalised(found) * (agreed + 0.15) + tuning.segmenter * agreed
        return normalised(self._with_case(form, normalised(found), is_listed or is_sure(senses)))

    @cached_property
    def _affixes(self) -> AffixClasses | None:
        return self._knowledge.affix_classes(self._language.code)

    def _with_affixes(self, form: str, classes: Vectors, power: float) -> Vectors:
        """Divides the weight of the open classes anew."""
        assert self._affixes
        columns, classes = [COLUMN[name] for name in OPEN_CLASSES], classes.copy()
        weights = classes[columns] * self._affixes.ratios(form) ** power
        classes[columns] = classes[columns].sum() * normalised(weights.astype(np.float32))
        return classes

    def _of_sense(self, sense: DictionarySense, guess: Vectors) -> Vectors:
        english = sense.translations[0].lower() if sense.translations else ""
        if self._language.code == "en":
            return only(COLUMN[sense.pos])
        if sense.pos == "AUX" or (
            sense.pos == "VERB" and (english in AUXILIARIES or FUNCTION_WORDS.get(english) == "AUX")
        ):
            return 0.6 * only(VERB) + 0.4 * only(AUX)
        if sense.pos == "NUM" and _ORDINAL.fullmatch(english):
            return only(ADJ)
        if sense.pos:
            return only(COLUMN[sense.pos])
        if sense.synsets and (graph := self._knowledge.graph):
            row = sense.synsets[0][0]
            return 0.5 * only(PROPN if graph.is_name(row) else COLUMN[graph.pos(row)])
        return 0.1 * guess

    def _with_case(self, form: str, classes: Vectors, is_known: bool) -> Vectors:
        tuning = self._tuning.tagging
        if form[0].isupper():
            classes[PROPN] += tuning.name_if_known if is_known else tuning.name_if_unknown
        elif form[0].islower():
            classes[PROPN] *= tuning.name_in_lower_case
            classes[NOUN] *= tuning.name_in_lower_case if self._language.capitalises_nouns else 1
        return classes


def is_sure(senses: Sequence[DictionarySense]) -> bool:
    """Whether a dictionary lists the word itself, and not only one that it may be made from."""
    return any(sense.match in SURE_MATCHES for sense in senses)


def fixed_class(form: str) -> int | None:
    """The class of a token that is no word: punctuation, digits or an address."""
    if is_address(form):
        return X
    return NUM if _NUMBER.fullmatch(form) else None if _LETTER_OR_DIGIT.search(form) else PUNCT
