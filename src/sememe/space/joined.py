"""Several spaces as one, in which a cosine is the weighted mean of the cosines in each."""

import zlib
from collections.abc import Container, Sequence

import numpy as np

from sememe.files.storage import digest
from sememe.space.protocol import Space, Vectors, unit_rows
from sememe.term import Term

LATER_WEIGHT = 0.3  # Of each space after the first, which has weight one.


class JoinedSpace:
    uses_pos, trained = False, None

    def __init__(self, parts: Sequence[Space]) -> None:
        self.parts = parts
        self.name = "+".join(part.name for part in parts)
        self.dim = sum(part.dim for part in parts)
        self.fingerprint = digest(repr(LATER_WEIGHT), *(part.fingerprint for part in parts))
        self.source_lang = next((part.source_lang for part in parts if part.source_lang), None)
        self.reads_any_word = parts[0].reads_any_word

    def words(self, lang: str | None) -> Sequence[str]:
        return self.parts[0].words(lang)

    def why_unplaced(self, term: Term) -> str:
        return "; ".join(part.why_unplaced(term) for part in self.parts)

    def embed(self, terms: Sequence[Term], *, cued: Container[str | None] = (), remember: str = "") -> Vectors:
        """Where one space lacks a word, a random direction stands in.

        Zeros would give the other spaces more weight for that word, and so make it everybody's neighbour.
        """
        blocks = [part.embed(terms, cued=cued, remember=remember) for part in self.parts]
        placed = np.any([block.any(axis=1) for block in blocks], axis=0)
        for block in blocks:
            for row in np.flatnonzero(placed & ~block.any(axis=1)).tolist():
                chance = np.random.default_rng(zlib.crc32(terms[row].word.encode()))
                block[row] = unit_rows(chance.standard_normal((1, block.shape[1])))
        return unit_rows(np.hstack([blocks[0], *(block * LATER_WEIGHT**0.5 for block in blocks[1:])]))
