"""Looks a word up in the lexicons and the dictionaries, and decides what the predictor must be asked about it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sememe.knowledge.affix_classes import OPEN_CLASSES
from sememe.knowledge.senses import DictionarySense
from sememe.language.language import RARE, Language
from sememe.language.pos import FUNCTION_CLASSES
from sememe.language.tokens import is_address, names_address
from sememe.prediction.predictor import Predictor
from sememe.prediction.protocol import Probe
from sememe.prediction.usage import by_usage, commonness
from sememe.tagging.entries import Entries
from sememe.tagging.word_classes import LONGEST_NAME, WordClasses, fixed_class, function_share, is_light_verb, is_sure
from sememe.tagging.words import Weighed
from sememe.term import Term

LONGEST_WORD = 100


class WordFacts(NamedTuple):
    """What is known of a word before the predictor is asked."""

    form: str
    lemmas: dict[str, str]  # By class. The key "" has the lemma of all the others.
    listed: Weighed
    senses: Sequence[DictionarySense]
    probes: dict[Probe, float]  # For a word that is not listed: what the predictor is asked, and each answer's weight.

    @property
    def is_doubted(self) -> bool:
        """Whether the form's own spelling has a say beside its dictionary senses."""
        return any(encoding == "form" for _, encoding in self.probes)


