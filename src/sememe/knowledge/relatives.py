"""Looks for a word that its own language's dictionaries lack in those of related languages."""

from functools import cache

from sememe.knowledge.catalogue import relatives_of
from sememe.knowledge.cognates import Correspondences
from sememe.knowledge.index import DictionaryIndex
from sememe.knowledge.lookup import Hit, by_key, listed
from sememe.knowledge.loose_lookup import is_like_a_name
from sememe.knowledge.shelf import Shelf
from sememe.knowledge.spelling import bare
from sememe.tuning import TUNING


class Relatives:
    """The same spelling in a close relative comes first, and then a cognate."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._between = cache(Correspondences.between)

    def look_up(self, word: str, lang: str, loose: list[Hit]) -> tuple[DictionaryIndex, list[Hit]] | None:
        """A relative's index and its articles for the word, if they are a better match than the `loose` ones."""
        for other in filter(None, map(self._shelf.index, relatives_of(lang, distant=False))):
            if hits := listed(other, word, "relative"):
                return other, hits
        index = self._shelf.index(lang)
        if not (index and relatives_of(lang)) or is_like_a_name(word, index) or " " in word:
            return None
        key = bare(index.speller.folded(word))
        found = [(*cognate, each.relative) for each in self.correspondences(lang) for cognate in each.cognates(key)]
        if not found:
            return None
        best, _, other = max(found, key=lambda item: item[0])
        if loose and loose[0].match != "spelling" and best < TUNING.lookup.sure_cognate:
            return None
        return other, [
            hit._replace(weight=hit.weight * score / best)
            for score, spelling, relative in found
            if relative is other and score > best / 3
            for hit in by_key(other, spelling, "cognate")
        ]

    def correspondences(self, lang: str) -> list[Correspondences]:
        """Those between a language that has small dictionaries and each of its relatives."""
        index = self._shelf.index(lang)
        if not index or len(index) >= TUNING.lookup.small:
            return []
        others = filter(None, map(self._shelf.index, relatives_of(lang)))
        return [self._between(index, other, self._shelf.graph()) for other in others]
