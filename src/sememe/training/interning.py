"""Turns space-separated text into numbers without making a Python string for every token."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Ids = NDArray[np.int32]
Counts = NDArray[np.int64]
Slots = NDArray[np.uint64]

LINE_END = -1
FNV_OFFSET = np.uint64(0xCBF29CE484222325)
FNV_PRIME = np.uint64(0x100000001B3)


class Interner:
    """Numbers distinct tokens in order of appearance, and counts them.

    Tokens are told apart by a 64-bit hash. Among ten million distinct ones, the chance that any two are
    confused is three in a million.
    """

    def __init__(self) -> None:
        self.tokens: list[str] = []
        self._table: Slots = np.zeros((2, 2), np.uint64)  # Open addressing over rows of (hash, id + 1).
        self._counts: Counts = np.zeros(1, np.int64)

    @property
    def counts(self) -> Counts:
        return self._counts[: len(self.tokens)]

    def __call__(self, text: str) -> Ids:
        """Returns the id of each token in the text, and LINE_END for each line break."""
        data = text.encode() + b" "
        self._reserve(len(self.tokens) + len(data) // 2)
        ids, spans = _scan(np.frombuffer(data, np.uint8), self._table, self._counts, len(self.tokens))
        self.tokens += [data[start:end].decode() for start, end in spans.tolist()]
        return ids

    def _reserve(self, tokens: int) -> None:
        """Makes room for this many distinct tokens, with the table at most half full."""
        if tokens > len(self._counts):
            size = 1 << tokens.bit_length()
            self._counts = np.pad(self._counts, (0, size - len(self._counts)))
            self._table = _rehash(self._table, 2 * size)


@njit(cache=True, inline="always")
def _slot(table: Slots, key: np.uint64) -> int:
    """Finds the row that holds the key, or else the free row where it belongs."""
    mask = len(table) - 1
    slot = np.int64(key ^ (key >> np.uint64(32))) & mask
    while table[slot, 1] and table[slot, 0] != key:
        slot = (slot + 1) & mask
    return slot  # type: ignore[return-value]


@njit(cache=True)
def _rehash(table: Slots, size: int) -> Slots:
    """Copies the table into a new one of `size` rows."""
    larger = np.zeros((size, 2), np.uint64)
    for row in range(len(table)):
        if table[row, 1]:
            slot = _slot(larger, table[row, 0])
            larger[slot, 0], larger[slot, 1] = table[row, 0], table[row, 1]
    return larger


@njit(cache=True, nogil=True)
def _scan(data: NDArray[np.uint8], table: Slots, counts: Counts, known: int) -> tuple[Ids, Counts]:
    """Numbers and counts the tokens in UTF-8 bytes, which must end with a space. `known` tokens have ids already.

    Returns the ids, and the (start, end) in `data` of each token that was not seen before.
    """
    ids = np.empty(len(data), np.int32)
    spans = np.empty((len(data) // 2, 2), np.int64)
    length = new = start = 0
    key = FNV_OFFSET
    for position, byte in enumerate(data):
        if byte > 32:
            key = (key ^ np.uint64(byte)) * FNV_PRIME
            continue
        if position > start:
            slot = _slot(table, key)
            if not table[slot, 1]:
                spans[new, 0], spans[new, 1] = start, position
                new += 1
                table[slot, 0], table[slot, 1] = key, known + new
            ids[length] = np.int64(table[slot, 1]) - 1
            counts[ids[length]] += 1
            length += 1
        if byte == 10:
            ids[length] = LINE_END
            length += 1
        key, start = FNV_OFFSET, position + 1
    return ids[:length], spans[:new]
