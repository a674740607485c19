"""How alike two words of a project are: in meaning, in the words of their glosses, and in spelling."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import log

import numpy as np
import regex

from sememe.language.language import Language
from sememe.review.records import Candidate
from sememe.space.protocol import Vectors, centre_of, unit_rows
from sememe.tuning import ReviewTuning

HASHED = 512  # Dimensions for the words of a gloss and the pieces of a spelling. They change a cosine by about 0.02.
PIECE = 4
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


class Likeness:
    """Gives words unit vectors whose inner product is their likeness. A sample of the project sets the scales.

    The predictor's vectors are taken from the sample's centre, so that sharing a language counts for nothing. Glosses
    and spellings are bags of words and of letter groups, weighted by TF-IDF and projected at random.
    """

    def __init__(self, sample: Sequence[Candidate], vectors: Vectors, tuning: ReviewTuning) -> None:
        self._centre = centre_of(vectors)
        self._weights, self._size = np.sqrt(tuning.likeness, dtype=np.float32), len(sample)
        self._uses = Counter(item for word in sample for item in {*_gloss_words(word), *_pieces(word)})
        self.width = vectors.shape[1] + HASHED

    def __call__(self, words: Sequence[Candidate], vectors: Vectors) -> Vectors:
        meaning, gloss, spelling = self._weights
        hashed = gloss * self._bags(words, _gloss_words) + spelling * self._bags(words, _pieces)
        joined = np.hstack([meaning * self.centred(vectors), hashed])
        # A word that has no place is not scaled up, or its spelling alone would pass for a shared meaning.
        return np.where(vectors.any(axis=1, keepdims=True), unit_rows(joined), joined)

    def centred(self, vectors: Vectors) -> Vectors:
        return unit_rows((vectors - self._centre) * vectors.any(axis=1, keepdims=True))

    def _bags(self, words: Sequence[Candidate], items: Callable[[Candidate], list[str]]) -> Vectors:
        bags = np.zeros((len(words), HASHED), np.float32)
        for row, word in enumerate(words):
            if counts := Counter(items(word)):
                weights = [(1 + log(n)) * (1 + log((1 + self._size) / (1 + self._uses[i]))) for i, n in counts.items()]
                bits = np.unpackbits(np.frombuffer(b"".join(map(_code, counts)), np.uint8)).reshape(-1, HASHED)
                bags[row] = np.einsum("k,kd->d", np.array(weights, np.float32), bits) - sum(weights) / 2
        return unit_rows(bags)


def _gloss_words(word: Candidate) -> list[str]:
    """Those of the gloss count twice, beside those of the definition."""
    return _WORD.findall(f"{word.term.gloss or ''} {word.term.gloss or ''} {word.definition}".casefold())


def _pieces(word: Candidate) -> list[str]:
    """Each part of a headword and its letter groups, which show a compound's head or a derivative's root."""
    parts = [f"<{part}>" for part in _WORD.findall(Language.of(None).fold(word.term.word[:100]))]
    return parts + [f"#{part[start : start + PIECE]}" for part in parts for start in range(len(part) - PIECE + 1)]


@lru_cache(maxsize=2**16)
def _code(item: str) -> bytes:
    return hashlib.shake_128(item.encode()).digest(HASHED // 8)
