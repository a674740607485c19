"""Finds the readings of words out of context. All the costly work of tagging is here, once for each distinct word."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import regex

from sememe.language.language import Language
from sememe.language.tokens import is_address
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.prediction.predictor import Predictor
from sememe.prediction.results import Prediction
from sememe.prediction.senses import WORDS_SHOWN, agreement
from sememe.space.protocol import Vectors
from sememe.tagging.classes import AUX, CLASSES, COLUMN, NUM, PART, PROPN, PUNCT, UNKNOWN, VERB, X
from sememe.tagging.entries import Entries, Weighed
from sememe.tagging.templates import Templates
from sememe.tagging.words import Reading, Tags, Word, codes, normalised
from sememe.term import Term

LONGEST_WORD = 100
MOST_READINGS = 6  # Of a word that no lexicon lists.
REMEMBERED = 6000

_NUMBER = regex.compile(r"[-+±]?\p{Sc}?\p{N}+(?:[-–.,:/' ]\p{N}+)*[.%]?")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


class _Lookup(NamedTuple):
    form: str
    lemma: str
    listed: Weighed
    probes: list[Term]  # What the predictor is asked.


class Analyser:
    """Turns the lexicon's entries for a word, or the predictor's senses, into readings weighed by part of speech."""

    def __init__(
        self, predictor: Predictor, language: Language, own: Lexicon | None, templates: Templates, depth: int
    ) -> None:
        self._predictor, self._language, self._templates, self._depth = predictor, language, templates, depth
        self._lang, self._tuning = language.code, predictor.tuning.tagging
        lexicons = filter(None, [own, predictor.lexicon])
        self._lexicons = [Entries(lexicon, templates.usage, predictor.tuning) for lexicon in lexicons]
        self._source = self._lexicons[-1]
        self._lexicon_language = Language.of(predictor.anchors.lang)
        # In text of unknown language, a word may still be a form of one of the lexicon's.
        self._likeliest = language if language.code else self._lexicon_language
        self._latest: OrderedDict[Term, Prediction] = OrderedDict()

    def analyse(self, keys: Sequence[str]) -> list[Word]:
        lookups = list(map(self._look_up, keys))
        entries = list({term: None for lookup in lookups if lookup.listed for term in lookup.probes})
        listed = dict(zip(entries, self._predictor.rank_neighbours_senses(entries, self._depth), strict=True))
        others = self._predict([term for lookup in lookups if not lookup.listed for term in lookup.probes])
        return [self._word(each, [(listed if each.listed else others)[t] for t in each.probes]) for each in lookups]

    def _predict(self, terms: Sequence[Term]) -> dict[Term, Prediction]:
        """A lemma's forms come in many batches, so the latest predictions are remembered."""
        found = {term: self._latest.pop(term) for term in terms if term in self._latest}
        new = list(dict.fromkeys(term for term in terms if term not in found))
        found.update(zip(new, self._predictor.rank_senses(new, self._depth), strict=True))
        self._latest.update(found)
        while len(self._latest) > REMEMBERED:
            self._latest.popitem(last=False)
        return found

    def _look_up(self, key: str) -> _Lookup:
        form, _, given = key.partition("\t")
        form, language = Language.normalise(form), self._language
        if len(form) > LONGEST_WORD or is_address(form):
            return _Lookup(form, form, {}, [])
        lower = language.lower(form)
        lemma = language.lower(Language.normalise(given)) or self._likeliest.lemma(form)
        listed = next(filter(None, (entries.weigh(form, lemma, language) for entries in self._lexicons)), {})
        if not (listed or given or self._lang):
            lemma = lower
        if _NUMBER.fullmatch(form) or not _LETTER_OR_DIGIT.search(form):
            return _Lookup(form, form, listed, [])
        if listed:
            entry = max(listed.values(), key=lambda item: item[1].sum())[0].evidence[0]
            return _Lookup(form, lemma, listed, [Term(lower if entry.endswith("*") else entry, self._likeliest.code)])
        words = [lemma, lower] if form == lower else [lemma, lower, form]
        if form.istitle() and language.capitalises_nouns:
            words = [lemma.capitalize(), form, form]
        return _Lookup(form, lemma, {}, [Term(word, self._lang) for word in words])

    def _word(self, lookup: _Lookup, predictions: list[Prediction]) -> Word:
        form = lookup.form
        if _NUMBER.fullmatch(form):
            found = self._of_class(NUM, "number")
            found = found if next(iter(found)) or not lookup.listed else lookup.listed
        elif lookup.listed:
            found = self._supported(lookup.listed, predictions[0]) if predictions else lookup.listed
        elif form[:1].isdigit() and not self._source.class_tags("NUM"):
            found = _only(Reading(()), NUM)  # As `1848-ban` is.
        elif predictions:
            found = self._predicted(form, predictions)
        else:
            found = _only(Reading(()), _bare_class(form))
        ranked = sorted(found.values(), key=lambda item: -item[1].sum())
        readings, weights = zip(*(ranked if lookup.listed else ranked[:MOST_READINGS]), strict=True)
        spares = self._spares(readings, predictions[0]) if predictions else []
        patterns = [] if is_address(form) else self._templates.patterns(form, self._language.lower(form), lookup.lemma)
        return Word(lookup.lemma, list(readings), normalised(np.array(weights)), spares, patterns)

    def _of_class(self, column: int, source: str) -> Weighed:
        tags = next(filter(None, (entries.class_tags(str(CLASSES[column])) for entries in self._lexicons)), ())
        return _only(Reading(tags, source if tags else None), column)

    def _supported(self, listed: Weighed, prediction: Prediction) -> Weighed:
        """Weighs a listed word's readings by its neighbours, which tend to share its commonest sense and class."""
        if not prediction.senses:
            return listed
        classes = np.sum([weights for _, weights in _readings(prediction).values()], axis=0)
        classes[AUX] += classes[VERB]
        features = {feature.id: feature for feature in prediction.features}
        return {
            tags: (reading, weights * ((0.05 + classes) * agreement(codes(tags), features)) ** self._tuning.support)
            for tags, (reading, weights) in listed.items()
        }

    def _predicted(self, form: str, predictions: list[Prediction]) -> Weighed:
        by_lemma, by_form, *as_written = predictions
        found: Weighed = {}
        weight = self._tuning.by_lookalike if self._is_lookalike(form) else self._tuning.by_form
        for prediction, share in ((by_lemma, 1 - weight), (by_form, weight)):
            if self._is_stray_function_word(form, prediction):
                tags = self._source.grammatical
                _add(found, _only(Reading(tags, "grammar" if tags else None), PART), share)
            else:
                _add(found, _readings(prediction), share)
        if as_written:
            _add(found, self._as_name(as_written[0]), 1)
        return found

    def _is_lookalike(self, form: str) -> bool:
        """An encoder reads the Finnish `on` as the English one, but not its lemma `olla`."""
        english = Language.of("en").zipf(form) or 0
        return self._lang not in (None, "en") and english > max(3, (self._language.zipf(form) or 0) - 1.5)

    def _is_stray_function_word(self, form: str, prediction: Prediction) -> bool:
        """One of a language's commonest words, in a lexicon that has few such words, or none like this one."""
        zipf = self._language.zipf(form) or 0
        if zipf < self._tuning.function_word or not prediction.senses:
            return False
        nearest = prediction.senses[0].evidence[:1]
        theirs = self._lexicon_language.zipf(nearest[0].word) if nearest else None
        return not self._lists_function_words or (theirs or zipf) < zipf - 1.5

    @cached_property
    def _lists_function_words(self) -> bool:
        lexicon, common = self._source.lexicon, self._lexicon_language.common_keys(40)
        return 4 * sum(bool(lexicon.lookup(Term(word))) for word in common) >= 3 * len(common)

    def _as_name(self, prediction: Prediction) -> Weighed:
        """A capitalised word is as likely a name as its neighbours are. Its place in the sentence is weighed later."""
        names = {
            tags: (reading, _column(PROPN) * weights[PROPN])
            for tags, (reading, weights) in _readings(prediction).items()
            if weights[PROPN]
        }
        _add(names, self._of_class(PROPN, "name"), 0.01 if names else self._tuning.name_prior)
        return names

    def _spares(self, readings: Sequence[Reading], prediction: Prediction) -> list[Reading]:
        """Further readings, up to the depth that the caller may ask for."""
        words = tuple(item.word for item in prediction.evidence[:WORDS_SHOWN])
        options = [reading for reading, _ in _readings(prediction).values() if self._source.lexicon.is_exclusive]
        options += [Reading((f.id,), "neighbours", words, (f.confidence,)) for f in prediction.features]
        taken = {codes((tag,)) for reading in readings for tag in reading.tags}
        spares = []
        for reading in options:
            if reading.tags and len(taken) < self._depth and codes(reading.tags) not in taken:
                taken.add(codes(reading.tags))
                spares.append(reading)
        return spares


