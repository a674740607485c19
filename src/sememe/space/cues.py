"""Tells an encoder which language it is reading.

Alone, the Hungarian `bánya` (a mine) reads as a name, and the Finnish `uni` (sleep) as a university. After a function
word of their language they are understood. What that word adds to every vector is then taken out again.
"""

from collections.abc import Callable, Sequence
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
from sememe.text.languages import common_words

# Mostly the word for "that". English is what encoders assume, and other scripts than these show their language.
_CUES = """af:dat az:bir be:што bg:че bs:koji ca:que ceb:nga cs:že cy:yn da:og de:dass eo:kaj es:que et:ning eu:eta
fi:että fil:ang fr:que fy:fan ga:agus gd:agus gl:que ha:cewa hr:koji ht:yon hu:egy id:yang ig:ahụ is:að it:che jv:sing
kk:бір ky:бир la:quod lb:datt lt:kad lv:kas mg:ny mk:дека mn:нь ms:yang mt:illi nb:og nl:dat nn:og no:og pl:że pt:que
ro:că ru:что rw:uko sk:že sl:ki so:iyo sq:që su:anu sv:att sw:kwamba tg:ки tk:bir tl:ang tr:bir tt:бер uk:що uz:bir
vi:là xh:ukuba yo:pé zu:ukuthi"""
CUES = dict(pair.split(":") for pair in _CUES.split())
_NEEDS_CUE = regex.compile(r"[\p{Latin}\p{Cyrillic}]")
PROBES = slice(1000, None, 90)  # Of a language's common words.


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
    langs = {
        row: lang
        for row, (word, lang, *_) in enumerate(terms)
        if lang and lang in CUES and lang != own_lang and _NEEDS_CUE.match(word)
    }
    vectors = embed([_cued(term.word, langs[row]) if row in langs else term for row, term in enumerate(terms)])
    for lang in set(langs.values()):
        own = [row for row in langs if langs[row] == lang]
        vectors[own] = unit_rows(vectors[own] - _shift(space, lang))
    return vectors


def _cued(word: str, lang: str) -> Term:
    return Term(f"{CUES[lang]} {word}")


@cache
def _shift(space: EncoderSpace, lang: str) -> Vectors:
    """The cue's mean effect on a fixed list of words, so that no word's vector depends on its batch."""

    def measure(folder: Path) -> None:
        words = common_words(lang)[PROBES] or common_words("id")[PROBES]  # Any words that are not English will do.
        change = space.embed([_cued(word, lang) for word in words]) - space.embed(list(map(Term, words)))
        np.save(folder / "shift.npy", change.mean(axis=0))

    return np.load(cached("cues", digest(space.fingerprint, lang, CUES[lang]), measure) / "shift.npy")
