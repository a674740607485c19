"""Character n-grams, through which a rare word learns from the words that are spelled like it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex

from sememe.training.interning import Counts, Ids

DENSE_SCRIPT = regex.compile(r"[\p{Han}\p{Hangul}]")
MIN_WORDS = 3  # An n-gram in fewer words than this shares too little to be worth a row.


def ngrams(word: str) -> list[str]:
    """Four to six letters, the word's edges counted; one or two characters where each is a syllable."""
    text, sizes = (word, (1, 2)) if DENSE_SCRIPT.search(word) else (f"<{word}>", (4, 5, 6))
    return list(dict.fromkeys(text[start : start + size] for size in sizes for start in range(len(text) - size + 1)))


def composition(words: Sequence[str], subwords: bool) -> tuple[Counts, Ids]:
    """`starts` and `pieces`: word w is the mean of the rows pieces[starts[w]:starts[w + 1]], its own and n-grams'."""
    spellings = [ngrams(word) if subwords else [] for word in words]
    uses = Counter(gram for grams in spellings for gram in grams)
    shared = [gram for gram, count in uses.items() if count >= MIN_WORDS]
    index = {gram: row for row, gram in enumerate(shared, len(words))}
    pieces = [[row, *(index[gram] for gram in grams if gram in index)] for row, grams in enumerate(spellings)]
    return np.cumsum([0, *map(len, pieces)]), np.array([row for rows in pieces for row in rows], np.int32)
