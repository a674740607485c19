"""The known words that an unknown one is spelled like: for misspellings, unseen inflections and compounds."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sememe.knowledge.spelling import splits
from sememe.space.protocol import Indices

# Below these bounds, the guessed vectors of held-out Hungarian words came out little nearer than any other word's.
SHORTEST = 5  # Letters of a word that is guessed at, and of a stem.
SHORTEST_CHANGED = 6  # A shorter word with one letter changed is too often another word.
LONGEST_ENDING = 4
SIMILAR = 0.65  # Dice's coefficient over character trigrams.

LONGEST = 40
CANDIDATES = 200
BLENDED = 3
TRIGRAMS_A_SLIP = 4  # Two swapped letters spoil the most.


class Spellings:
    """`words` come commonest first."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = [_plain(word[: 2 * LONGEST]) for word in words]
        self._index = {word: row for row, word in reversed(list(enumerate(self._words)))}
        self._sizes = np.array([len(word) for word in self._words])
        trigrams, rows = _trigrams(self._words)
        order = np.argsort(trigrams, kind="stable")
        self._trigrams, self._rows = trigrams[order], rows[order]

    def like(self, word: str) -> list[int]:
        """Rows to average, from the strongest kind of evidence that there is; none where all is weak."""
        word = _plain(word)
        if word in self._index:
            return [self._index[word]]
        if not SHORTEST <= len(word) <= LONGEST or any(map(str.isdigit, word)):
            return []
        rows, shared = self._sharing_trigrams(word)
        return (
            self._slip(word, rows, shared)
            or self._stem(word)
            or self._compound(word)
            or self._similar(word, rows, shared)
        )

    def _sharing_trigrams(self, word: str) -> tuple[Indices, Indices]:
        trigrams = np.unique(_trigrams([word])[0])
        spans = zip(*(np.searchsorted(self._trigrams, trigrams, side) for side in ("left", "right")), strict=True)
        return np.unique(np.concatenate([np.unique(self._rows[a:b]) for a, b in spans]), return_counts=True)

    def _slip(self, word: str, rows: Indices, shared: Indices) -> list[int]:
        """The commonest word that is one slip away."""
        fewest = len(set(_trigrams([word])[0].tolist())) - TRIGRAMS_A_SLIP
        close = np.flatnonzero((abs(self._sizes[rows] - len(word)) <= 1) & (shared >= fewest))
        candidates = rows[close[np.argsort(-shared[close], kind="stable")[:CANDIDATES]]].tolist()
        slips = sorted(row for row in candidates if one_slip_apart(word, self._words[row]))
        return [row for row in slips if len(word) >= SHORTEST_CHANGED or set(word) == set(self._words[row])][:1]

    def _stem(self, word: str) -> list[int]:
        stems = (word[:-cut] for cut in range(1, min(LONGEST_ENDING, len(word) - SHORTEST) + 1))
        return [self._index[stem] for stem in stems if stem in self._index][:1]

    def _compound(self, word: str) -> list[int]:
        """Two known words. The last is the head, which says more about the whole, and so counts twice."""
        for first, last in splits(word, 3, 4):
            if first in self._index and last in self._index:
                return [self._index[part] for part in (last, last, first)]
        return []

    def _similar(self, word: str, rows: Indices, shared: Indices) -> list[int]:
        dice = 2 * shared / (self._sizes[rows] + len(word))
        good = np.flatnonzero((dice >= SIMILAR) & (shared >= SHORTEST))
        return rows[good[np.argsort(-dice[good], kind="stable")[:BLENDED]]].tolist()


def one_slip_apart(a: str, b: str) -> bool:
    """Whether one letter is added, dropped or changed, or two neighbours are swapped."""
    same = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[same:], b[same:]
    return a != b and (a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:]))


def _plain(word: str) -> str:
    """Lower case without the accents of Latin, Greek and Cyrillic letters, which people often leave out."""
    word = word.lower()
    return word if word.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def _trigrams(words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
    """Each character with its two neighbours, packed in a number, and the row of its word."""
    text = "\0".join(["", *(word.replace("\0", " ") for word in words), ""])
    points = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").astype(np.int64)
    inside = points[1:-1] != 0
    return (points[:-2] << 42 | points[1:-1] << 21 | points[2:])[inside], np.cumsum(~inside)[inside]
