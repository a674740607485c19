"""Parts of speech as the columns of arrays, and what is assumed of them in any language."""

import numpy as np

# None is the class of entries that name none.
CLASSES = (*"NOUN PROPN VERB AUX ADJ ADV ADP PRON DET NUM CCONJ SCONJ PART INTJ PUNCT SYM X".split(), None)  # noqa: SIM905
COLUMN = {name: column for column, name in enumerate(CLASSES)}
NOUN, PROPN, VERB, AUX, ADJ, ADV, ADP, PRON, DET, NUM, CCONJ, SCONJ, PART, INTJ, PUNCT, SYM, X, UNKNOWN = range(18)

GRAMMATICAL = ("ADP", "CCONJ", "SCONJ")
CONTENT = [NOUN, VERB, ADJ, UNKNOWN]

# How readily a word that a lexicon lists in several classes is used in each. Closed classes have few words, used often.
USAGE = np.ones(len(CLASSES), np.float32)
USAGE[[NOUN, ADJ]] = 1.5
USAGE[[AUX, ADP, PRON, DET, NUM, CCONJ, PART]] = 8
USAGE[SCONJ] = 4
USAGE[[INTJ, SYM, X]] = 0.2


def mask(*names: str | None) -> int:
    """A set of classes as bits."""
    return sum(1 << COLUMN[name] for name in set(names))
