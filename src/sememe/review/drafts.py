"""Stores and fetches a project's words, with their suggestions and vectors."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import orjson

from sememe.lexicon.lexicon import Feature
from sememe.prediction.results import Evidence, PredictedSense, Prediction, ScoredFeature
from sememe.review.project import Project, as_json
from sememe.review.records import Candidate, Draft, Example, ListedWord, State
from sememe.space.protocol import Vectors, unit_rows
from sememe.term import Term, normalise

PAGE = 2000  # Words read at a time, so that a long read never keeps a reviewer's decision waiting.
_SELECT = """SELECT id, words.word, lang, pos, gloss, domain, frequency, examples, prediction
             FROM words JOIN drafts ON drafts.word = id"""
_KEY = "word, lang, pos, gloss"


def add_drafts(
    project: Project, candidates: Sequence[Candidate], predictions: Sequence[Prediction], vectors: Vectors
) -> None:
    """For words that the project lacks. A vector takes a byte a dimension, which changes a cosine by about 0.001."""
    peaks = np.abs(vectors).max(axis=1, keepdims=True)
    packed = np.rint(127 * vectors / np.where(peaks > 0, peaks, 1)).astype(np.int8)
    with project.transaction():
        for candidate, prediction, vector in zip(candidates, predictions, packed, strict=True):
            project.rows(
                f"INSERT INTO words ({_KEY}, domain, frequency, doubt) VALUES (?, ?, ?, ?, ?, ?, ?)",
                *(part or "" for part in candidate.term),
                candidate.domain,
                candidate.frequency,
                _doubt(prediction),
            )
            word = project.value("SELECT last_insert_rowid()")
            project.rows("INSERT INTO drafts VALUES (?, ?, ?)", word, as_json(candidate.examples), _packed(prediction))
            project.rows("INSERT INTO vectors VALUES (?, ?)", word, vector.tobytes())


def merge_drafts(project: Project, newer: Project, edits: Mapping[int, Term]) -> None:
    """Takes the words and suggestions of `newer`, in one step. Decisions, and the ids that they name, stay."""
    settings, features = newer.settings, newer.features.values()
    project.rows("ATTACH ? AS newer", str(newer.path.resolve()))
    with project.transaction():
        project.describe(settings, features)
        for id_, term in edits.items():
            project.rows("UPDATE main.words SET pos = ?, gloss = ? WHERE id = ?", term.pos or "", term.gloss or "", id_)
        project.rows(
            f"""INSERT INTO main.words ({_KEY}, domain, frequency, doubt)
                SELECT {_KEY}, domain, frequency, doubt FROM newer.words WHERE true ORDER BY id
                ON CONFLICT DO UPDATE SET frequency = excluded.frequency, doubt = excluded.doubt"""
        )
        for table, columns in (("drafts", "examples, prediction"), ("vectors", "vector")):
            project.rows(
                f"""INSERT OR REPLACE INTO main.{table} (word, {columns}) SELECT kept.id, {columns}
                    FROM newer.words AS fresh JOIN main.words AS kept USING ({_KEY})
                    JOIN newer.{table} AS content ON content.word = fresh.id"""
            )
    project.rows("DETACH newer")


def read_drafts_of(project: Project, words: Sequence[int]) -> list[Draft]:
    query = f"{_SELECT} JOIN (SELECT key, value FROM json_each(?)) AS asked ON id = asked.value ORDER BY asked.key"
    rows, features = project.rows(query, as_json(words)), project.features
    return [_draft(row, features) for row in rows]


def read_drafts(project: Project) -> Iterator[Draft]:
    last = 0
    while page := project.rows(f"{_SELECT} WHERE id > ? ORDER BY id LIMIT ?", last, PAGE):
        features, last = project.features, page[-1][0]
        yield from (_draft(row, features) for row in page)


def read_terms(project: Project, words: Sequence[int]) -> dict[int, Term]:
    query = f"SELECT id, {_KEY} FROM words WHERE id IN (SELECT value FROM json_each(?))"
    return {id_: _term(*key) for id_, *key in project.rows(query, as_json(words))}


def read_vectors(project: Project, words: Sequence[int]) -> Vectors:
    """Unit rows for one word or more, and a zero row for a word that has no place."""
    query = "SELECT vector FROM json_each(?) AS asked CROSS JOIN vectors ON word = asked.value ORDER BY asked.key"
    packed = b"".join(vector for (vector,) in project.rows(query, as_json(words)))
    return unit_rows(np.frombuffer(packed, np.int8).reshape(len(words), -1).astype(np.float32))


def commonest_words(project: Project, limit: int) -> dict[int, str]:
    return dict(project.rows("SELECT id, word FROM words ORDER BY frequency DESC, id LIMIT ?", limit))


def undecided_with(project: Project, feature: str, limit: int) -> list[Draft]:
    """The commonest undecided words that have the feature anywhere among their suggestions."""
    query = f"{_SELECT} WHERE state = 'open' AND instr(prediction, ?) ORDER BY frequency DESC, id LIMIT ?"
    rows, features = project.rows(query, f"[{as_json(feature)},", limit), project.features
    return [_draft(row, features) for row in rows]


def find_words(project: Project, start: str, limit: int = 8) -> list[ListedWord]:
    """Those that begin so, as typed or in the other case."""
    start = normalise(start)
    query = "SELECT id, word, pos, gloss, state FROM words WHERE word BETWEEN ? AND ? ORDER BY word LIMIT ?"
    spellings = dict.fromkeys([start, start.lower(), start.capitalize()])
    rows = [row for spelling in spellings for row in project.rows(query, spelling, f"{spelling}\U0010ffff", limit)]
    return [ListedWord(id_, word, pos, gloss, State(state)) for id_, word, pos, gloss, state in dict.fromkeys(rows)][
        :limit
    ]


def _doubt(prediction: Prediction) -> float:
    """From 0 to 1. A score is no probability, but it orders words in the same way."""
    if prediction.listed or not prediction.features:
        return float(not prediction.listed)
    best = prediction.features[0]
    return 1 / (1 + max(best.score, 0)) if best.confidence is None else 1 - best.confidence


def _packed(prediction: Prediction) -> str:
    return as_json(
        {
            "features": [(f.id, round(f.score, 4), f.confidence) for f in prediction.features],
            "evidence": [(e.word, e.lang, e.similarity, e.features) for e in prediction.evidence],
            "senses": [([f.id for f in sense.features], sense.weight) for sense in prediction.senses or ()],
            "listed": prediction.listed,
            "reason": prediction.reason,
        }
    )


def _draft(row: Any, inventory: Mapping[str, Feature]) -> Draft:
    id_, word, lang, pos, gloss, domain, frequency, examples, packed = row
    stored = orjson.loads(packed)
    features = {name: ScoredFeature(name, inventory[name].label, *figures) for name, *figures in stored["features"]}
    prediction = Prediction(
        word,
        tuple(features.values()),
        tuple(Evidence(text, code, similarity, tuple(ids)) for text, code, similarity, ids in stored["evidence"]),
        stored["listed"],
        stored["reason"],
        tuple(
            PredictedSense(tuple(features[name] for name in names if name in features), (), weight)
            for names, weight in stored["senses"]
        ),
    )
    sentences = tuple(Example(**example) for example in orjson.loads(examples))
    return Draft(id_, Candidate(_term(word, lang, pos, gloss), domain, frequency, sentences), prediction)


def _term(word: str, lang: str, pos: str, gloss: str) -> Term:
    return Term(word, lang or None, pos or None, gloss or None)
