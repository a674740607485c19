"""Parts of speech as the columns of arrays, and what is assumed of them in any language."""

# None is the class of entries that name none.
CLASSES = (*"NOUN PROPN VERB AUX ADJ ADV ADP PRON DET NUM CCONJ SCONJ PART INTJ PUNCT SYM X".split(), None)  # noqa: SIM905
COLUMN = {name: column for column, name in enumerate(CLASSES)}
NOUN, PROPN, VERB, AUX, ADJ, ADV, ADP, PRON, DET, NUM, CCONJ, SCONJ, PART, INTJ, PUNCT, SYM, X, UNKNOWN = range(18)

GRAMMATICAL = ("ADP", "CCONJ", "SCONJ")
CONTENT = [NOUN, VERB, ADJ, UNKNOWN]


def mask(*names: str | None) -> int:
    """A set of classes as bits."""
    return sum(1 << COLUMN[name] for name in set(names))
