"""Which word a reviewer gets next."""

from collections.abc import Sequence
from enum import StrEnum

from sememe.files.sheets import json_text
from sememe.review.project import Project
from sememe.review.records import State


class Queue(StrEnum):
    FREQUENCY = "frequency"
    DOUBT = "doubt"
    SECOND_OPINION = "second-opinion"  # Words that only others have decided.
    DISPUTED = "disputed"


_FREE = "id NOT IN (SELECT value FROM json_each(?2))"
_MINE = "SELECT 1 FROM decisions WHERE word = words.id AND +reviewer = ?1 AND undone IS NULL"
_NEW = "SELECT id FROM words WHERE state = 'open' AND " + _FREE + " ORDER BY {} DESC, id LIMIT 1"
# Skipping raises a word's revision, so that it goes to the back.
_WAITING = "SELECT id FROM words WHERE state = '{}' AND " + _FREE + " ORDER BY revision LIMIT 1"
_UNSEEN = f"SELECT id FROM words WHERE state = '{{}}' AND NOT EXISTS ({_MINE}) ORDER BY frequency DESC, id LIMIT 1"
_ONLY_SKIPPED = f"""SELECT id FROM words WHERE state IN ('reviewed', 'disputed')
                    AND NOT EXISTS ({_MINE} AND action IN ('accept', 'settle', 'add')) ORDER BY revision LIMIT 1"""
_QUERIES = {
    Queue.FREQUENCY: [_NEW.format("frequency"), _WAITING.format(State.SKIPPED)],
    Queue.DOUBT: [_NEW.format("doubt"), _WAITING.format(State.SKIPPED)],
    Queue.SECOND_OPINION: [_UNSEEN.format(State.REVIEWED), _UNSEEN.format(State.DISPUTED), _ONLY_SKIPPED],
    Queue.DISPUTED: [_WAITING.format(State.DISPUTED)],
}


def next_word(project: Project, reviewer: str, queue: Queue, taken: Sequence[int] = ()) -> int | None:
    """`taken` are words that other reviewers have before them. They are given only when nothing else is left."""
    for avoided in (taken, ()) if taken else ((),):
        for query in _QUERIES[queue]:
            values = (reviewer, json_text(avoided)) if "?2" in query else (reviewer,)
            if word := project.value(query, *values):
                return word
    return None


def state_counts(project: Project) -> dict[State, int]:
    counts = dict(project.rows("SELECT state, count(*) FROM words GROUP BY state"))
    return {state: counts.get(state, 0) for state in State}