def analyse_exactly(keys: Sequence[str], lexicons: Sequence[Lexicon], language: Language) -> list[Word]:
    """Gives each word every feature of its entry, and no others."""
    words = []
    for key in keys:
        form = Language.normalise(key.partition("\t")[0])
        found = (_as_liwc_finds(form, lexicon, language.code) for lexicon in lexicons if not is_address(form))
        senses = next(filter(None, found), [])
        tags = tuple(dict.fromkeys(tag for sense in senses for tag in sense.meaning.tags))
        reading = Reading(tags, "entry", (senses[0].entry,)) if senses else Reading(())
        words.append(Word(language.lower(form), [reading], _column(_bare_class(form))[None], [], []))
    return words


def _as_liwc_finds(form: str, lexicon: Lexicon, lang: str | None) -> list[Sense]:
    """In the `liwc` package the shortest matching stem decides, even over an entry for the whole word."""
    # No entry holds a null character, so only a stem can match.
    stems = (Term(form[:length] + "\0", lang) for length in range(1, min(len(form), LONGEST_WORD) + 1))
    return next(filter(None, map(lexicon.lookup, stems)), None) or lexicon.lookup(Term(form, lang))


def _bare_class(form: str) -> int:
    return X if is_address(form) else UNKNOWN if _LETTER_OR_DIGIT.search(form) else PUNCT


