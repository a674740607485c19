"""The words around matches. Distances count words and not punctuation, and never leave the passage."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.arguments import check_choice, check_count, check_range
from sememe.errors import SememeError
from sememe.files.problems import excerpt

Numbers = NDArray[np.integer]
WINDOW = 5
WIDEST_WINDOW = 100
SIDES = ("both", "left", "right")
MATCH = 0  # As a place to sort by. Words to the left have negative places.
MOST_PLACES = 9
_SORTS = {"MATCH": [MATCH], "LEFT": [-1, -2, -3], "RIGHT": [1, 2, 3]}


class Window(NamedTuple):
    """How many words before and after a match count as near it."""

    left: int
    right: int

    @classmethod
    def of(cls, words: int, side: str = "both") -> "Window":
        check_count("window", words)
        check_range("window", words, 1, WIDEST_WINDOW)
        check_choice("side", side, SIDES)
        return cls(words * (side != "right"), words * (side != "left"))


def parse_sort(sort: str) -> list[int]:
    """The places that `R1,L1`, `right` or `match,left` name."""
    places = []
    for name in sort.replace(",", " ").upper().split():
        if name not in _SORTS and not re.fullmatch("[LR][1-9]", name):
            raise SememeError(
                f"Lines can't be sorted by {excerpt(name.lower())}. Use left, right, match, or places such as R1,L1."
            )
        places += _SORTS.get(name) or [int(name[1]) * (-1 if name[0] == "L" else 1)]
    return list(dict.fromkeys(places))[:MOST_PLACES]


class Surroundings:
    """The tokens around the matches `firsts[i]..lasts[i]`, given which tokens are words and each token's passage."""

    def __init__(self, firsts: Numbers, lasts: Numbers, is_word: NDArray[np.bool_], passages: Numbers) -> None:
        self._firsts, self._lasts = firsts, lasts
        self._words = np.concatenate([[-1], np.flatnonzero(is_word), [len(is_word)]])
        self._starts, self._ends = (np.searchsorted(passages, passages[firsts], side) for side in ("left", "right"))

    def word(self, place: int) -> Numbers:
        """For each match, the token that is so many words after it, or before it if negative. -1 where none is."""
        tokens = self._reach(place)
        return np.where((self._starts <= tokens) & (tokens < self._ends), tokens, -1)

    def spans(self, window: Window) -> list[tuple[Numbers, Numbers]]:
        """The ranges of tokens, as starts and ends, that the window covers before the matches and after them."""
        starts = np.maximum(self._reach(-window.left), self._starts) if window.left else self._firsts
        ends = np.minimum(self._reach(window.right) + 1, self._ends) if window.right else self._lasts + 1
        return [(starts, self._firsts), (self._lasts + 1, ends)]

    def _reach(self, place: int) -> Numbers:
        if place < 0:
            return self._words.take(np.searchsorted(self._words, self._firsts) + place, mode="clip")
        return self._words.take(np.searchsorted(self._words, self._lasts, "right") + place - 1, mode="clip")
