"""A dictionary's headwords of several words, such as French `d'abord` and Vietnamese `bệnh viện`."""

from collections.abc import Iterator

import regex

from sememe.knowledge.articles import MARGINAL
from sememe.knowledge.index import DictionaryIndex
from sememe.tuning import TUNING

MOST_WORDS = 4
CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "CCONJ", "SCONJ")

# A segmenter cuts the compounds of these scripts into their parts.
_MAY_SPLIT = regex.compile(r"[ '’]|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{4}")
_LITERAL = regex.compile(r"Used other than|.* \b(?:form|spelling|contraction) of\b", regex.IGNORECASE)


def phrases_of(index: DictionaryIndex) -> Iterator[str]:
    """Those of function words alone are left out, as they mostly meet by chance."""
    language = index.speller.language
    for _, headword, ((text, pos, weight), *_) in map(index.article, range(len(index))):
        if pos in CLASSES and weight > MARGINAL and _MAY_SPLIT.search(headword) and not _LITERAL.match(text):
            words = language.tokenise(headword)
            if 1 < len(words) <= MOST_WORDS and all(word.is_word for word in words):
                zipfs = (language.zipf(word.text.replace("'", "")) or 0 for word in words)
                if min(zipfs) < TUNING.tagging.function_word:
                    yield headword
