"""simplemma's lemmatisers. Its tables take seconds to load, so each is stored once in a form that opens at once."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from simplemma import Lemmatizer, __version__
from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy, DictionaryLookupStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from sememe.files.arrays import open_trie, save_trie
from sememe.files.storage import cached, digest

# Where simplemma's code is not the shortest ISO 639 one.
_CODES = {"bs": "hbs", "hr": "hbs", "sh": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}


class _Forms(Mapping[str, str]):
    """A lemma for each form. The trie's keys are the two with a tab between them."""

    def __init__(self, code: str) -> None:
        def build(folder: Path) -> None:
            pairs = DefaultDictionaryFactory().get_dictionary(code).items()
            save_trie(folder / "forms", map("\t".join, pairs))

        self._trie = open_trie(cached("lemmas", digest(__version__, code), build) / "forms")

    def get(self, form: str, default: Any = None) -> Any:
        found = self._trie.keys(form.encode(errors="replace").decode() + "\t")
        return found[0].partition("\t")[2] if found else default

    def __getitem__(self, form: str) -> str:
        if (lemma := self.get(form)) is None:
            raise KeyError(form)
        return lemma

    def __iter__(self) -> Iterator[str]:
        return (key.partition("\t")[0] for key in self._trie)

    def __len__(self) -> int:
        return len(self._trie)


class Lemmatiser:
    def __init__(self, code: str) -> None:
        self._code = code
        self._lookup = DictionaryLookupStrategy(self)
        self._lemmatizer = Lemmatizer(cache_max_size=0, lemmatization_strategy=DefaultStrategy(dictionary_factory=self))

    def lemma(self, form: str) -> str:
        return self._lemmatizer.lemmatize(form, self._code)

    def knows(self, form: str) -> bool:
        """Whether the form is in the table. The lemma of any other is a guess from its ending."""
        return bool(form) and self._lookup.get_lemma(form, self._code) is not None

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        """simplemma asks for the table by this name."""
        return self._forms

    @cached_property
    def _forms(self) -> _Forms:
        return _Forms(self._code)


def lemmatiser_of(code: str) -> Lemmatiser | None:
    """Its table is not opened or stored until a word is asked for."""
    own = _CODES.get(code, code)
    return Lemmatiser(own) if own in SUPPORTED_LANGUAGES else None
