"""Parts of speech from the tagsets that lexicons and word lists use, as Universal Dependencies tags."""

import re
import unicodedata
from functools import lru_cache

# Beside each tag: names and abbreviations from dictionaries, WordNet, the USAS core tagset, Penn and CLAWS.
_SPELLINGS = {
    "NOUN": "n nn nouns subst substantive nc nn[0-2sablotu][0-2a]? nd1",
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
    "X": "fw abr abbr",
}

UNIVERSAL_TAGS = tuple(_SPELLINGS)


@lru_cache(maxsize=1024)
def universal_pos(tag: str) -> str | None:
    """`noun`, `n.`, `NN1` and `NOUN` are all `NOUN`. None for an empty, wildcard or unknown tag."""
    spelling = unicodedata.normalize("NFKC", tag).lower().replace(" ", "").replace(".", "").strip("()")
    for universal, others in _SPELLINGS.items():
        if re.fullmatch("|".join([universal.lower(), *others.split()]), spelling):
            return universal
    return None
