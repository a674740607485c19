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
from sememe.tagging.classes import ANY_CLASS, CLASSES, NUM, UNKNOWN, X, normalised, only
from sememe.tagging.entries import Entries
from sememe.tagging.idioms import Idioms
from sememe.tagging.lookup import LONGEST_WORD, WordFacts, WordLookup
from sememe.tagging.readings import ReadingsByClass, predicted_readings
from sememe.tagging.templates import Templates
from sememe.tagging.word_classes import WordClasses, fixed_class, function_share, is_sure
from sememe.tagging.words import FACTOR_ROWS, Reading, Weighed, Word, codes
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
        answers = [[(predictions[probe], weight) for probe, weight in word.probes.items()] for word in words]
        found = [word.listed or predicted_readings(own) for word, own in zip(words, answers, strict=True)]
        factors = self._factors(words, found)
        for word, own in zip(words, found, strict=True):
            if word.probes:
                weight = self._predictor.tuning.tagging.idiom * sum(word.probes.values())
                self._idioms.add_readings(own, word.senses, weight)
        best = self._readings.best(words, found, normalised(factors[:, 0]), MOST_READINGS if self._top else 0)
        return list(map(self._word, words, factors, best, answers, map(neighbours.get, entries)))

    def _predict(self, probes: Sequence[Probe]) -> list[Prediction]:
        terms, encodings = [term for term, _ in probes], [encoding for _, encoding in probes]
        return self._predictor.rank_senses(terms, self._depth, encodings)

    def _entry(self, word: WordFacts) -> Term | None:
        """A listed word's main entry, whose neighbours give it spare readings."""
        if not word.listed or fixed_class(word.form) is not None:
            return None
        entry = max(word.listed.values(), key=lambda item: item[1].sum())[0].evidence[0]
        return Term(self._language.lower(word.form) if entry.endswith("*") else entry, self._lookup.likeliest.code)

    def _word(
        self,
        word: WordFacts,
        factors: Vectors,
        best: tuple[list[Reading], Vectors],
        predictions: list[tuple[Prediction, float]],
        near: Prediction | None,
    ) -> Word:
        form, (readings, weights) = word.form, best
        if predictions and self._top:
            near = max(predictions, key=lambda item: (bool(item[0].features), item[1]))[0]
        spares = self._spares(readings, near) if near else []
        lemmas = {pos: lemma for pos, lemma in word.lemmas.items() if not pos or lemma != word.lemmas[""]}
        spellings = form, self._language.lower(form), *lemmas.values()
        spellings += (word.lemmas[""].capitalize(),) if form[:1].isupper() else ()
        patterns = [] if is_address(form) else self._templates.patterns(*spellings)
        return Word(lemmas, readings, factors, weights, spares, patterns)

    def _factors(self, words: Sequence[WordFacts], found: Sequence[Weighed]) -> Vectors:
        """(words, FACTOR_ROWS, classes), as `Word` describes."""
        others = np.zeros((len(words), len(CLASSES)), np.float32)
        for row, word, own in zip(others, words, found, strict=True):
            if not (self._is_english and is_sure(word.senses)):  # The English model was fitted to WordNet's classes.
                for _, weights in own.values():
                    row += weights
        forms, senses = [word.form for word in words], [word.senses for word in words]
        is_listed, is_doubted = np.array([(bool(word.listed), word.is_doubted) for word in words]).T
        priors = self._classes.priors(forms, senses, others, is_listed, is_doubted)
        factors = np.ones((len(words), FACTOR_ROWS, len(CLASSES)), np.float32)
        for rows, word, prior in zip(factors, words, priors, strict=True):
            is_fixed = fixed_class(word.form) is not None
            if not (is_fixed or word.listed or word.probes or function_share(word.senses)):
                prior, is_fixed = only(X if len(word.form) > LONGEST_WORD else NUM), True
            if self._is_english:
                rows[:] = grammar.english_factors(word.form, prior, word.senses)
            if is_fixed or not self._is_english:
                rows[0] = prior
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
        factors = np.array([only(column), ANY_CLASS, ANY_CLASS])
        words.append(Word({"": language.lower(form)}, [reading], factors, ANY_CLASS[None], [], []))
    return words


def _as_liwc_finds(form: str, lexicon: Lexicon, lang: str | None) -> list[Sense]:
    """In the `liwc` package the shortest matching stem decides, even over an entry for the whole word."""
    # No entry holds a null character, so only a stem can match.
    stems = (Term(form[:length] + "\0", lang) for length in range(1, min(len(form), LONGEST_WORD) + 1))
    return next(filter(None, map(lexicon.lookup, stems)), None) or lexicon.lookup(Term(form, lang))
