"""The project file: one SQLite database, which opens in every later release.

Readers ignore the tables, columns and settings that they don't know. VERSION rises only with a change that an
earlier release would misread. docs/review.md describes the tables.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, Self

import orjson

from sememe.errors import SememeError
from sememe.files.sheets import json_text
from sememe.files.storage import digest
from sememe.lexicon.lexicon import Feature
from sememe.review.records import ProjectSettings

VERSION = 2
APPLICATION_ID = int.from_bytes(b"SEME")
PATIENCE = 30  # Seconds to wait for another process's write.

SCHEMA = """
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE features (id TEXT PRIMARY KEY, label TEXT NOT NULL, description TEXT NOT NULL DEFAULT '');
CREATE TABLE words (
    id INTEGER PRIMARY KEY,
    word TEXT NOT NULL, lang TEXT NOT NULL, pos TEXT NOT NULL, gloss TEXT NOT NULL,
    domain TEXT NOT NULL, frequency REAL NOT NULL, doubt REAL NOT NULL,
    key TEXT NOT NULL DEFAULT '', source TEXT NOT NULL DEFAULT '',
    search TEXT NOT NULL DEFAULT '', best TEXT NOT NULL DEFAULT '',
    state TEXT NOT NULL DEFAULT 'open', partial INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX words_by_spelling ON words (word);
CREATE INDEX words_by_frequency ON words (state, frequency DESC);
CREATE INDEX words_by_doubt ON words (state, doubt DESC);
CREATE INDEX words_by_revision ON words (revision);
CREATE TABLE drafts (
    word INTEGER PRIMARY KEY REFERENCES words,
    details TEXT NOT NULL DEFAULT '{}', examples TEXT NOT NULL, prediction TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS vectors (word INTEGER PRIMARY KEY REFERENCES words, vector BLOB NOT NULL);
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    word INTEGER NOT NULL REFERENCES words, reviewer TEXT NOT NULL, time TEXT NOT NULL,
    action TEXT NOT NULL, senses TEXT NOT NULL, proposed TEXT NOT NULL, undone TEXT,
    step INTEGER NOT NULL DEFAULT 0, tab TEXT NOT NULL DEFAULT ''
);
CREATE INDEX decisions_by_word ON decisions (word, reviewer);
CREATE INDEX decisions_by_reviewer ON decisions (reviewer) WHERE undone IS NULL;
CREATE TABLE reviewers (folded TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE verdicts (
    word INTEGER NOT NULL REFERENCES words, feature TEXT NOT NULL, holds INTEGER NOT NULL, PRIMARY KEY (word, feature)
) WITHOUT ROWID;
CREATE INDEX verdicts_by_feature ON verdicts (feature, holds);
CREATE TABLE dictionary (
    name TEXT NOT NULL, format TEXT NOT NULL, content BLOB NOT NULL, encoding TEXT NOT NULL,
    gloss TEXT, names TEXT NOT NULL
)
"""


class Project:
    """Not for two threads at once. Several processes may share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with _own_errors(path):
            # A plain path, since SQLite refuses the URI of a network drive.
            self._connection = _connect(path.resolve())
        self._loaded: tuple[int, ProjectSettings, dict[str, Feature]] | None = None

    @classmethod
    def create(cls, path: Path) -> Self:
        project = cls(path)
        with project.transaction():
            project.create_tables()
        return project

    @classmethod
    def open(cls, path: str | Path) -> Self:
        path = Path(path)
        if not path.is_file():
            raise SememeError(f"There is no project {path}. Make one with `sememe draft`.")
        # Only SQLite may open the file: closing any other handle to it would drop this process's locks.
        project = cls(path)
        with ExitStack() as stack:
            stack.push(project)
            if project.value("PRAGMA application_id") != APPLICATION_ID:
                raise _no_project(path)
            if (version := project.value("PRAGMA user_version")) > VERSION:
                raise SememeError(
                    f"{path} has format version {version}, and this release reads up to {VERSION}. Upgrade sememe."
                )
            if version < VERSION:
                project._upgrade()
            stack.pop_all()
        return project

    def create_tables(self) -> None:
        """Gives the file the present format's tables and marks, inside the caller's transaction."""
        marks = f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {VERSION}"
        for statement in (*marks, *SCHEMA.split(";")):
            self.rows(statement)

    def _upgrade(self) -> None:
        """A file that can't be written is upgraded in memory, where it can still be read and exported."""
        from sememe.review.migration import migrate

        if is_read_only := not (os.access(self.path, os.W_OK) and os.access(self.path.resolve().parent, os.W_OK)):
            with _own_errors(self.path), closing(self._connection) as stored:
                self._connection = _connect(":memory:")
                stored.backup(self._connection)
        migrate(self)
        self.rows(f"PRAGMA query_only = {is_read_only}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        with _own_errors(self.path):
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first cell of the first row, if there is one."""
        return next((row[0] for row in self.rows(sql, *values)), None)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with no other writer in between, and on the disk when the block ends."""
        with _own_errors(self.path), self._connection:
            # No write-ahead log: with one, a copy of the file alone would lack the latest decisions.
            self._connection.execute("PRAGMA synchronous = EXTRA")
            self._connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the disk's cache.
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    @property
    def settings(self) -> ProjectSettings:
        return self._current()[1]

    @property
    def identity(self) -> str:
        """Differs between any two projects, and between a project and a copy of it."""
        return digest(self.settings.id, os.fsencode(self.path.resolve()))

    @property
    def features(self) -> dict[str, Feature]:
        return self._current()[2]

    def describe(
        self, settings: ProjectSettings, features: Iterable[Feature], descriptions: Mapping[str, str] = {}
    ) -> None:
        """Features are never removed, since decisions name them."""
        for name, value in asdict(settings).items():
            self.rows("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json_text(value))
        for feature in features:
            self.rows(
                "INSERT INTO features VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET label = ?2, description = ?3",
                *(*feature, descriptions.get(feature.id, "")),
            )
        self._loaded = None

    def _current(self) -> tuple[int, ProjectSettings, dict[str, Feature]]:
        """Read again after another process has written, since that may have been `sememe draft`."""
        version = self.value("PRAGMA data_version")
        if self._loaded is None or self._loaded[0] != version:
            stored = dict(self.rows("SELECT name, value FROM settings"))
            settings = ProjectSettings(*(orjson.loads(stored[field.name]) for field in fields(ProjectSettings)))
            features = self.rows("SELECT id, label FROM features ORDER BY rowid")
            self._loaded = version, settings, {id_: Feature(id_, label) for id_, label in features}
        return self._loaded


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, PATIENCE, isolation_level=None, check_same_thread=False)


def _no_project(path: Path) -> SememeError:
    return SememeError(f"{path} is not a review project. Name a file from `sememe draft`, or a new one for it.")


@contextmanager
def _own_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise _no_project(path) from error
        raise SememeError(
            f"Can't use the project {path} ({error}). Check that it is whole, that it and its folder are writable, "
            "and that the disk has room."
        ) from error
