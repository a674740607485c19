"""Finds the readings of words out of context. All the costly work of tagging is here, once for each distinct word."""

from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.language.tokens import is_address
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.prediction.predictor import Predictor
from sememe.prediction.results import Prediction
from sememe.prediction.senses import WORDS_SHOWN
from sememe.prediction.usage import usage_weights
from sememe.space.protocol import Vectors
from sememe.tagging import grammar
from sememe.tagging.classes import CLASSES, FUNCTION, GRAMMATICAL, NOUN, NUM, PROPN, UNKNOWN, VERB, X, normalised, only
from sememe.tagging.entries import Entries
from sememe.tagging.readings import borrowing, class_weights, pool, predicted_readings, shares_by_class
from sememe.tagging.templates import Templates
from sememe.tagging.word_classes import WordClasses, fixed_class, is_sure
from sememe.tagging.words import FACTOR_ROWS, Reading, Weighed, Word, codes
from sememe.term import Term

LONGEST_WORD = 100
MOST_READINGS = 6  # Beside the best of each class.
REMEMBERED = 6000
DEPTH = 10  # Features that are ranked for each word, unless more are asked for.

_ANY_CLASS = np.ones(len(CLASSES), np.float32)
_FUNCTION = np.isin(np.arange(len(CLASSES)), FUNCTION).astype(np.float32)


class _Lookup(NamedTuple):
    form: str
    lemmas: dict[str, str]
    listed: Weighed
    senses: Sequence[DictionarySense]
    probes: dict[Term, float]  # What the predictor is asked, and the weight of each answer.


