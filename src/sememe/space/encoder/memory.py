"""Remembers an encoder's vectors word by word, so that an edited lexicon or a killed run encodes only what is new."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np

from sememe.errors import SememeError
from sememe.files.storage import cache_folder
from sememe.progress import progress
from sememe.space.protocol import Vectors, unit_rows
from sememe.term import Term

if TYPE_CHECKING:
    from sememe.space.encoder.space import EncoderSpace

CHUNK = 2048


def embed_remembered(space: "EncoderSpace", terms: Sequence[Term], description: str) -> Vectors:
    """The encoder's vectors, from the disk where they are there, with progress."""
    vectors = np.empty((len(terms), space.dim), np.float32)
    with progress(description, total=len(terms)) as bar:
        for start in range(0, len(terms), CHUNK):
            chunk = terms[start : start + CHUNK]
            vectors[start : start + CHUNK] = _recall(space, chunk)
            bar.update(len(chunk))
    return vectors


def _recall(space: "EncoderSpace", terms: Sequence[Term]) -> Vectors:
    path = cache_folder() / "words" / f"{space.fingerprint}.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    words = list(dict.fromkeys(term.word for term in terms))
    try:
        with closing(sqlite3.connect(path, timeout=600)) as store, store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (word TEXT PRIMARY KEY, vector BLOB)")
            known = dict(store.execute(f"SELECT * FROM vectors WHERE word IN ({','.join('?' * len(words))})", words))
            missing = [word for word in words if word not in known]
            new = [vector.astype("<f2").tobytes() for vector in space.encode(list(map(Term, missing)))]
            known.update(zip(missing, new, strict=True))
            store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", zip(missing, new, strict=True))
    except sqlite3.Error as error:
        raise SememeError(f"Can't use the cache {path} ({error}). Free some disk space, or delete it.") from error
    halves = np.frombuffer(b"".join(known[term.word] for term in terms), "<f2")
    return unit_rows(halves.reshape(len(terms), space.dim).astype(np.float32))
