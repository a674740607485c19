"""Tags passages, each in the language of its document."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from threading import Lock

import numpy as np

from sememe.arguments import check_count
from sememe.errors import SememeError
from sememe.language.language import Language
from sememe.lexicon.lexicon import Feature
from sememe.prediction.predictor import Predictor
from sememe.tagging.languages import DocumentLanguages
from sememe.tagging.monolingual import LanguageTagger
from sememe.tagging.options import TaggingOptions
from sememe.tagging.results import Passage, Tagged, TaggedToken
from sememe.tagging.words import Record
from sememe.term import SURROGATE

BATCH_CHARACTERS = 2**18
Records = Mapping[str | None, Mapping[str, Record]]  # Analysed words, by language.


class Tagger:
    """Given its language, no token's tags depend on any other passage. Threads may share a tagger."""

    def __init__(self, predictor: Predictor, options: TaggingOptions) -> None:
        check_count("top", options.top, optional=True)
        self.predictor = predictor.made_fast() if options.fast else predictor
        self.options = replace(options, lang=Language.of(options.lang).code, fast=self.predictor.fast)
        self._taggers: dict[str | None, LanguageTagger] = {}
        self._lock = Lock()

    def tag(self, text: str) -> list[TaggedToken]:
        """The tokens of one passage."""
        if not isinstance(text, str) or SURROGATE.search(text):
            raise SememeError(f"{str(text)[:40]!r} is not valid text. Pass a string with no lone surrogates.")
        return next(next(self.stream([Passage(text)])).tokens())

    def stream(self, passages: Iterable[Passage]) -> Iterator[Tagged]:
        """The passages, tagged in batches."""
        return map(self.tag_batch, by_size(self.with_languages(passages), BATCH_CHARACTERS))

    def with_languages(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        """The passages, each with its `lang` set."""
        trained = self.predictor.space.trained
        languages = DocumentLanguages(
            self.options.lang, (trained.source.lang, trained.target.lang) if trained else None
        )
        for run in by_size(passages, BATCH_CHARACTERS):
            languages.assign(run)
            yield from run

    def tag_batch(self, passages: Sequence[Passage], records: Records | None = None) -> Tagged:
        """Tags passages that have their language. `records` are words that were analysed elsewhere."""
        groups = _by_language(passages) or {self.options.lang: []}
        parts = [
            self.of(lang).tag_batch([passages[place] for place in places], (records or {}).get(lang, {}))
            for lang, places in groups.items()
        ]
        return parts[0] if len(parts) == 1 else _interleaved(passages, parts, np.concatenate(list(groups.values())))

    def distinct_words(self, passages: Sequence[Passage]) -> dict[str | None, set[str]]:
        """The words of each language in the passages."""
        words: dict[str | None, set[str]] = {}
        for run in by_size(passages, BATCH_CHARACTERS):
            for lang, places in _by_language(run).items():
                words.setdefault(lang, set()).update(self.of(lang).distinct_words([run[place] for place in places]))
        return words

    def of(self, lang: str | None) -> LanguageTagger:
        """The tagger for one language."""
        with self._lock:
            if lang not in self._taggers:
                self._taggers[lang] = LanguageTagger(self.predictor, replace(self.options, lang=lang))
            return self._taggers[lang]

    def features(self, languages: Iterable[str | None]) -> dict[str, Feature]:
        """All that a token of these languages may get."""
        return {id_: feature for lang in languages for id_, feature in self.of(lang).features.items()}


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


def _by_language(passages: Sequence[Passage]) -> dict[str | None, list[int]]:
    places: dict[str | None, list[int]] = {}
    for place, passage in enumerate(passages):
        places.setdefault(passage.lang, []).append(place)
    return places


def _interleaved(passages: Sequence[Passage], parts: list[Tagged], places: "np.typing.NDArray[np.intp]") -> Tagged:
    """The parts as one batch. `places` says where each of their passages belongs in it."""
    sizes = np.concatenate([np.diff(part.bounds) for part in parts])
    order = np.argsort(np.repeat(places, sizes), kind="stable")
    offsets = np.cumsum([0, *(len(part.analyses) for part in parts[:-1])])
    return Tagged(
        passages,
        [0, *np.cumsum(sizes[np.argsort(places)]).tolist()],
        np.concatenate([np.array(part.starts, np.intp) for part in parts])[order].tolist(),
        np.concatenate([part.types + offset for part, offset in zip(parts, offsets, strict=True)])[order],
        [analysis for part in parts for analysis in part.analyses],
        np.concatenate([part.expressions for part in parts])[order],
    )
