"""Counts each feature in each document. An expression counts once, and a share is of the words."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from sememe.arguments import as_strings
from sememe.errors import SememeError
from sememe.language.language import Language
from sememe.language.pos import FUNCTION_CLASSES
from sememe.lexicon.lexicon import Lexicon
from sememe.prediction.predictor import LONGEST_WORD
from sememe.prediction.results import ScoredFeature
from sememe.progress import log, progress
from sememe.tagging.corpus.store import Corpus
from sememe.tagging.negation import Negation
from sememe.tagging.results import Analysis, Passage, Tagged
from sememe.tagging.tagger import Tagger
from sememe.tagging.words import codes
from sememe.term import Term

LITTLE = 0.002  # The share of words with a feature, below which a note says why so few have one.
FEATURES_A_WORD = 16  # Those that add to a continuous score.
CERTAIN = ("entry", "template", "number", "name")  # Sources whose features count in full.
CLOSED_CLASSES = (*FUNCTION_CLASSES, "NUM", "X")  # These count as they are tagged.

Sums = Iterable[Iterable[tuple[str, float]]]  # For each passage, its features with their amounts.
Weights = list[dict[str, float]]  # For each distinct token, what it adds to each feature.


@dataclass(slots=True)
class DocumentScore:
    """The measures of one document. A feature that it lacks is left out."""

    id: str
    metadata: dict[str, str]
    words: int = 0
    counts: dict[str, int] = field(default_factory=dict)
    expected: dict[str, float] = field(default_factory=dict)  # The sum of the words' probabilities of each feature.

    def share(self, feature: str) -> float | None:
        """Gives the feature's count divided by the number of words, or None for a document of no words."""
        return self.counts.get(feature, 0) / self.words if self.words else None

    def continuous(self, feature: str) -> float | None:
        """Gives the words' mean probability of having the feature, or None for a document of no words."""
        return round(self.expected.get(feature, 0) / self.words, 6) if self.words else None


class Scorer(ABC):
    """Scores documents from their tagged tokens."""

    is_continuous = False

    def __init__(self) -> None:
        self._words, self._matches = Counter[str | None](), Counter[str | None]()

    @abstractmethod
    def inventory(self) -> Lexicon:
        """Gives the features that the documents scored so far could have, as a lexicon."""

    @abstractmethod
    def _batches(self) -> Iterator[Tagged]: ...

    @abstractmethod
    def _cause(self, lang: str | None) -> str:
        """Says why few words of a language may have matched."""

    def _negated(self, batch: Tagged) -> NDArray[np.bool_]:
        return np.zeros(len(batch.types), bool)

    def _graded(self, batch: Tagged, rows: NDArray[np.intp], certain: Weights) -> Weights:
        return certain

    def scores(self) -> Iterator[DocumentScore]:
        """Yields the score of each document, in order."""
        score = None
        with progress("Scoring", unit="tokens") as bar:
            for batch in self._batches():
                for passage, words, counts, expected in zip(batch.passages, *self._measures(batch), strict=True):
                    if score is None or passage.opens_document:
                        yield from filter(None, [score])
                        score = DocumentScore(passage.document, dict(passage.metadata))
                    score.words += words
                    for id_, count in counts:
                        score.counts[id_] = score.counts.get(id_, 0) + int(count)
                    for id_, amount in expected:
                        score.expected[id_] = score.expected.get(id_, 0) + amount
                bar.update(len(batch.types))
        yield from filter(None, [score])
        self._explain_few_matches()

    def _measures(self, batch: Tagged) -> tuple[list[int], Sums, Sums]:
        """Gives each passage's number of words, its counts and its expected counts."""
        sizes = np.diff(batch.bounds)
        rows = np.repeat(np.arange(len(sizes)), sizes)

        def tally(is_counted: NDArray[np.bool_]) -> sparse.csr_array:
            places = rows[is_counted], batch.types[is_counted]
            return sparse.csr_array((np.ones(len(places[0])), places), (len(sizes), len(batch.analyses)))

        tokens = tally(np.ones(len(rows), bool))
        words = (tokens @ np.array([any(map(str.isalnum, a.text)) for a in batch.analyses], float)).astype(int).tolist()
        matches = tokens @ np.array([bool(a.features) for a in batch.analyses], float)
        for passage, count, matched in zip(batch.passages, words, matches.tolist(), strict=True):
            self._words[passage.lang] += count
            self._matches[passage.lang] += int(matched)
        places = np.arange(len(rows)) - np.repeat(batch.bounds[:-1], sizes)
        is_counted = (batch.expressions < 0) | (batch.expressions == places)
        uses = tally(is_counted & ~self._negated(batch))
        inventory = self.inventory().features
        certain = [dict.fromkeys(features_of((f.id for f in a.features), inventory), 1.0) for a in batch.analyses]
        expected = _sums(uses, self._graded(batch, rows, certain)) if self.is_continuous else [()] * len(sizes)
        return words, _sums(uses, certain), expected

    def _explain_few_matches(self) -> None:
        for lang, words in self._words.most_common(3):
            if words and (found := self._matches[lang]) < LITTLE * words:
                amount = f"Only {found:,}" if found else "None"
                place = f" in {Language.of(lang).name}" if lang else ""
                log.warning("%s", f"{amount} of the {words:,} words{place} matched a feature. {self._cause(lang)}")


