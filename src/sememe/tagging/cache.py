"""Analysed words on disk, so that no word is encoded twice: not in a later run, nor after a crash."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from weakref import finalize

from sememe.errors import SememeError
from sememe.parallel import batches
from sememe.tagging.words import Record

KEYS_A_QUERY = 10_000


class WordCache:
    """With no path, it is a temporary file that goes when the cache does."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._reporting():
            self._store = sqlite3.connect(path or "", timeout=600, check_same_thread=False)
            finalize(self, self._store.close)
            self._store.execute("CREATE TABLE IF NOT EXISTS words (key TEXT PRIMARY KEY, text BLOB, weights BLOB)")

    def get(self, keys: Sequence[str]) -> dict[str, Record]:
        with self._reporting():
            return {
                key: (text, weights)
                for some in batches(keys, KEYS_A_QUERY)
                for key, text, weights in self._store.execute(
                    f"SELECT * FROM words WHERE key IN ({','.join('?' * len(some))})", some
                )
            }

    def put(self, records: Mapping[str, Record]) -> None:
        with self._reporting(), self._store:
            rows = ((key, *record) for key, record in records.items())
            self._store.executemany("INSERT OR IGNORE INTO words VALUES (?, ?, ?)", rows)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            place = self._path or "in the temporary folder"
            raise SememeError(f"Can't use the word cache {place} ({error}). Free some space, or delete it.") from error
