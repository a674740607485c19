"""Brings a project of format 1 to the present format, in one transaction."""

from uuid import uuid4

from sememe.files.sheets import json_text
from sememe.review.decisions import restate, reviewer_name
from sememe.review.drafts import search_key
from sememe.review.project import VERSION, Project

_VERSION_1 = {
    "features": "id, label",
    "words": "id, word, lang, pos, gloss, domain, frequency, doubt, state, revision",
    "drafts": "word, examples, prediction",
    "decisions": "id, word, reviewer, time, action, senses, proposed, undone",
}
_INDEXES = "words_by_frequency", "words_by_doubt", "words_by_revision", "decisions_by_word", "decisions_by_reviewer"


def migrate(project: Project) -> None:
    project.rows("PRAGMA legacy_alter_table = ON")  # Or references to a table would follow it to its new name.
    with project.transaction():
        if project.value("PRAGMA user_version") == VERSION:  # Another process has just done it.
            return
        _rebuild_tables(project)
        project.rows("INSERT OR IGNORE INTO settings VALUES ('id', ?)", json_text(uuid4().hex))
        project.rows("UPDATE decisions SET step = id")
        for (name,) in project.rows("SELECT reviewer FROM decisions GROUP BY reviewer ORDER BY min(id)"):
            project.rows("INSERT OR IGNORE INTO reviewers VALUES (?, ?)", name.casefold(), name)
            project.rows("UPDATE decisions SET reviewer = ? WHERE reviewer = ?", reviewer_name(project, name), name)
        for id_, word, gloss, revision in project.rows("SELECT id, word, gloss, revision FROM words"):
            project.rows("UPDATE words SET search = ? WHERE id = ?", search_key(word, gloss), id_)
            if revision:
                restate(project, id_)
        project.rows(
            """UPDATE words SET best = coalesce((SELECT json_extract(prediction, '$.features[0][0]')
               FROM drafts WHERE drafts.word = words.id), '')"""
        )


def _rebuild_tables(project: Project) -> None:
    for index in _INDEXES:
        project.rows(f"DROP INDEX {index}")
    for table in _VERSION_1:
        project.rows(f"ALTER TABLE {table} RENAME TO old_{table}")
    project.create_tables()
    for table, columns in _VERSION_1.items():
        project.rows(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM old_{table} ORDER BY rowid")
        project.rows(f"DROP TABLE old_{table}")
