"""Vectors of common words that come with the package, so that a new cache need not encode them."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from sememe.files.arrays import open_array, open_trie, save_trie
from sememe.files.storage import cached, digest
from sememe.space.index import on_grid
from sememe.space.protocol import Vectors

AXES = 208  # LaBSE's words vary along so many. The others hold little but the noise of 8-bit arithmetic.
STEP = 0.011  # Coordinates are rounded to this, which leaves about four bits of each to store.


def shipped_path(revision: str) -> Path:
    """The file for an encoder at one revision."""
    return Path(__file__).with_name("data") / f"{revision[:12]}.npz"


class ShippedVectors:
    """The file is unpacked into the cache when it is first needed, and then opens at once."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __contains__(self, word: str) -> bool:
        return word.encode(errors="replace").decode() in self._rows

    @cached_property
    def dim(self) -> int:
        with np.load(self._path) as arrays:
            return len(arrays["mean"])

    def of(self, words: Sequence[str]) -> Vectors:
        mean, axes, codes = self._table
        steps = codes[[self._rows[word] for word in words]].astype(np.float32)
        return mean + STEP * (steps @ axes)  # The axes are on the grid, so sums are the same in any batch.

    @cached_property
    def _rows(self) -> Trie:
        return open_trie(self._folder / "words")

    @cached_property
    def _table(self) -> list[NDArray[Any]]:
        return [open_array(self._folder / name) for name in ("mean", "axes", "codes")]

    @cached_property
    def _folder(self) -> Path:
        return cached("shipped", digest(self._path.name, str(self._path.stat().st_size)), self._unpack)

    def _unpack(self, folder: Path) -> None:
        with np.load(self._path) as arrays:
            words = arrays["words"].tobytes().decode().split("\n")
            rows = save_trie(folder / "words", words)
            np.save(folder / "codes", arrays["codes"].T[np.argsort([rows[word] for word in words])])
            np.save(folder / "axes", on_grid(arrays["axes"] / STEP))
            np.save(folder / "mean", arrays["mean"])


def save_shipped(path: Path, words: Sequence[str], vectors: Vectors) -> None:
    """Stores each vector as whole steps along the main axes. An axis is stored together, as that compresses best."""
    mean = vectors.mean(axis=0)
    centred = vectors - mean
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :AXES].T
    codes = np.rint(axes @ centred.T / STEP).clip(-127, 127).astype(np.int8)
    text = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez_compressed(path, mean=mean, axes=(axes * STEP).astype(np.float32), codes=codes, words=text)
