"""What every space can do."""

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from sememe.term import Term

if TYPE_CHECKING:
    from sememe.space.trained import TrainedSpace

Vectors = NDArray[np.float32]
Indices = NDArray[np.intp]


class Space(Protocol):
    """Puts words of several languages near their translations."""

    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Changes whenever `embed` would answer differently. Caches are keyed by it."""

    @property
    def dim(self) -> int: ...

    @property
    def source_lang(self) -> str | None:
        """The language assumed of a lexicon that names none. None in a space that needs no language."""

    @property
    def uses_pos(self) -> bool:
        """Whether a word has a vector for each part of speech."""

    @property
    def reads_any_word(self) -> bool:
        """Whether it places any string by its spelling, as an encoder does. A table has only its vocabulary."""

    @property
    def trained(self) -> "TrainedSpace | None":
        """The vocabularies and seeds of a space that `train` or `align` made. None for any other."""

    def embed(self, terms: Sequence[Term], *, cued: Container[str | None] = (), remember: str = "") -> Vectors:
        """A unit row for each term, whatever the other terms are, and a zero row for one that can't be placed.

        An encoder is told the language of the words in the `cued` languages. With `remember`, it shows that text as
        progress and keeps the vectors on disk. Use that for the words of lexicons, never for users' queries.
        """

    def words(self, lang: str | None) -> Sequence[str]:
        """The keys that a table has for a language, the commonest first. An encoder has none."""

    def why_unplaced(self, term: Term) -> str:
        """The reason for a zero row, as a short phrase for the user."""


def unit_rows(vectors: NDArray[np.floating]) -> Vectors:
    """Rows scaled to length one. Zero rows stay zero."""
    norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return (vectors / np.where(norms > 0, norms, 1)).astype(np.float32, copy=False)


def centre_of(vectors: Vectors) -> Vectors:
    """The mean, drawn toward zero where there are too few words to trust it: by half for fifty."""
    return vectors.sum(axis=0) / np.float32(len(vectors) + 50)
