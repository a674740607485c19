"""Tells an encoder which language it is reading.

Alone, the Hungarian `bánya` (a mine) reads as a name, and the Finnish `uni` (sleep) as a university. After a function
word of their language they are understood. What that word adds to every vector is then taken out again.
A language that needs no cue has its offset from all languages taken out instead.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
import regex

from sememe.space.encoder.space import EncoderSpace
from sememe.space.joined import JoinedSpace
from sememe.space.memory import embed_remembered
from sememe.space.protocol import Space, Vectors, unit_rows
from sememe.storage import cached, digest
from sememe.term import Term
from sememe.text.languages import common_words, words_of_all_languages

# Mostly the word for "that". English is what encoders assume, and other scripts than these show their language.
_CUES = """af:dat az:bir be:што bg:че bs:koji ca:que ceb:nga cs:že cy:yn da:og de:dass eo:kaj es:que et:ning eu:eta
fi:että fil:ang fr:que fy:fan ga:agus gd:agus gl:que ha:cewa hr:koji ht:yon hu:egy id:yang ig:ahụ is:að it:che jv:sing
kk:бір ky:бир la:quod lb:datt lt:kad lv:kas mg:ny mk:дека mn:нь ms:yang mt:illi nb:og nl:dat nn:og no:og pl:że pt:que
ro:că ru:что rw:uko sk:že sl:ki so:iyo sq:që su:anu sv:att sw:kwamba tg:ки tk:bir tl:ang tr:bir tt:бер uk:що uz:bir
vi:là xh:ukuba yo:pé zu:ukuthi"""
CUES = dict(pair.split(":") for pair in _CUES.split())
_SHARED_SCRIPTS = regex.compile(r"[\p{Latin}\p{Cyrillic}]")


def embed_cued(space: Space, terms: Sequence[Term], own_lang: str | None, remembered: str | None = None) -> Vectors:
    """`space.embed`, with cues where the space is an encoder. With a description, it is `embed_remembered`.

    Words of `own_lang`, the lexicon's, are read as its entries are: without a cue.
    """
    if isinstance(space, JoinedSpace):
        return space.join(terms, lambda part: embed_cued(part, terms, own_lang, remembered))
    embed: Callable[[Sequence[Term]], Vectors] = space.embed
    if remembered:
        embed = partial(embed_remembered, space, description=remembered)
    if not isinstance(space, EncoderSpace):
        return embed(terms)
    cued = [_needs_cue(term) and term.lang != own_lang for term in terms]
    vectors = embed([_cued(term) if has_cue else term for term, has_cue in zip(terms, cued, strict=True)])
    for lang in {term.lang for term in terms if term.lang and term.lang != own_lang}:
        rows = [row for row, term in enumerate(terms) if term.lang == lang and (cued[row] or lang not in CUES)]
        shifted = unit_rows(vectors[rows] - _shift(space, lang, CUES.get(lang)))
        vectors[rows] = shifted * vectors[rows].any(axis=1, keepdims=True)
    return vectors


def _needs_cue(term: Term) -> bool:
    return term.lang in CUES and bool(_SHARED_SCRIPTS.match(term.word))


def _cued(term: Term) -> Term:
    return Term(f"{CUES[str(term.lang)]} {term.word}")


@cache
def _shift(space: EncoderSpace, lang: str, cue: str | None) -> Vectors:
    """The mean effect of the cue, or else of the language, on fixed words: no vector may depend on its batch."""

    def mean(terms: Iterable[Term]) -> Vectors:
        return embed_remembered(space, list(terms), "Placing ordinary words for comparison, once").mean(axis=0)

    def measure(folder: Path) -> None:
        shift = np.zeros(space.dim, np.float32)
        if cue:  # Where wordfreq lacks the language, any words that are not English do as well.
            terms = [Term(word, lang) for word in (common_words(lang) or common_words("id"))[1000::90]]
            shift = mean(map(_cued, terms)) - mean(terms)
        elif words := common_words(lang)[300::30]:
            shift = mean(map(Term, words)) - mean(map(Term, words_of_all_languages()))
        np.save(folder / "shift.npy", shift)

    return np.load(cached("cues", digest(space.fingerprint, lang, cue or ""), measure) / "shift.npy")
