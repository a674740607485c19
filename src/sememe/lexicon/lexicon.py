"""The one type that every lexicon format is read into."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import NamedTuple, Self

from sememe.files.storage import digest
from sememe.language.detection import are_english, detect, detect_from_stems, is_surely_not
from sememe.language.language import Language
from sememe.progress import log
from sememe.term import Term


class Feature(NamedTuple):
    id: str
    label: str


@dataclass(frozen=True, slots=True)
class Meaning:
    """The features of one sense, whichever word has it."""

    features: tuple[str, ...]
    tag: str | None = None  # The source's whole tag where it says more than the ids: USAS's `A5.1+` or `F4/S2`.

    @property
    def tags(self) -> tuple[str, ...]:
        """How a tagger writes it: as its whole tag if it has one, or else as its features."""
        return (self.tag,) if self.tag else self.features


class Sense(NamedTuple):
    """One meaning of a word. A word's senses come in the source's order, the likeliest first."""

    word: str
    features: tuple[str, ...]
    lang: str | None = None
    pos: str | None = None
    tag: str | None = None
    prefix: bool = False  # A wildcard entry: `empath*` has the word `empath`.

    @property
    def meaning(self) -> Meaning:
        return Meaning(self.features, self.tag)

    @property
    def entry(self) -> str:
        """The word as the lexicon writes it, with a star after a stem."""
        return self.word + "*" * self.prefix


@dataclass(frozen=True)
class Lexicon:
    """Gives features to some words."""

    name: str
    senses: Sequence[Sense]
    features: Mapping[str, Feature]
    licence: str = ""
    credit: str = ""
    assumed_lang: str | None = None  # Of the entries that name none. Without it, their language is detected.
    # What the source says of each feature, if anything: a description, and then its questions, each on a line.
    descriptions: Mapping[str, str] = field(default_factory=dict)
    list_ids: tuple[str, ...] = ()  # Of the lists that `find` wrote, if it was edited from any.

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {len(self.senses):,} senses, {len(self.features):,} features>"

    @cached_property
    def languages(self) -> list[str | None]:
        """The commonest first. None stands for entries of unknown language."""
        return [lang for lang, _ in Counter(sense.lang for sense in self.senses).most_common()]

    @cached_property
    def language(self) -> str | None:
        """The language of most entries, stated or detected. Words that fit several are English if they can be."""
        lang = next(iter(self.languages), None) or self._unstated_language
        return lang or ("en" if are_english(self._unstated_words) else None)

    @cached_property
    def is_exclusive(self) -> bool:
        """Whether a sense is one tag, as in a thesaurus, and not a bundle of features, as in HowNet."""
        return 10 * sum(len(sense.features) > 1 and not sense.tag for sense in self.senses) < len(self.senses)

    @cached_property
    def has_compound_tags(self) -> bool:
        """Whether some senses join two codes in one tag, as USAS's `F4/S2` does."""
        return any("/" in sense.tag for sense in self.senses if sense.tag)

    @cached_property
    def is_merged(self) -> bool:
        """Whether every word's senses have been merged into one bundle."""
        return not self.is_exclusive and len({(s.word, s.lang, s.pos) for s in self.senses}) == len(self.senses)

    @cached_property
    def fingerprint(self) -> str:
        import orjson

        columns = [list(map(itemgetter(place), self.senses)) for place in range(len(Sense._fields))]
        notes = self.assumed_lang or "", *self.list_ids, *self.descriptions.values()
        return digest(orjson.dumps(columns), repr(list(self.features.values())), *notes)

    def lookup(self, term: Term) -> list[Sense]:
        """The senses that the lexicon lists for a word. A look-alike in another language has none.

        The exact form comes first, then lower case, then any other case, then the longest wildcard. A part of
        speech narrows the senses if it leaves any, and finds `turkey` for the noun `Turkey` that opens a sentence.
        """
        language = Language.of(term.lang)
        key, index = language.fold(term.word), self._index(language)
        if not (key in index.words or index.stems):
            return []
        if forms := self.in_language(index.words.get(key, ()), language.code):
            word = Language.normalise(term.word)
            choices = [[s for s in forms if s.word == spelling] for spelling in (word, language.lower(word))] + [forms]
        else:
            stems = (index.stems.get(key[:length], ()) for length in index.stem_lengths if length <= len(key))
            choices = [next(filter(None, (self.in_language(senses, language.code) for senses in stems)), [])]
        if term.pos:
            choices = [[s for s in senses if s.pos in (None, term.pos)] for senses in choices] + choices
        return next(filter(None, choices), [])

    def in_language(self, senses: Iterable[Sense], lang: str | None) -> list[Sense]:
        """Those of the senses that may be of a language."""
        return [s for s in senses if lang is None or s.lang == lang or (s.lang is None and self._may_be(lang))]

    def assuming(self, lang: str) -> Self:
        """The same lexicon, with the entries that name no language taken to be of `lang`."""
        return replace(self, assumed_lang=lang) if None in self.languages else self

    def with_senses(self, senses: Iterable[Sense]) -> Self:
        """The same lexicon over other senses, keeping only the features that they use."""
        senses = list(senses)
        used = {feature for sense in senses for feature in sense.features}
        return replace(self, senses=senses, features={id_: f for id_, f in self.features.items() if id_ in used})

    def word_counts(self) -> Counter[str]:
        """How many distinct words have each feature."""
        pairs = dict.fromkeys((feature, s.word, s.lang) for s in self.senses for feature in s.features)
        return Counter(map(itemgetter(0), pairs))

    def _may_be(self, lang: str) -> bool:
        """Whether the entries that name no language may be of `lang`."""
        if self.assumed_lang:
            return lang == self.assumed_lang
        if lang not in self._fitting:
            self._fitting[lang] = not is_surely_not(self._unstated_words, self._unstated_language, lang)
            if not self._fitting[lang]:
                names = self.name, Language.of(self._unstated_language).name, Language.of(lang).name
                log.info("%s is read as %s, so no %s word is its entry. If wrong, give --lexicon-lang.", *names)
        return self._fitting[lang]

    @cached_property
    def _fitting(self) -> dict[str, bool]:
        return {}

    @cached_property
    def _unstated_language(self) -> str | None:
        has_stems = any(sense.prefix for sense in self.senses)
        return self.assumed_lang or (detect_from_stems if has_stems else detect)(self._unstated_words)

    @cached_property
    def _unstated_words(self) -> list[str]:
        """Stems tell less of a language, so they serve only where whole words are few."""
        senses = [sense for sense in self.senses if sense.lang is None]
        words = [sense.word for sense in senses if not sense.prefix]
        return list(dict.fromkeys(words if len(words) >= 30 else (sense.word for sense in senses)))

    def _index(self, language: Language) -> "_Index":
        return self._dotless_index if language.has_dotless_i else self._plain_index

    @cached_property
    def _plain_index(self) -> "_Index":
        return _Index(self.senses, Language.of(None))

    @cached_property
    def _dotless_index(self) -> "_Index":
        return _Index(self.senses, Language.of("tr"))


