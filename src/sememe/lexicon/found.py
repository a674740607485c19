"""Remembers the word lists that `find` writes, so that a word which someone later deletes from one is known.

Each row of such a list has the list's id, which outlives renaming, sorting and saving in another format.
"""

import re
from collections.abc import Iterable
from pathlib import Path

import orjson

from sememe.files.storage import cache_folder, cached, digest
from sememe.term import normalise

HEADING = "list_id"
_ID = re.compile(r"\blist-[0-9a-f]{12}\b")


def remember_list(words: Iterable[str]) -> str:
    """Stores the words in the cache, and gives the list's id."""
    content = orjson.dumps(sorted(set(map(normalise, words))))

    def write(folder: Path) -> None:
        (folder / "words.json").write_bytes(content)

    return cached("found", f"list-{digest(content)[:12]}", write).name


def remembered_list(id_: str) -> list[str] | None:
    """Gives the words that the list first had, or None if it was not written with this cache."""
    path = cache_folder() / "found" / id_ / "words.json"
    return orjson.loads(path.read_bytes()) if path.is_file() else None


def list_ids(texts: Iterable[str]) -> tuple[str, ...]:
    """Finds the ids of lists in a file's cells or lines."""
    return tuple(sorted({id_ for text in texts for id_ in _ID.findall(text)}))
