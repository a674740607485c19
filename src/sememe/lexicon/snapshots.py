"""Keeps the catalogue's lexicons in parsed form, which loads several times as fast as their sources."""

from collections.abc import Callable, Sequence
from pathlib import Path

import orjson

from sememe.files.storage import cached, digest
from sememe.lexicon.lexicon import Feature, Lexicon, Sense

_FILE = "lexicon.json"
_READERS = ("lexicon/*.py", "term.py", "files/*.py", "language/pos.py")


def snapshot(name: str, sources: Sequence[Path], read: Callable[[], Lexicon]) -> Lexicon:
    """What `read` gives. It runs again only if `name`, a source or the readers' own code has changed."""
    package = Path(__file__).parents[1]
    readers = [path for pattern in _READERS for path in sorted(package.glob(pattern))]
    key = digest(name, *(path.read_bytes() for path in [*sources, *readers]))
    return _load(cached("lexicons", key, lambda folder: _save(read(), folder / _FILE)) / _FILE)


def _save(lexicon: Lexicon, path: Path) -> None:
    # Thousands of senses differ only in their word, so the rest is stored once.
    meanings: dict[tuple[object, ...], int] = {}
    numbers = [meanings.setdefault(sense[1:], len(meanings)) for sense in lexicon.senses]
    words = [sense.word for sense in lexicon.senses]
    labels = dict(lexicon.features.values())
    path.write_bytes(orjson.dumps([lexicon.name, labels, lexicon.descriptions, list(meanings), words, numbers]))


def _load(path: Path) -> Lexicon:
    name, labels, descriptions, stored, words, numbers = orjson.loads(path.read_bytes())
    meanings = [(tuple(features), *rest) for features, *rest in stored]
    senses = [Sense(word, *meanings[number]) for word, number in zip(words, numbers, strict=True)]
    return Lexicon(name, senses, {id_: Feature(id_, label) for id_, label in labels.items()}, descriptions=descriptions)
