"""Lists over a whole project: its words, and its features with how many words each has."""

from dataclasses import dataclass

from sememe.lexicon.lexicon import Meaning, parent_id
from sememe.review.decisions import standing
from sememe.review.drafts import search_key
from sememe.review.project import Project
from sememe.review.records import ProjectWord, State, stored_term


@dataclass(frozen=True)
class ListedWord(ProjectWord):
    """A word of the project, as a search or the table lists it."""

    state: State
    senses: tuple[Meaning, ...]  # Of its entry.
    reviewer: str | None
    best: str | None  # The first suggestion, as it was drafted.


@dataclass(frozen=True)
class WordPage:
    total: int
    words: list[ListedWord]


@dataclass(frozen=True)
class ListedFeature:
    """A feature of the inventory, in its place in the hierarchy."""

    id: str
    label: str
    parent: str | None
    words: int  # Those whose entry has it.
    waiting: int  # The undecided words for which it was drafted as the first suggestion.


def list_words(
    project: Project,
    text: str = "",
    state: State | None = None,
    feature: str | None = None,
    offset: int = 0,
    limit: int = 50,
) -> WordPage:
    """The words in a state, with a feature, and with `text` in their spelling or gloss, whatever its accents or case.

    Whole matches come first, then beginnings. Removed words are listed only when they are asked for.
    """
    conditions = [
        "state = ?2" if state else "state != 'removed'",
        "instr(search, ?1)",
        "(?3 IS NULL OR id IN (SELECT word FROM verdicts WHERE feature = ?3 AND holds))",
    ]
    chosen, values = f"FROM words WHERE {' AND '.join(conditions)}", (search_key(text).strip(), state, feature, text)
    # Each of a word's spellings and glosses has a line of its own in `search`.
    whole, beginning = "instr(search, char(10) || ?1 || char(10))", "instr(search, char(10) || ?1)"
    closest = f"word != ?4, {whole} != 1, {whole} = 0, {beginning} != 1, {beginning} = 0, search, id"
    rows = project.rows(
        f"""SELECT id, revision, word, lang, pos, gloss, state, best {chosen}
            ORDER BY {closest if values[0] else "search, id"} LIMIT ?5 OFFSET ?6""",
        *(*values, limit, offset),
    )
    entries, words = standing(project, [row[0] for row in rows]), []
    for id_, revision, *term, own, best in rows:
        entry = entries.get(id_)
        senses, reviewer = (entry.senses, entry.reviewer or None) if entry else ((), None)
        words.append(ListedWord(id_, revision, *stored_term(*term), State(own), senses, reviewer, best or None))
    return WordPage(project.value(f"SELECT count(*) {chosen}", *values[:3]), words)


def list_features(project: Project) -> list[ListedFeature]:
    features = project.features
    words = dict(project.rows("SELECT feature, count(*) FROM verdicts WHERE holds GROUP BY feature"))
    waiting = dict(
        project.rows(
            """SELECT best, count(*) FROM words WHERE state IN ('open', 'skipped')
               AND NOT EXISTS (SELECT 1 FROM verdicts WHERE word = id AND feature = best) GROUP BY best"""
        )
    )
    return [
        ListedFeature(id_, label, parent_id(id_, features), words.get(id_, 0), waiting.get(id_, 0))
        for id_, label in features.values()
    ]
