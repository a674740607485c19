"""The tokens of a batch of passages, as arrays. Only the distinct items between spaces go through the tokeniser."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count, groupby
from typing import NamedTuple

import numpy as np

from sememe.space.protocol import Indices
from sememe.tagging.classes import COLUMN
from sememe.tagging.results import Passage
from sememe.tagging.words import word_key
from sememe.text.tokens import tokenise

Pieces = tuple[tuple[str, int], ...]  # An item's tokens, each with its offset in the item.
NOT_GIVEN = -1
LONGEST_REMEMBERED = 40
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])  # The last space of Unicode is U+3000.


class Split(NamedTuple):
    """Token t is the word `keys[words[t]]`. Passage i has the tokens `bounds[i]:bounds[i + 1]`."""

    keys: list[str]
    words: Indices
    starts: Indices
    given: Indices  # The column of the class that a token came with, or NOT_GIVEN.
    bounds: Indices


class Tokeniser:
    """It parts `do` from `n't` and `l'` from `acqua` where the lexicons list the clitic, and not the whole."""

    def __init__(self, listed: Iterable[str] = ()) -> None:
        self._listed = {word.lower().replace("’", "'") for word in listed if "'" in word or "’" in word}
        self._remembered = lru_cache(2**17)(self._split)

    def __call__(self, item: str) -> Pieces:
        return self._remembered(item) if len(item) <= LONGEST_REMEMBERED else self._split(item)

    def _split(self, item: str) -> Pieces:
        pieces = []
        for text, start, _ in tokenise(item):
            cut = self._cut(text.replace("’", "'")) if self._listed else 0
            pieces += [(text[:cut], start), (text[cut:], start + cut)] if cut else [(text, start)]
        return tuple(pieces)

    def _cut(self, word: str) -> int:
        if (last := word.rfind("'")) < 1 or word.lower() in self._listed:
            return 0
        first = word.index("'") + 1
        cuts = [(last - 1, word[last - 1 :]), (last, word[last:]), (first, word[:first])]
        return next((cut for cut, clitic in cuts if 0 < cut < len(word) and clitic.lower() in self._listed), 0)


def split(passages: Sequence[Passage], tokeniser: Tokeniser | None) -> Split:
    """With no tokeniser, the tokens are the items between spaces."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    runs = [
        _of_texts([passage.text for passage in run], tokeniser, numbers) if is_text else _of_tokens([*run], numbers)
        for is_text, run in groupby(passages, lambda passage: passage.tokens is None)
    ]
    words, starts, given, sizes = map(np.concatenate, zip(*runs, [np.empty(0, np.intp)] * 4, strict=True))
    return Split(list(numbers), words, starts, given, np.append(0, np.cumsum(sizes)))


def _of_tokens(passages: Sequence[Passage], numbers: dict[str, int]) -> list[Indices]:
    tokens = [token for passage in passages for token in passage.tokens or ()]
    columns = (
        [numbers[word_key(token.text, token.lemma)] for token in tokens],
        [token.start for token in tokens],
        [COLUMN.get(token.pos or "", NOT_GIVEN) for token in tokens],
        [len(passage.tokens or ()) for passage in passages],
    )
    return [np.array(column, np.intp) for column in columns]


def _of_texts(texts: Sequence[str], tokeniser: Tokeniser | None, numbers: dict[str, int]) -> list[Indices]:
    joined = " " + " ".join(texts)
    is_space = _IS_SPACE.take(np.frombuffer(joined.encode("utf-32-le"), "<u4"), mode="clip")
    starts = np.flatnonzero(is_space[:-1] & ~is_space[1:])
    items = defaultdict(count().__next__) if tokeniser else numbers
    words = np.fromiter(map(items.__getitem__, joined.split()), np.intp, len(starts))
    if tokeniser:
        pieces = list(map(tokeniser, items))
        sizes = np.fromiter(map(len, pieces), np.intp, len(pieces))
        flat = list(chain.from_iterable(pieces))
        repeats = sizes[words]
        places = np.arange(repeats.sum()) + np.repeat(np.cumsum(sizes)[words] - np.cumsum(repeats), repeats)
        words = np.array([numbers[text] for text, _ in flat], np.intp)[places]
        starts = np.repeat(starts, repeats) + np.array([start for _, start in flat], np.intp)[places]
    offsets = np.cumsum([0, *(len(text) + 1 for text in texts)])
    sizes = np.diff(np.searchsorted(starts, offsets))
    return [words, starts - np.repeat(offsets[:-1], sizes), np.full(len(words), NOT_GIVEN), sizes]
