"""A lexicon's entries for a word, weighed by how likely each is in running text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from sememe.language.language import Language
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.prediction.senses import sense_priors
from sememe.space.protocol import Vectors
from sememe.tagging.classes import AUX, CLASSES, COLUMN, GRAMMATICAL, PROPN, VERB
from sememe.tagging.words import Reading, Tags
from sememe.term import Term
from sememe.tuning import Tuning

Weighed = dict[Tags, tuple[Reading, Vectors]]  # Each reading, with its weight in each class.

ENDING = 2


class Entries:
    """`usage` counts the parts of speech that words have in the lexicon's templates."""

    def __init__(self, lexicon: Lexicon, usage: Mapping[str, Mapping[str, int]], tuning: Tuning) -> None:
        self.lexicon, self._lookup, self._usage, self._tuning = lexicon, lexicon.lookup, usage, tuning

    def weigh(self, form: str, lemma: str, language: Language) -> Weighed:
        """The entries of the form, in any letter case, and in the classes that those lack, the entries of its lemma."""
        lower, lang, tuning = language.lower(form), language.code, self._tuning.tagging
        own = self._lookup(Term(form, lang))
        if form != lower:
            own = list(dict.fromkeys(own + self._lookup(Term(lower, lang))))
        factors = np.ones(len(CLASSES), np.float32)
        factors[PROPN] = tuning.name_opening if form != lower else tuning.name_in_lower_case
        if lemma != lower:
            covered = {sense.pos for sense in own if sense.word == lower or sense.word == form}
            inflected = [sense for sense in self._lookup(Term(lemma, lang)) if sense.pos not in covered]
            for pos in {sense.pos for sense in inflected} - {"PROPN"}:
                factors[COLUMN[pos]] *= tuning.by_lemma * self._ending_fit(lower, pos)
            own = list(dict.fromkeys(own + inflected))
        return self._weighed(own, factors * self._usual(lower))

    def class_tags(self, *classes: str) -> Tags:
        """The commonest first sense of the words of these classes: what the lexicon does with a number, or a name."""
        counts = sum((self._first_senses[name] for name in classes), Counter[Tags]())
        return counts.most_common(1)[0][0] if counts else ()

    def _weighed(self, senses: Sequence[Sense], factors: Vectors) -> Weighed:
        weighed: Weighed = {}
        for sense, prior in sense_priors(senses, self._tuning.senses).items():
            reading, column = Reading(sense.meaning.tags, "entry", (sense.entry,)), COLUMN[sense.pos]
            _, weights = weighed.setdefault(reading.tags, (reading, np.zeros(len(CLASSES), np.float32)))
            weights[column] = prior * factors[column]
        # A verb that also has the tag of prepositions and conjunctions has it as an auxiliary.
        verbs = {sense.meaning.tags for sense in senses if sense.pos == "VERB"}
        if self.grammatical in verbs and len(verbs) > 1 and all(sense.pos != "AUX" for sense in senses):
            weighed[self.grammatical][1][AUX] = factors[VERB]
        return weighed

    def _usual(self, word: str) -> Vectors:
        factors = np.ones(len(CLASSES), np.float32)
        for pos, count in self._usage.get(word, {}).items():
            factors[COLUMN[pos]] = (1 + count) ** 0.5
        return factors

    def _ending_fit(self, form: str, pos: str | None) -> float:
        """How common the class is among listed words that end like the form, against the commonest class."""
        counts = self._endings.get(form[-ENDING:])
        return (counts[pos] + 1) / (max(counts.values()) + 1) if counts else 1.0

    @cached_property
    def grammatical(self) -> Tags:
        """What the lexicon does with prepositions and conjunctions."""
        return self.class_tags(*GRAMMATICAL)

    @cached_property
    def _first_senses(self) -> dict[str | None, Counter[Tags]]:
        firsts = {(sense.word, sense.pos): sense for sense in reversed(self.lexicon.senses)}
        counts: dict[str | None, Counter[Tags]] = defaultdict(Counter)
        for sense in firsts.values():
            counts[sense.pos][sense.meaning.tags] += 1
        return counts

    @cached_property
    def _endings(self) -> dict[str, Counter[str | None]]:
        endings: dict[str, Counter[str | None]] = defaultdict(Counter)
        for word, pos in _distinct_words(self.lexicon.senses):
            endings[word[-ENDING:]][pos] += 1
        return endings


def _distinct_words(senses: Iterable[Sense]) -> set[tuple[str, str | None]]:
    return {(sense.word, sense.pos) for sense in senses if sense.word.islower()}
