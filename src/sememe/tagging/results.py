"""What goes into the tagger, and what comes out. The field names of `TaggedToken` are the keys of the JSON output."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sememe.files.conllu import Sentence
from sememe.prediction.results import ScoredFeature

INDEX_MARK = ".sememe-index"  # A folder that holds it is an index, whole or not, and never input.
SOURCES = ("entry", "template", "dictionary", "neighbours", "number", "name", "grammar")


class GivenToken(NamedTuple):
    """A token that another tool has found, and perhaps analysed."""

    text: str
    start: int
    lemma: str | None = None
    pos: str | None = None


@dataclass(slots=True)
class Passage:
    """A line of text, a row of a table or a sentence of a treebank. No context reaches beyond it."""

    text: str
    document: str = ""
    line: int = 1
    metadata: Mapping[str, str] = field(default_factory=dict)
    opens_document: bool = True
    tokens: Sequence[GivenToken] | None = None
    sentence: Sentence | None = None
    lang: str | None = None  # Set by the tagger.
    offset: int = 0  # Where `text` starts in its line or cell, if that was too long for one passage.


@dataclass(slots=True, eq=False)
class Analysis:
    """All that a token is, apart from its place. Tokens that are tagged alike share one."""

    text: str
    lemma: str
    pos: str | None
    features: tuple[ScoredFeature, ...]
    source: str | None  # One of SOURCES, or None for an untagged token.
    evidence: tuple[str, ...]  # The entry, the template or the neighbours.


@dataclass(slots=True)
class TaggedToken:
    text: str
    start: int
    end: int
    lemma: str
    pos: str | None
    features: tuple[ScoredFeature, ...]
    source: str | None
    evidence: tuple[str, ...]
    expression: int | None = None  # In a multiword expression, the index of its first token.


class Tagged(NamedTuple):
    """A batch of passages, column by column. Passage i has the tokens `bounds[i]:bounds[i + 1]`."""

    passages: Sequence[Passage]
    bounds: list[int]
    starts: list[int]
    types: NDArray[np.intp]  # Each token's place in `analyses`.
    analyses: list[Analysis]
    expressions: NDArray[np.int32]  # As in `TaggedToken`, with -1 for None.

    def tokens(self) -> Iterator[list[TaggedToken]]:
        """The tagged tokens, grouped by passage."""
        analyses = map(self.analyses.__getitem__, self.types.tolist())
        firsts = (None if first < 0 else first for first in self.expressions.tolist())
        tokens = [
            TaggedToken(a.text, start, start + len(a.text), a.lemma, a.pos, a.features, a.source, a.evidence, first)
            for a, start, first in zip(analyses, self.starts, firsts, strict=True)
        ]
        return (tokens[start:end] for start, end in pairwise(self.bounds))


def append_tokens(whole: list[TaggedToken], part: Iterable[TaggedToken], offset: int) -> None:
    """Adds the tokens of a passage to those of a longer text, in which the passage starts at `offset`."""
    earlier = len(whole)
    for token in part:
        token.start, token.end = token.start + offset, token.end + offset
        token.expression = None if token.expression is None else token.expression + earlier
        whole.append(token)
