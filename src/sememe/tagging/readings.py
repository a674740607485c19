"""Sorts a word's senses by part of speech, so that a token's class can choose among them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.english import AUXILIARIES, MODALS
from sememe.language.word_order import TENSES_WITH_BE
from sememe.prediction.results import Prediction
from sememe.prediction.senses import WORDS_SHOWN
from sememe.space.protocol import Indices, Vectors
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
    best_rows,
    only,
)
from sememe.tagging.entries import Entries
from sememe.tagging.lookup import WordFacts
from sememe.tagging.word_classes import fixed_class, is_helping_verb, is_sure
from sememe.tagging.words import Reading, Tags, Weighed, codes
from sememe.tuning import TaggingTuning

_IS_FUNCTION = np.isin(np.arange(len(CLASSES)), FUNCTION).astype(np.float32)
_OPEN = [COLUMN[name] for name in OPEN_CLASSES]
_IS_GRAMMAR = _IS_FUNCTION - only(PRON) - only(AUX)
_IS_PRONOUN = only(PRON), only(PRON) + only(DET)
_ENTRY, _PREDICTED, _NAME_ENTRY, _PREDICTED_NAME, _UNSUITED, _ALWAYS, _AS_GIVEN = range(7)  # The kinds of sense.
# For each kind of word, the classes that each default fills if they have no reading.
_TAGGED, _UNTAGGED, _GRAMMAR, _NO_WORD, _NUMBER = range(5)
_NONE = 0 * ANY_CLASS
_FILLINGS = np.array(
    [
        [only(NUM), only(PROPN), _IS_FUNCTION, ANY_CLASS],
        [only(NUM), only(PROPN), _NONE, ANY_CLASS],
        [only(NUM), only(PROPN), ANY_CLASS, _NONE],  # A function word that needed no prediction.
        [_NONE, _NONE, _NONE, ANY_CLASS],
        [ANY_CLASS, _NONE, _NONE, _NONE],
    ]
)


class ReadingsByClass:
    """Gives P(reading | class). The last of the `lexicons` is the predictor's.

    A function word takes no sense from a noun or an adjective, and a name none from the common word that it spells.
    Where that leaves nothing, the token gets what the lexicon usually gives to its class, or stays untagged.
    """

    def __init__(self, lexicons: Sequence[Entries], lang: str | None, tuning: TaggingTuning) -> None:
        self._plain_verbs = set() if lang in TENSES_WITH_BE else {(verb,) for verb in (*AUXILIARIES, "do")}
        self._lexicons, self._source, self._tuning = lexicons, lexicons[-1], tuning

    def best(
        self, words: Sequence[WordFacts], found: Sequence[Weighed], classes: Vectors, more: int
    ) -> Iterator[tuple[list[Reading], Vectors]]:
        """For each word: the best reading of each class and the `more` likeliest of all, with P(reading | class).

        `found` has each word's entries or predicted senses, and `classes` has P(class | word). The likeliest is first.
        """
        readings, shares, counts, is_used = self._shares(words, found)
        owners, starts = np.repeat(np.arange(len(words)), counts), np.cumsum(counts) - counts
        order = np.lexsort((np.where(is_used, -(shares * classes[owners]).sum(axis=1), 1), owners))
        is_kept = np.zeros(len(order), bool)
        is_kept[order] = (np.arange(len(order)) - starts[owners] < more) & is_used[order]
        is_kept[best_rows(shares, counts)] = True
        kept = order[is_kept[order]]
        rows, shares = kept.tolist(), shares[kept]
        for start, end in pairwise(np.searchsorted(owners[kept], np.arange(len(words) + 1)).tolist()):
            yield [readings[row] for row in rows[start:end]], shares[start:end]

    def _shares(
        self, words: Sequence[WordFacts], found: Sequence[Weighed]
    ) -> tuple[list[Reading], Vectors, Indices, NDArray[np.bool_]]:
        """The readings of all the words, their shares, how many each word has, and which are not unused defaults."""
        readings: list[Reading] = []
        counts, defaults, fillings = [], [], []
        senses: list[tuple[int, int, Vectors]] = []  # The row of its reading, its table and its weights.
        for word, own in zip(words, found, strict=True):
            weighed, filling = self._weighed(word, own)
            rows: dict[Tags, int] = {}
            for reading in [reading for reading, _, _ in weighed] + self._defaults:
                if reading.tags not in rows:
                    rows[reading.tags] = len(readings)
                    readings.append(reading)
            senses += [(rows[reading.tags], table, weights) for reading, table, weights in weighed]
            counts.append(len(rows))
            defaults.append([rows[reading.tags] for reading in self._defaults])
            fillings.append(filling)
        shares, is_used = np.zeros((len(readings), len(CLASSES)), np.float32), np.zeros(len(readings), bool)
        if senses:
            places, tables, weights = map(np.array, zip(*senses, strict=True))
            np.add.at(shares, places, np.einsum("sc,scd->sd", weights, self._tables[tables]))
            is_used[places] = True
        totals = np.add.reduceat(shares, np.cumsum(counts) - counts)
        for places, classes in zip(np.transpose(defaults), _FILLINGS[fillings].swapaxes(0, 1), strict=True):
            missing = classes * (totals == 0)
            shares[places] += missing
            totals += missing
        return readings, shares / np.repeat(totals, counts, axis=0), np.array(counts), is_used | shares.any(axis=1)

    def _weighed(self, word: WordFacts, found: Weighed) -> tuple[list[tuple[Reading, int, Vectors]], int]:
        """The word's senses, each with its row of `_tables`, and the word's row of `_FILLINGS`."""
        if (fixed := fixed_class(word.form)) == NUM and self._defaults[0].tags:
            return [], _NUMBER
        if fixed is not None:
            return [(reading, _ALWAYS, weights) for reading, weights in found.values()], _NO_WORD
        table, names = _ENTRY if word.listed else _PREDICTED, None
        if self._is_only_a_name(word):
            table, names = (_NAME_ENTRY, None) if word.listed else (_PREDICTED_NAME, self._names(word))
        weighed = [
            (reading, table if names is None or self._suits_name(reading, names) else _UNSUITED, weights)
            for reading, weights in found.values()
        ]
        if self._source.lists_function_words:
            weighed += [(reading, _AS_GIVEN, weights) for reading, weights in self._usual_tags(word, found)]
        return weighed, _TAGGED if found else _GRAMMAR if word.senses and not word.probes else _UNTAGGED

    def _usual_tags(self, word: WordFacts, found: Weighed) -> Iterator[tuple[Reading, Vectors]]:
        """Of a function word's senses, favours the one that most words of its class have. A modal keeps its own."""
        function_word, pronoun, gain = self._defaults[2], self._source.class_tags("PRON"), self._tuning.usual_tag
        if not word.listed and self._is_plain_auxiliary(word, found):
            yield function_word, gain * (1 + self._tuning.by_form) * only(AUX)
        # A word that is mostly a pronoun stays one before a noun, which it may only precede by chance.
        is_pronoun = not word.listed and bool(word.senses) and word.senses[0].pos == "PRON"
        for tags, classes in ((pronoun, _IS_PRONOUN[is_pronoun]), (function_word.tags, _IS_GRAMMAR)):
            if tags and tags in found:
                reading, weights = found[tags]
                kindred = weights + weights[DET] * only(PRON) + 2 * weights[PRON] * is_pronoun * only(DET)
                yield reading, gain * classes * kindred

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

    def _names(self, word: WordFacts) -> set[str]:
        """The word's translations as a name. A category dictionary writes `god` in lower case."""
        names = {name for sense in word.senses if sense.pos == "PROPN" for name in sense.translations}
        return names if self._source.has_classes else names | set(map(str.lower, names))

    def _suits_name(self, reading: Reading, names: set[str]) -> bool:
        """A predicted sense suits a name if the lexicon keeps it for names, or lists the name's translation."""
        return reading.tags in self._source.name_tags or not names.isdisjoint(reading.evidence)

    @cached_property
    def _tables(self) -> Vectors:
        """For each kind of sense: how much its weight in the row's class counts for a token of the column's class."""
        tuning = self._tuning
        entry, predicted = (_borrowing(weight, tuning.unclassed) for weight in (tuning.other_entry, tuning.other_class))
        entry[VERB, AUX] *= self._source.lists_function_words
        predicted[np.ix_(FUNCTION, _OPEN)] = tuning.distant_class
        predicted[AUX, VERB] = 1  # A language's modals may be ordinary verbs in their grammar.
        predicted[:, FUNCTION] *= self._source.lists_function_words
        names = np.array([entry, predicted])
        names[:, :, PROPN] *= only(PROPN) + only(UNKNOWN)
        unsuited = names[1].copy()  # It counts as a noun's sense.
        unsuited[[PROPN, UNKNOWN]] = np.outer([tuning.distant_class, 1], unsuited[NOUN])
        return np.array([entry, predicted, *names, unsuited, np.ones_like(entry), np.diag(ANY_CLASS)])

    @cached_property
    def _defaults(self) -> list[Reading]:
        """What the lexicon usually does with a number, a name and a function word, and last the lack of any tag."""

        def usual(source: str, *classes: str) -> Reading:
            tags = next(filter(None, (entries.class_tags(*classes) for entries in self._lexicons)), ())
            return Reading(tags, source if tags else None)

        grammatical = usual("grammar", *GRAMMATICAL) if self._source.lists_function_words else Reading(())
        return [usual("number", "NUM"), usual("name", "PROPN"), grammatical, Reading(())]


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


def _borrowing(other_class: float, unclassed: float) -> Vectors:
    """How much a sense of the row's class counts for a token of the column's class."""
    table = np.full((len(CLASSES),) * 2, other_class, np.float32)
    table[:, FUNCTION] = 0
    table[np.ix_(FUNCTION, FUNCTION)] = table[VERB, AUX] = other_class
    table[PRON, [column for column in FUNCTION if column != DET]] = 0
    table[PROPN] *= other_class
    table[UNKNOWN] = unclassed
    np.fill_diagonal(table, 1)
    return table
