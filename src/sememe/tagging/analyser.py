"""Finds the readings of words out of context. All the costly work of tagging is here, once for each distinct word."""

from collections.abc import Sequence

import numpy as np

from sememe.language.language import Language
from sememe.language.tokens import is_address, names_address
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.memo import Memo
from sememe.prediction.predictor import Predictor
from sememe.prediction.protocol import Probe
from sememe.prediction.results import Prediction
from sememe.prediction.senses import WORDS_SHOWN
from sememe.space.protocol import Vectors
from sememe.tagging import grammar
from sememe.tagging.classes import ANY_CLASS, NUM, UNKNOWN, X, normalised, only
from sememe.tagging.entries import Entries
from sememe.tagging.idioms import Idioms
from sememe.tagging.lookup import LONGEST_WORD, WordFacts, WordLookup
from sememe.tagging.readings import ReadingsByClass, predicted_readings
from sememe.tagging.templates import Templates
from sememe.tagging.word_classes import WordClasses, fixed_class, function_share, is_sure
from sememe.tagging.words import Reading, Weighed, Word, codes
from sememe.term import Term

MOST_READINGS = 6  # That are kept for a caller who asks for the top N, beside the best of each class.
REMEMBERED = 3000
DEPTH = 10  # Features that are ranked for each word, unless more are asked for.