class TextScorer(Scorer):
    """Scores the documents of the `passages` that a tagger tags."""

    def __init__(
        self,
        tagger: Tagger,
        passages: Iterable[Passage],
        *,
        continuous: bool = False,
        skip_negated: bool = False,
        negators: str | Iterable[str] = (),
    ) -> None:
        super().__init__()
        negators = as_strings(negators, "negators")
        self._tagger, self._passages = tagger, passages
        self.is_continuous, self._skip_negated = continuous, skip_negated or bool(negators)
        self._negation = cache(lambda lang: Negation(Language.of(lang), negators, tagger.predictor.knowledge))
        self._probabilities: dict[Term, dict[str, float]] = {}
        if continuous and (tagger.options.exact or not tagger.predictor.is_calibrated):
            raise SememeError("A continuous score needs probabilities. Leave out --exact and --method.")

    def inventory(self) -> Lexicon:
        tagger = self._tagger
        return replace(tagger.predictor.lexicon, features=tagger.features(self._words or [tagger.options.lang]))

    def _batches(self) -> Iterator[Tagged]:
        return self._tagger.stream(self._passages)

    def _negated(self, batch: Tagged) -> NDArray[np.bool_]:
        """Marks the negated tokens. An expression such as `no good` counts at its negator, so it stays."""
        if not self._skip_negated:
            return super()._negated(batch)
        texts = [batch.analyses[type_].text for type_ in batch.types.tolist()]
        flags: list[bool] = []
        for passage, (start, end) in zip(batch.passages, pairwise(batch.bounds), strict=True):
            has_words = any(any(map(str.isalpha, text)) for text in texts[start:end])
            flags += self._negation(passage.lang).negated(texts[start:end]) if has_words else [False] * (end - start)
        return np.array(flags, bool)

    def _graded(self, batch: Tagged, rows: NDArray[np.intp], certain: Weights) -> Weights:
        """Gives each word that no lexicon lists the predictor's probabilities, also those too low for a tag."""
        tagger = self._tagger
        firsts = rows[np.unique(batch.types, return_index=True)[1]].tolist()
        terms: dict[int, Term] = {}
        for type_, row in zip(np.unique(batch.types).tolist(), firsts, strict=True):
            analysis, lang = batch.analyses[type_], batch.passages[row].lang
            is_open = analysis.source not in CERTAIN and analysis.pos not in CLOSED_CLASSES
            is_word = any(map(str.isalpha, analysis.text)) and len(analysis.text) <= LONGEST_WORD
            if is_open and is_word and not tagger.of(lang).deletions.has(analysis):
                language = Language.of(lang)
                is_noun = language.capitalises_nouns and analysis.text.istitle()
                terms[type_] = Term(analysis.lemma.capitalize() if is_noun else analysis.lemma, lang)
        new = list(dict.fromkeys(term for term in terms.values() if term not in self._probabilities))
        for term, prediction in zip(new, tagger.predictor.rank_senses(new, FEATURES_A_WORD), strict=True):
            self._probabilities[term] = {feature.id: feature.confidence or 0 for feature in prediction.features}
        return [self._probabilities[terms[type_]] if type_ in terms else own for type_, own in enumerate(certain)]

    def _cause(self, lang: str | None) -> str:
        lexicon, options = self._tagger.options.own_lexicon or self._tagger.predictor.lexicon, self._tagger.options
        is_foreign = lang and lexicon.language and lang not in (*lexicon.languages, lexicon.language)
        if options.exact and is_foreign:
            return (
                f"The lexicon {lexicon.name} is in {Language.of(lexicon.language).name}, and --exact counts only "
                "entries of the text's language. Leave out --exact, or translate the lexicon with `sememe find`."
            )
        if options.exact:
            spaces = " With --pretokenized, punctuation must be set apart." * options.pretokenized
            return f"--exact counts only what {lexicon.name} lists. Leave it out, or end stems in *.{spaces}"
        if is_foreign and not Language.of(lang).has_frequencies:
            return "The model may not know the language. Check --lang, or give a --dictionary for it."
        return f"No other word is close to a category of {lexicon.name}. If some should be, add more words to it."


