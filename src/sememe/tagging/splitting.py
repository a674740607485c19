"""The tokens of a batch of passages, as arrays. Only the distinct items between spaces go through the tokeniser."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, count, groupby
from typing import NamedTuple

import numpy as np

from sememe.language.tokens import Token
from sememe.space.protocol import Indices
from sememe.tagging.classes import COLUMN
from sememe.tagging.results import Passage
from sememe.tagging.words import word_key

Tokenise = Callable[[str], list[Token]]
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


def remembering(tokenise: Tokenise) -> Tokenise:
    """The same tokeniser, which splits each short item only once."""
    remembered = lru_cache(2**16)(tokenise)
    return lambda item: remembered(item) if len(item) <= LONGEST_REMEMBERED else tokenise(item)


def split(passages: Sequence[Passage], tokeniser: Tokenise | None) -> Split:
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


def _of_texts(texts: Sequence[str], tokeniser: Tokenise | None, numbers: dict[str, int]) -> list[Indices]:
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
