"""A word's senses in the user's dictionaries, which may lead to English through one another or not at all."""

from collections.abc import Callable, Sequence

from sememe.knowledge.glosses import parse_gloss
from sememe.knowledge.lookup import Hit, listed
from sememe.knowledge.own import Direction
from sememe.knowledge.reading import SenseReader
from sememe.knowledge.senses import DictionarySense, pooled
from sememe.term import Term

MOST_TRANSLATIONS = 24  # That are followed from one dictionary into the next.
MOST_PIVOTS = 4


class Chains:
    """`catalogue` gives the senses of a translation that is not English, where no dictionary of the user's does."""

    def __init__(
        self, directions: Sequence[Direction], reader: SenseReader, catalogue: Callable[[Term], list[DictionarySense]]
    ) -> None:
        self._directions, self._reader, self._catalogue = directions, reader, catalogue

    def senses(self, direction: Direction, lang: str | None, hits: Sequence[Hit]) -> list[DictionarySense]:
        """The senses of articles that were found on one side of a dictionary."""
        index = direction.index(lang)
        if direction.target.lang == "en":
            senses = self._reader.of_hits(index, hits)
            return [sense._replace(equivalents=self._onward(sense.translations, direction)[1]) for sense in senses]
        found = []
        for hit in hits:
            (source, _), headword, definitions = index.article(hit.article)
            for text, pos, weight in definitions[:MOST_TRANSLATIONS]:
                gloss = parse_gloss(text)
                words = gloss.translations or (gloss.text,)
                english, further = self._onward(words, direction)
                terms = (*(Term(word, direction.target.lang) for word in words), *further)
                if direction.source.lang == "en":
                    english = [headword]
                pivots = [sense for word in english if (sense := self._reader.of_gloss(headword, word, pos, source))]
                pivots = pivots or [sense for term in terms[:MOST_PIVOTS] for sense in self._catalogue(term)]
                own = DictionarySense(
                    headword, pos, gloss.text, words, (), weight * hit.weight, hit.match, source, terms
                )
                found.append(through(own, pivots))
        return found

    def _onward(self, words: Sequence[str], direction: Direction) -> tuple[list[str], tuple[Term, ...]]:
        """The English words, and the other words, that the user's other dictionaries lead to from these."""
        english: list[str] = []
        others: list[Term] = []
        queue, used = [(words, direction.target.lang)], {direction.dictionary}
        for step, lang in queue:
            for onward in self._directions:
                if onward.dictionary in used or not onward.fits(lang) or (onward.source.lang == "en") != (lang == "en"):
                    continue
                index = onward.index(lang)
                articles = [index.article(hit.article) for word in step for hit in listed(index, word)]
                glosses = [parse_gloss(text) for article in articles for text, _, _ in article.definitions]
                if reached := [word for gloss in glosses for word in gloss.translations][:MOST_TRANSLATIONS]:
                    used.add(onward.dictionary)
                    queue.append((reached, onward.target.lang))
                    if onward.target.lang == "en":
                        english += reached
                    else:
                        others += [Term(word, onward.target.lang) for word in reached]
        return english, tuple(dict.fromkeys(others))


def through(sense: DictionarySense, pivots: Sequence[DictionarySense]) -> DictionarySense:
    """Give a sense whose translations are not English the English words and the synsets that they lead to."""
    english = tuple(dict.fromkeys(pivot.translations[0] for pivot in pivots if pivot.translations))
    return sense._replace(translations=english[:MOST_PIVOTS] or sense.translations, synsets=pooled(pivots))
