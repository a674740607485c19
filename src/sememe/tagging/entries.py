"""A lexicon's entries for a word, weighed by how likely each is in running text."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

import numpy as np

from sememe.language.language import Language
from sememe.language.pos import FUNCTION_CLASSES
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.prediction.senses import sense_priors
from sememe.tagging.classes import AUX, CLASSES, COLUMN, GRAMMATICAL, PROPN
from sememe.tagging.words import Reading, Tags, Weighed
from sememe.term import Term
from sememe.tuning import Tuning


class Entries:
    """Looks words up in one lexicon, and says how that lexicon treats names, numbers and function words."""

    def __init__(self, lexicon: Lexicon, tuning: Tuning) -> None:
        self.lexicon, self._lookup, self._tuning = lexicon, lexicon.lookup, tuning
        self.class_tags = cache(self._class_tags)

    def weigh(self, form: str, lemmas: Mapping[str, str], language: Language) -> Weighed:
        """The entries of the form, in any letter case, and those of its lemmas in the classes that it lacks."""
        lower, lang = language.lower(form), language.code
        senses = self._lookup(Term(form, lang))
        if form != lower:
            senses = senses + self._lookup(Term(lower, lang))
        covered = {sense.pos for sense in senses if sense.word in (lower, form) or sense.prefix}
        for pos, lemma in lemmas.items():
            if lemma != lower:
                inflected = (sense for sense in self._lookup(Term(lemma, lang)) if sense.pos not in covered)
                senses = senses + [s for s in inflected if s.pos in (pos, None) or not (pos or s.pos in lemmas)]
        return self._weighed(list(dict.fromkeys(senses)))

    def _class_tags(self, *classes: str) -> Tags:
        """The commonest first sense of the words of these classes: what the lexicon does with a number, or a name."""
        counts = sum((self._first_senses[name] for name in classes), Counter[Tags]())
        return counts.most_common(1)[0][0] if counts and 4 * max(counts.values()) >= counts.total() else ()

    @cached_property
    def grammatical(self) -> Tags:
        """What the lexicon does with prepositions and conjunctions."""
        return self.class_tags(*GRAMMATICAL)

    @cached_property
    def has_classes(self) -> bool:
        """Whether any entry names its part of speech."""
        return any(sense.pos for sense in self.lexicon.senses)

    @cached_property
    def name_tags(self) -> frozenset[Tags]:
        """The tags that the lexicon keeps for names, if it has such tags."""
        counts = self._first_senses["PROPN"] if self.class_tags("PROPN") else Counter()
        least = self._tuning.tagging.typical * counts.total()
        return frozenset(tags for tags, count in counts.items() if count >= least)

    @cached_property
    def lists_function_words(self) -> bool:
        """Whether the lexicon lists most of its language's commonest words, as other than nouns and verbs."""
        common = Language.of(self.lexicon.language).common_keys(40)
        classes = [{sense.pos for sense in self._lookup(Term(word))} for word in common]
        return 4 * sum(not found.isdisjoint([None, *FUNCTION_CLASSES]) for found in classes) >= 3 * len(common)

    def _weighed(self, senses: Sequence[Sense]) -> Weighed:
        weighed: Weighed = {}
        for sense, prior in sense_priors(senses, self._tuning.senses).items():
            reading = Reading(sense.meaning.tags, "entry", (sense.entry,))
            _, weights = weighed.setdefault(reading.tags, (reading, np.zeros(len(CLASSES), np.float32)))
            weights[COLUMN[sense.pos]] = prior
            if sense.pos == "NOUN" and sense.word[0].isupper():  # A thesaurus lists `China` as a noun.
                weights[PROPN] = max(weights[PROPN], prior / 2)
        # A verb that also has the tag of prepositions and conjunctions has it as an auxiliary.
        verbs = {sense.meaning.tags for sense in senses if sense.pos == "VERB"}
        if len(verbs) > 1 and self.grammatical in verbs and all(sense.pos != "AUX" for sense in senses):
            weighed[self.grammatical][1][AUX] = 1
        return weighed

    @cached_property
    def _first_senses(self) -> dict[str | None, Counter[Tags]]:
        firsts = {(sense.word, sense.pos): sense for sense in reversed(self.lexicon.senses)}
        counts: dict[str | None, Counter[Tags]] = defaultdict(Counter)
        for sense in firsts.values():
            counts[sense.pos][sense.meaning.tags] += 1
        return counts
