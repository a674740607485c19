"""Splits running text into tokens, in any script."""

from typing import NamedTuple

import regex

# In `regex`, unlike `re`, \w includes combining marks and joiners, so Devanagari and Thai words stay whole.
TOKEN = regex.compile(
    r"""
      (?P<han>\p{Han}+)
    | https?://[\x21-\x7e]*[\w/&&\p{ASCII}]
    | (?:[\p{Lu}\p{Ll}]\p{M}*\.){2,}                           # F.B.I.
    | [\w--\p{Han}]+ (?: (?: ['’‐-] | (?<=\d)[.,:](?=\d) ) [\w--\p{Han}]+ )*   # don't, well-known, 1,000.5
    | (?=\S)\X
    """,
    regex.VERBOSE | regex.VERSION1,
)
ITEM = regex.compile(r"[^\s\x1c-\x1f]+")  # What `str.split` keeps.


class Token(NamedTuple):
    """`text` is the slice `start:end` of the line it came from."""

    text: str
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        """False for punctuation and symbols."""
        return any(character.isalnum() for character in self.text)


def tokenise(text: str, *, pretokenized: bool = False) -> list[Token]:
    """Words and punctuation, with Chinese segmented. The tokens of pretokenized text are its space-separated items."""
    tokens: list[Token] = []
    for match in (ITEM if pretokenized else TOKEN).finditer(text):
        start = match.start()
        for piece in _segment(match[0]) if match.lastgroup == "han" else [match[0]]:
            tokens.append(Token(piece, start, start + len(piece)))
            start += len(piece)
    return tokens


def _segment(characters: str) -> list[str]:
    import rjieba  # Loads its dictionary, which only Chinese text should pay for.

    return rjieba.cut(characters)
