"""A word as it is asked for, and the form in which texts are compared."""

import re
import unicodedata
from typing import NamedTuple

SURROGATE = re.compile("[\ud800-\udfff]")  # Half of a character, which no file or index can hold.


class Term(NamedTuple):
    """A word with what is known of it: its language, its part of speech and a gloss. None means unknown."""

    word: str
    lang: str | None = None
    pos: str | None = None
    gloss: str | None = None


def normalise(word: str) -> str:
    """Composed accents and single spaces. Letter case is kept: it tells `Turkey` from `turkey`."""
    return unicodedata.normalize("NFC", " ".join(word.split()))