class Analyser:
    """Turns the lexicon's entries for a word, or the predictor's senses, into readings for each part of speech.

    With `top`, each word also gets spare readings, so that it has that many features to show.
    """

    def __init__(
        self,
        predictor: Predictor,
        knowledge: Knowledge,
        language: Language,
        own: Lexicon | None,
        templates: Templates,
        top: int | None,
    ) -> None:
        self._predictor, self._language, self._templates, self._top = predictor, language, templates, top or 0
        self._lang, self._tuning, self._depth = language.code, predictor.tuning.tagging, max(DEPTH, top or 0)
        self._lexicons = [Entries(lexicon, predictor.tuning) for lexicon in (own, predictor.lexicon) if lexicon]
        self._source = self._lexicons[-1]
        # In text of unknown language, a word may still be a form of one of the lexicon's.
        self._likeliest = language if language.code else Language.of(predictor.lexicon.language)
        self._knowledge = knowledge
        self._classes = WordClasses(knowledge, language, predictor.tuning)
        self._latest: OrderedDict[Term, Prediction] = OrderedDict()
        self._from_entries, self._from_predictions = borrowing(1e-3), borrowing(self._tuning.other_class)

    def analyse(self, keys: Sequence[str]) -> list[Word]:
        lookups = list(map(self._look_up, keys))
        entries = list({term: None for lookup in lookups if lookup.listed for term in lookup.probes})
        near = self._predictor.rank_neighbours_senses(entries, self._depth) if entries else []
        listed = dict(zip(entries, near, strict=True))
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
            return _Lookup(form, {"": form}, {}, [], {})
        if fixed_class(form) is not None:
            return _Lookup(form, {"": form}, self._listed(form, {}), [], {})
        given = language.lower(Language.normalise(given))
        lemma = given or self._likeliest.lemma(form)
        senses = self._classes.senses(form, lemma)
        weights = usage_weights(form, language, senses, self._predictor.tuning.senses)
        lemmas = {"": lemma} | ({} if given else self._lemmas_by_class(lemma, senses, weights))
        if listed := self._listed(form, lemmas):
            entry = max(listed.values(), key=lambda item: item[1].sum())[0].evidence[0]
            term = Term(language.lower(form) if entry.endswith("*") else entry, self._likeliest.code)
            return _Lookup(form, lemmas, listed, senses, {term: 1.0} if self._top else {})
        if not (given or self._lang):
            lemmas = {"": language.lower(form)}
        return _Lookup(form, lemmas, {}, senses, self._probes(form, lemmas[""], senses, weights, bool(given)))

    def _listed(self, form: str, lemmas: dict[str, str]) -> Weighed:
        return next(filter(None, (entries.weigh(form, lemmas, self._language) for entries in self._lexicons)), {})

    def _lemmas_by_class(self, lemma: str, senses: Sequence[DictionarySense], weights: list[float]) -> dict[str, str]:
        """`left` is a form of `leave` as a verb, and its own lemma as an adjective."""
        headwords: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for sense, weight in zip(senses, weights, strict=True):
            if sense.pos in OPEN_CLASSES and sense.match in ("exact", "inflection") and " " not in sense.headword:
                headwords[sense.pos][self._language.lower(sense.headword)] += weight
        if not any(sense.match == "inflection" for sense in senses):
            return {}
        # A lemmatiser is right more often than a dictionary's weights, where the dictionary allows its answer.
        return {
            pos: max(found, key=lambda word: found[word] * (3 if word == lemma else 1))
            for pos, found in headwords.items()
        }

    def _probes(
        self, form: str, lemma: str, senses: Sequence[DictionarySense], weights: list[float], is_given: bool
    ) -> dict[Term, float]:
        """The headwords that the form may belong to, or else its lemma. Its other forms then need no new prediction."""
        if not is_sure(senses):
            if form[0].isdigit() and not self._source.class_tags("NUM"):  # As `1848-ban` is.
                return {}
            is_itself = lemma == self._language.lower(form)
            return {Term(form if is_itself else lemma.capitalize() if form.istitle() else lemma, self._lang): 1.0}
        shares: dict[str, float] = defaultdict(float)
        for sense, weight in zip(senses, weights, strict=True):
            shares[sense.headword] += weight * (30 if is_given and self._language.lower(sense.headword) == lemma else 1)
        least = self._tuning.least_headword * max(shares.values())
        return {Term(word, self._lang): share for word, share in shares.items() if share >= least}

    def _word(self, lookup: _Lookup, predictions: list[Prediction]) -> Word:
        form, found = lookup.form, lookup.listed
        if not found:
            found = {}
            for prediction, share in zip(predictions, lookup.probes.values(), strict=True):
                pool(found, predicted_readings(prediction), share)
        is_word = fixed_class(form) is None
        if is_word and not (lookup.listed or lookup.probes):
            prior = only(X if len(form) > LONGEST_WORD else NUM)
        else:
            prior = self._classes.prior(form, lookup.senses, class_weights(found), bool(lookup.listed))
        factors = np.vstack([prior, np.ones((FACTOR_ROWS - 1, len(CLASSES)), np.float32)])
        if self._lang == "en" and self._knowledge.has("en"):
            factors[not is_word :] = grammar.english_factors(form, prior, lookup.senses)[not is_word :]
        shares = self._shares(lookup, found)
        readings, weights = _best(list(shares.values()), normalised(factors[0]), self._top and MOST_READINGS)
        spares = self._spares(readings, predictions[0]) if predictions and self._top else []
        spellings = [] if is_address(form) else [form, self._language.lower(form), *lookup.lemmas.values()]
        lemmas = {pos: lemma for pos, lemma in lookup.lemmas.items() if not pos or lemma != lookup.lemmas[""]}
        return Word(
            lemmas, readings, factors, weights, spares, self._templates.patterns(*spellings) if spellings else []
        )

    def _shares(self, lookup: _Lookup, found: Weighed) -> Weighed:
        """P(reading | class). Numbers, names and function words have rules of their own."""
        untagged = (Reading(()), _ANY_CLASS)
        if (fixed := fixed_class(lookup.form)) is not None:
            number = self._defaults[0][0]
            if fixed == NUM and number.tags:
                return {number.tags: (number, _ANY_CLASS)}
            return shares_by_class(found, np.ones((len(CLASSES),) * 2, np.float32), [untagged])
        table = (self._from_entries if lookup.listed else self._from_predictions).copy()
        if not self._source.lists_function_words:
            table[VERB if lookup.listed else slice(None), FUNCTION] = 0
        if self._may_be_name(lookup):
            table[:, PROPN] *= only(PROPN) + (only(UNKNOWN) if lookup.listed else 0)
            if not lookup.listed:
                usual = self._source.name_tags
                found = {t: (r, w if t in usual else _demoted(w)) for t, (r, w) in found.items()}
        return shares_by_class(found, table, [*(self._defaults if found else self._defaults[:2]), untagged])

    def _may_be_name(self, lookup: _Lookup) -> bool:
        """`Minister` keeps its meaning though it is part of a name, but `China` and `Baker` lose theirs."""
        if not is_sure(lookup.senses):
            return not lookup.listed
        return sum(sense.weight for sense in lookup.senses if sense.pos == "PROPN") >= self._tuning.least_name

    @cached_property
    def _defaults(self) -> list[tuple[Reading, Vectors]]:
        """What the lexicon usually does with a number, a name and a function word."""

        def usual(source: str, *classes: str) -> Reading:
            tags = next(filter(None, (entries.class_tags(*classes) for entries in self._lexicons)), ())
            return Reading(tags, source if tags else None)

        grammatical = usual("grammar", *GRAMMATICAL) if self._source.lists_function_words else Reading(())
        return [(usual("number", "NUM"), only(NUM)), (usual("name", "PROPN"), only(PROPN)), (grammatical, _FUNCTION)]

    def _spares(self, readings: Sequence[Reading], prediction: Prediction) -> list[Reading]:
        """Further readings, up to the depth that the caller may ask for."""
        words = tuple(item.word for item in prediction.evidence[:WORDS_SHOWN])
        options = [r for r, _ in predicted_readings(prediction).values() if self._source.lexicon.is_exclusive]
        options += [Reading((f.id,), "neighbours", words, (f.confidence,)) for f in prediction.features]
        taken = {codes((tag,)) for reading in readings for tag in reading.tags}
        spares = []
        for reading in options:
            if reading.tags and len(taken) < self._depth and codes(reading.tags) not in taken:
                taken.add(codes(reading.tags))
                spares.append(reading)
        return spares


