"""Tells an encoder which language it is reading.

Alone, the Hungarian `bánya` (a mine) reads as a name, and the Finnish `uni` (sleep) as a university. After a function
word of their language they are understood. What that word adds to every vector is then taken out again.
A language that needs no cue has its offset from all languages taken out instead.
"""

from collections.abc import Container, Iterable, Sequence
from pathlib import Path

import numpy as np
import regex

from sememe.files.storage import cached, digest
from sememe.language.language import Language
from sememe.space.protocol import Space, Vectors, unit_rows
from sememe.term import Term

# Mostly the word for "that". English is what encoders assume, and other scripts than these show their language.
_CUES = """af:dat az:bir be:што bg:че bs:koji ca:que ceb:nga cs:že cy:yn da:og de:dass eo:kaj es:que et:ning eu:eta
fi:että fil:ang fr:que fy:fan ga:agus gd:agus gl:que ha:cewa hr:koji ht:yon hu:egy id:yang ig:ahụ is:að it:che jv:sing
kk:бір ky:бир la:quod lb:datt lt:kad lv:kas mg:ny mk:дека mn:нь ms:yang mt:illi nb:og nl:dat nn:og no:og pl:że pt:que
ro:că ru:что rw:uko sk:že sl:ki so:iyo sq:që su:anu sv:att sw:kwamba tg:ки tk:bir tl:ang tr:bir tt:бер uk:що uz:bir
vi:là xh:ukuba yo:pé zu:ukuthi"""
CUES = dict(pair.split(":") for pair in _CUES.split())
SAMPLE = Path(__file__).with_name("data") / "sample.txt"
_SHARED_SCRIPTS = regex.compile(r"[\p{Latin}\p{Cyrillic}]")


def embed_cued(space: Space, terms: Sequence[Term], languages: Container[str | None], remember: str) -> Vectors:
    """The encoder's vectors, with a cue before the words of some languages."""
    cued = [term.lang in languages and _needs_cue(term) for term in terms]
    texts = [_cued(term) if has_cue else term for term, has_cue in zip(terms, cued, strict=True)]
    vectors = space.embed(texts, remember=remember)
    for lang in {term.lang for term in terms if term.lang and term.lang in languages}:
        rows = [row for row, term in enumerate(terms) if term.lang == lang and (cued[row] or lang not in CUES)]
        shifted = unit_rows(vectors[rows] - _shift(space, lang, CUES.get(lang)))
        vectors[rows] = shifted * vectors[rows].any(axis=1, keepdims=True)
    return vectors


def words_of_all_languages() -> list[str]:
    """A fixed sample of ordinary words from every frequency list, which scripts/build_vectors.py draws."""
    return SAMPLE.read_text("utf-8").split("\n")


def _needs_cue(term: Term) -> bool:
    return term.lang in CUES and bool(_SHARED_SCRIPTS.match(term.word))


def _cued(term: Term) -> Term:
    return Term(f"{CUES[str(term.lang)]} {term.word}", term.lang)


def _shift(space: Space, lang: str, cue: str | None) -> Vectors:
    """The mean effect of the cue, or else of the language, on fixed words: no vector may depend on its batch."""

    def mean(terms: Iterable[Term]) -> Vectors:
        return space.embed(list(terms), remember="Placing ordinary words for comparison, once").mean(axis=0)

    def measure(folder: Path) -> None:
        shift, words = np.zeros(space.dim, np.float32), Language.of(lang).common_keys()
        if cue:  # Where wordfreq lacks the language, any words that are not English do as well.
            terms = [Term(word, lang) for word in (words or Language.of("id").common_keys())[1000::90]]
            shift = mean(map(_cued, terms)) - mean(terms)
        elif words := words[300::30]:
            shift = mean(map(Term, words)) - mean(map(Term, words_of_all_languages()))
        shift.astype("<f4").tofile(folder / "shift")

    return np.fromfile(cached("shifts", digest(space.fingerprint, lang, cue or ""), measure) / "shift", "<f4")