def _readings(prediction: Prediction) -> Weighed:
    """The predictor's senses as readings, with those that differ only in part of speech joined."""
    found: Weighed = {}
    for sense in prediction.senses or ():
        if (tags := sense.meaning.tags) not in found:
            sure = [feature.confidence for feature in sense.features]
            if sense.tag:  # A compound tag is as sure as its least sure part.
                sure = [None if None in sure else min(filter(None, sure), default=0.0)]
            words = tuple(item.word for item in sense.evidence[:WORDS_SHOWN])
            reading = Reading(tags, "neighbours", words, tuple(sure)) if tags else Reading(())
            found[tags] = reading, np.zeros(len(CLASSES), np.float32)
        found[tags][1][COLUMN[sense.pos]] += sense.weight
    return found or _only(Reading(()), UNKNOWN)


def _add(found: Weighed, more: Weighed, share: float) -> None:
    pooled: dict[Tags, Tags] = {codes(tags): tags for tags in found}
    for tags, (reading, weights) in more.items():
        tags = pooled.get(codes(tags), tags)
        first, before = found.get(tags, (reading, 0))
        found[tags] = first, before + share * weights


def _column(column: int) -> Vectors:
    return (np.arange(len(CLASSES)) == column).astype(np.float32)


def _only(reading: Reading, column: int) -> Weighed:
    return {reading.tags: (reading, _column(column))}
