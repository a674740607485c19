"""Words that are spelled much like a given one, for placing misspellings and unseen inflections."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

SHORTEST, LONGEST = 4, 40  # A shorter word resembles too many others; a longer string is no word.
SIMILAR = 0.65
CANDIDATES = 30


class Spellings:
    def __init__(self, words: Sequence[str]) -> None:
        self._words = [_plain(word)[:LONGEST] for word in words]
        self._sizes = np.array([len(word) for word in self._words])
        trigrams, rows = _trigrams(self._words)
        order = np.argsort(trigrams, kind="stable")
        self._trigrams, self._rows = trigrams[order], rows[order]

    def like(self, word: str) -> list[int]:
        """The rows of the few best matches; none where the evidence is weak."""
        word = _plain(word)
        if not SHORTEST <= len(word) <= LONGEST:
            return []
        trigrams = np.unique(_trigrams([word])[0])
        spans = zip(*(np.searchsorted(self._trigrams, trigrams, side) for side in ("left", "right")), strict=True)
        rows, shared = np.unique(np.concatenate([self._rows[a:b] for a, b in spans]), return_counts=True)
        dice = 2 * shared / (self._sizes[rows] + len(word))
        best = np.argsort(-dice, kind="stable")[:CANDIDATES]
        return rows[best[dice[best] >= SIMILAR]][:3].tolist()


def _plain(word: str) -> str:
    """Lower case without the accents of Latin, Greek and Cyrillic letters, which people often leave out."""
    word = word.lower()
    return (
        word
        if word.isascii()
        else "".join(c for c in unicodedata.normalize("NFD", word) if not "\u0300" <= c <= "\u036f")
    )


def _trigrams(words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """Each character with its two neighbours, packed in a number, and the row of its word."""
    text = "\0".join(["", *(word.replace("\0", " ") for word in words), ""])
    points = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").astype(np.int64)
    inside = points[1:-1] != 0
    return (points[:-2] << 42 | points[1:-1] << 21 | points[2:])[inside], np.cumsum(~inside)[inside]
