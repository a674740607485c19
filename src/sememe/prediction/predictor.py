"""The predictor: a lexicon, a space and a method, joined. Every other job works on its senses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Any, Self

import numpy as np

from sememe.arguments import check_choice, check_count
from sememe.errors import SememeError
from sememe.files.storage import digest
from sememe.knowledge.catalogue import Credit
from sememe.knowledge.knowledge import Knowledge
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.memo import Memo
from sememe.methods import DEFAULT_METHOD, METHODS
from sememe.parallel import batches, on_all_cores, out_of_turn, overlapped
from sememe.prediction import compounds
from sememe.prediction.anchors import VERSION, Anchors
from sememe.prediction.blend.method import Blend
from sememe.prediction.explanation import explain, from_listing
from sememe.prediction.neighbours import Neighbours
from sememe.prediction.protocol import USUAL, Encoding, Method, Probe, Queries
from sememe.prediction.prototypes import Prototypes
from sememe.prediction.reading import Words, read_terms
from sememe.prediction.results import Prediction
from sememe.prediction.senses import FeatureGrouper, SenseRanker, likely_senses, listed_senses
from sememe.space.protocol import Space, Vectors
from sememe.term import Term
from sememe.tuning import TUNING, Tuning

LONGEST_WORD = 500
CANDIDATES = 16  # Features ranked when the caller names no number.
BATCH = 1024
BLOCK = 256
FEATURES_IN_MEMORY = 400_000  # Bounds both a batch and the results kept for repeated words.

_METHODS: dict[str, type[Method]] = dict(zip(METHODS, [Blend, Neighbours, Prototypes], strict=True))


class Predictor:
    """Gives features and senses to words.

    With `knowledge` off, the catalogue's dictionaries are left out, and the user's own `dictionaries` stay. With
    `fast`, a word that a dictionary knows is never encoded, and its rarest senses are not read. With `cache` off,
    nothing learned is written to disk.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        space: Space,
        method: str = DEFAULT_METHOD,
        *,
        dictionaries: Iterable[str | Path] = (),
        knowledge: bool = True,
        fast: bool = False,
        tuning: Tuning = TUNING,
        cache: bool = True,
    ) -> None:
        check_choice("method", method, METHODS)
        if space.source_lang:
            lexicon = lexicon.assuming(space.source_lang)
        self.lexicon, self.space, self.method, self.tuning, self.cache = lexicon, space, method, tuning, cache
        self.is_calibrated = _METHODS[method].is_calibrated
        self.dictionaries = [Path(path).expanduser() for path in dictionaries]
        if self.dictionaries and not _METHODS[method].uses_knowledge:
            raise SememeError(f"The method {method} is the paper's, which uses no dictionary. Use blend, or drop it.")
        self.fast, self._numbers = fast, tuning.for_fast() if fast else tuning
        self.knowledge = Knowledge(self.dictionaries, catalogue=knowledge and _METHODS[method].uses_knowledge)
        self._fitted: Method | None = None
        self._fitting = Lock()
        self.knowledge.has_own(None)  # A faulty dictionary is reported before any long work.

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.lexicon.name} in {self.space.name}, by {self.method}>"

    def with_lexicon(self, lexicon: Lexicon) -> Self:
        """The same space and method for a lexicon that is used once, and so is not cached."""
        return type(self)(lexicon, self.space, self.method, **self.arguments, cache=False)

    def made_fast(self) -> "Predictor":
        """The same predictor with `fast` set."""
        arguments: dict[str, Any] = self.arguments | {"fast": True}
        return self if self.fast else Predictor(self.lexicon, self.space, self.method, **arguments, cache=self.cache)

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments from which the same predictor can be made again, in any process."""
        dictionaries = [path.resolve() for path in self.dictionaries]
        return {
            "dictionaries": dictionaries,
            "knowledge": self.knowledge.catalogue,
            "fast": self.fast,
            "tuning": self.tuning,
        }

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever a prediction could, except by the dictionaries at hand for the word's own language."""
        numbers = replace(self._numbers, tagging=TUNING.tagging, review=TUNING.review), self.fast
        parts = self.lexicon.fingerprint, self.space.fingerprint, self.knowledge.fingerprint(self.lexicon.language)
        return digest(VERSION, self.method, repr(numbers), *parts)

    def credits(self, lang: str | None) -> list[Credit]:
        """The name, licence and credit of each dictionary of the catalogue that predictions for a language rest on."""
        return list(dict.fromkeys(self.knowledge.credits(lang) + self.knowledge.credits(self.lexicon.language)))

    @cached_property
    def anchors(self) -> Anchors:
        return Anchors(self.lexicon, self.space, self.cache, self._numbers)

    @property
    def scorer(self) -> Method:
        """The method, fitted to the lexicon. The first use of a lexicon takes a while."""
        return self._scorer_for(())

    def _scorer_for(self, terms: Sequence[Term]) -> Method:
        with self._fitting:
            self._fitted = self._fitted or _METHODS[self.method](self.anchors, self.knowledge, self.fast, terms)
        return self._fitted

    def predict(
        self,
        words: Words,
        lang: str | None = None,
        top: int | None = None,
        *,
        listed: bool = True,
        senses: bool = False,
    ) -> list[Prediction]:
        """Gives features to words.

        Args:
            words: A word, or several. A `Term` adds what you know of one, such as its gloss.
            lang: The words' language. Without it, the language is detected, and each prediction names it.
            top: Give the best so many features, however unlikely. Without it, only the likely ones are given.
            listed: Whether a word that the lexicon lists gets its listed features. If not, it is predicted too.
            senses: Whether to group the features by sense as well.

        Returns:
            A prediction for each word, in order.
        """
        return list(self.stream(words, lang, top, listed=listed, senses=senses))

    def stream(
        self,
        words: Words,
        lang: str | None = None,
        top: int | None = None,
        *,
        listed: bool = True,
        senses: bool = False,
    ) -> Iterator[Prediction]:
        """Does what `predict` does, in constant memory, and yields the predictions one by one."""
        check_count("top", top, optional=True)
        room = max(BLOCK, FEATURES_IN_MEMORY // (10 + min(top or CANDIDATES, len(self.lexicon.features))))
        known = Memo[Term, Prediction](room)

        def answer(batch: list[tuple[str, Term]]) -> list[Prediction]:
            found = known.of([term for _, term in batch], lambda new: self._answer(new, top, listed, senses))
            return [replace(prediction, word=word) for (word, _), prediction in zip(batch, found, strict=True)]

        terms = read_terms(words, lang, self.lexicon, self.space, self.knowledge)
        for predictions in overlapped(answer, batches(terms, min(BATCH, room))):
            yield from predictions

    def predict_placed(self, terms: Sequence[Term], top: int) -> tuple[list[Prediction], Vectors]:
        """Predictions with their senses, and the vectors at which the words were placed, listed ones too."""
        queries = self.scorer.place([term._replace(word=term.word[:LONGEST_WORD]) for term in terms])
        return self._answer(terms, top, True, True, queries), queries.vectors

    def rank_senses(self, terms: Sequence[Term], top: int, encodings: Sequence[Encoding] = ()) -> list[Prediction]:
        """For each word, its best features and every sense that it may have, whether or not the lexicon lists it."""
        if not terms:
            return []
        joins = self._scorer_for(terms).uses_knowledge and self.lexicon.has_compound_tags
        probes: list[Probe] = list(zip(terms, encodings or [USUAL] * len(terms), strict=True))
        parts = {
            (term, encoding): [(part, encoding) for part in pair]
            for term, encoding in probes
            if joins and (pair := compounds.parts_of(term, self.knowledge.abridged if self.fast else self.knowledge))
        }
        asked = list(dict.fromkeys(chain(probes, *parts.values())))
        queries = self.scorer.place([term for term, _ in asked], [encoding for _, encoding in asked])
        found = dict(zip(asked, self._infer(self.scorer, queries, top, True, only_senses=True), strict=True))
        joined = {}
        for probe, both in parts.items():
            whole, modifier, head = (found[each].senses or () for each in (probe, *both))
            senses = compounds.with_compound(whole, modifier, head, self.tuning.senses)
            joined[probe] = replace(found[probe], senses=senses)
        return [joined.get(probe) or found[probe] for probe in probes]

    def rank_neighbours_senses(self, terms: Sequence[Term], top: int) -> list[Prediction]:
        """A cheaper `rank_senses` for the lexicon's own words, which are in the space already and need no encoding."""
        rows = {term: row for term in terms if (row := self.anchors.row(term)) is not None}
        queries = Queries(list(rows), self.anchors.vectors[list(rows.values())])
        near = Neighbours(self.anchors, k=2 * self.tuning.senses.voters)
        others = [term for term in terms if term not in rows]
        found = dict(
            zip([*rows, *others], self._infer(near, queries, top, True) + self.rank_senses(others, top), strict=True)
        )
        return [found[term] for term in terms]

    def _answer(
        self, terms: Sequence[Term], top: int | None, listed: bool, senses: bool, placed: Queries | None = None
    ) -> list[Prediction]:
        answers = {}
        for row, term in enumerate(terms):
            if not 0 < len(term.word) <= LONGEST_WORD:
                reason = f"it is longer than {LONGEST_WORD} characters" if term.word else "it is empty"
                answers[row] = Prediction(term.word, reason=reason, lang=term.lang)
            elif listed and (entry := self.lexicon.lookup(term)):
                answers[row] = self._listed(term, entry, top, senses)
        if rest := [row for row in range(len(terms)) if row not in answers]:
            unlisted = [terms[row] for row in rest]
            queries = placed.take(rest) if placed else self._scorer_for(unlisted).place(unlisted)
            answers.update(zip(rest, self._infer(self.scorer, queries, top, senses), strict=True))
        for row in rest if senses else ():
            answers[row].senses = likely_senses(answers[row], self.tuning.senses)
        return [answers[row] for row in range(len(terms))]

    def _listed(self, term: Term, entry: list[Sense], top: int | None, senses: bool) -> Prediction:
        prediction = from_listing(term, entry, self.lexicon, top, 1.0 if self.is_calibrated else None)
        if senses:
            grouper = self._grouper if self.lexicon.is_merged else None
            prediction.senses = listed_senses(prediction, entry, grouper, self.tuning.senses)
        return prediction

    def _infer(
        self, method: Method, queries: Queries, top: int | None, senses: bool, only_senses: bool = False
    ) -> list[Prediction]:
        places = list(batches(np.flatnonzero(queries.vectors.any(axis=1)).tolist(), BLOCK))
        blocks = list(map(queries.take, places))
        with out_of_turn():
            rankings = on_all_cores(lambda block: method.rank(block, top or CANDIDATES), blocks, 4)
        answers: dict[int, Prediction] = {}
        for rows, block, ranking in zip(places, blocks, rankings, strict=True):
            # The senses of a general lexicon have evidence of their own.
            in_full = not only_senses or method.is_partial
            predictions = list(explain(block, ranking, self.anchors, top is None, in_full))
            if senses:
                # A rarer sense has features that are unlikely for the word as a whole.
                has_rare = top is None and self.is_calibrated
                whole = list(explain(block, ranking, self.anchors, False)) if has_rare else predictions
                ranked = self._sense_ranker.rank(block, ranking, whole, method.is_partial)
                for prediction, own in zip(predictions, ranked, strict=True):
                    prediction.senses = own
            answers.update(zip(rows, predictions, strict=True))
        return [
            answers.get(row) or Prediction(term.word, reason=self.space.why_unplaced(term), lang=term.lang)
            for row, term in enumerate(queries.terms)
        ]

    @cached_property
    def _sense_ranker(self) -> SenseRanker:
        return SenseRanker(self.anchors, lambda features: self._grouper.group(features))

    @cached_property
    def _grouper(self) -> FeatureGrouper:
        return FeatureGrouper(self.lexicon, self.tuning.senses)
