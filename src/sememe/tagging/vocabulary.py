"""The words met so far, as the arrays that the kernels read."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
import orjson
from numpy.typing import DTypeLike, NDArray

from sememe.tagging.classes import CLASSES, PUNCT, best_rows
from sememe.tagging.words import FACTOR_ROWS, Reading, Record

SMOOTHING = 1e-5  # Any word may turn up in any class.
INNER_PUNCTUATION = frozenset(",;&/-‐‑")  # After any other, a capital may only mean that a sentence begins.


class GrowingArray:
    """An array that grows at its end, in time linear in its final size."""

    def __init__(self, dtype: DTypeLike, *shape: int) -> None:
        self._buffer, self._size = np.empty((0, *shape), dtype), 0

    def extend(self, rows: Any) -> None:
        size = self._size + len(rows)
        if size > len(self._buffer):
            self._buffer, old = np.empty((2 * size, *self._buffer.shape[1:]), self._buffer.dtype), self.array
            self._buffer[: self._size] = old
        self._buffer[self._size : size] = rows
        self._size = size

    @property
    def array(self) -> NDArray[Any]:
        return self._buffer[: self._size]


class AnalysedWords:
    """Word w is `keys[w]`. Its readings are the rows `firsts[w]:firsts[w + 1]` of `shares`."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.keys: list[str] = []
        self._texts: list[bytes] = []
        self.firsts, self.pattern_firsts, self.patterns = (
            GrowingArray(np.intp),
            GrowingArray(np.intp),
            GrowingArray(np.intp),
        )
        self.firsts.extend([0])
        self.pattern_firsts.extend([0])
        self.factors = GrowingArray(np.float32, FACTOR_ROWS, len(CLASSES))  # As in `Word`.
        self.shares = GrowingArray(np.float16, len(CLASSES))  # P(reading | word, class)
        self.choices = GrowingArray(np.int32, len(CLASSES))  # The best reading in each class.
        self.is_capitalised, self.ends_sentence = GrowingArray(bool), GrowingArray(bool)

    def add(self, records: Mapping[str, Record]) -> None:
        if not records:
            return
        texts, blobs = zip(*records.values(), strict=True)
        patterns = [orjson.loads(text)[1] for text in texts]
        rows = np.frombuffer(b"".join(blobs), "<f2").reshape(-1, len(CLASSES))
        sizes = np.array(list(map(len, blobs))) // rows[0].nbytes
        own = (np.cumsum(sizes) - sizes)[:, None] + np.arange(FACTOR_ROWS)
        factors, shares = rows[own].astype(np.float32) + SMOOTHING, np.delete(rows, own.ravel(), axis=0)
        counts = sizes - FACTOR_ROWS

        self.numbers.update(zip(records, range(len(self.keys), len(self.keys) + len(records)), strict=True))
        self.keys += records
        self._texts += texts
        self.choices.extend(self.firsts.array[-1] + best_rows(shares.astype(np.float32), counts))
        self.firsts.extend(self.firsts.array[-1] + np.cumsum(counts))
        self.pattern_firsts.extend(self.pattern_firsts.array[-1] + np.cumsum(list(map(len, patterns))))
        self.patterns.extend(list(chain.from_iterable(patterns)))
        self.factors.extend(factors)
        self.shares.extend(shares)
        self.is_capitalised.extend([key[:1].isupper() for key in records])
        is_inner = np.array([key[:1] in INNER_PUNCTUATION for key in records])
        self.ends_sentence.extend((factors[:, 0].argmax(axis=1) == PUNCT) & ~is_inner)

    def read(self, word: int) -> tuple[dict[str, str], list[Reading], list[Reading]]:
        """Its lemmas, readings and spare readings, with lists for tuples."""
        lemmas, _, readings, spares = orjson.loads(self._texts[word])
        return lemmas, readings, spares
