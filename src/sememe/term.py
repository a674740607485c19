"""A word as it is asked for, and the one spelling of its text and language that the package compares."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from sememe.errors import SememeError


class Term(NamedTuple):
    """`lang` is a code from `language_code`, `pos` a Universal Dependencies tag; None means unknown."""

    word: str
    lang: str | None = None
    pos: str | None = None
    gloss: str | None = None


def normalise(word: str) -> str:
    """Composed accents and single spaces. Letter case is kept: it tells `Turkey` from `turkey`."""
    return unicodedata.normalize("NFC", " ".join(word.split()))


@lru_cache(maxsize=256)
def language_code(lang: str) -> str:
    """The shortest ISO 639 code: `hun`, `HU` and `hu_HU` are all `hu`."""
    import langcodes

    code = langcodes.Language.get(lang).prefer_macrolanguage().language if langcodes.tag_is_valid(lang) else None
    if code is None:
        raise SememeError(f"{lang!r} is not a language code. Use an ISO 639 code, such as en, hu, zh or yor.")
    return code
