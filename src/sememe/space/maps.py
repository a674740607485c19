"""The map that carries one language's own vectors into a shared space."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from sememe.files.arrays import open_array
from sememe.space.protocol import Vectors, unit_rows

TEMPERATURE = 0.1  # Stored maps were fitted for this value.
BLOCK = 2**13


@dataclass(frozen=True, eq=False)
class Map:
    """x ↦ Σₚ shareₚ(x) · x Wₚ, for `matrices` W of shape (pieces, from, to). With one piece, it is linear."""

    matrices: Vectors
    centres: Vectors

    @classmethod
    def linear(cls, matrix: Vectors) -> Self:
        return cls(matrix[None], np.zeros((1, len(matrix)), np.float32))

    def __call__(self, vectors: Vectors) -> Vectors:
        """Unit rows. Zero rows stay zero."""
        mapped = np.zeros((len(vectors), self.matrices.shape[2]), np.float32)
        for start in range(0, len(vectors), BLOCK):
            rows, block = vectors[start : start + BLOCK], mapped[start : start + BLOCK]
            for share, matrix in zip(shares(rows, self.centres), self.matrices, strict=True):
                block += share * (rows @ matrix)
            block[:] = unit_rows(block)
        return mapped


def shares(rows: Vectors, centres: Vectors) -> Vectors:
    """For each piece, a column of its share in each row: the softmax of the rows' cosines to the pieces' centres."""
    weights = np.exp(unit_rows(rows) @ centres.T / TEMPERATURE)
    return (weights / weights.sum(axis=1, keepdims=True)).T[:, :, None]


@dataclass(frozen=True, eq=False)
class Origin:
    """The source language's vectors as they were before `map` was applied to them."""

    vectors: Vectors
    map: Map

    def __post_init__(self) -> None:
        matrices, centres = self.map.matrices, self.map.centres
        if matrices.ndim != 3 or matrices.shape[:2] != centres.shape or centres.shape[1:] != self.vectors.shape[1:]:
            raise ValueError(f"a map of shape {matrices.shape} does not fit vectors of shape {self.vectors.shape}")

    def save(self, folder: Path) -> None:
        folder.mkdir()
        for name, array in [("vectors", self.vectors), ("matrices", self.map.matrices), ("centres", self.map.centres)]:
            np.save(folder / f"{name}.npy", np.ascontiguousarray(array, "<f4"))

    @classmethod
    def load(cls, folder: Path) -> Self:
        vectors, matrices, centres = (open_array(folder / name) for name in ("vectors", "matrices", "centres"))
        return cls(vectors, Map(matrices, centres))
