"""Tells which of the words being drafted are in the project already, so that they keep their decisions."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from sememe.review.project import Project
from sememe.review.records import DICTIONARY, Candidate, stored_term
from sememe.term import Term


class StoredWord(NamedTuple):
    id: int
    term: Term
    key: str
    source: str
    domain: str
    is_decided: bool


def stored_words(project: Project) -> list[StoredWord]:
    """All the words of a project, as far as is needed to recognise them."""
    query = "SELECT id, word, lang, pos, gloss, key, source, domain, state NOT IN ('open', 'skipped') FROM words"
    return [StoredWord(row[0], stored_term(*row[1:5]), *row[5:]) for row in project.rows(f"{query} ORDER BY id")]


def identify(candidates: Sequence[Candidate], stored: Sequence[StoredWord]) -> dict[int, Candidate]:
    """Gives each candidate the id of the stored word that it is, or else a new one.

    It is the word with its GUID, or else one with the same spelling, part of speech and gloss, or else the word that
    its row was before an edit.
    """
    ids: dict[int, int] = {}  # By the candidate's place.

    def pair(
        label: Callable[[Candidate | StoredWord], Hashable], fits: Callable[[StoredWord, Candidate], bool]
    ) -> None:
        taken, free = set(ids.values()), defaultdict(list)
        for old in reversed(stored):
            if old.id not in taken and (found := label(old)):
                free[found].append(old)
        for place, new in enumerate(candidates):
            if place not in ids and (rivals := free.get(label(new))) and fits(rivals[-1], new):
                ids[place] = rivals.pop().id

    pair(lambda word: word.key, lambda old, new: True)
    pair(lambda word: word.term, lambda old, new: not (_has_guid(old) and _has_guid(new)))
    taken = set(ids.values())
    unpaired = Counter(old.term[:2] for old in stored if old.id not in taken)
    arrived = Counter(new.term[:2] for place, new in enumerate(candidates) if place not in ids)
    pair(
        lambda word: word.term[:2],
        lambda old, new: unpaired[old.term[:2]] == arrived[new.term[:2]] == 1 and _is_edit(old, new),
    )
    fresh = iter(range(1 + max((old.id for old in stored), default=0), 2**63))
    return {ids.get(place) or next(fresh): new for place, new in enumerate(candidates)}


def _has_guid(word: Candidate | StoredWord) -> bool:
    return bool(word.key) and not word.key.startswith("~")


def _is_edit(old: StoredWord, new: Candidate) -> bool:
    """A row of the same file may gain a part of speech, and its gloss may gain or lose words.

    A gloss that says something else is another meaning, to which an earlier decision must not pass.
    """
    is_same_file = old.source == new.source or (
        not old.source and old.domain == new.domain and new.source != DICTIONARY
    )
    before, after = (set(re.findall(r"\w+", (term.gloss or "").casefold())) for term in (old.term, new.term))
    is_same_meaning = before <= after or after <= before or (old.source == new.source and not old.is_decided)
    is_same_class = old.term.pos in (None, new.term.pos)
    return is_same_file and is_same_class and is_same_meaning and not (_has_guid(old) and _has_guid(new))
