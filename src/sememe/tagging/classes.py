"""Parts of speech as the columns of arrays."""

import numpy as np

from sememe.language.pos import FUNCTION_CLASSES
from sememe.space.protocol import Indices, Vectors

# None is the class of entries that name none.
CLASSES = (*"NOUN PROPN VERB AUX ADJ ADV ADP PRON DET NUM CCONJ SCONJ PART INTJ PUNCT SYM X".split(), None)  # noqa: SIM905
COLUMN = {name: column for column, name in enumerate(CLASSES)}
NOUN, PROPN, VERB, AUX, ADJ, ADV, ADP, PRON, DET, NUM, CCONJ, SCONJ, PART, INTJ, PUNCT, SYM, X, UNKNOWN = range(18)

GRAMMATICAL = ("ADP", "CCONJ", "SCONJ")
FUNCTION = [COLUMN[name] for name in FUNCTION_CLASSES]
ANY_CLASS = np.ones(len(CLASSES), np.float32)
_ROWS = np.eye(len(CLASSES), dtype=np.float32)
_ROWS.flags.writeable = ANY_CLASS.flags.writeable = False


def mask(*names: str | None) -> int:
    """A set of classes as bits."""
    return sum(1 << COLUMN[name] for name in set(names))


def by_class(**weights: float) -> Vectors:
    """A row with these weights in the classes that they name, and zero in the others."""
    return np.array([weights.get(str(name), 0) for name in CLASSES], np.float32)


def only(column: int) -> Vectors:
    """A row that is one in a single class."""
    return _ROWS[column]


def normalised(weights: Vectors) -> Vectors:
    """Each row of weights scaled to a sum of one, unless it is all zero."""
    return weights / np.maximum(weights.sum(axis=-1, keepdims=True), 1e-30)


def best_rows(weights: Vectors, counts: Indices) -> Indices:
    """(words, classes): the first of each word's rows that is highest in the class. Word w has `counts[w]` rows."""
    starts = np.cumsum(counts) - counts
    is_best = weights == np.repeat(np.maximum.reduceat(weights, starts), counts, axis=0)
    return np.minimum.reduceat(np.where(is_best, np.arange(len(weights))[:, None], len(weights)), starts)
