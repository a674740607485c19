"""Tags passages of one language: words out of context, then parts of speech, templates and senses in context."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from threading import RLock

import numpy as np
from numpy.typing import NDArray

from sememe.errors import SememeError
from sememe.files.storage import cache_folder, cached, digest
from sememe.language.language import Language
from sememe.lexicon.catalogue import fetch
from sememe.lexicon.lexicon import Feature
from sememe.parallel import batches, overlapped
from sememe.prediction.predictor import Predictor
from sememe.progress import log, progress
from sememe.space.protocol import Indices, Vectors
from sememe.tagging import grammar, matching, rules
from sememe.tagging.analyser import DEPTH, Analyser, analyse_exactly
from sememe.tagging.analyses import Analyses
from sememe.tagging.cache import WordCache
from sememe.tagging.classes import AUX, CLASSES, NOUN, PROPN, VERB, only
from sememe.tagging.deletions import Deletions
from sememe.tagging.idioms import Idioms
from sememe.tagging.options import TaggingOptions
from sememe.tagging.results import Passage, Tagged
from sememe.tagging.splitting import NOT_GIVEN, Tokenise, remembering, split
from sememe.tagging.templates import Templates, compile_templates
from sememe.tagging.vocabulary import AnalysedWords
from sememe.tagging.words import Record

AnalyseAll = Callable[[Iterable[list[str]]], Iterable[dict[str, Record]]]
VERSION = "15"  # Raise it when any tag would change: the word cache, the templates and indexes are keyed by it.
WORDS_A_TASK, WORDS_FIRST = 1024, 64
WORDS_IN_MEMORY = 80_000


class LanguageTagger:
    """Threads may share it, and take turns."""

    def __init__(self, predictor: Predictor, options: TaggingOptions) -> None:
        self.predictor, self.options, self.lang = predictor, options, options.lang
        self._language, self._tuning = Language.of(options.lang), predictor.tuning.tagging
        self._lexicons = [lexicon for lexicon in (options.own_lexicon, predictor.lexicon) if lexicon]
        self._depth = options.top and max(DEPTH, options.top)
        self._may_be_english = self.lang in (None, "en")
        self._lock = RLock()

    def tag_batch(self, passages: Sequence[Passage], records: Mapping[str, Record]) -> Tagged:
        """`records` are words that were analysed elsewhere."""
        keys, places, starts, given, bounds = split(passages, self._tokeniser)
        with self._lock:
            vocabulary = self._learned(keys, records)
            words = np.fromiter(map(vocabulary.numbers.__getitem__, keys), np.intp, len(keys))[places]
            classes = self._classes(words, bounds, given)
            columns = classes.argmax(axis=1)
            readings = vocabulary.choices.array[words, columns].astype(np.intp)
            columns = np.where(given == NOT_GIVEN, columns, given)
            tokens = matching.Tokens(words, vocabulary.pattern_firsts.array, vocabulary.patterns.array, classes, bounds)
            expressions, firsts = matching.match(self._templates.trie, tokens)
            headwords = self._templates.headwords(np.unique(expressions[expressions >= 0]).tolist())
            vocabulary.add(self.records(set(headwords).difference(vocabulary.numbers)))
            types, analyses, firsts = self._analyses.of_tokens(words, readings, columns, expressions, firsts)
            analyses = self.deletions.applied(analyses)
        firsts = np.where(firsts < 0, -1, firsts - np.repeat(bounds[:-1], np.diff(bounds))).astype(np.int32)
        return Tagged(passages, bounds.tolist(), starts.tolist(), types, analyses, firsts)

    def distinct_words(self, passages: Sequence[Passage]) -> list[str]:
        return split(passages, self._tokeniser).keys

    def analyse(self, keys: Sequence[str]) -> dict[str, Record]:
        """The costly step. It uses no cache, and no word's record depends on the others."""
        exact = self.options.exact
        words = analyse_exactly(keys, self._lexicons, self._language) if exact else self._analyser.analyse(keys)
        return {key: word.pack() for key, word in zip(keys, words, strict=True)}

    def records(self, keys: Iterable[str], analyse_all: AnalyseAll | None = None) -> dict[str, Record]:
        """From the cache. The rest are analysed, here or by `analyse_all`, and join the cache as they come."""
        wanted = sorted(keys)
        records = self.cache.get(wanted)
        # In this order, forms of one word mostly fall in one task, and share the work on their lemma.
        if missing := sorted((key for key in wanted if key not in records), key=str.lower):
            # A small sample of all kinds of words comes first, and opens whatever the others need.
            sample = dict.fromkeys(
                missing[:: 1 + len(missing) // WORDS_FIRST] if len(missing) > WORDS_A_TASK else missing
            )
            tasks = [list(sample), *batches((key for key in missing if key not in sample), WORDS_A_TASK)]
            with progress("Analysing new words", total=len(missing)) as bar:
                for fresh in (analyse_all or partial(overlapped, self.analyse))(tasks):
                    self.cache.put(fresh)
                    records |= fresh
                    bar.update(len(fresh))
        return records

    @cached_property
    def features(self) -> Mapping[str, Feature]:
        """Those of the lexicons, and any that only templates have."""
        listed = {id_: feature for lexicon in self._lexicons for id_, feature in lexicon.features.items()}
        return listed | {id_: Feature(id_, id_) for id_ in self._templates.codes if id_ not in listed}

    @cached_property
    def deletions(self) -> Deletions:
        """The words that the user has deleted from a lexicon. Exact tagging could not bring one back."""
        return Deletions([] if self.options.exact else self._lexicons, self._language)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever any word's record would."""
        lexicons = [lexicon.fingerprint for lexicon in self._lexicons]
        if self.options.exact:
            return digest(VERSION, "exact", repr(self.lang), *lexicons)
        return digest(self._templates_key, repr((self._depth, self._tuning)), self.predictor.fingerprint)

    @cached_property
    def cache(self) -> WordCache:
        kept = self.options.cache and not self.options.exact
        return WordCache(cache_folder() / "tagging" / f"{self.fingerprint}.sqlite" if kept else None)

    def _learned(self, keys: Iterable[str], at_hand: Mapping[str, Record]) -> AnalysedWords:
        distinct = set(keys)
        if len(self._vocabulary.keys) > WORDS_IN_MEMORY and not distinct <= self._vocabulary.numbers.keys():
            del self._analyses
        vocabulary = self._vocabulary
        new = distinct.difference(vocabulary.numbers)
        vocabulary.add({key: at_hand[key] for key in sorted(new) if key in at_hand})
        if new := new.difference(vocabulary.numbers):
            vocabulary.add(self.records(new))
        return vocabulary

    def _classes(self, words: Indices, bounds: Indices, given: Indices) -> Vectors:
        """P(class | passage) for each token."""
        vocabulary = self._vocabulary
        priors = grammar.in_context(vocabulary.factors.array, words, bounds)
        inside = vocabulary.is_capitalised.array[words] & ~np.roll(vocabulary.ends_sentence.array[words], 1)
        inside[bounds[bounds < len(words)]] = False
        if not self.options.exact:
            priors[inside] *= self._capital
        if (known := given != NOT_GIVEN).any():
            allowed = np.eye(len(CLASSES), dtype=np.float32)
            allowed[AUX, VERB] = 1  # Treebanks count the copula as an auxiliary, and lexicons as a verb.
            priors[known] *= allowed[given[known]]
        classes = grammar.forward_backward(priors, bounds, self._transitions)
        if self.lang != "en" and not self.options.exact:
            grammar.find_auxiliaries(classes, priors, bounds, self.lang)
        return classes

    @cached_property
    def _analyses(self) -> Analyses:
        """Deleting it frees the memory of all the words met so far."""
        return Analyses(AnalysedWords(), self._templates, self.features, self.options.top)

    @property
    def _vocabulary(self) -> AnalysedWords:
        return self._analyses.vocabulary

    @cached_property
    def _analyser(self) -> Analyser:
        idioms = Idioms.of_templates(self._catalogue) if self._catalogue and not self._may_be_english else Idioms({})
        return Analyser(self.predictor, self._language, self.options.own_lexicon, self._templates, idioms, self._depth)

    @cached_property
    def _tokeniser(self) -> Tokenise | None:
        if self.options.pretokenized:
            return None
        unusual = ((lexicon, (s for s in lexicon.senses if not s.word.isalnum())) for lexicon in self._lexicons)
        entries = (sense.entry for lexicon, own in unusual for sense in lexicon.in_language(own, self.lang))
        return remembering(self._language.tokeniser(entries, clitics=not self.options.exact))

    @cached_property
    def _capital(self) -> Vectors:
        """The factor for each class of a word that has a capital inside a sentence."""
        if self.lang == "en":
            return grammar.english_capital()
        raised = only(PROPN) + only(NOUN) * self._language.capitalises_nouns
        return 1 + self._tuning.name_inside * raised

    @cached_property
    def _transitions(self) -> NDArray[np.float64]:
        strength = self._tuning.english_order if self.lang == "en" else self._tuning.word_order
        return grammar.transitions(self.lang, 0 if self.options.exact else strength)

    @cached_property
    def _catalogue(self) -> Path | None:
        """UCREL's English templates. Other languages use them only for translations, and can go without."""
        if "usas" not in self.predictor.lexicon.name.split("+"):
            return None
        try:
            return fetch("usas-en-mwe.tsv")
        except SememeError as error:
            if self._may_be_english:
                raise
            log.warning("Translations of several words get no tags from UCREL's templates. %s", error)
            return None

    @cached_property
    def _templates_key(self) -> str:
        files = (path.read_bytes() for path in [*self.options.templates, *filter(None, [self._catalogue])])
        lexicons = (lexicon.fingerprint for lexicon in self._lexicons)
        return digest(VERSION, repr(self.lang), self.predictor.knowledge.fingerprint(self.lang), *lexicons, *files)

    @cached_property
    def _templates(self) -> Templates:
        if self.options.exact:
            return compile_templates()

        def build(folder: Path) -> None:
            # A lexicon of the text's own language has its own phrases, and no other may hide its entries.
            is_foreign = all(lexicon.language not in (None, self.lang) for lexicon in self._lexicons)
            compile_templates(
                *map(rules.template_rules, self.options.templates),
                *(rules.entry_rules(lexicon, self._language) for lexicon in self._lexicons),
                rules.catalogue_rules(self._catalogue) if self._catalogue and self._may_be_english else (),
                rules.headword_rules(self.predictor.knowledge, self._language) if is_foreign else (),
            ).save(folder)

        return Templates.load(cached("templates", self._templates_key, build))
