"""A word among its neighbours in both languages, and a feature among its words."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from heapq import nlargest
from threading import Lock
from typing import NamedTuple

import numpy as np

from sememe.knowledge.vocabulary import common_words
from sememe.language.language import Language
from sememe.lexicon.lexicon import Feature, Lexicon
from sememe.lexicon.polarity import poles_of
from sememe.lexicon.wildcards import expanded_senses, split_wildcard
from sememe.prediction.explanation import evidence_of
from sememe.prediction.predictor import Predictor
from sememe.prediction.reading import read_terms
from sememe.prediction.results import Evidence, Prediction
from sememe.review.decisions import standing
from sememe.review.drafts import commonest_words, read_vectors, undecided_with
from sememe.review.learning import Learner
from sememe.review.project import Project
from sememe.review.proposals import meaning_of, propose
from sememe.review.records import Decision, ProjectSettings
from sememe.space.preparation import split_key
from sememe.space.protocol import Vectors, unit_rows
from sememe.space.search import nearest
from sememe.term import Term

FEATURES = 8
NEIGHBOURS = 8  # In each language.
COMMON_WORDS = 5000  # Of wordfreq's, which have to be encoded, once.
STORED_WORDS = 20_000  # Of a project's or a trained space's, which have their vectors.
MOST_DRAFTS = 20_000  # That are read for a feature's suggested words.


@dataclass(frozen=True)
class Exploration:
    prediction: Prediction
    lang: str | None  # The language that the word was read as.
    language: str | None  # Its name.
    pos: str | None  # The part of speech that was asked for.
    gloss: str | None  # The project's, for this word.
    entries: list[Decision]  # The project's, for this word.
    lexicon_words: list[Evidence]
    own_words: list[Evidence]  # Of the word's own language. Their features are reviewed, or else the best predicted.
    points: list[tuple[float, float]]  # On a map from 0 to 1: the word, then both lists in order.


@dataclass(frozen=True)
class Members:
    feature: Feature
    listed: list[str]  # The source lexicon's words, those with the fewest other features first.
    reviewed: list[str]  # The project's, the latest first.
    suggested: list[str]  # The project's unreviewed words for which it is proposed, the commonest first.


class _Words(NamedTuple):
    words: Sequence[str]
    vectors: Vectors

    def nearest(self, vector: Vectors) -> list[str]:
        """Twice as many as are shown, since some are the word itself in another case or form."""
        rows = nearest(vector[None], self.vectors, 2 * NEIGHBOURS)[0][0] if self.words else []
        return [self.words[row] for row in rows]


def members(id_: str, lexicon: Lexicon, project: Project | None) -> Members | None:
    """All the words that have a feature, or None if there is no such feature."""
    feature = lexicon.features.get(id_) or (project.features.get(id_) if project else None)
    if feature is None:
        return None
    listed = {sense.entry: 0 for sense in lexicon.senses if id_ in sense.features}
    for sense in lexicon.senses:
        if (entry := sense.entry) in listed:
            listed[entry] += len(sense.features)
    reviewed, suggested = [], []
    if project:
        words = dict(project.rows("SELECT id, word FROM words WHERE revision > 0 ORDER BY revision DESC"))
        having = {word for word, entry in standing(project).items() if id_ in entry.features}
        reviewed = list(dict.fromkeys(text for word, text in words.items() if word in having))
        drafts, bundles = undecided_with(project, id_, MOST_DRAFTS), project.settings.bundles
        proposals = ((draft.prediction.word, propose(draft.prediction, bundles)) for draft in drafts)
        suggested = list({word: 0 for word, senses in proposals if any(id_ in sense.features for sense in senses)})
    return Members(feature, sorted(listed, key=listed.__getitem__), reviewed, suggested)


class Explorer:
    """Finds a word's features and its neighbours. Threads may share it."""

    def __init__(self, model: Predictor, project: Project | None = None) -> None:
        self.model, self._project = model, project
        self._learner = Learner(project) if project else None
        self._common: dict[str | None, _Words] = {}
        self._lock = Lock()
        self._language_locks: dict[str | None, Lock] = defaultdict(Lock)

    def word(self, word: str, lang: str | None = None, brief: bool = False) -> Exploration:
        """Explore a word, which may be written as `fly#VERB` or `disgust*`.

        A language's common words take a while to place, once. With `brief`, those and the map are left out.
        """
        term = self._read(word, lang)
        with self._language_locks[term.lang] if not brief else nullcontext():  # Other words are answered meanwhile.
            common = None if brief else self._common_words(term.lang)
        with self._lock:
            return self._explored(term, common)

    def _read(self, word: str, lang: str | None) -> Term:
        """A wildcard entry is read as the commonest word that it stands for."""
        lexicon, (stem, is_stem) = self.model.lexicon, split_wildcard(word)
        if is_stem and (senses := [sense for sense in lexicon.senses if sense.prefix and sense.word == stem]):
            stem = next(expanded_senses(replace(lexicon, senses=senses, assumed_lang=lexicon.language)))[1].word
        ((_, term),) = read_terms(stem, lang, lexicon, self.model.space, self.model.knowledge)
        return term

    def _explored(self, term: Term, common: _Words | None) -> Exploration:
        rows = self._rows(term)
        term = term._replace(gloss=next(filter(None, rows.values()), None))
        (prediction,) = self.model.predict([term], senses=True)
        vector = self._vector(term, prediction)
        if not prediction.listed:  # The runners-up are shown too, but senses are made of the likely features.
            prediction.features = self.model.predict([term], top=FEATURES)[0].features
        about = term.lang, term.lang and Language.of(term.lang).name, term.pos, term.gloss, self._entries(term)
        if not vector.any():
            return Exploration(prediction, *about, [], [], [])
        placed = None
        if self._project and self._learner and self._fits_project(self._project.settings, term.lang):
            placed = self.model.scorer.place([term]).vectors
            ((prediction, _),) = self._learner.revise([prediction], placed, [next(iter(rows), None)])
            prediction.features = prediction.features[: None if prediction.listed else FEATURES]
        lexicon_words, lexicon_vectors = self._lexicon_words(term, vector)
        if common is None:
            return Exploration(prediction, *about, lexicon_words, [], [])
        kin = common.nearest(vector[0])
        if self._project and placed is not None:
            stored = commonest_words(self._project, STORED_WORDS)
            kin += _Words(list(stored.values()), read_vectors(self._project, list(stored))).nearest(placed[0])
        own_words, own_vectors = self._own_words(term, vector, kin, lexicon_words)
        return Exploration(prediction, *about, lexicon_words, own_words, _map(vector, lexicon_vectors, own_vectors))

    def _vector(self, term: Term, prediction: Prediction) -> Vectors:
        """The word's place. A look-alike of a lexicon word, such as Hungarian `fog`, takes that of its senses."""
        space, lexicon = self.model.space, self.model.lexicon
        senses = [sense for sense in prediction.senses or () if sense.evidence]
        if senses and not prediction.listed and lexicon.lookup(Term(term.word)):
            vectors = space.embed([Term(sense.evidence[0].word, sense.evidence[0].lang) for sense in senses])
            return unit_rows(np.array([[sense.weight for sense in senses]], np.float32) @ vectors)
        if term.gloss:  # The space may know nothing of the word's own language.
            return unit_rows(space.embed([term]) + space.embed([Term(term.gloss, space.source_lang)]))
        return space.embed([term])

    def _fits_project(self, settings: ProjectSettings, lang: str | None) -> bool:
        return settings.fingerprint == self.model.fingerprint and (lang is None or settings.lang in (None, lang))

    def _rows(self, term: Term) -> dict[int, str]:
        """The word's ids in the project, with their glosses."""
        query = "SELECT id, gloss FROM words WHERE word = ?1 AND (?2 IS NULL OR lang IN ('', ?2)) ORDER BY id"
        return dict(self._project.rows(query, term.word, term.lang)) if self._project else {}

    def _entries(self, term: Term) -> list[Decision]:
        return list(standing(self._project, list(self._rows(term))).values()) if self._project else []

    def _lexicon_words(self, term: Term, vector: Vectors) -> tuple[list[Evidence], Vectors]:
        anchors = self.model.anchors
        rows, cosines = nearest(vector, anchors.vectors, 4 * NEIGHBOURS)
        found: dict[str, tuple[int, Evidence]] = {}
        for row, cosine in zip(rows[0].tolist(), cosines[0].tolist(), strict=True):
            word, lang = anchors.words[row], anchors.langs[row]
            if len(found) < NEIGHBOURS and not (word == term.word and (lang is None or term.lang in (None, lang))):
                found.setdefault(word.casefold(), (row, evidence_of(row, round(cosine, 3), anchors)))
        return [near for _, near in found.values()], anchors.vectors[[row for row, _ in found.values()]]

    def _own_words(
        self, term: Term, vector: Vectors, kin: list[str], shown: list[Evidence]
    ) -> tuple[list[Evidence], Vectors]:
        """The nearest of `kin`, less the word itself and those that are shown already."""
        words = {word.casefold(): word for word in kin}
        for word in [term.word, *(other.word for other in shown if other.lang == term.lang)]:
            words.pop(word.casefold(), None)
        terms = [Term(word, term.lang) for word in words.values()]
        vectors = self.model.space.embed(terms)
        cosines = (vectors @ vector[0]).tolist()
        rows = nlargest(NEIGHBOURS, (row for row in range(len(terms)) if cosines[row] > 0), key=cosines.__getitem__)
        found = []
        for row, prediction in zip(rows, self.model.predict([terms[row] for row in rows], top=1), strict=True):
            senses = [sense for entry in self._entries(terms[row]) for sense in entry.senses]
            senses = senses or [meaning_of(feature.id, prediction) for feature in prediction.features]
            features = tuple(dict.fromkeys(id_ for sense in senses for id_ in sense.features))
            poles = poles_of(features, *(sense.tag for sense in senses))
            found.append(Evidence(prediction.word, term.lang, round(cosines[row], 3), features, None, poles))
        return found, vectors[rows]

    def _common_words(self, lang: str | None) -> _Words:
        if lang not in self._common:
            space = self.model.space
            if space.trained:
                table = space.trained.vocabulary(lang).table
                words = [split_key(key)[0] for key in table.words[:STORED_WORDS]]
                self._common[lang] = _Words(words, unit_rows(np.asarray(table.vectors[:STORED_WORDS])))
            else:
                words = common_words(self.model.knowledge, lang, COMMON_WORDS)
                note = f"Placing the common words of {Language.of(lang).name}, once"
                self._common[lang] = _Words(words, space.embed([Term(word, lang) for word in words], remember=note))
        return self._common[lang]


def _map(word: Vectors, lexicon_words: Vectors, own_words: Vectors) -> list[tuple[float, float]]:
    """t-SNE, as in the papers. Each language is centred first, or the map would show only that they differ."""
    own = np.vstack([word, own_words])
    if len(own) + len(lexicon_words) < 3:
        return []
    from sklearn.manifold import TSNE

    if len(own_words) and len(lexicon_words):
        own, lexicon_words = own - own.mean(axis=0), lexicon_words - lexicon_words.mean(axis=0)
    vectors = np.vstack([own[:1], lexicon_words, own[1:]])
    tsne = TSNE(perplexity=max(1, len(vectors) / 3), metric="cosine", init="random", method="exact", random_state=0)
    points = tsne.fit_transform(vectors)
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return [(round(x, 3), round(y, 3)) for x, y in points.tolist()]
