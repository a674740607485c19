"""The headwords that running text has as several words: French `d'abord`, Vietnamese `bệnh viện`, German `anrufen`."""

from collections import Counter
from collections.abc import Iterator

import regex

from sememe.knowledge.articles import MARGINAL
from sememe.knowledge.index import DictionaryIndex
from sememe.knowledge.spelling import splits
from sememe.tuning import TUNING

MOST_WORDS = 4
CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "CCONJ", "SCONJ")
FEWEST_VERBS = 5  # That a particle begins.

# A segmenter cuts the compounds of these scripts into their parts.
_MAY_SPLIT = regex.compile(r"[ '’]|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{4}")
_LITERAL = regex.compile(r"Used other than|.* \b(?:form|spelling|contraction) of\b", regex.IGNORECASE)


def phrases_of(index: DictionaryIndex) -> Iterator[str]:
    """Of those made of the commonest words alone, only adpositions are given, such as Hindi `के लिए`."""
    language = index.speller.language
    for (_, kind), headword, ((text, pos, weight), *_) in map(index.article, range(len(index))):
        # A wordnet's phrases mostly describe, but Vietnamese writes the syllables of any word apart.
        is_word = pos in CLASSES or (kind == "synsets" and language.code == "vi")
        if is_word and weight > MARGINAL and _MAY_SPLIT.search(headword) and not _LITERAL.match(text):
            words = language.tokenise(headword)
            if 1 < len(words) <= MOST_WORDS and all(word.is_word for word in words):
                zipfs = (language.zipf(word.text.replace("'", "")) or 0 for word in words)
                if pos == "ADP" or min(zipfs) < TUNING.lookup.chance_phrase:
                    yield headword


def particle_verbs_of(index: DictionaryIndex) -> list[tuple[str, str]]:
    """The verbs that are a particle and another verb in one word, each as those two."""
    verbs, particles = set(), set()
    for _, headword, definitions in map(index.article, range(len(index))):
        classes = {pos for _, pos, weight in definitions if weight > MARGINAL} if headword.isalpha() else set()
        if "VERB" in classes:
            verbs.add(headword)
        if not classes.isdisjoint(("ADP", "ADV", "PART")):
            particles.add(headword)
    cuts = (pair for verb in sorted(verbs) for pair in splits(verb, 2, 3))
    pairs = [(particle, verb) for particle, verb in cuts if particle in particles and verb in verbs]
    counts = Counter(particle for particle, _ in pairs)
    return [pair for pair in pairs if counts[pair[0]] >= FEWEST_VERBS]
