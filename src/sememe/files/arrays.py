"""Arrays, strings and keys on disk. They are mapped into memory, so they open at once and threads can share them."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray


def open_array(path: Path) -> NDArray[Any]:
    return np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))


def open_numbers(path: Path) -> Any:
    """An array as a memoryview, which gives single items several times as fast as NumPy does."""
    return open_array(path).data


class Ragged:
    """A list of lists of numbers, or of byte strings."""

    def __init__(self, path: Path) -> None:
        self._items = open_numbers(path)
        self._starts = open_numbers(path.with_name(f"{path.name}-starts"))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> Any:
        return self._items[self._starts[row] : self._starts[row + 1]]

    @staticmethod
    def save(path: Path, items: NDArray[Any], starts: NDArray[Any]) -> None:
        np.save(path, items)
        np.save(path.with_name(f"{path.name}-starts"), starts.astype(np.int64))

    @staticmethod
    def save_bytes(path: Path, strings: Sequence[bytes]) -> None:
        Ragged.save(path, np.frombuffer(b"".join(strings), np.uint8), np.cumsum([0, *map(len, strings)]))


def save_trie(path: Path, keys: Iterable[str]) -> marisa_trie.Trie:
    trie = marisa_trie.Trie(keys, num_tries=1, order=marisa_trie.LABEL_ORDER)
    path.write_bytes(trie.tobytes())
    return trie


def open_trie(path: Path) -> marisa_trie.Trie:
    return marisa_trie.Trie().mmap(str(path))
