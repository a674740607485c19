"""The words met so far, as the arrays that the kernels read."""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import DTypeLike, NDArray

from sememe.space.protocol import Indices, Vectors
from sememe.tagging.classes import CLASSES, CONTENT, PUNCT
from sememe.tagging.words import Reading, Record

SMOOTHING = 1e-4  # Any word may turn up in any class.
INNER_PUNCTUATION = frozenset(",;&/-‐‑")  # After any other, a capital may only mean that a sentence begins.


class Readings(NamedTuple):
    """Word w has the readings r in `firsts[w]:firsts[w + 1]`, and `shares[r, c]` is P(r | w, class c)."""

    firsts: Indices
    shares: Vectors
    word_topics: Vectors
    reading_topics: Vectors


class Rows:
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
    """Word w is `keys[w]`. Its readings are the rows `firsts[w]:firsts[w + 1]` of `shares` and `reading_topics`."""

    def __init__(self, topics_of: Callable[[list[list[str]]], Vectors]) -> None:
        self._topics_of = topics_of
        self.numbers: dict[str, int] = {}
        self.keys: list[str] = []
        self._texts: list[bytes] = []
        self.firsts, self.pattern_firsts, self.patterns = Rows(np.intp), Rows(np.intp), Rows(np.intp)
        self.firsts.extend([0])
        self.pattern_firsts.extend([0])
        self.classes = Rows(np.float32, len(CLASSES))  # P(class | word)
        self.shares = Rows(np.float32, len(CLASSES))  # P(reading | word, class)
        self.is_capitalised, self.ends_sentence = Rows(bool), Rows(bool)
        dim = topics_of([]).shape[1]
        self.word_topics, self.reading_topics = Rows(np.float32, dim), Rows(np.float32, dim)

    def add(self, records: Mapping[str, Record]) -> None:
        if not records:
            return
        texts, blobs = zip(*records.values(), strict=True)
        counts, patterns, tags = [], [], []
        for _, matched, readings, _ in map(orjson.loads, texts):
            counts.append(len(readings))
            patterns.append(matched)
            tags += [reading[0] for reading in readings]
        starts = np.cumsum([0, *counts[:-1]])
        weights = np.frombuffer(b"".join(blobs), "<f2").reshape(-1, len(CLASSES)).astype(np.float32)
        weights += SMOOTHING * (weights.sum(axis=1, keepdims=True) + SMOOTHING)
        classes = np.add.reduceat(weights, starts)
        topics = self._topics_of(tags)

        self.numbers.update(zip(records, range(len(self.keys), len(self.keys) + len(records)), strict=True))
        self.keys += records
        self._texts += texts
        self.firsts.extend(self.firsts.array[-1] + np.cumsum(counts))
        self.pattern_firsts.extend(self.pattern_firsts.array[-1] + np.cumsum(list(map(len, patterns))))
        self.patterns.extend(list(chain.from_iterable(patterns)))
        self.classes.extend(classes)
        self.shares.extend(weights / np.repeat(classes, counts, axis=0))
        self.is_capitalised.extend([key[:1].isupper() for key in records])
        is_inner = np.array([key[:1] in INNER_PUNCTUATION for key in records])
        self.ends_sentence.extend((classes.argmax(axis=1) == PUNCT) & ~is_inner)
        self.reading_topics.extend(topics)
        self.word_topics.extend(np.add.reduceat(topics * weights[:, CONTENT].sum(axis=1, keepdims=True), starts))

    def arrays(self) -> Readings:
        return Readings(self.firsts.array, self.shares.array, self.word_topics.array, self.reading_topics.array)

    def read(self, word: int) -> tuple[str, list[Reading], list[Reading]]:
        """Its lemma, readings and spare readings, with lists for tuples."""
        lemma, _, readings, spares = orjson.loads(self._texts[word])
        return lemma, readings, spares
