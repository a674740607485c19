"""A lexicon, a space and a predictor, joined."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sememe.errors import SememeError
from sememe.lexicon.load import load_lexicon
from sememe.lexicon.model import Lexicon, Sense
from sememe.lexicon.translations import Translations
from sememe.methods import DEFAULT_LEXICON, DEFAULT_METHOD, DEFAULT_SPACE, METHODS
from sememe.parallel import batches, on_all_cores
from sememe.prediction.anchors import VERSION, Anchors
from sememe.prediction.blend.predictor import Blend
from sememe.prediction.explanation import explain, from_listing
from sememe.prediction.neighbours import Neighbours
from sememe.prediction.protocol import Predictor
from sememe.prediction.prototypes import Prototypes
from sememe.prediction.results import Match, Prediction
from sememe.prediction.reverse import SEARCHED_FEATURES, best_matches, feature_ids
from sememe.prediction.senses import SenseSplitter
from sememe.space.load import load_space
from sememe.space.protocol import Space
from sememe.storage import digest
from sememe.term import Term, language_code, normalise
from sememe.text.languages import evident_language, is_another_language
from sememe.text.pos import universal_pos
from sememe.text.preparation import split_key

if TYPE_CHECKING:
    from sememe.tagging.results import TaggedToken
    from sememe.tagging.tagger import Settings, Tagger

Words = str | Iterable[str | Term]
LONGEST_WORD = 500
CANDIDATES = 16  # Features ranked when the caller names no number.
BATCH = 4096
BLOCK = 256
FEATURES_IN_MEMORY = 400_000  # Bounds both a batch and the results kept for repeated words.


class Model:
    def __init__(
        self,
        lexicon: Lexicon,
        space: Space,
        method: str = DEFAULT_METHOD,
        *,
        dictionaries: Iterable[str | Path] = (),
        cache: bool = True,
    ) -> None:
        if method not in METHODS:
            raise SememeError(f"There is no method {method!r}. Choose one of {', '.join(METHODS)}.")
        self.lexicon, self.space, self.method = lexicon, space, method
        self.dictionaries = [Path(path).expanduser() for path in dictionaries]
        if self.dictionaries and method != "blend":
            raise SememeError(f"The method {method} is the paper's, which uses no dictionary. Use blend, or drop it.")
        self._translations = Translations(self.dictionaries, self._words) if self.dictionaries else None
        self._cache = cache
        self._foreign: dict[str, bool] = {}
        self._taggers: dict[Settings, Tagger] = {}

    def __repr__(self) -> str:
        return f"<Model of {self.lexicon.name} in {self.space.name}, by {self.method}>"

    def with_lexicon(self, lexicon: Lexicon) -> "Model":
        """The same space and method for a lexicon that is used once, and so is not cached."""
        return Model(lexicon, self.space, self.method, dictionaries=self.dictionaries, cache=False)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever a prediction could."""
        dictionaries = self._translations.fingerprint if self._translations else ""
        return digest(VERSION, self.lexicon.fingerprint, self.space.fingerprint, self.method, dictionaries)

    @cached_property
    def anchors(self) -> Anchors:
        return Anchors(self.lexicon, self.space, self._cache)

    @cached_property
    def predictor(self) -> Predictor:
        if self.method == "blend":
            return Blend(self.anchors, self._translations)
        return Neighbours(self.anchors) if self.method == "neighbours" else Prototypes(self.anchors)

    def predict(
        self,
        words: Words,
        lang: str | None = None,
        top: int | None = None,
        *,
        listed: bool = True,
        senses: bool = False,
    ) -> list[Prediction]:
        """A prediction for each word, in order.

        `top` asks for the best so many features, however unlikely. With `listed` off, even the words that the
        lexicon lists are predicted. `senses` also groups the features by meaning.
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
        """`predict` in constant memory."""
        if top is not None and top < 1:
            raise SememeError(f"The number of features must be at least 1, not {top}.")
        lang = language_code(lang) if lang else None
        room = max(BLOCK, FEATURES_IN_MEMORY // (10 + min(top or CANDIDATES, len(self.lexicon.features))))
        known: OrderedDict[Term, Prediction] = OrderedDict()
        for batch in batches([words] if isinstance(words, str | Term) else words, min(BATCH, room)):
            given = [_as_term(word) for word in batch]
            terms = [_cleaned(term, lang) for term in given]
            answers = self._answer([term for term in dict.fromkeys(terms) if term not in known], top, listed)
            for term, answer in answers.items() if senses else ():
                answer.senses = self._splitter.split(answer, self.lookup(term) if answer.listed else ())
            known.update(answers)
            for original, term in zip(given, terms, strict=True):
                known.move_to_end(term)
                yield replace(known[term], word=original.word)
            while len(known) > room:
                known.popitem(last=False)

    def rank_words(
        self, features: str | Iterable[str], words: Words, lang: str | None = None, top: int | None = None
    ) -> list[Match]:
        """The words likely to have all the features, which are ids or labels, the likeliest first."""
        ids = feature_ids(self.lexicon, [features] if isinstance(features, str) else features)
        return best_matches(self.stream(words, lang, top and SEARCHED_FEATURES), ids, top)

    def tag(self, text: str, lang: str | None = None, top: int | None = None) -> "list[TaggedToken]":
        """The tokens of running text, each with the features of its sense in context, or else the best `top`."""
        from sememe.tagging.tagger import Settings, Tagger

        settings = Settings(lang, top, cache=self._cache)
        return self._taggers.setdefault(settings, Tagger(self, settings)).tag(text)

    def lookup(self, term: Term) -> list[Sense]:
        """`Lexicon.lookup`, which also knows a look-alike when the lexicon's language is evident but unstated."""
        senses = self.lexicon.lookup(term)
        if term.lang and any(sense.lang is None for sense in senses) and self._is_foreign(term.lang):
            return [sense for sense in senses if sense.lang]
        return senses

    def _is_foreign(self, lang: str) -> bool:
        if lang not in self._foreign:
            own, words = self.space.source_lang, self._words
            self._foreign[lang] = own != lang if own else is_another_language(words, evident_language(words), lang)
        return self._foreign[lang]

    @cached_property
    def _words(self) -> set[str]:
        return {sense.word.lower() for sense in self.lexicon.senses}

    @cached_property
    def _splitter(self) -> SenseSplitter:
        return SenseSplitter(self.lexicon)

    def _answer(self, terms: list[Term], top: int | None, listed: bool) -> dict[Term, Prediction]:
        answers = {}
        for term in terms:
            if not 0 < len(term.word) <= LONGEST_WORD:
                reason = f"it is longer than {LONGEST_WORD} characters" if term.word else "it is empty"
                answers[term] = Prediction(term.word, reason=reason)
            elif listed and (senses := self.lookup(term)):
                answers[term] = from_listing(term, senses, self.lexicon, top, 1.0 if self.method == "blend" else None)
        unlisted = [term for term in terms if term not in answers]
        return answers | self._infer(unlisted, top) if unlisted else answers

    def _infer(self, terms: list[Term], top: int | None) -> dict[Term, Prediction]:
        predictor = self.predictor
        queries = predictor.place(terms)
        placed = list(map(np.ndarray.any, queries.vectors))
        answers = {
            term: Prediction(term.word, reason=self.space.why_unplaced(term))
            for term, found in zip(terms, placed, strict=True)
            if not found
        }

        def answer(rows: list[int]) -> dict[Term, Prediction]:
            block = queries.take(rows)
            ranking = predictor.rank(block, top or CANDIDATES)
            return dict(zip(block.terms, explain(block.terms, ranking, self.anchors, top is None), strict=True))

        blocks = list(batches((row for row, found in enumerate(placed) if found), BLOCK))
        for part in on_all_cores(answer, blocks, most=4):
            answers |= part
        return answers