def _demoted(weights: Vectors) -> Vectors:
    """The weights with that of a name given to the noun."""
    return weights + weights[PROPN] * (0.01 * only(NOUN) - only(PROPN))


def _best(shares: list[tuple[Reading, Vectors]], classes: Vectors, more: int) -> tuple[list[Reading], Vectors]:
    """The best reading of each class and the `more` likeliest of all, the likeliest first."""
    weights = np.array([row for _, row in shares], np.float32)
    order, winners = np.argsort(-(weights @ classes), kind="stable").tolist(), set(weights.argmax(axis=0).tolist())
    kept = [row for place, row in enumerate(order) if place < more or row in winners]
    return [shares[row][0] for row in kept], weights[kept]


def analyse_exactly(keys: Sequence[str], lexicons: Sequence[Lexicon], language: Language) -> list[Word]:
    """Gives each word every feature of its entry, and no others."""
    words = []
    for key in keys:
        form = Language.normalise(key.partition("\t")[0])
        found = (_as_liwc_finds(form, lexicon, language.code) for lexicon in lexicons if not is_address(form))
        senses = next(filter(None, found), [])
        tags = tuple(dict.fromkeys(tag for sense in senses for tag in sense.meaning.tags))
        reading = Reading(tags, "entry", (senses[0].entry,)) if senses else Reading(())
        column = UNKNOWN if (fixed := fixed_class(form)) in (None, NUM) else fixed
        factors = np.vstack([only(column), *[_ANY_CLASS] * (FACTOR_ROWS - 1)])
        words.append(Word({"": language.lower(form)}, [reading], factors, _ANY_CLASS[None], [], []))
    return words


def _as_liwc_finds(form: str, lexicon: Lexicon, lang: str | None) -> list[Sense]:
    """In the `liwc` package the shortest matching stem decides, even over an entry for the whole word."""
    # No entry holds a null character, so only a stem can match.
    stems = (Term(form[:length] + "\0", lang) for length in range(1, min(len(form), LONGEST_WORD) + 1))
    return next(filter(None, map(lexicon.lookup, stems)), None) or lexicon.lookup(Term(form, lang))
