"""Parts of speech from the tagsets that lexicons and word lists use, as Universal Dependencies tags."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

# Beside each tag: names and abbreviations from dictionaries, WordNet, the USAS core tagset, Penn and CLAWS.
_SPELLINGS = {
    "NOUN": "n nn nouns subst substantive nc [ns][mf] nn[0-2sablotu][0-2a]? nd1",
    "PROPN": "pnoun propernoun proper name np np[0-2sdm][12]? nnps?",
    "VERB": "v vb verbs vt vi vtr vb[dgnpz] vv[0bdginz]?k?",
    "AUX": "auxiliary modal md vm[0k]? v[dh][0dginz] vb(0|dr|dz|i|m|r)",
    "ADJ": "a s adjective adjectives jj[rstk]? jk aj[0cs]",
    "ADV": "r adverb adverbs rb[rs]? wrb r[rg](q|qv|r|t)? r[lta] av0",
    "ADP": "prep preposition postp postposition adposition in i[ifow]",
    "PRON": "pronoun prp[$]? wp[$]? pp[hixyg][a-z0-9]* pn1?",
    "DET": "art article determiner dt wdt pdt at1? d[dab][12q]?",
    "NUM": "number numeral card cd m[cd][12]?",
    "CCONJ": "conj conjunction coor ccb?",
    "SCONJ": "cs[antw]?",
    "PART": "particle prt rp to",
    "INTJ": "interj interjection int excl uh",
    "PUNCT": "punc punctuation",
    "SYM": "symbol",
    "X": "fw abr abbr abbrev",
}

# Field dictionaries are often written in French, Spanish, Portuguese or Indonesian.
_TRANSLATIONS = {
    "NOUN": "nom nome nombre substantif sub?stantivo nomina",
    "PROPN": "nompropre nomepróprio nombrepropio",
    "VERB": "verb[aeo]",
    "ADJ": "adjectif adjec?tivo adjektiva",
    "ADV": "adverb(e|io|ia) advérbio",
    "ADP": "préposition preposición preposição preposisi",
    "PRON": "pronom(e|bre|ina)?",
    "NUM": "numéral numeralia",
    "CCONJ": "conjonction conjunción conjunção konjungsi",
    "INTJ": "interjección interjeição interjeksi",
}

# Two tagsets give other meanings to WordNet's letters: that of the Russian National Corpus, and Prague's for Czech.
_RUSSIAN = {"s": "NOUN", "s-pro": "PRON", "a-pro": "DET", "a-num": "ADJ", "adv-pro": "ADV", "pr": "ADP"}
_RUSSIAN |= {"spro": "PRON", "apro": "DET", "anum": "ADJ", "advpro": "ADV", "praedic": "ADV", "parenth": "ADV"}
_PRAGUE = {"c": "NUM", "d": "ADV", "i": "INTJ", "j": "CCONJ", "p": "PRON", "r": "ADP", "t": "PART", "z": "PUNCT"}

UNIVERSAL_TAGS = tuple(_SPELLINGS)
FUNCTION_CLASSES = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")


@lru_cache(maxsize=1024)
def universal_pos(tag: str) -> str | None:
    """`noun`, `n.`, `NN1` and `NOUN` are all `NOUN`. None for an empty, wildcard or unknown tag."""
    spelling = _spelling(tag)
    for universal, others in _SPELLINGS.items():
        if re.fullmatch("|".join(f"{universal.lower()} {others} {_TRANSLATIONS.get(universal, '')}".split()), spelling):
            return universal
    return None


def tagset(tags: Iterable[str], lang: str | None = None) -> Callable[[str], str | None]:
    """`universal_pos` for the tags of one file, which together show what `S` or `R` means in it."""
    seen = set(map(_spelling, set(tags)))
    own: dict[str, str] = {}
    if lang in ("cs", "sk") or (lang != "en" and seen & set("cdijpt") and max(map(len, seen)) == 1):
        own = _PRAGUE | {"s": "NOUN"}
    elif lang != "en" and not any(universal_pos(tag) == "NOUN" for tag in seen):
        own = _RUSSIAN
    return lru_cache(maxsize=1024)(lambda tag: own.get(_spelling(tag)) or universal_pos(tag))


def _spelling(tag: str) -> str:
    return unicodedata.normalize("NFKC", tag).lower().replace(" ", "").replace(".", "").strip("()")
