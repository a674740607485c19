"""Stores and fetches a project's words, with their suggestions and vectors."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import orjson
import regex

from sememe.files.sheets import json_text
from sememe.language.language import Language
from sememe.lexicon.lexicon import Feature
from sememe.lexicon.polarity import polar_label
from sememe.prediction.results import Evidence, PredictedSense, Prediction, ScoredFeature
from sememe.review.project import Project
from sememe.review.records import Candidate, Draft, Example, stored_term
from sememe.space.protocol import Vectors, unit_rows

PAGE = 2000  # Words read at a time, so that a long read never keeps a reviewer's decision waiting.
_CANDIDATE = "id, words.word, lang, pos, gloss, domain, frequency, words.key, source, details"
_JOINED = "words JOIN drafts ON drafts.word = id"
_JOINERS = str.maketrans("._", "  ")  # Glosses such as `coconut.crab` are searched as words.
_DRAFTED = "id, word, lang, pos, gloss, domain, frequency, key, source, search, doubt, best"


def add_drafts(
    project: Project, candidates: Mapping[int, Candidate], predictions: Sequence[Prediction], vectors: Vectors
) -> None:
    """For ids that the project lacks. A vector takes a byte a dimension, which changes a cosine by about 0.001."""
    peaks = np.abs(vectors).max(axis=1, keepdims=True)
    packed = np.rint(127 * vectors / np.where(peaks > 0, peaks, 1)).astype(np.int8)
    with project.transaction():
        for (id_, new), prediction, vector in zip(candidates.items(), predictions, packed, strict=True):
            forms = (text for heading, text in new.columns.items() if heading.startswith(("other_forms", "gloss")))
            project.rows(
                f"INSERT INTO words ({_DRAFTED}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *(id_, *(part or "" for part in new.term), new.domain, new.frequency, new.key, new.source),
                *(search_key(new.term.word, new.term.gloss or "", *forms), *summary(prediction)),
            )
            details = {name: value for name in ("definition", "columns", "given") if (value := getattr(new, name))}
            texts = json_text(details), json_text(new.examples), _packed(prediction)
            project.rows("INSERT INTO drafts VALUES (?, ?, ?, ?)", id_, *texts)
            project.rows("INSERT INTO vectors VALUES (?, ?)", id_, vector.tobytes())


def copy_drafts(project: Project, schema: str) -> None:
    """Takes over the words and suggestions of an attached project. A word keeps its decisions and its domain."""
    renewed = ", ".join(f"{name} = excluded.{name}" for name in _DRAFTED.split(", ") if name not in ("id", "domain"))
    project.rows(
        f"""INSERT INTO main.words ({_DRAFTED}) SELECT {_DRAFTED} FROM {schema}.words WHERE true
            ON CONFLICT (id) DO UPDATE SET {renewed}"""
    )
    for table in ("drafts", "vectors"):
        project.rows(f"INSERT OR REPLACE INTO main.{table} SELECT * FROM {schema}.{table}")


def search_key(*texts: str) -> str:
    """Each spelling and gloss on a line of its own, in lower case and without accents or tone marks."""
    folded = (Language.of(None).fold(text).replace("ı", "i") for text in texts)
    lines = regex.sub(r"\s*;\s*", "\n", "\n".join(filter(None, folded)))
    return "\n" + regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFD", lines)).translate(_JOINERS) + "\n"


def read_drafts_of(project: Project, words: Sequence[int]) -> list[Draft]:
    """The drafts with these ids, in this order."""
    asked = "JOIN (SELECT key, value FROM json_each(?)) AS asked ON id = asked.value ORDER BY asked.key"
    return _selected(project, asked, json_text(words))


def read_drafts(project: Project) -> Iterator[Draft]:
    """All the drafts, by their ids."""
    last = 0
    while page := _selected(project, "WHERE id > ? ORDER BY id LIMIT ?", last, PAGE):
        yield from page
        last = page[-1].id


def read_candidates(project: Project, words: Sequence[int]) -> dict[int, Candidate]:
    """The words with these ids, without their examples."""
    query = f"SELECT {_CANDIDATE} FROM {_JOINED} WHERE id IN (SELECT value FROM json_each(?))"
    return {id_: _candidate(row) for id_, *row in project.rows(query, json_text(words))}


def read_vectors(project: Project, words: Sequence[int]) -> Vectors:
    """Unit rows for one word or more, and a zero row for a word that has no place."""
    query = "SELECT vector FROM json_each(?) AS asked CROSS JOIN vectors ON word = asked.value ORDER BY asked.key"
    packed = b"".join(vector for (vector,) in project.rows(query, json_text(words)))
    return unit_rows(np.frombuffer(packed, np.int8).reshape(len(words), -1).astype(np.float32))


def commonest_words(project: Project, limit: int) -> dict[int, str]:
    return dict(project.rows("SELECT id, word FROM words ORDER BY frequency DESC, id LIMIT ?", limit))


def undecided_with(project: Project, feature: str, limit: int) -> list[Draft]:
    """The commonest undecided words that have the feature anywhere among their suggestions."""
    chosen = "WHERE state = 'open' AND instr(prediction, ?) ORDER BY frequency DESC, id LIMIT ?"
    return _selected(project, chosen, f"[{json_text(feature)},", limit)


def open_for(project: Project, feature: str) -> dict[int, int]:
    """The words that nobody has judged for a feature, with their revisions."""
    query = """SELECT id, revision FROM words WHERE (state IN ('open', 'skipped') OR (state = 'reviewed' AND partial))
               AND id NOT IN (SELECT word FROM verdicts WHERE feature = ?)"""
    return dict(project.rows(query, feature))


def summary(prediction: Prediction) -> tuple[float, str]:
    """The doubt, from 0 to 1, and the first feature. A score is no probability, but it orders words in the same way."""
    if not prediction.features:
        return 1.0, ""
    best = prediction.features[0]
    doubt = 1 / (1 + max(best.score, 0)) if best.confidence is None else 1 - best.confidence
    return 0.0 if prediction.listed else doubt, "" if prediction.reason else best.id


def _packed(prediction: Prediction) -> str:
    return json_text(
        {
            "features": [(f.id, round(f.score, 4), f.confidence, f.polarity) for f in prediction.features],
            "evidence": [(e.word, e.lang, e.similarity, e.features, e.gloss, *e.poles) for e in prediction.evidence],
            "senses": [
                (s.meaning.features, s.weight, s.pos, s.tag, s.gloss, s.listed) for s in prediction.senses or ()
            ],
            "listed": prediction.listed,
            "reason": prediction.reason,
            "source": prediction.source,
        }
    )


def _evidence(
    word: str, lang: str | None, cosine: float, ids: list[str], gloss: str | None = None, *poles: str
) -> Evidence:
    return Evidence(word, lang, cosine, tuple(ids), gloss, poles)


def _selected(project: Project, rest: str, *values: object) -> list[Draft]:
    rows = project.rows(f"SELECT {_CANDIDATE}, examples, prediction FROM {_JOINED} {rest}", *values)
    features = project.features
    return [_draft(row, features) for row in rows]


def _draft(row: Any, inventory: Mapping[str, Feature]) -> Draft:
    id_, *about, examples, packed = row
    stored = orjson.loads(packed)
    features = {}
    for name, score, confidence, *pole in stored["features"]:  # Format 1 stored fewer fields of each kind.
        label = polar_label(inventory[name], pole[0] if pole else None)
        features[name] = ScoredFeature(name, label, score, confidence, *pole)
    senses = []
    for names, weight, *rest in stored["senses"]:
        senses.append(PredictedSense(tuple(features[name] for name in names if name in features), (), weight, *rest))
        if len(senses[-1].features) < len(names):
            senses[-1].tag = None
    prediction = Prediction(
        about[0],
        tuple(features.values()),
        tuple(_evidence(*item) for item in stored["evidence"]),
        stored["listed"],
        stored["reason"],
        tuple(senses),
        about[1] or None,
        stored.get("source"),
    )
    sentences = tuple(Example(**example) for example in orjson.loads(examples))
    return Draft(id_, _candidate(about, sentences), prediction)


def _candidate(row: Sequence[Any], examples: tuple[Example, ...] = ()) -> Candidate:
    *term, domain, frequency, key, source, packed = row
    details = orjson.loads(packed)
    about = details.get("definition", ""), details.get("columns", {}), tuple(details.get("given", ()))
    return Candidate(stored_term(*term), domain, frequency, examples, key, source, *about)
