"""A vocabulary with a vector for each word, in memory or memory-mapped from a folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import orjson
from numpy.typing import NDArray

from sememe.errors import SememeError
from sememe.files.arrays import open_array
from sememe.space.protocol import Vectors


class Subwords(NamedTuple):
    """fastText's vectors for hashed character n-grams of `shortest` to `longest` characters."""

    buckets: Vectors
    shortest: int
    longest: int


@dataclass(frozen=True, eq=False)
class VectorTable:
    """Words come commonest first, as word2vec writes them. `counts` are from the corpus, where that is known."""

    words: Sequence[str]
    vectors: Vectors
    counts: NDArray[np.int64] | None = None
    subwords: Subwords | None = None

    def __post_init__(self) -> None:
        if self.vectors.ndim != 2 or len(self.vectors) != len(self.words):
            raise ValueError(f"{len(self.words)} words have vectors of shape {self.vectors.shape}")
        if self.counts is not None and np.shape(self.counts) != (len(self.words),):
            raise ValueError(f"{len(self.words)} words have counts of shape {np.shape(self.counts)}")

    def __len__(self) -> int:
        return len(self.words)

    @property
    def dim(self) -> int:
        return self.vectors.shape[1]

    @cached_property
    def index(self) -> dict[str, int]:
        """The row of each word; of a repeated word, the first."""
        return dict(zip(reversed(self.words), range(len(self) - 1, -1, -1), strict=True))

    def find(self, word: str) -> int | None:
        """The row of a word as it is written, else in another letter case or with its parts joined another way."""
        for key in (word, word.replace(" ", "_"), fold(word)):
            if key in self.index:
                return self.index[key]
        return self._folded.get(fold(word))

    @cached_property
    def _folded(self) -> dict[str, int]:
        index: dict[str, int] = {}
        for row, word in enumerate(self.words):
            if (key := fold(word)) != word:
                index.setdefault(key, row)
        return index

    def save(self, folder: Path) -> None:
        """These files are part of the trained folder's format, which every later release must read."""
        folder.mkdir(exist_ok=True)
        (folder / "words.json").write_bytes(orjson.dumps(list(self.words)))
        np.save(folder / "vectors.npy", np.ascontiguousarray(self.vectors, "<f4"))
        if self.counts is not None:
            np.save(folder / "counts.npy", np.asarray(self.counts, "<i8"))
        if self.subwords is not None:
            np.save(folder / "subwords.npy", np.ascontiguousarray(self.subwords.buckets, "<f4"))
            lengths = {"shortest": self.subwords.shortest, "longest": self.subwords.longest}
            (folder / "subwords.json").write_bytes(orjson.dumps(lengths))

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            counts = open_array(folder / "counts") if (folder / "counts.npy").exists() else None
            subwords = None
            if (folder / "subwords.json").exists():
                lengths = orjson.loads((folder / "subwords.json").read_bytes())
                subwords = Subwords(open_array(folder / "subwords"), lengths["shortest"], lengths["longest"])
            words = orjson.loads((folder / "words.json").read_bytes())
            return cls(words, open_array(folder / "vectors"), counts, subwords)
        except (ValueError, EOFError, KeyError, TypeError, FileNotFoundError) as error:
            raise SememeError(f"{folder} is damaged ({error}). Copy it again, or make it anew.") from error


def fold(word: str) -> str:
    """`New York`, `new_york` and `NEW-YORK` are one key."""
    return "_".join(word.replace("İ", "i").lower().replace("-", " ").replace("’", "'").split())
