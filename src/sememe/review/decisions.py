"""The log of decisions. It only grows: a later decision stands beside an earlier one, and undoing leaves a mark."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import orjson

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Meaning
from sememe.lexicon.usas import base_codes
from sememe.review.project import Project, as_json
from sememe.review.records import Action, Decision, State
from sememe.term import normalise

_SELECT = "SELECT id, word, reviewer, time, action, senses, proposed FROM decisions WHERE undone IS NULL"


class ConflictError(SememeError):
    """Someone else got there first."""


def decide(
    project: Project,
    word: int,
    revision: int,
    reviewer: str,
    action: Action,
    senses: Sequence[Meaning] = (),
    proposed: Sequence[str] = (),
) -> int:
    """Records a decision and gives its id. `revision` is the word's as the reviewer saw it."""
    if not (reviewer := normalise(reviewer)):
        raise SememeError("A decision needs its reviewer. Give your name.")
    senses = [] if action == Action.SKIP else list(dict.fromkeys(_checked(sense, project) for sense in senses))
    _check_features(proposed, project)
    with project.transaction():
        if revision != word_revision(project, word):
            latest = history(project, [word])[-1:]
            change = f"{latest[0].reviewer} has dealt with" if latest else "A decision was undone for"
            raise ConflictError(f"{change} this word in another tab, so yours is not saved. Check it, and save again.")
        project.rows(
            "INSERT INTO decisions (word, reviewer, time, action, senses, proposed) VALUES (?, ?, ?, ?, ?, ?)",
            *(word, reviewer, _now(), action.value, as_json(senses), as_json(list(proposed))),
        )
        decision = project.value("SELECT last_insert_rowid()")
        _restate(project, word)
    return decision


def undo(project: Project, decision: int, reviewer: str) -> Decision:
    """Withdraws one of the reviewer's own decisions. Whatever stood before it stands again."""
    with project.transaction():
        rows = project.rows(f"{_SELECT} AND id = ? AND reviewer = ?", decision, normalise(reviewer))
        if not rows:
            raise ConflictError("That decision is undone already, or is someone else's. Nothing has changed.")
        undone = _decision(rows[0])
        if any(later.id > decision and later.reviewer == undone.reviewer for later in history(project, [undone.word])):
            raise ConflictError("You have decided that word again in another tab. Nothing has changed.")
        project.rows("UPDATE decisions SET undone = ? WHERE id = ?", _now(), decision)
        _restate(project, undone.word)
    return undone


def history(project: Project, words: Sequence[int] | None = None) -> list[Decision]:
    """The decisions that are not undone, about some words or all, oldest first."""
    if words is None:
        return list(map(_decision, project.rows(f"{_SELECT} ORDER BY id")))
    query = f"{_SELECT} AND word IN (SELECT value FROM json_each(?)) ORDER BY id"
    return list(map(_decision, project.rows(query, as_json(words))))


def standing(decisions: Iterable[Decision]) -> dict[int, Decision]:
    """Each word's entry: the latest decision about it, whoever made it."""
    return {decision.word: decision for decision in decisions if decision.action != Action.SKIP}


def opinions(decisions: Iterable[Decision]) -> list[Decision]:
    """Each reviewer's latest decision about each word."""
    return list({(d.word, d.reviewer): d for d in decisions if d.action != Action.SKIP}.values())


def last_decision(project: Project, reviewer: str) -> int | None:
    return project.value("SELECT max(id) FROM decisions WHERE undone IS NULL AND reviewer = ?", normalise(reviewer))


def word_revision(project: Project, word: int) -> int:
    """It rises with each decision or undoing, and is unique in the project, so it also tells what is new."""
    revision = project.value("SELECT revision FROM words WHERE id = ?", word)
    if revision is None:
        raise SememeError(f"{project.path.name} has no word number {word}. Choose a word from its queue.")
    return revision


def _restate(project: Project, word: int) -> None:
    decisions = history(project, [word])
    entry = standing(decisions).get(word)
    if entry is None:
        state = State.SKIPPED if decisions else State.OPEN
    else:
        differ = len({frozenset(opinion.features) for opinion in opinions(decisions)}) > 1
        state = State.DISPUTED if differ and entry.action != Action.SETTLE else State.REVIEWED
    project.rows(
        "UPDATE words SET state = ?, revision = (SELECT max(revision) + 1 FROM words) WHERE id = ?", state.value, word
    )


def _checked(sense: Meaning, project: Project) -> Meaning:
    features = tuple(dict.fromkeys(sense.features))
    if not features:
        raise SememeError("A sense has no features. Give it one, or leave it out.")
    _check_features(features, project)
    if sense.tag and not (project.settings.usas and base_codes(sense.tag) == features):
        raise SememeError(f"{sense.tag!r} is not a USAS tag of {', '.join(features)}. Mend it, or leave it out.")
    return Meaning(features, sense.tag or None)


def _check_features(ids: Iterable[str], project: Project) -> None:
    if unknown := set(ids).difference(project.features):
        raise SememeError(f"{min(unknown)!r} is not a feature of {project.settings.lexicon}. Search for its id.")


def _decision(row: Any) -> Decision:
    id_, word, reviewer, time, action, senses, proposed = row
    meanings = tuple(Meaning(tuple(sense["features"]), sense["tag"]) for sense in orjson.loads(senses))
    return Decision(id_, word, reviewer, time, Action(action), meanings, tuple(orjson.loads(proposed)))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
