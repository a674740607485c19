"""Looks a word up in the lexicons and the dictionaries, and decides what the predictor must be asked about it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import Language
from sememe.language.tokens import is_address, names_address
from sememe.prediction.predictor import Predictor
from sememe.prediction.usage import by_usage
from sememe.tagging.entries import Entries
from sememe.tagging.word_classes import LONGEST_NAME, WordClasses, fixed_class, is_sure
from sememe.tagging.words import Weighed
from sememe.term import Term

LONGEST_WORD = 100
GIVEN_LEMMA = 30  # How much more a headword weighs if a treebank or spaCy gave it as the lemma.


class WordFacts(NamedTuple):
    """What is known of a word before the predictor is asked."""

    form: str
    lemmas: dict[str, str]  # By class. The key "" has the lemma of all the others.
    listed: Weighed
    senses: Sequence[DictionarySense]
    probes: dict[Term, float]  # For a word that is not listed: what the predictor is asked, and each answer's weight.


class WordLookup:
    """Finds the facts about words of one language. The first of the `lexicons` that lists a word gives its entries."""

    def __init__(
        self, predictor: Predictor, language: Language, lexicons: Sequence[Entries], classes: WordClasses
    ) -> None:
        self._predictor, self._language, self._lexicons, self._classes = predictor, language, lexicons, classes
        self._tuning = predictor.tuning.tagging
        # In text of unknown language, a word may still be a form of one of the lexicon's.
        self.likeliest = language if language.code else Language.of(predictor.lexicon.language)

    def facts(self, key: str) -> WordFacts:
        form, _, given = key.partition("\t")
        form, language = Language.normalise(form), self._language
        if len(form) > LONGEST_WORD:
            return WordFacts(form, {"": form}, {}, [], {})
        if is_address(form):
            own = {tags: item for tags, item in self._listed(form, {}).items() if names_address(item[0].evidence[0])}
            return WordFacts(form, {"": form}, own, [], {})
        if fixed_class(form) is not None:
            return WordFacts(form, {"": form}, self._listed(form, {}), [], {})
        given = language.lower(Language.normalise(given))
        lemma = given or self.likeliest.lemma(form)
        senses = self.senses(form, lemma, GIVEN_LEMMA if given else self._tuning.lemma)
        lemmas = {"": lemma} | ({} if given else self._lemmas_by_class(senses))
        if listed := self._listed(form, lemmas):
            return WordFacts(form, lemmas, listed, senses, {})
        if not (given or language.code):
            lemmas = {"": language.lower(form)}
        return WordFacts(form, lemmas, {}, senses, self._probes(form, lemmas[""], senses))

    def senses(self, form: str, lemma: str, lemma_weight: float) -> list[DictionarySense]:
        """The dictionaries' senses of the form and of its lemma, weighed by their use in running text."""
        knowledge, language = self._predictor.knowledge, self._language
        own, base = Term(form, language.code), Term(lemma, language.code)
        if language.code == "en" or lemma == language.lower(form):
            senses = knowledge.senses(own)
        else:
            senses = knowledge.senses(own, sure=True)
            if all(language.lower(sense.headword) != lemma for sense in senses):
                more = knowledge.senses(base, sure=bool(senses))
                senses = senses + [s._replace(match="inflection") if s.match == "exact" else s for s in more]
            senses = [
                sense._replace(weight=sense.weight * lemma_weight) if language.lower(sense.headword) == lemma else sense
                for sense in senses
            ]
        return by_usage(form, language, senses, knowledge.graph, self._predictor.tuning.senses)

    def _listed(self, form: str, lemmas: dict[str, str]) -> Weighed:
        return next(filter(None, (entries.weigh(form, lemmas, self._language) for entries in self._lexicons)), {})

    def _lemmas_by_class(self, senses: Sequence[DictionarySense]) -> dict[str, str]:
        """`left` is a form of `leave` as a verb, and its own lemma as an adjective."""
        if not any(sense.match == "inflection" for sense in senses):
            return {}
        headwords: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for sense in senses:
            if sense.pos in OPEN_CLASSES and sense.match in ("exact", "inflection") and " " not in sense.headword:
                headwords[sense.pos][self._language.lower(sense.headword)] += sense.weight
        return {pos: max(weights, key=weights.__getitem__) for pos, weights in headwords.items()}

    def _probes(self, form: str, lemma: str, senses: Sequence[DictionarySense]) -> dict[Term, float]:
        """The headwords that the form may belong to, or else its lemma. Its other forms then need no new prediction."""
        language, lower = self._language, self._language.lower(form)
        weights: dict[str, float] = defaultdict(float)
        if is_sure(senses) or (form == lower == lemma and senses and senses[0].match == "affix"):
            for sense in senses:
                weights[sense.headword] += sense.weight
        elif form[0].isdigit() and not self._lexicons[-1].class_tags("NUM"):  # As `1848-ban` is.
            return {}
        elif len(form) > LONGEST_NAME and not language.capitalises_nouns:
            weights[lemma] = 1
        else:
            weights[form if lemma == lower else lemma.capitalize() if form.istitle() else lemma] = 1
        # A table of vectors may have the form and not its lemma, and costs nothing to ask.
        if not self._predictor.space.reads_any_word or self._classes.needs_form(form, senses):
            weights[form if form in weights else lower] += self._tuning.by_form * sum(weights.values())
        least = self._tuning.least_headword * max(weights.values())
        return {Term(word, language.code): weight for word, weight in weights.items() if weight >= least}
