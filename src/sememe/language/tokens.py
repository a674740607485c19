"""Splits running text into tokens, in any script."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import regex

from sememe.language import japanese

_CJK = r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ々〆]"
_SOUTHEAST_ASIAN = r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&[\p{L}\p{M}]]"
# In `regex`, unlike `re`, \w includes combining marks and joiners, so Devanagari words stay whole.
_LETTER = rf"[\w--_--{_CJK}--{_SOUTHEAST_ASIAN}]"
_ADDRESS = r"""
      (?:https?://|www\.) [[\x21-\x7e]\p{Latin}\p{Cyrillic}\p{Greek}]* [[\w/]--\p{Han}]
    | (?<!\w) @ [A-Za-z0-9_]+ (?: @ [A-Za-z0-9-]+ (?: \.[A-Za-z0-9-]+ )+ )?
    | (?<![\w.+-]) [A-Za-z0-9][A-Za-z0-9_.+-]{0,63}+ @ [A-Za-z0-9-]+ (?: \.[A-Za-z0-9-]+ )+
"""
_ABBREVIATION = r"(?:[\p{Lu}\p{Ll}]\p{M}*\.){2,}"
_EDGE = r"(?:(?<!\w)|(?!\w))"
_ENTRY = rf"{_EDGE} (?i: \L<entries> | \L<stems>\w* ) {_EDGE}"
_REST = rf"""
      (?P<cjk>{_CJK}+)
    | (?P<southeast_asian>{_SOUTHEAST_ASIAN}+)
    | {_LETTER}+ (?: (?: ['‐‑\xad\u2060-] | _+ | (?<=\d)[.,:](?=\d) ) {_LETTER}+ )*   # don't, well-known, 1,000.5
    | (?=[^\s\x1c-\x1f\xad\u200b])\X
"""
_FLAGS = regex.VERBOSE | regex.VERSION1
_TOKEN = regex.compile(f"{_ADDRESS} | {_ABBREVIATION} | {_REST}", _FLAGS)
_IS_ADDRESS = regex.compile(_ADDRESS, _FLAGS)
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_SYMBOL = regex.compile(r"[^\w\s'’-]|^['’-]\W|^_|_$")
_APOSTROPHES = str.maketrans("’‘´", "'''")

# Words that lose their vowel and join the next one.
_ELIDED = {
    "ca": "d l m n s t",
    "fr": "c d j l m n s t qu jusqu lorsqu puisqu quoiqu",
    "it": "c d l m n s t v un all coll dall dell nell sull quest quell anch tutt senz dov com cos",
    "oc": "d l m n s t qu",
}


class Token(NamedTuple):
    """A word or a mark of punctuation, with the place where it starts in its text."""

    text: str
    start: int

    @property
    def is_word(self) -> bool:
        """False for punctuation and symbols."""
        return any(character.isalnum() for character in self.text)


def is_address(token: str) -> bool:
    """Whether the token is a URL, an e-mail address or an @mention. Only an entry for it gives it features."""
    return _IS_ADDRESS.fullmatch(token) is not None


def names_address(entry: str) -> bool:
    """Whether a lexicon's entry is meant for addresses, as `@nasa` and `http*` are and `love*` is not."""
    return is_address(entry) or entry.startswith(("@", "http", "www"))


class Tokeniser:
    """Splits text into words and punctuation, and segments the scripts that are written without spaces.

    A lexicon's entries, with a star after a stem, guide it. An entry with symbols, such as `:)` or `#love`, stays
    one token. With `clitics`, `do` is parted from `n't` where the clitic is an entry and the whole is not.
    """

    def __init__(self, code: str | None, fold: Callable[[str], str], entries: Iterable[str], clitics: bool) -> None:
        self._code, self._fold, self._pattern = code, fold, _TOKEN
        unusual = [entry.translate(_APOSTROPHES) for entry in entries if not entry.isalnum() and " " not in entry]
        self._listed = {fold(entry) for entry in unusual if "'" in entry}
        self._clitics = {f"{word}'" for word in _ELIDED.get(code or "", "").split()}
        self._clitics |= self._listed if clitics else set()
        # A full stop after a word more often ends a sentence than the abbreviation that a lexicon lists.
        whole = [entry for entry in unusual if _SYMBOL.search(entry[:-1] if entry[-1] in ".*" else entry)]
        if whole := [entry for entry in whole if len(entry) > 1]:
            stems = {entry[:-1] for entry in whole if entry[-1] == "*" and "*" not in entry[:-1]}
            lists = {"entries": whole, "stems": stems or [" "]}
            self._pattern = regex.compile(f"{_ADDRESS} | {_ABBREVIATION} | {_ENTRY} | {_REST}", _FLAGS, **lists)

    def __call__(self, text: str) -> list[Token]:
        tokens = []
        for match in self._pattern.finditer(text if text.isascii() else text.translate(_APOSTROPHES)):
            start = match.start()
            for piece in self._pieces(match[0], match.lastgroup):
                tokens.append(Token(text[start : start + len(piece)], start))
                start += len(piece)
        return tokens

    def _pieces(self, run: str, script: str | None) -> Iterable[str]:
        if script == "southeast_asian":
            from icu4py.breakers import WordBreaker

            return WordBreaker(run, "und")
        if script == "cjk" and (self._code == "ja" or _KANA.search(run)):
            return japanese.segment(run)
        if script == "cjk":
            import rjieba  # Loads its dictionary, which only Chinese text should pay for.

            return rjieba.cut(run)
        return self._without_clitic(run) if self._clitics and "'" in run[1:] else [run]

    def _without_clitic(self, word: str) -> Iterator[str]:
        first, last = word.index("'") + 1, word.rindex("'")
        cuts = [(last - 1, word[last - 1 :]), (last, word[last:]), (first, word[:first])]
        cut = next((cut for cut, clitic in cuts if 0 < cut < len(word) and self._fold(clitic) in self._clitics), 0)
        return filter(None, [word] if self._fold(word) in self._listed else [word[:cut], word[cut:]])
