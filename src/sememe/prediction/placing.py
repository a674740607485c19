"""Places a lexicon's entries in a space, and bounds the work that a large lexicon gives an encoder."""

import re
import zlib
from collections.abc import Sequence

import numpy as np

from sememe.language.language import Language
from sememe.space.protocol import Space, Vectors, unit_rows
from sememe.term import Term

MANY_WORDS = 30_000
MOST_WORDS = 60_000  # More entries add little to a prediction, and take memory that a laptop lacks.
MOST_PHRASES = 2500
FUNCTION_WORD = 1e-3  # In a phrase, a word that has this share of running text counts half as much as a rare one.
_GAP = re.compile(r"[,;:]? +|-+")


def worth_placing(terms: Sequence[Term], space: Space, lang: str | None) -> list[Term]:
    """The terms in their order. An encoder is spared the rarest of a large lexicon, which it reads slowly and badly."""
    if len(terms) <= (MANY_WORDS if lang == "en" else MOST_WORDS) or not space.reads_any_word:
        return list(terms)
    shares = {
        term: Language.of(term.lang or lang).frequency(term.word, rare=True)
        for term in terms
        if not _GAP.search(term.word)
    }
    # Only English has a frequency list so long that a word which it lacks is mostly a name or a slip.
    ranked = [term for term in terms if lang != "en" or shares.get(term, 1)]
    ranked.sort(key=lambda term: (-shares.get(term, 0), zlib.crc32(term.word.encode())))
    kept = set(ranked[:MOST_WORDS])
    return [term for term in terms if term in kept]


def place_entries(
    terms: Sequence[Term], space: Space, lang: str | None, description: str, most: int = MOST_PHRASES
) -> Vectors:
    """A row for each term. Phrases that are too many for an encoder to read lie amid their words."""
    parts = {term: [Term(word, term.lang) for word in _GAP.split(term.word) if word] for term in terms}
    # Vietnamese writes a space between the syllables of a word.
    composed = {term for term in terms if len(parts[term]) > 1 and (term.lang or lang) != "vi"}
    if len(composed) <= most or not space.reads_any_word:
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
