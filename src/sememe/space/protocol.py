from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sememe.term import Term

Vectors = NDArray[np.float32]
Indices = NDArray[np.intp]


class Space(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str:
        """Changes whenever `embed` would answer differently. Caches are keyed by it."""

    @property
    def dim(self) -> int: ...

    @property
    def source_lang(self) -> str | None:
        """The language assumed of a lexicon that names none; None in a space that needs no language."""

    def embed(self, terms: Sequence[Term]) -> Vectors:
        """A unit row for each term, whatever the other terms are; a zero row for one that can't be placed."""

    def why_unplaced(self, term: Term) -> str:
        """The reason for a zero row, as a short phrase for the user."""


def unit_rows(vectors: NDArray[np.floating]) -> Vectors:
    """Rows scaled to length one. Zero rows stay zero."""
    norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return (vectors / np.where(norms > 0, norms, 1)).astype(np.float32, copy=False)
