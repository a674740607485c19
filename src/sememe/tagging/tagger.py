"""Tags passages in batches: words out of context, then parts of speech, templates and senses in context."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sememe.errors import SememeError
from sememe.lexicon.catalogue import fetch
from sememe.lexicon.model import Feature, Lexicon
from sememe.parallel import batches
from sememe.progress import progress
from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.storage import cache_folder, cached, digest
from sememe.tagging import grammar, matching, senses
from sememe.tagging.analyser import Analyser, analyse_exactly
from sememe.tagging.analyses import Analyses
from sememe.tagging.cache import WordCache
from sememe.tagging.classes import AUX, CLASSES, PROPN, VERB
from sememe.tagging.language import language
from sememe.tagging.results import Passage, Tagged, TaggedToken
from sememe.tagging.splitting import NOT_GIVEN, Tokeniser, split
from sememe.tagging.templates import Templates, compile_templates
from sememe.tagging.vocabulary import Vocabulary
from sememe.tagging.words import Record, codes
from sememe.term import language_code

if TYPE_CHECKING:
    from sememe.model import Model

AnalyseAll = Callable[[Iterable[list[str]]], Iterable[dict[str, Record]]]
VERSION = "7"  # Raise it when any tag would change: the word cache, the templates and indexes are keyed by it.
DEPTH = 10  # Features kept for each word, unless more are asked for.
BATCH_CHARACTERS = 2**18
WORDS_A_TASK = 2048
WORDS_IN_MEMORY = 200_000
NAME_INSIDE = 20  # How much likelier a capitalised word is a name inside a sentence than at its start.
FOREIGN_GRAMMAR = 0.5  # The weight of word order where the classes themselves are guesses.


@dataclass(frozen=True)
class Settings:
    lang: str | None = None
    top: int | None = None  # The best so many features, however unlikely, in place of those of the chosen sense.
    pretokenized: bool = False
    fast: bool = False  # Leaves the topic of the context out of the choice of a sense.
    exact: bool = False  # Entries only, as written: no lemmas, expressions, context or predictions.
    own_lexicon: Lexicon | None = None  # In the text's language. It comes before the model's.
    templates: tuple[Path, ...] = ()  # USAS multiword templates, which come before those of the catalogue.
    cache: bool = True  # Whether analysed words are kept on disk for later runs.


class Tagger:
    """No token's tags depend on any other passage. Threads may share a tagger, and take turns."""

    def __init__(self, model: "Model", settings: Settings) -> None:
        if settings.top is not None and settings.top < 1:
            raise SememeError(f"The number of features must be at least 1, not {settings.top}.")
        self.model, self.settings = model, settings
        self.lang = language_code(settings.lang) if settings.lang else None
        own = settings.own_lexicon
        self._lexicons = [own, model.lexicon] if own else [model.lexicon]
        self._depth = max(DEPTH, settings.top or 0)
        self._lock = RLock()

    def tag(self, text: str) -> list[TaggedToken]:
        if not isinstance(text, str) or not _is_valid(text):
            raise SememeError(f"{str(text)[:40]!r} is not valid text. Pass a string with no lone surrogates.")
        return next(self.tag_batch([Passage(text)]).tokens())

    def stream(self, passages: Iterable[Passage]) -> Iterator[Tagged]:
        return map(self.tag_batch, by_size(passages, BATCH_CHARACTERS))

    def tag_batch(self, passages: Sequence[Passage], records: Mapping[str, Record] | None = None) -> Tagged:
        """`records` are words that were analysed elsewhere."""
        keys, places, starts, given, bounds = split(passages, self._tokeniser)
        with self._lock:
            vocabulary = self._learned(keys, records or {})
            words = np.fromiter(map(vocabulary.numbers.__getitem__, keys), np.intp, len(keys))[places]
            classes = self._classes(words, bounds, given)
            readings, columns = senses.choose(words, bounds, classes, vocabulary.arrays())
            columns = np.where(given == NOT_GIVEN, columns, given)
            tokens = matching.Tokens(words, vocabulary.pattern_firsts.array, vocabulary.patterns.array, classes, bounds)
            expressions, firsts = matching.match(self._templates.trie, tokens)
            types, analyses = self._analyses.of_tokens(words, readings, columns, expressions, firsts)
        firsts = np.where(firsts < 0, -1, firsts - np.repeat(bounds[:-1], np.diff(bounds))).astype(np.int32)
        return Tagged(passages, bounds.tolist(), starts.tolist(), types, analyses, firsts)

    def distinct_words(self, passages: Sequence[Passage]) -> set[str]:
        return {key for run in by_size(passages, BATCH_CHARACTERS) for key in split(run, self._tokeniser).keys}

    def analyse(self, keys: Sequence[str]) -> dict[str, Record]:
        """The costly step. It uses no cache, and no word's record depends on the others."""
        with self._lock:
            exact = self.settings.exact
            words = analyse_exactly(keys, self._lexicons, self.lang) if exact else self._analyser.analyse(keys)
        return {key: word.pack() for key, word in zip(keys, words, strict=True)}

    def records(self, keys: Iterable[str], analyse_all: AnalyseAll | None = None) -> dict[str, Record]:
        """From the cache. The rest are analysed, here or by `analyse_all`, and join the cache as they come."""
        wanted = sorted(keys)
        records = self.cache.get(wanted)
        # In this order, forms of one word mostly fall in one task, and share the work on their lemma.
        if missing := sorted((key for key in wanted if key not in records), key=str.lower):
            with progress("Analysing new words", total=len(missing)) as bar:
                for fresh in (analyse_all or partial(map, self.analyse))(batches(missing, WORDS_A_TASK)):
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
    def fingerprint(self) -> str:
        """Changes whenever any word's record would."""
        lexicons = [lexicon.fingerprint for lexicon in self._lexicons]
        if self.settings.exact:
            return digest(VERSION, "exact", repr(self.lang), *lexicons)
        return digest(self._templates_key, repr(self._depth), self.model.fingerprint)

    @cached_property
    def cache(self) -> WordCache:
        kept = self.settings.cache and not self.settings.exact
        return WordCache(cache_folder() / "tagging" / f"{self.fingerprint}.sqlite" if kept else None)

    def _learned(self, keys: Iterable[str], at_hand: Mapping[str, Record]) -> Vocabulary:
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
        vocabulary = self._vocabulary
        priors = vocabulary.classes.array[words]
        inside = vocabulary.is_capitalised.array[words] & ~np.roll(vocabulary.ends_sentence.array[words], 1)
        inside[bounds[bounds < len(words)]] = False
        if inside.any() and not self.settings.exact and not self._capitalises_nouns:
            priors[inside, PROPN] *= NAME_INSIDE
        if (known := given != NOT_GIVEN).any():
            allowed = np.eye(len(CLASSES), dtype=np.float32)
            allowed[AUX, VERB] = 1  # Treebanks count the copula as an auxiliary, and lexicons as a verb.
            priors[known] *= allowed[given[known]]
        return grammar.forward_backward(priors, bounds, self._transitions)

    @cached_property
    def _analyses(self) -> Analyses:
        """Deleting it frees the memory of all the words met so far."""
        return Analyses(Vocabulary(self._topics_of), self._templates, self.features, self.settings.top)

    @property
    def _vocabulary(self) -> Vocabulary:
        return self._analyses.vocabulary

    def _topics_of(self, readings: list[list[str]]) -> Vectors:
        if self.settings.fast or self.settings.exact:
            return np.empty((len(readings), 0), np.float32)
        topics, rows = self._topics
        numbers: dict[tuple[str, ...], int] = {}
        places = [numbers.setdefault(tuple(tags), len(numbers)) for tags in readings]
        sums = [topics[[rows[code] for code in codes(tags) if code in rows]].sum(axis=0) for tags in numbers]
        return unit_rows(np.reshape(sums, (-1, topics.shape[1])))[places]

    @cached_property
    def _topics(self) -> tuple[Vectors, dict[str, int]]:
        anchors = self.model.anchors
        return senses.feature_topics(anchors), {feature.id: row for row, feature in enumerate(anchors.features)}

    @cached_property
    def _analyser(self) -> Analyser:
        return Analyser(self.model, self.lang, self.settings.own_lexicon, self._templates, self._depth)

    @cached_property
    def _tokeniser(self) -> Tokeniser | None:
        if self.settings.pretokenized:
            return None
        senses = (sense for lexicon in self._lexicons for sense in lexicon.senses if not self.settings.exact)
        return Tokeniser(sense.word for sense in senses if self.lang is None or sense.lang == self.lang)

    @cached_property
    def _is_native(self) -> bool:
        return self.lang is None or self.lang in self.model.lexicon.languages

    @cached_property
    def _capitalises_nouns(self) -> bool:
        return language(self.lang).capitalises_nouns

    @cached_property
    def _transitions(self) -> NDArray[np.float64]:
        return grammar.transitions(0 if self.settings.exact else 1 if self._is_native else FOREIGN_GRAMMAR)

    @cached_property
    def _catalogue_templates(self) -> Path | None:
        is_english_usas = "usas" in self.model.lexicon.name.split("+") and self.lang in (None, "en")
        return fetch("usas-en-mwe.tsv") if is_english_usas else None

    @cached_property
    def _template_sources(self) -> list[Path | Lexicon]:
        return [*self.settings.templates, *self._lexicons, *filter(None, [self._catalogue_templates])]

    @cached_property
    def _templates_key(self) -> str:
        contents = (s.fingerprint if isinstance(s, Lexicon) else s.read_bytes() for s in self._template_sources)
        return digest(VERSION, repr(self.lang), *contents)

    @cached_property
    def _templates(self) -> Templates:
        if self.settings.exact:
            return compile_templates([], self.lang)

        def build(folder: Path) -> None:
            compile_templates(self._template_sources, self.lang, self._catalogue_templates).save(folder)

        return Templates.load(cached("templates", self._templates_key, build))


def by_size(passages: Iterable[Passage], characters: int) -> Iterator[list[Passage]]:
    """Runs of passages of about so many characters. Each counts for a few more, so that empty ones fill a run too."""
    run, size = [], 0
    for passage in passages:
        run.append(passage)
        size += len(passage.text) + sum(map(len, passage.metadata.values())) * passage.opens_document + 16
        if size >= characters:
            yield run
            run, size = [], 0
    if run:
        yield run


def _is_valid(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