def load(
    lexicon: str | Path | Lexicon = DEFAULT_LEXICON,
    space: str | Path | Space = DEFAULT_SPACE,
    method: str = DEFAULT_METHOD,
    *,
    dictionaries: Iterable[str | Path] = (),
    lexicon_lang: str | None = None,
    min_count: int = 1,
) -> Model:
    """`lexicon` is a name from `sememe lexicons` or a path; `space` an encoder's name, a folder or a vector file."""
    if not isinstance(lexicon, Lexicon):
        lexicon = load_lexicon(lexicon, lexicon_lang, min_count)
    return Model(
        lexicon, load_space(space) if isinstance(space, str | Path) else space, method, dictionaries=dictionaries
    )


def _as_term(word: object) -> Term:
    term = word if isinstance(word, Term) else Term(word) if isinstance(word, str) else None
    if term is None:
        raise SememeError(f"{word!r} is not a word. Pass strings; with pandas, read with keep_default_na=False.")
    try:
        term.word.encode()
    except UnicodeEncodeError:
        raise SememeError(f"{term.word!r} is not valid text. Put the words in a file, and use --input.") from None
    return term


def _cleaned(term: Term, lang: str | None) -> Term:
    word, pos = normalise(term.word), term.pos and universal_pos(term.pos)
    lemma, tag = split_key(word)
    if tag and (typed := universal_pos(tag)):  # `fog#VERB`
        word, pos = lemma, typed
    return Term(word, language_code(term.lang) if term.lang else lang, pos or None, term.gloss)
