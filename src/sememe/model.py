"""A lexicon, a space and a predictor, joined."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from sememe.errors import SememeError
from sememe.lexicon.load import load_lexicon
from sememe.lexicon.model import Lexicon
from sememe.methods import DEFAULT_LEXICON, DEFAULT_METHOD, DEFAULT_SPACE, METHODS
from sememe.parallel import batches, on_all_cores
from sememe.prediction.anchors import Anchors
from sememe.prediction.explanation import explain, from_listing
from sememe.prediction.neighbours import Neighbours
from sememe.prediction.protocol import Predictor, Ranking
from sememe.prediction.prototypes import Prototypes
from sememe.prediction.results import Prediction
from sememe.space.load import load_space
from sememe.space.protocol import Space
from sememe.term import Term, language_code, normalise

LONGEST_WORD = 500
CANDIDATES = 10  # Features ranked when the caller names no number.
BATCH = 4096
BLOCK = 256
FEATURES_IN_MEMORY = 400_000  # Bounds both a batch and the results kept for repeated words.


class Model:
    def __init__(self, lexicon: Lexicon, space: Space, method: str = DEFAULT_METHOD, *, cache: bool = True) -> None:
        if method not in METHODS:
            raise SememeError(f"There is no method {method!r}. Choose one of {', '.join(METHODS)}.")
        self.lexicon, self.space, self.method = lexicon, space, method
        self._cache = cache

    def __repr__(self) -> str:
        return f"<Model of {self.lexicon.name} in {self.space.name}, by {self.method}>"

    def with_lexicon(self, lexicon: Lexicon) -> "Model":
        """The same space and method for a lexicon that is used once, and so is not cached."""
        return Model(lexicon, self.space, self.method, cache=False)

    @cached_property
    def anchors(self) -> Anchors:
        return Anchors(self.lexicon, self.space, self._cache)

    @cached_property
    def predictor(self) -> Predictor:
        return Neighbours(self.anchors) if self.method == "neighbours" else Prototypes(self.anchors)

    def predict(
        self, words: str | Iterable[str | Term], lang: str | None = None, top: int | None = None, *, listed: bool = True
    ) -> list[Prediction]:
        """A prediction for each word, in order.

        `top` asks for the best so many features, however unlikely. With `listed` off, even the words that the
        lexicon lists are predicted.
        """
        return list(self.stream(words, lang, top, listed=listed))

    def stream(
        self, words: str | Iterable[str | Term], lang: str | None = None, top: int | None = None, *, listed: bool = True
    ) -> Iterator[Prediction]:
        """`predict` in constant memory."""
        if top is not None and top < 1:
            raise SememeError(f"The number of features must be at least 1, not {top}.")
        lang = language_code(lang) if lang else None
        room = max(BLOCK, FEATURES_IN_MEMORY // (CANDIDATES + min(top or CANDIDATES, len(self.lexicon.features))))
        known: OrderedDict[Term, Prediction] = OrderedDict()
        for batch in batches([words] if isinstance(words, str | Term) else words, min(BATCH, room)):
            given = [_as_term(word) for word in batch]
            terms = [_cleaned(term, lang) for term in given]
            known.update(self._answer([term for term in dict.fromkeys(terms) if term not in known], top, listed))
            for original, term in zip(given, terms, strict=True):
                known.move_to_end(term)
                yield replace(known[term], word=original.word)
            while len(known) > room:
                known.popitem(last=False)

    def _answer(self, terms: list[Term], top: int | None, listed: bool) -> dict[Term, Prediction]:
        answers = {}
        for term in terms:
            if not 0 < len(term.word) <= LONGEST_WORD:
                reason = f"it is longer than {LONGEST_WORD} characters" if term.word else "it is empty"
                answers[term] = Prediction(term.word, reason=reason)
            elif listed and (senses := self.lexicon.lookup(term)):
                answers[term] = from_listing(term, senses, self.lexicon, top, confidence=None)
        unlisted = [term for term in terms if term not in answers]
        return answers | self._infer(unlisted, top) if unlisted else answers

    def _infer(self, terms: list[Term], top: int | None) -> dict[Term, Prediction]:
        vectors = self.space.embed(terms)
        placed = vectors.any(axis=1).tolist()
        answers = {
            term: Prediction(term.word, reason=self.space.why_unplaced(term))
            for term, found in zip(terms, placed, strict=True)
            if not found
        }
        predictor = self.predictor

        def rank(rows: list[int]) -> Ranking:
            return predictor.rank([terms[row] for row in rows], vectors[rows], top or CANDIDATES)

        blocks = list(batches((row for row, found in enumerate(placed) if found), BLOCK))
        for rows, ranking in zip(blocks, on_all_cores(rank, blocks, most=4), strict=True):
            block = [terms[row] for row in rows]
            answers.update(zip(block, explain(block, ranking, self.anchors, top is None), strict=True))
        return answers


def load(
    lexicon: str | Path | Lexicon = DEFAULT_LEXICON,
    space: str | Path | Space = DEFAULT_SPACE,
    method: str = DEFAULT_METHOD,
    *,
    lexicon_lang: str | None = None,
    min_count: int = 1,
) -> Model:
    """`lexicon` is a name from `sememe lexicons` or a path; `space` an encoder's name, a folder or a vector file."""
    if not isinstance(lexicon, Lexicon):
        lexicon = load_lexicon(lexicon, lexicon_lang, min_count)
    return Model(lexicon, load_space(space) if isinstance(space, str | Path) else space, method)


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
    return Term(normalise(term.word), language_code(term.lang) if term.lang else lang, term.pos, term.gloss)
