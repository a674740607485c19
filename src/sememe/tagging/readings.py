"""Sorts a word's senses by part of speech, so that a token's class can choose among them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.english import AUXILIARIES, MODALS
from sememe.language.word_order import TENSES_WITH_BE
from sememe.prediction.results import Prediction
from sememe.prediction.senses import WORDS_SHOWN
from sememe.space.protocol import Vectors
from sememe.tagging.classes import (
    ANY_CLASS,
    AUX,
    CLASSES,
    COLUMN,
    DET,
    FUNCTION,
    GRAMMATICAL,
    NOUN,
    NUM,
    PRON,
    PROPN,
    UNKNOWN,
    VERB,
    only,
)
from sememe.tagging.entries import Entries
from sememe.tagging.lookup import WordFacts
from sememe.tagging.word_classes import fixed_class, is_helping_verb, is_sure
from sememe.tagging.words import Reading, Tags, Weighed, codes
from sememe.tuning import TaggingTuning

UNCLASSED = 0.3  # The weight in any class of a sense that names none.
OTHER_ENTRY = 1e-3  # That of an entry of another class, which then counts only where the token's class has none.

_IS_FUNCTION = np.isin(np.arange(len(CLASSES)), FUNCTION).astype(np.float32)
_OPEN = [COLUMN[name] for name in OPEN_CLASSES]
_IS_GRAMMAR = _IS_FUNCTION - only(PRON) - only(AUX)


class ReadingsByClass:
    """Gives P(reading | class). The last of the `lexicons` is the predictor's.

    A function word takes no sense from a noun or an adjective, and a name none from the common word that it spells.
    Where that leaves nothing, the token gets what the lexicon usually gives to its class, or stays untagged.
    """

    def __init__(self, lexicons: Sequence[Entries], lang: str | None, tuning: TaggingTuning) -> None:
        self._plain_verbs = set() if lang in TENSES_WITH_BE else {(verb,) for verb in (*AUXILIARIES, "do")}
        self._lexicons, self._source, self._tuning = lexicons, lexicons[-1], tuning

    def shares(self, word: WordFacts, found: Weighed) -> Weighed:
        """`found` has the word's entries or its predicted senses. In the result, each class's weights sum to one."""
        number, name, function_word = self._defaults
        if (fixed := fixed_class(word.form)) == NUM and number[0].tags:
            return {number[0].tags: (number[0], ANY_CLASS)}
        if fixed is not None:
            return _completed({tags: (r, weights.sum() * ANY_CLASS) for tags, (r, weights) in found.items()}, [])
        table = self._from_entries if word.listed else self._from_predictions
        if self._is_only_a_name(word):
            table = table.copy()
            table[:, PROPN] *= only(PROPN) + only(UNKNOWN)
            found = found if word.listed else {tags: self._as_name(word, *item) for tags, item in found.items()}
        shares = {tags: (reading, weights @ table) for tags, (reading, weights) in found.items()}
        if self._source.lists_function_words:
            self._favour_usual_tags(word, found, shares)
        if not (found or word.probes) and word.senses:  # A function word that needed no prediction.
            return _completed(shares, [number, name, (function_word[0], ANY_CLASS)])
        return _completed(shares, [number, name, function_word] if found else [number, name])

    def _favour_usual_tags(self, word: WordFacts, found: Weighed, shares: Weighed) -> None:
        """Of a function word's senses, favours the one that most words of its class have. A modal keeps its own."""
        function_word, pronoun = self._defaults[2][0], self._source.class_tags("PRON")
        if not word.listed and self._is_plain_auxiliary(word, found):
            reading, weights = shares.get(function_word.tags, (function_word, 0 * ANY_CLASS))
            shares[reading.tags] = reading, weights + self._tuning.usual_tag * (1 + self._tuning.by_form) * only(AUX)
        # A word that is mostly a pronoun stays one before a noun, which it may only precede by chance.
        is_pronoun = not word.listed and bool(word.senses) and word.senses[0].pos == "PRON"
        for tags, classes in ((pronoun, only(PRON) + is_pronoun * only(DET)), (function_word.tags, _IS_GRAMMAR)):
            if tags and tags in found:
                reading, weights = found[tags]
                kindred = weights + weights[DET] * only(PRON) + 2 * weights[PRON] * is_pronoun * only(DET)
                shares[tags] = reading, shares[tags][1] + self._tuning.usual_tag * classes * kindred

    def _is_plain_auxiliary(self, word: WordFacts, found: Weighed) -> bool:
        """Whether the word means nothing as an auxiliary, as "be" and "have" do and a modal does not."""
        verbs = [sense for sense in word.senses if sense.pos in ("VERB", "AUX")]
        if not (verbs and self._plain_verbs):
            return False
        is_plain = any(sense.translations[:1] in self._plain_verbs for sense in verbs[:2])
        if not (is_plain or (MODALS.isdisjoint(verbs[0].translations[:1]) and is_helping_verb(verbs))):
            return False
        if is_plain and not word.is_doubted:  # Only its own spelling can show that a form such as `würde` is modal.
            return True
        modal = sum(weights[AUX] for tags, (_, weights) in found.items() if tags != self._source.grammatical)
        return bool(modal <= self._tuning.modal * sum(weights[AUX] + weights[VERB] for _, weights in found.values()))

    def _is_only_a_name(self, word: WordFacts) -> bool:
        """`Minister` keeps its meaning where it is part of a name, but `China` does not mean porcelain."""
        if not is_sure(word.senses):
            return not word.listed
        names = sum(sense.weight for sense in word.senses if sense.pos == "PROPN")
        return names >= self._tuning.least_name * sum(sense.weight for sense in word.senses)

    def _as_name(self, word: WordFacts, reading: Reading, weights: Vectors) -> tuple[Reading, Vectors]:
        """A predicted sense suits a name if the lexicon keeps it for names, or lists the name's translation."""
        names = {name for sense in word.senses if sense.pos == "PROPN" for name in sense.translations}
        if not self._source.has_classes:  # A category dictionary writes `god` in lower case.
            names |= set(map(str.lower, names))
        if reading.tags in self._source.name_tags or not names.isdisjoint(reading.evidence):
            return reading, weights
        unsuited = weights[PROPN] * only(PROPN) + weights[UNKNOWN] * only(UNKNOWN)
        return reading, weights - unsuited + (self._tuning.distant_class * weights[PROPN] + weights[UNKNOWN]) * only(
            NOUN
        )

    @cached_property
    def _from_entries(self) -> Vectors:
        table = _borrowing(OTHER_ENTRY)
        table[VERB, AUX] *= self._source.lists_function_words
        return table

    @cached_property
    def _from_predictions(self) -> Vectors:
        table = _borrowing(self._tuning.other_class)
        table[np.ix_(FUNCTION, _OPEN)] = self._tuning.distant_class
        table[AUX, VERB] = 1  # A language's modals may be ordinary verbs in their grammar.
        table[:, FUNCTION] *= self._source.lists_function_words
        return table

    @cached_property
    def _defaults(self) -> list[tuple[Reading, Vectors]]:
        """What the lexicon usually does with a number, a name and a function word, each with its classes."""

        def usual(source: str, *classes: str) -> Reading:
            tags = next(filter(None, (entries.class_tags(*classes) for entries in self._lexicons)), ())
            return Reading(tags, source if tags else None)

        grammatical = usual("grammar", *GRAMMATICAL) if self._source.lists_function_words else Reading(())
        return [(usual("number", "NUM"), only(NUM)), (usual("name", "PROPN"), only(PROPN)), (grammatical, _IS_FUNCTION)]


