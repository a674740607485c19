"""Finds the articles for a word as it is written."""

from typing import NamedTuple

from sememe.knowledge.index import LONGEST, DictionaryIndex, Posting
from sememe.knowledge.spelling import bare, only_lacks_marks, plain, vowelled
from sememe.tuning import TUNING

# The ways in which a word can lead to a headword, from the surest to the loosest.
MATCHES = (
    "exact",
    "inflection",
    "variant",
    "affix",
    "derivation",
    "relative",
    "cognate",
    "compound",
    "phrase",
    "spelling",
)
SURE_MATCHES = MATCHES[:3]


class Hit(NamedTuple):
    """An article for a word, or for the part of a compound or phrase that has the number `part`."""

    article: int
    match: str
    weight: float
    part: int = 0


def listed(index: DictionaryIndex, word: str, match: str = "exact") -> list[Hit]:
    """The articles that have the word as their headword or as a listed form, or else do so but for missing marks."""
    if len(word) > LONGEST:
        return []
    folded = index.speller.folded(word)
    postings = index.postings(bare(folded))
    if not postings:
        return []
    ordinary = plain(folded)
    same = [posting for posting in postings if posting.spelling == folded or plain(posting.spelling) == ordinary]
    if not same:
        match = max(match, "variant", key=MATCHES.index)
        same = [posting for posting in postings if only_lacks_marks(folded, posting.spelling)]
    weights = _weighed(same, folded if ordinary != folded else None)
    # Wiktionary lists a headword's spelling with tone marks or vowel signs among its forms.
    headwords = {posting.article for posting in postings if posting.is_headword}
    has_capital = word[:1].isupper()
    hits = []
    for article, weight in weights.items():
        if len(weights) > 1 and index.article(article).headword[:1].isupper() != has_capital:
            weight *= TUNING.lookup.other_case[has_capital]
        hits.append(Hit(article, match if article in headwords or match != "exact" else "inflection", weight))
    return hits


def _weighed(postings: list[Posting], with_vowels: str | None) -> dict[int, float]:
    form_weight = TUNING.lookup.also_a_form if any(posting.is_headword for posting in postings) else 1.0
    weights: dict[int, float] = {}
    for article, is_headword, _ in postings:
        weights[article] = max(weights.get(article, 0), 1.0 if is_headword else form_weight)
    if with_vowels:
        agreeing = {posting.article for posting in postings if vowelled(posting.spelling) == vowelled(with_vowels)}
        if agreeing:
            return {
                article: weight * (1 if article in agreeing else TUNING.lookup.other_vowels)
                for article, weight in weights.items()
            }
    return weights


def by_key(index: DictionaryIndex, key: str, match: str) -> list[Hit]:
    """The articles that have a bare spelling, whatever their marks."""
    weights = _weighed(index.postings(key), None)
    return [Hit(article, match, weight) for article, weight in weights.items()]
