"""The log of decisions. It only grows: a later decision stands beside an earlier one, and undoing leaves a mark."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import orjson

from sememe.errors import SememeError
from sememe.files.sheets import json_text
from sememe.lexicon.lexicon import Meaning
from sememe.lexicon.usas import base_codes
from sememe.review.outcomes import Outcome, outcomes
from sememe.review.project import Project
from sememe.review.records import Action, Decision
from sememe.term import normalise

_SELECT = "SELECT id, word, reviewer, time, action, senses, proposed FROM decisions WHERE undone IS NULL"
_WITHOUT_SENSES = (Action.SKIP, Action.REOPEN, Action.REMOVE)


class ConflictError(SememeError):
    """Someone else got there first."""


class Choice(NamedTuple):
    """A decision that is yet to be recorded."""

    word: int
    revision: int  # The word's, as the reviewer saw it.
    action: Action
    senses: Sequence[Meaning] = ()
    proposed: Sequence[str] = ()


def decide(project: Project, reviewer: str, choices: Sequence[Choice], tab: str = "") -> None:
    """Records the choices as one step, which is saved whole or not at all, and undone whole.

    `tab` names the sender. If it sends a choice again because the answer was lost, that is no conflict.
    """
    if not normalise(reviewer):
        raise SememeError("A decision needs its reviewer. Give your name.")
    choices = [_checked(choice, project) for choice in choices]
    with project.transaction():
        reviewer, step = reviewer_name(project, reviewer), None
        project.rows("INSERT OR IGNORE INTO reviewers VALUES (?, ?)", reviewer.casefold(), reviewer)
        for choice in choices:
            if choice.action == Action.ACCEPT and has_settled(project, choice.word, reviewer):
                choice = choice._replace(action=Action.SETTLE)
            if choice.revision == word_revision(project, choice.word) or _is_new(project, choice, reviewer, tab):
                step = record(project, choice, reviewer, step, tab)


def record(project: Project, choice: Choice, reviewer: str = "", step: int | None = None, tab: str = "") -> int:
    """Adds to the log unchecked, inside the caller's transaction, and gives the step. The dictionary has no name."""
    id_ = project.value("SELECT coalesce(max(id), 0) + 1 FROM decisions")
    project.rows(
        """INSERT INTO decisions (id, word, reviewer, time, action, senses, proposed, step, tab)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(id_, choice.word, reviewer, _now(), choice.action.value),
        *(json_text(list(choice.senses)), json_text(list(choice.proposed)), step or id_, tab),
    )
    _revise(project, choice.word)
    return step or id_


def undo(project: Project, decision: int, reviewer: str) -> list[Decision]:
    """Withdraws the step to which one of the reviewer's decisions belongs. Whatever stood before it stands again."""
    with project.transaction():
        reviewer = reviewer_name(project, reviewer)
        query = f"{_SELECT} AND reviewer = ? AND reviewer != '' AND step = (SELECT step FROM decisions WHERE id = ?)"
        step = list(map(_decision, project.rows(f"{query} ORDER BY id", reviewer, decision)))
        if not step:
            raise ConflictError("That decision is undone already, or is someone else's. Nothing has changed.")
        later = history(project, [undone.word for undone in step])
        if any(other.id > step[-1].id and other.reviewer == reviewer for other in later):
            raise ConflictError("You have decided that word again in another tab. Nothing has changed.")
        for undone in step:
            project.rows("UPDATE decisions SET undone = ? WHERE id = ?", _now(), undone.id)
            _revise(project, undone.word)
    return step


def withdraw_removal(project: Project, word: int) -> None:
    """For a sense that had left the user's dictionary and is back in it."""
    query = "UPDATE decisions SET undone = ? WHERE word = ? AND action = 'remove' AND +reviewer = '' AND undone IS NULL"
    project.rows(query, _now(), word)
    _revise(project, word)


def history(project: Project, words: Sequence[int] | None = None) -> list[Decision]:
    """The decisions that are not undone, about some words or all, oldest first."""
    if words is None:
        return list(map(_decision, project.rows(f"{_SELECT} ORDER BY id")))
    query = f"{_SELECT} AND word IN (SELECT value FROM json_each(?)) ORDER BY id"
    return list(map(_decision, project.rows(query, json_text(words))))


def outcomes_of(project: Project, words: Sequence[int] | None = None) -> defaultdict[int, Outcome]:
    """Where some words stand, or all, by their ids."""
    return outcomes(history(project, words))


def standing(project: Project, words: Sequence[int] | None = None) -> dict[int, Decision]:
    """The entry of each of those words that has one."""
    return {word: outcome.entry for word, outcome in outcomes_of(project, words).items() if outcome.entry}


def reviewer_name(project: Project, name: str) -> str:
    """The name as it was first spelled in the project, so that `anna` and `Anna` are one reviewer."""
    name = normalise(name)
    return project.value("SELECT name FROM reviewers WHERE folded = ?", name.casefold()) or name


def last_decision(project: Project, reviewer: str) -> int | None:
    return project.value("SELECT max(id) FROM decisions WHERE undone IS NULL AND reviewer = ?", reviewer)


def has_settled(project: Project, word: int, reviewer: str) -> bool:
    """Whether the reviewer has ever decided the word with the others' decisions in view, even if that was undone."""
    query = "SELECT 1 FROM decisions WHERE word = ? AND +reviewer = ? AND action = 'settle'"
    return bool(project.value(query, word, reviewer))


def word_revision(project: Project, word: int) -> int:
    """It rises with each decision or undoing, and is unique in the project, so it also tells what is new."""
    revision = project.value("SELECT revision FROM words WHERE id = ?", word)
    if revision is None:
        raise SememeError(f"{project.path.name} has no word number {word}. Choose a word from its queue.")
    return revision


def restate(project: Project, word: int) -> None:
    """Stores what the word's decisions come to, for the queues and lists to search."""
    outcome = outcomes_of(project, [word])[word]
    project.rows("UPDATE words SET state = ?, partial = ? WHERE id = ?", outcome.state.value, outcome.is_partial, word)
    project.rows("DELETE FROM verdicts WHERE word = ?", word)
    for feature in outcome.rejected.union(outcome.features):
        project.rows("INSERT INTO verdicts VALUES (?, ?, ?)", word, feature, feature in outcome.features)


def _revise(project: Project, word: int) -> None:
    restate(project, word)
    project.rows("UPDATE words SET revision = (SELECT max(revision) + 1 FROM words) WHERE id = ?", word)


def _is_new(project: Project, choice: Choice, reviewer: str, tab: str) -> bool:
    """For a choice about a word that has changed meanwhile: false if it is that very change, sent again."""
    latest = next(iter(history(project, [choice.word])[-1:]), None)
    if latest and latest.reviewer == reviewer:
        if (latest.action, latest.senses) == (choice.action, tuple(choice.senses)):
            return False
        if tab and tab == project.value("SELECT tab FROM decisions WHERE id = ?", latest.id):
            return True
    word = project.value("SELECT word FROM words WHERE id = ?", choice.word)
    if latest is None:
        change = f"A decision about “{word}” was undone in another tab"
    elif latest.reviewer:
        change = f"{latest.reviewer} has dealt with “{word}” in another tab"
    else:
        change = f"A new draft of the dictionary has changed “{word}”"
    raise ConflictError(f"{change}, so yours is not saved. Check it, and save again.")


def _checked(choice: Choice, project: Project) -> Choice:
    if choice.action == Action.IMPORT:
        raise SememeError("Only `sememe draft` imports a dictionary's domains. Use the action accept.")
    check_features(choice.proposed, project)
    senses = () if choice.action in _WITHOUT_SENSES else (_checked_sense(sense, project) for sense in choice.senses)
    return choice._replace(senses=tuple(dict.fromkeys(senses)))


def _checked_sense(sense: Meaning, project: Project) -> Meaning:
    features = tuple(dict.fromkeys(sense.features))
    if not features:
        raise SememeError("A sense has no features. Give it one, or leave it out.")
    check_features(features, project)
    if sense.tag and not (project.settings.usas and base_codes(sense.tag) == features):
        raise SememeError(f"{sense.tag!r} is not a USAS tag of {', '.join(features)}. Mend it, or leave it out.")
    return Meaning(features, None if sense.tag == "/".join(features) else sense.tag or None)


def check_features(ids: Iterable[str], project: Project) -> None:
    """Refuses an id that the project does not have."""
    if unknown := set(ids).difference(project.features):
        raise SememeError(f"{min(unknown)[:100]!r} is not a feature of {project.settings.lexicon}. Search for its id.")


def _decision(row: Any) -> Decision:
    id_, word, reviewer, time, action, senses, proposed = row
    meanings = tuple(Meaning(tuple(sense["features"]), sense["tag"]) for sense in orjson.loads(senses))
    return Decision(id_, word, reviewer, time, Action(action), meanings, tuple(orjson.loads(proposed)))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