def predicted_readings(predictions: Sequence[tuple[Prediction, float]]) -> Weighed:
    """The senses of weighted predictions as readings. Tags that differ only in their marks join the first."""
    found: dict[Tags, tuple[Reading, Vectors]] = {}
    for prediction, share in sorted(predictions, key=lambda item: -item[1]):
        source = "dictionary" if prediction.source == "dictionary" else "neighbours"
        for sense in prediction.senses or ():
            if (ids := codes(tags := sense.meaning.tags)) not in found:
                sure = [feature.confidence for feature in sense.features]
                if sense.tag:  # A compound tag is as sure as its least sure part.
                    sure = [None if None in sure else min(filter(None, sure), default=0.0)]
                words = tuple(dict.fromkeys(item.word for item in sense.evidence[:WORDS_SHOWN]))
                reading = Reading(tags, source, words, tuple(sure)) if tags else Reading(())
                found[ids] = reading, np.zeros(len(CLASSES), np.float32)
            found[ids][1][COLUMN[sense.pos]] += share * sense.weight
    return {reading.tags: (reading, weights) for reading, weights in found.values()}


def _borrowing(other_class: float) -> Vectors:
    """How much a sense of the row's class counts for a token of the column's class."""
    table = np.full((len(CLASSES),) * 2, other_class, np.float32)
    table[:, FUNCTION] = 0
    table[np.ix_(FUNCTION, FUNCTION)] = table[VERB, AUX] = other_class
    table[PRON, [column for column in FUNCTION if column != DET]] = 0
    table[PROPN] *= other_class
    table[UNKNOWN] = UNCLASSED
    np.fill_diagonal(table, 1)
    return table


def _completed(shares: Weighed, defaults: Sequence[tuple[Reading, Vectors]]) -> Weighed:
    """Fills the classes that have no reading with their defaults, or else with no tags, and scales each to one."""
    total = sum((weights for _, weights in shares.values()), 0 * ANY_CLASS)
    for reading, classes in [*defaults, (Reading(()), ANY_CLASS)]:
        if (missing := classes * (total == 0)).any():
            first, before = shares.get(reading.tags, (reading, 0))
            shares[reading.tags], total = (first, before + missing), total + missing
    return {tags: (reading, weights / total) for tags, (reading, weights) in shares.items()}
