"""Vectors of common words that come with the package, so that a new cache need not encode them."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sememe.space.index import on_grid
from sememe.space.protocol import Vectors

AXES = 208  # LaBSE's words vary along so many. The others hold little but the noise of 8-bit arithmetic.
STEP = 0.011  # Coordinates are rounded to this, which leaves about four bits of each to store.


def shipped_path(revision: str) -> Path:
    """The file for an encoder at one revision."""
    return Path(__file__).with_name("data") / f"{revision[:12]}.npz"


class ShippedVectors:
    """The file is read only as far as it is needed."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __contains__(self, word: str) -> bool:
        return word in self._rows

    @cached_property
    def dim(self) -> int:
        return len(self._read("mean")[0])

    def of(self, words: Sequence[str]) -> Vectors:
        mean, axes, codes = self._table
        steps = codes[:, [self._rows[word] for word in words]].T.astype(np.float32)
        return mean + STEP * (steps @ on_grid(axes / STEP))  # Sums on the grid are the same in any batch.

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self._read("words")[0].tobytes().decode().split("\n"))}

    @cached_property
    def _table(self) -> list[NDArray[Any]]:
        return self._read("mean", "axes", "codes")

    def _read(self, *names: str) -> list[NDArray[Any]]:
        with np.load(self._path) as arrays:
            return [arrays[name] for name in names]


def save_shipped(path: Path, words: Sequence[str], vectors: Vectors) -> None:
    """Stores each vector as whole steps along the main axes. An axis is stored together, as that compresses best."""
    mean = vectors.mean(axis=0)
    centred = vectors - mean
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :AXES].T
    codes = np.rint(axes @ centred.T / STEP).clip(-127, 127).astype(np.int8)
    text = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez_compressed(path, mean=mean, axes=(axes * STEP).astype(np.float32), codes=codes, words=text)
