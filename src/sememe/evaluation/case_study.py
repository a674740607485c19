"""CLSP's case study: a word's predicted features, and its nearest words in both languages with their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sememe.errors import SememeError
from sememe.prediction.predictor import Predictor
from sememe.space.preparation import split_key
from sememe.space.protocol import Vectors, unit_rows
from sememe.space.search import nearest
from sememe.space.vocabulary import Vocabulary
from sememe.term import Term


@dataclass(frozen=True)
class Neighbour:
    """A word near the one that is studied, with its features."""

    word: str
    lang: str | None
    cosine: float
    features: list[str]  # Those that the lexicon lists, by id.


@dataclass(frozen=True)
class Case:
    """A word that is studied, with its predicted features and its nearest words."""

    word: str
    lang: str | None
    features: list[str]  # Those predicted, by id, the best first.
    neighbours: list[Neighbour]  # The source language's, then the target's.


def study(model: Predictor, terms: Sequence[Term], neighbours: int = 5, top: int = 5) -> list[Case]:
    """Predicts each word's features, and finds its nearest words in both languages of a trained space."""
    if (space := model.space.trained) is None:
        raise SememeError(f"{model.space.name} has no two vocabularies. Give a folder from `sememe train`.")
    terms = [term._replace(lang=space.vocabulary(term.lang).lang) for term in terms]
    vectors = space.embed(terms)
    for term, vector in zip(terms, vectors, strict=True):
        if not vector.any():
            raise SememeError(f"{term.word!r} is {space.why_unplaced(term)}. Choose another word, or set --lang.")
    found = [_nearest_words(model, side, terms, vectors, neighbours) for side in (space.source, space.target)]
    predictions = model.predict(terms, top=top, listed=False)
    return [
        Case(term.word, term.lang, [feature.id for feature in prediction.features], source + target)
        for term, prediction, source, target in zip(terms, predictions, *found, strict=True)
    ]


def draw_cases(model: Predictor, cases: Sequence[Case], path: Path) -> None:
    """Draws the paper's Figure 2, in which a line joins each word to its neighbours."""
    from sememe.evaluation.pictures import draw_tsne

    groups = {Term(case.word, case.lang): "asked" for case in cases}
    links = [(Term(case.word, case.lang), Term(near.word, near.lang)) for case in cases for near in case.neighbours]
    groups |= {term: str(term.lang) for _, term in links if term not in groups}
    rows = {term: row for row, term in enumerate(groups)}
    draw_tsne(
        model.space.embed(list(groups)),
        [term.word for term in groups],
        list(groups.values()),
        path,
        links=[(rows[asked], rows[near]) for asked, near in links],
    )


def _nearest_words(
    model: Predictor, side: Vocabulary, terms: Sequence[Term], vectors: Vectors, count: int
) -> list[list[Neighbour]]:
    def neighbour(row: int, cosine: float) -> Neighbour:
        key = side.table.words[row]
        senses = model.lexicon.lookup(Term(split_key(key)[0], side.lang, side.pos(row)))
        features = dict.fromkeys(feature for sense in senses for feature in sense.features)
        return Neighbour(key, side.lang, round(cosine, 3), list(features))

    rows, cosines = nearest(vectors, unit_rows(np.asarray(side.table.vectors)), count + 1)
    results = []
    for term, near, scores in zip(terms, rows.tolist(), cosines.tolist(), strict=True):
        itself = side.find(term.word, term.pos) if term.lang == side.lang else None
        others = [neighbour(row, cosine) for row, cosine in zip(near, scores, strict=True) if row != itself]
        results.append(others[:count])
    return results
