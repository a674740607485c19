"""Places a lexicon's entries in a space, and bounds the work that a large lexicon gives an encoder."""

import re
import zlib
from collections.abc import Sequence

import numpy as np

from sememe.language.language import Language
from sememe.space.protocol import Space, Vectors, unit_rows
from sememe.term import Term

MOST_WORDS = 60_000  # More entries add little to a prediction, and take memory that a laptop lacks.
MOST_PHRASES = 2000
FUNCTION_WORD = 1e-3  # In a phrase, a word that has this share of running text counts half as much as a rare one.
_GAP = re.compile(r"[ -]+")


def worth_placing(terms: Sequence[Term], space: Space, lang: str | None) -> list[Term]:
    """All the terms in their order or, of too many for an encoder, the commonest single words."""
    if len(terms) <= MOST_WORDS or not space.reads_any_word:
        return list(terms)

    def rarity(term: Term) -> tuple[float, int]:
        share = 0 if _GAP.search(term.word) else Language.of(term.lang or lang).frequency(term.word, rare=True)
        return -share, zlib.crc32(term.word.encode())

    kept = set(sorted(terms, key=rarity)[:MOST_WORDS])
    return [term for term in terms if term in kept]


def place_entries(terms: Sequence[Term], space: Space, lang: str | None, description: str) -> Vectors:
    """A row for each term. An encoder reads the shortest phrases whole, and the others lie amid their words."""
    parts = {term: [Term(word, term.lang) for word in _GAP.split(term.word) if word] for term in terms}
    phrases = sorted((term for term in terms if len(parts[term]) > 1), key=lambda term: len(term.word))
    # Vietnamese writes a space between the syllables of a word.
    composed = {term for term in phrases[MOST_PHRASES:] if space.reads_any_word and (term.lang or lang) != "vi"}
    if not composed:
        return space.embed(terms, remember=description)
    read = list(dict.fromkeys(part for term in terms for part in (parts[term] if term in composed else [term])))
    rows, known = {term: row for row, term in enumerate(read)}, space.embed(read, remember=description)
    vectors, centre = known[[rows.get(term, 0) for term in terms]], known.mean(axis=0)
    spread = np.sqrt(max(1 - centre @ centre, 0))
    for row, term in enumerate(terms):
        if term in composed:
            own, language = known[[rows[part] for part in parts[term]]], Language.of(term.lang or lang)
            weights = own.any(axis=1) / (
                1 + np.array([language.frequency(p.word) for p in parts[term]]) / FUNCTION_WORD
            )
            # All words share a direction. In a plain sum it would grow, and make the phrase everybody's neighbour.
            vectors[row] = unit_rows(centre + spread * unit_rows(weights[None] @ (own - centre))) * own.any()
    return vectors