class IndexScorer(Scorer):
    """Scores the documents of an index. It refuses the `measures` of a `TextScorer`."""

    def __init__(self, corpus: Corpus, **measures: object) -> None:
        super().__init__()
        self._corpus = corpus
        if any(measures.values()):
            raise SememeError(
                f"{corpus.path} does not store what a continuous score or negation needs. Give the texts instead."
            )

    def inventory(self) -> Lexicon:
        return self._corpus.inventory

    def _cause(self, lang: str | None) -> str:
        corpus = self._corpus
        return f"Check the --lang and --exact that {corpus.path} was made with, and that {corpus.lexicon} fits it."

    def _batches(self) -> Iterator[Tagged]:
        """Reads each part of an index back as the tagger gave it, without the text."""
        corpus, last = self._corpus, None
        with corpus.connect() as database:
            for part in corpus.parts:
                analyses = [
                    Analysis(word, word, None, tuple(ScoredFeature(id_, id_, 1, None) for id_ in features), None, ())
                    for word, features in corpus.rows(database, "word, features", "types", part)
                ]
                documents = corpus.rows(database, "document, id, metadata", "documents", part)
                described = {row[0]: row[1:] for row in documents}
                run, bounds = [], [0]
                for document, size in corpus.rows(database, "document, size", "passages", part):
                    id_, metadata = described[document]
                    run.append(Passage("", id_, metadata=metadata, opens_document=document != last, lang=corpus.lang))
                    bounds.append(bounds[-1] + size)
                    last = document
                typed, distances = corpus.arrays(database, "type, expression", "tokens", part)
                places = np.arange(len(typed)) - np.repeat(bounds[:-1], np.diff(bounds))
                yield Tagged(run, bounds, [], typed, analyses, (places - distances).astype(np.int32))


def features_of(tags: Iterable[str], inventory: Container[str]) -> list[str]:
    """The ids of the features in some tags. A compound tag stands for each of its parts."""
    return list(dict.fromkeys(id_ for tag in tags for id_ in ([tag] if tag in inventory else codes((tag,)))))


def _sums(uses: sparse.csr_array, weights: Weights) -> Sums:
    """For each row of `uses`, which counts distinct tokens, yields the sum of their weights."""
    ids = sorted({id_ for own in weights for id_ in own})
    columns = {id_: column for column, id_ in enumerate(ids)}
    values, places = [v for own in weights for v in own.values()], [columns[id_] for own in weights for id_ in own]
    bounds = np.cumsum([0, *map(len, weights)])
    sums = uses @ sparse.csr_array((np.array(values, float), np.array(places, int), bounds), (len(weights), len(ids)))
    sums.sort_indices()
    pairs = list(zip(map(ids.__getitem__, sums.indices.tolist()), sums.data.tolist(), strict=True))
    return (pairs[start:end] for start, end in pairwise(sums.indptr.tolist()))