class _Index:
    """Senses by their folded word, with the stems of wildcards apart."""

    def __init__(self, senses: Iterable[Sense], language: Language) -> None:
        self.words: dict[str, list[Sense]] = {}
        self.stems: dict[str, list[Sense]] = {}
        for sense in senses:
            key = sense.word.lower() if sense.word.isascii() and not language.code else language.fold(sense.word)
            (self.stems if sense.prefix else self.words).setdefault(key, []).append(sense)
        self.stem_lengths = sorted(set(map(len, self.stems)), reverse=True)


def parent_id(id_: str, ids: Container[str]) -> str | None:
    """The nearest feature above one with a dotted id, as SIL's domains and USAS have: `1.5` for `1.5.1`."""
    while id_ := id_.rpartition(".")[0]:
        if id_ in ids:
            return id_
    return None


def build_lexicon(name: str, senses: Iterable[Sense], labels: Mapping[str, str]) -> Lexicon:
    """Drops repeated senses. Features come in the order of `labels`; one that has none is its own label."""
    senses = list(dict.fromkeys(senses))
    used = dict.fromkeys(chain.from_iterable(map(itemgetter(1), senses)))
    ids = dict.fromkeys([*filter(used.__contains__, labels), *used])
    return Lexicon(name, senses, {id_: Feature(id_, labels.get(id_) or id_) for id_ in ids})
