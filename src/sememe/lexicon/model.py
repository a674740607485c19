"""The one type that every lexicon format is read into."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import NamedTuple, Self

from sememe.storage import digest
from sememe.term import Term, normalise


class Feature(NamedTuple):
    id: str
    label: str


class Sense(NamedTuple):
    """One meaning of a word. A word's senses come in the source's order, the likeliest first."""

    word: str
    features: tuple[str, ...]
    lang: str | None = None
    pos: str | None = None
    tag: str | None = None  # The source's whole tag where it says more than the ids: USAS's `A5.1+` or `F4/S2`.
    prefix: bool = False  # A wildcard entry: `empath*` has the word `empath`.


@dataclass(frozen=True)
class Lexicon:
    name: str
    senses: Sequence[Sense]
    features: Mapping[str, Feature]
    licence: str = ""
    credit: str = ""

    @cached_property
    def languages(self) -> list[str | None]:
        """The commonest first. None stands for entries of unknown language."""
        return [lang for lang, _ in Counter(sense.lang for sense in self.senses).most_common()]

    @cached_property
    def fingerprint(self) -> str:
        import orjson

        columns = [list(map(itemgetter(field), self.senses)) for field in range(len(Sense._fields))]
        return digest(orjson.dumps(columns), repr(list(self.features.values())))

    def lookup(self, term: Term) -> list[Sense]:
        """The senses that the lexicon lists for a word. A look-alike in another language has none.

        The exact form comes first, then lower case, then any other case, then the longest wildcard. A part of
        speech narrows the senses if it leaves any, and finds `turkey` for the noun `Turkey` that opens a sentence.
        """
        word = normalise(term.word)
        key = word.casefold()
        forms = _in_language(self._by_word.get(key, ()), term.lang)
        if forms:
            lower = word.lower()
            choices = [[s for s in forms if s.word == word], [s for s in forms if s.word == lower], forms]
        else:
            stems = (self._by_prefix.get(key[:length], ()) for length in self._prefix_lengths if length <= len(key))
            choices = [next(filter(None, (_in_language(senses, term.lang) for senses in stems)), [])]
        if term.pos:
            choices = [[s for s in senses if s.pos in (None, term.pos)] for senses in choices] + choices
        return next(filter(None, choices), [])

    def with_senses(self, senses: Iterable[Sense]) -> Self:
        """The same lexicon over other senses, keeping only the features that they use."""
        senses = list(senses)
        used = {feature for sense in senses for feature in sense.features}
        return replace(self, senses=senses, features={id_: f for id_, f in self.features.items() if id_ in used})

    def word_counts(self) -> Counter[str]:
        """How many distinct words have each feature."""
        pairs = dict.fromkeys((feature, s.word, s.lang) for s in self.senses for feature in s.features)
        return Counter(map(itemgetter(0), pairs))

    @cached_property
    def _by_word(self) -> dict[str, list[Sense]]:
        return _index(sense for sense in self.senses if not sense.prefix)

    @cached_property
    def _by_prefix(self) -> dict[str, list[Sense]]:
        return _index(sense for sense in self.senses if sense.prefix)

    @cached_property
    def _prefix_lengths(self) -> list[int]:
        return sorted(set(map(len, self._by_prefix)), reverse=True)


def _index(senses: Iterable[Sense]) -> dict[str, list[Sense]]:
    index: dict[str, list[Sense]] = {}
    for sense in senses:
        index.setdefault(sense.word.casefold(), []).append(sense)
    return index


def _in_language(senses: Iterable[Sense], lang: str | None) -> list[Sense]:
    return [sense for sense in senses if lang is None or sense.lang in (None, lang)]


def build_lexicon(name: str, senses: Iterable[Sense], labels: Mapping[str, str]) -> Lexicon:
    """Drops repeated senses. Features come in the order of `labels`; one that has none is its own label."""
    senses = list(dict.fromkeys(senses))
    used = dict.fromkeys(chain.from_iterable(map(itemgetter(1), senses)))
    ids = dict.fromkeys([*filter(used.__contains__, labels), *used])
    return Lexicon(name, senses, {id_: Feature(id_, labels.get(id_) or id_) for id_ in ids})
