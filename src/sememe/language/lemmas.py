"""simplemma's lemmatisers. Its tables take seconds to load, so each is stored once in a form that opens at once."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from typing import Any

from simplemma import Lemmatizer, __version__
from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES, _read_decompressed
from simplemma.strategies.dictionaries.frontcode import _iter_records, _read_header

from sememe.files.arrays import Ragged
from sememe.files.storage import cached, digest
from sememe.parallel import batches

BLOCK = 64  # Forms that are searched through one by one.
# Where simplemma's code is not the shortest ISO 639 one.
_CODES = {"bs": "hbs", "hr": "hbs", "sh": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}


class _Forms(Mapping[str, str]):
    """A lemma for each form, in blocks of sorted lines. Each line has the two with a tab between them."""

    def __init__(self, code: str) -> None:
        folder = cached("lemmas", digest(__version__, code, str(BLOCK)), lambda folder: _store(code, folder))
        self._blocks, self._firsts = Ragged(folder / "blocks"), (folder / "firsts").read_bytes().split(b"\n")
        self._step = int((folder / "step").read_text())

    def get(self, form: str, default: Any = None) -> Any:
        key = form.encode(errors="replace")[:: self._step]
        block = self._blocks[bisect_right(self._firsts, key, 1) - 1].tobytes()
        _, found, rest = block.partition(b"\n%b\t" % key)
        return rest.partition(b"\n")[0][:: self._step].decode() if found else default

    def __getitem__(self, form: str) -> str:
        if (lemma := self.get(form)) is None:
            raise KeyError(form)
        return lemma

    def __iter__(self) -> Iterator[str]:
        lines = (line for row in range(len(self._blocks)) for line in self._blocks[row].tobytes().split(b"\n")[1:])
        return (line.partition(b"\t")[0][:: self._step].decode() for line in lines)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _store(code: str, folder: Path) -> None:
    """Reads simplemma's sorted file directly. Its public loader takes five times as long, and 500 MB for Finnish."""
    data = _read_decompressed(code)
    is_backwards, _, start = _read_header(data)  # As it is for a language that inflects the starts of words.
    lines = map(b"\t".join, map(itemgetter(1, 2), _iter_records(data, start)))
    blocks = [b"\n" + b"\n".join(block) for block in batches(lines, BLOCK)]
    Ragged.save_bytes(folder / "blocks", blocks)
    (folder / "firsts").write_bytes(b"\n".join(block[1 : block.index(b"\t")] for block in blocks))
    (folder / "step").write_text("-1" if is_backwards else "1")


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