class WordLookup:
    """Finds the facts about words of one language. The first of the `lexicons` that lists a word gives its entries."""

    def __init__(
        self, predictor: Predictor, language: Language, lexicons: Sequence[Entries], classes: WordClasses
    ) -> None:
        self._predictor, self._language, self._lexicons, self._classes = predictor, language, lexicons, classes
        self._knowledge = predictor.knowledge.abridged if predictor.fast else predictor.knowledge
        self._tuning = predictor.tuning.tagging
        # In text of unknown language, a word may still be a form of one of the lexicon's.
        self.likeliest = language if language.code else Language.of(predictor.lexicon.language)

    def facts(self, key: str) -> WordFacts:
        form, _, given = key.partition("\t")
        form, language = Language.normalise(form), self._language
        if language.has_dotless_i and form[:1].isalnum() and not form[0].islower():
            form = form.partition("'")[0]  # Turkish parts an ending from a name or a number so: Obama'nın, 2004'te.
        if len(form) > LONGEST_WORD:
            return WordFacts(form, {"": form}, {}, [], {})
        if is_address(form):
            own = {tags: item for tags, item in self._listed(form, {}).items() if names_address(item[0].evidence[0])}
            return WordFacts(form, {"": form}, own, [], {})
        if fixed_class(form) is not None:
            return WordFacts(form, {"": form}, self._listed(form, {}), [], {})
        given = language.lower(Language.normalise(given))
        lemma = given or self.likeliest.lemma(form)
        senses = self.senses(form, lemma, self._tuning.given_lemma if given else self._tuning.lemma)
        senses = [] if self._is_foreign_name(form, senses) else senses
        lemmas = {"": lemma} | ({} if given else self._lemmas_by_class(senses))
        if listed := self._listed(form, lemmas):
            return WordFacts(form, lemmas, listed, senses, {})
        if grammar := self._as_grammar(form, senses):
            return WordFacts(form, lemmas, {}, grammar, {})
        if not (given or language.code):
            lemmas = {"": language.lower(form)}
        return WordFacts(form, lemmas, {}, senses, self._probes(form, lemmas[""], senses))

    def senses(self, form: str, lemma: str, lemma_weight: float) -> list[DictionarySense]:
        """The dictionaries' senses of the form and of its lemma, weighed by their use in running text."""
        knowledge, language = self._knowledge, self._language
        own, base = Term(form, language.code), Term(lemma, language.code)
        if language.code == "en" or lemma == language.lower(form):
            senses = knowledge.senses(own)
        else:
            senses = knowledge.senses(own, sure=True)
            if all(language.lower(sense.headword) != lemma for sense in senses):
                more = knowledge.senses(base, sure=bool(senses))
                # A dictionary that lists the form knows better: Turkish `etmeye` is of `etmek`, not of `et`, "meat".
                trust = self._tuning.other_lemma if senses and senses[0].match == "inflection" else 1
                senses += [s.weighed(s.weight * trust, "inflection" if s.match == "exact" else None) for s in more]
            senses = [
                sense.weighed(sense.weight * lemma_weight) if language.lower(sense.headword) == lemma else sense
                for sense in senses
            ]
        return by_usage(form, language, senses, knowledge.graph, self._predictor.tuning.senses)

    def _is_foreign_name(self, form: str, senses: Sequence[DictionarySense]) -> bool:
        """Whether a word is an English name that only looks like one of the language's, as `Lee` does in German."""
        if not senses or not form[0].isupper() or self._language.code == "en" or senses[0].pos == "PROPN":
            return False
        zipf, english = self._language.zipf(form), Language.of("en").zipf(form) or RARE
        if zipf is None or english == RARE or english < zipf - self._tuning.name_in_english:
            return False
        is_loan = any(form.lower() == word.lower() for sense in senses[:2] for word in sense.translations)
        is_lookalike = senses[0].match != "exact" and not self._language.capitalises_nouns
        entries = self._lexicons[-1].lexicon.lookup(Term(form, "en"))
        return not is_loan and (is_lookalike or any(entry.pos == "PROPN" and entry.word == form for entry in entries))

    def _as_grammar(self, form: str, senses: Sequence[DictionarySense]) -> list[DictionarySense]:
        """The senses of a function word that needs no prediction, as it can only get its class's usual tag, or none."""
        if not senses:
            return []
        if is_light_verb(senses[0], self._language):
            return [senses[0]._replace(pos="AUX")]
        if function_share(senses) > self._tuning.sure_match and not self._lexicons[-1].lists_function_words:
            return [sense for sense in senses if sense.pos in FUNCTION_CLASSES]
        # A wordnet may have nothing but a stray sense of one of the commonest words, such as German `sich`.
        is_common = (self._language.zipf(form) or 0) > self._tuning.function_word
        is_stray = len(senses) == 1 and senses[0].is_synset and senses[0].weight < 2 * self._tuning.unexplained
        return [senses[0]._replace(pos="PART", weight=1.0)] if is_common and is_stray else []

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

    def _probes(self, form: str, lemma: str, senses: Sequence[DictionarySense]) -> dict[Probe, float]:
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
        total, least = sum(weights.values()), self._tuning.least_headword * max(weights.values())
        probes = {self._probe(word): weight / total for word, weight in weights.items() if weight >= least}
        # A table of vectors may have the form and not its lemma, and costs nothing to ask.
        if not self._predictor.space.reads_any_word or self._needs_form(form, senses):
            spelled = Term(form if form in weights else lower, language.code)
            probes = {probe: weight for probe, weight in probes.items() if probe[0] != spelled}
            probes[spelled, "form"] = self._tuning.by_form + weights[spelled.word] / total
        return probes

    def _probe(self, word: str) -> Probe:
        """The encoder knows little of a rare word that its translations would not tell."""
        is_rare = self._language.code != "en" and commonness(word, self._language) < self._tuning.rare_word
        return Term(word, self._language.code), "unlisted" if is_rare else "lemma"

    def _needs_form(self, form: str, senses: Sequence[DictionarySense]) -> bool:
        """Whether a dictionary's word should be predicted from its own spelling too, and not by its senses alone."""
        if not senses or self._predictor.fast or function_share(senses) > 0.5:
            return False
        tuning, language, headword = self._tuning, self._language, senses[0].headword
        zipf = language.zipf(form) or 0
        if not is_sure(senses):
            return senses[0].match == "affix" and zipf >= tuning.rare_word
        if zipf >= tuning.common_form:  # The encoder knows it well, unless it takes it for English.
            return (Language.of("en").zipf(form) or 0) < zipf - 1
        if senses[0].match == "exact":
            return False
        # A lemmatiser may give a rare lookalike, or cut off too much.
        is_rare = (language.zipf(headword) or zipf) < zipf - tuning.rare_headword
        is_cut = len(form) - len(headword) >= max(tuning.long_ending, len(headword))
        return is_rare or is_cut or self._classes.is_unlike(form, senses[0])