class Analyser:
    """Turns the lexicon's entries for a word, or the predictor's senses, into readings for each part of speech.

    With `top`, each word also gets spare readings, so that it has that many features to show.
    """

    def __init__(
        self,
        predictor: Predictor,
        language: Language,
        own: Lexicon | None,
        templates: Templates,
        idioms: Idioms,
        top: int | None,
    ) -> None:
        self._predictor, self._language, self._templates, self._top = predictor, language, templates, top
        self._idioms = idioms
        self._depth = max(DEPTH, top or 0)
        lexicons = [Entries(lexicon, predictor.tuning) for lexicon in (own, predictor.lexicon) if lexicon]
        self._classes = WordClasses(predictor.knowledge, language, predictor.tuning.tagging)
        self._lookup = WordLookup(predictor, language, lexicons, self._classes)
        self._readings = ReadingsByClass(lexicons, language.code, predictor.tuning.tagging)
        self._is_english = language.code == "en" and predictor.knowledge.has("en")
        self._latest = Memo[Probe, Prediction](REMEMBERED)  # A lemma's forms come in many batches.

    def analyse(self, keys: Sequence[str]) -> list[Word]:
        words = list(map(self._lookup.facts, keys))
        probes = [probe for word in words for probe in word.probes]
        predictions = dict(zip(probes, self._latest.of(probes, self._predict), strict=True))
        entries = [self._entry(word) if self._top else None for word in words]
        distinct = list(dict.fromkeys(filter(None, entries)))
        near = self._predictor.rank_neighbours_senses(distinct, self._depth) if distinct else []
        neighbours: dict[Term | None, Prediction] = dict(zip(distinct, near, strict=True))
        answers = ([(predictions[probe], weight) for probe, weight in word.probes.items()] for word in words)
        return list(map(self._word, words, answers, map(neighbours.get, entries)))

    def _predict(self, probes: Sequence[Probe]) -> list[Prediction]:
        terms, encodings = [term for term, _ in probes], [encoding for _, encoding in probes]
        return self._predictor.rank_senses(terms, self._depth, encodings)

    def _entry(self, word: WordFacts) -> Term | None:
        """A listed word's main entry, whose neighbours give it spare readings."""
        if not word.listed or fixed_class(word.form) is not None:
            return None
        entry = max(word.listed.values(), key=lambda item: item[1].sum())[0].evidence[0]
        return Term(self._language.lower(word.form) if entry.endswith("*") else entry, self._lookup.likeliest.code)

    def _word(self, word: WordFacts, predictions: list[tuple[Prediction, float]], near: Prediction | None) -> Word:
        form, found = word.form, word.listed or predicted_readings(predictions)
        factors = self._factors(word, found)
        if predictions:
            weight = self._predictor.tuning.tagging.idiom * sum(word.probes.values())
            self._idioms.add_readings(found, word.senses, weight)
        shares = list(self._readings.shares(word, found).values())
        readings, weights = _best(shares, normalised(factors[0]), MOST_READINGS if self._top else 0)
        source = max(predictions, key=lambda item: (bool(item[0].features), item[1]))[0] if predictions else near
        spares = self._spares(readings, source) if source and self._top else []
        lemmas = {pos: lemma for pos, lemma in word.lemmas.items() if not pos or lemma != word.lemmas[""]}
        spellings = form, self._language.lower(form), *lemmas.values()
        spellings += (word.lemmas[""].capitalize(),) if form[:1].isupper() else ()
        patterns = [] if is_address(form) else self._templates.patterns(*spellings)
        return Word(lemmas, readings, factors, weights, spares, patterns)

    def _factors(self, word: WordFacts, found: Weighed) -> Vectors:
        is_fixed = fixed_class(word.form) is not None
        if is_fixed or word.listed or word.probes or function_share(word.senses):
            # The English model was fitted to WordNet's classes alone.
            is_wanted = found and not (self._is_english and is_sure(word.senses))
            others = np.array([weights for _, weights in found.values()]).sum(axis=0) if is_wanted else None
            prior = self._classes.prior(word.form, word.senses, others, bool(word.listed), word.is_doubted)
        else:
            prior, is_fixed = only(X if len(word.form) > LONGEST_WORD else NUM), True
        factors = grammar.english_factors(word.form, prior, word.senses) if self._is_english else _alone(prior)
        if is_fixed:
            factors[0] = prior
        return factors

    def _spares(self, readings: Sequence[Reading], prediction: Prediction) -> list[Reading]:
        """Further readings, up to the depth that the caller may ask for."""
        words = tuple(dict.fromkeys(item.word for item in prediction.evidence[:WORDS_SHOWN]))
        whole = predicted_readings([(prediction, 1)]) if self._predictor.lexicon.is_exclusive else {}
        options = [reading for reading, _ in whole.values()]
        options += [Reading((f.id,), "neighbours", words, (f.confidence,)) for f in prediction.features]
        taken = {codes((tag,)) for reading in readings for tag in reading.tags}
        spares = []
        for reading in options:
            if reading.tags and len(taken) < self._depth and codes(reading.tags) not in taken:
                taken.add(codes(reading.tags))
                spares.append(reading)
        return spares


def _alone(prior: Vectors) -> Vectors:
    """The factors of a word that says nothing of its neighbours' classes."""
    return np.array([prior, ANY_CLASS, ANY_CLASS])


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
        senses = next(filter(None, (_as_liwc_finds(form, lexicon, language.code) for lexicon in lexicons)), [])
        senses = [sense for sense in senses if not is_address(form) or names_address(sense.entry)]
        tags = tuple(dict.fromkeys(tag for sense in senses for tag in sense.meaning.tags))
        reading = Reading(tags, "entry", (senses[0].entry,)) if senses else Reading(())
        column = UNKNOWN if (fixed := fixed_class(form)) in (None, NUM) else fixed
        words.append(Word({"": language.lower(form)}, [reading], _alone(only(column)), ANY_CLASS[None], [], []))
    return words


def _as_liwc_finds(form: str, lexicon: Lexicon, lang: str | None) -> list[Sense]:
    """In the `liwc` package the shortest matching stem decides, even over an entry for the whole word."""
    # No entry holds a null character, so only a stem can match.
    stems = (Term(form[:length] + "\0", lang) for length in range(1, min(len(form), LONGEST_WORD) + 1))
    return next(filter(None, map(lexicon.lookup, stems)), None) or lexicon.lookup(Term(form, lang))
