"""The one type that every lexicon format is read into."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from sememe.storage import digest
from sememe.term import Term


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
        return digest(repr(list(map(tuple, self.senses))), repr(list(self.features.values())))

    def lookup(self, term: Term) -> list[Sense]:
        """The senses that the lexicon lists for a word. A look-alike in another language has none."""
        return [s for s in self._by_word.get(term.word, ()) if None in (term.lang, s.lang) or term.lang == s.lang]

    def with_senses(self, senses: Iterable[Sense]) -> Self:
        """The same lexicon over other senses, keeping only the features that they use."""
        senses = list(senses)
        used = {feature for sense in senses for feature in sense.features}
        return replace(self, senses=senses, features={id_: f for id_, f in self.features.items() if id_ in used})

    @cached_property
    def _by_word(self) -> dict[str, list[Sense]]:
        index: dict[str, list[Sense]] = {}
        for sense in self.senses:
            index.setdefault(sense.word, []).append(sense)
        return index
