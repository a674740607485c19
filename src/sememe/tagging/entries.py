"""A lexicon's entries for a word, weighed by how likely each is in running text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from sememe.lexicon.model import Lexicon, Sense
from sememe.space.protocol import Vectors
from sememe.tagging.classes import AUX, CLASSES, COLUMN, GRAMMATICAL, PROPN, USAGE, VERB
from sememe.tagging.words import Reading, Tags
from sememe.term import Term

Weighed = dict[Tags, tuple[Reading, Vectors]]  # Each reading, with its weight in each class.

RANK_POWER = 1.5  # A word's nth sense is used 1/n^1.5 as often as its first.
BY_LEMMA = 0.7  # The weight of a lemma's entries beside those of the form itself.
NAME_OPENING = 0.15  # That of a name that is also a common word, at the start of a sentence.
NAME_IN_LOWER_CASE = 0.02
ENDING = 2


def sense_tags(sense: Sense) -> Tags:
    return (sense.tag,) if sense.tag else sense.features


class Entries:
    """`usage` counts the parts of speech that words have in the lexicon's templates."""

    def __init__(
        self, lexicon: Lexicon, lookup: Callable[[Term], list[Sense]], usage: Mapping[str, Mapping[str, int]]
    ) -> None:
        self.lexicon, self._lookup, self._usage = lexicon, lookup, usage

    def weigh(self, form: str, lemma: str, lang: str | None, auxiliaries: bool = True) -> Weighed:
        """The entries of the form, in any letter case, and in the classes that those lack, the entries of its lemma.

        That `be` and `have` are also `auxiliaries` does not carry over to their translations.
        """
        lower = form.lower()
        own = self._lookup(Term(form, lang))
        if form != lower:
            own = list(dict.fromkeys(own + self._lookup(Term(lower, lang))))
        factors = np.ones(len(CLASSES), np.float32)
        factors[PROPN] = NAME_OPENING if form != lower else NAME_IN_LOWER_CASE
        if lemma != lower:
            covered = {sense.pos for sense in own if sense.word == lower or sense.word == form}
            inflected = [sense for sense in self._lookup(Term(lemma, lang)) if sense.pos not in covered]
            for pos in {sense.pos for sense in inflected} - {"PROPN"}:
                factors[COLUMN[pos]] *= BY_LEMMA * self._ending_fit(lower, pos)
            own = list(dict.fromkeys(own + inflected))
        return self._weighed(own, factors * self._usual(lower), auxiliaries)

    def class_tags(self, *classes: str) -> Tags:
        """The commonest first sense of the words of these classes: what the lexicon does with a number, or a name."""
        counts = sum((self._first_senses[name] for name in classes), Counter[Tags]())
        return counts.most_common(1)[0][0] if counts else ()

    @cached_property
    def is_exclusive(self) -> bool:
        """Whether a sense is one tag, as in a thesaurus, and not a bundle of features, as in HowNet."""
        return 10 * sum(len(sense_tags(sense)) > 1 for sense in self.lexicon.senses) < len(self.lexicon.senses)

    def _weighed(self, senses: Sequence[Sense], factors: Vectors, auxiliaries: bool) -> Weighed:
        by_class: dict[int, dict[Tags, Sense]] = defaultdict(dict)
        for sense in senses:
            by_class[COLUMN[sense.pos]].setdefault(sense_tags(sense), sense)
        # A verb that also has the tag of prepositions and conjunctions has it as an auxiliary.
        verbs = by_class.get(VERB, {})
        if auxiliaries and AUX not in by_class and self.grammatical in verbs and len(verbs) > 1:
            by_class[AUX] = {self.grammatical: verbs[self.grammatical]}
            factors = factors.copy()
            factors[AUX] = factors[VERB] / USAGE[AUX]
        weighed: Weighed = {}
        for column, ranked in by_class.items():
            shares = [rank**-RANK_POWER for rank in range(1, len(ranked) + 1)]
            for (tags, sense), share in zip(ranked.items(), shares, strict=True):
                reading = Reading(tags, "entry", (sense.word + "*" * sense.prefix,))
                _, weights = weighed.setdefault(tags, (reading, np.zeros(len(CLASSES), np.float32)))
                weights[column] = share * USAGE[column] * factors[column]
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
            counts[sense.pos][sense_tags(sense)] += 1
        return counts

    @cached_property
    def _endings(self) -> dict[str, Counter[str | None]]:
        endings: dict[str, Counter[str | None]] = defaultdict(Counter)
        for word, pos in _distinct_words(self.lexicon.senses):
            endings[word[-ENDING:]][pos] += 1
        return endings


def _distinct_words(senses: Iterable[Sense]) -> set[tuple[str, str | None]]:
    return {(sense.word, sense.pos) for sense in senses if sense.word.islower()}
