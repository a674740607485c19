"""The folder that `train` and `align` write: two languages' words in one space.

A stored folder opens in every later release. So readers ignore the files and keys that they don't know,
and VERSION rises only with a change that an earlier reader would misread. docs/vectors.md has the layout.
"""

import hashlib
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson

from sememe.errors import SememeError
from sememe.files.outputs import check_output
from sememe.files.storage import atomic, digest
from sememe.space.maps import Origin
from sememe.space.preparation import Preparation
from sememe.space.protocol import Vectors
from sememe.space.table import VectorTable
from sememe.space.table_space import TableSpace
from sememe.space.vocabulary import Vocabulary
from sememe.term import Term

MANIFEST = "space.json"
FORMAT = "sememe-space"
VERSION = 1
LOOKUP = "2"  # Raise it when a term comes to find other rows, so that cached lexicon vectors are made anew.


@dataclass(frozen=True, eq=False)
class TrainedSpace:
    """`seeds` are the (source key, target key) pairs that training saw. `sememes` is keyed by feature id.

    TrainedSpace(Vocabulary("zh", VectorTable(words, vectors, counts)), Vocabulary("en", ...), "bilex").save(folder)
    """

    source: Vocabulary
    target: Vocabulary
    method: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    seeds: Sequence[tuple[str, str]] = ()
    sememes: VectorTable | None = None
    name: str = "the trained space"
    origin: Origin | None = None  # Of a mapped space.
    stored_checksum: str | None = field(default=None, init=False)
    reads_any_word = False

    def __post_init__(self) -> None:
        check_languages(self.source.lang, self.target.lang)
        if self.source.table.dim != self.target.table.dim:
            raise ValueError(f"the source has {self.source.table.dim} dimensions, the target {self.target.table.dim}")
        origin, shape = self.origin, self.source.table.vectors.shape
        if origin and (len(origin.vectors), origin.map.matrices.shape[2]) != shape:
            raise ValueError("the unmapped vectors are not those of the source")

    @property
    def dim(self) -> int:
        return self.source.table.dim

    @property
    def source_lang(self) -> str | None:
        return self.source.lang

    @property
    def trained(self) -> Self:
        return self

    @property
    def uses_pos(self) -> bool:
        return Preparation.MORPHOLOGY in (self.source.preparation, self.target.preparation)

    @cached_property
    def fingerprint(self) -> str:
        return digest(LOOKUP, self.stored_checksum or self._checksum())

    def vocabulary(self, lang: str | None) -> Vocabulary:
        """The side for a language. A word of unknown language is of the target's."""
        if lang not in (None, self.source.lang, self.target.lang):
            known = f"{self.name} has words of {self.source.lang} and {self.target.lang}"
            raise SememeError(f"{known}, not of {lang!r}. Use a lexicon and words of these, or another space.")
        return self.source if lang == self.source.lang else self.target

    def embed(self, terms: Sequence[Term], *, cued: Container[str | None] = (), remember: str = "") -> Vectors:
        vectors = np.zeros((len(terms), self.dim), np.float32)
        for lang in {term.lang for term in terms}:
            rows = [row for row, term in enumerate(terms) if term.lang == lang]
            vectors[rows] = self.side(lang).embed([terms[row] for row in rows])
        return vectors

    def words(self, lang: str | None) -> Sequence[str]:
        return self.vocabulary(lang).table.words

    def why_unplaced(self, term: Term) -> str:
        return self.side(term.lang).why_unplaced(term)

    def side(self, lang: str | None) -> TableSpace:
        return self._sides[self.vocabulary(lang) is self.target]

    def unmapped(self, origin: Origin) -> TableSpace:
        """The source language in its own space."""
        side = self.source.with_vectors(origin.vectors)
        return TableSpace(side, f"{self.name} (unmapped)", digest(self.fingerprint, "unmapped"))

    @cached_property
    def _sides(self) -> tuple[TableSpace, TableSpace]:
        # The source's words come from lexicons, where a wrong guess would spoil the features of other words.
        source = TableSpace(self.source, f"{self.name} ({self.source.lang})", self.fingerprint)
        return source, TableSpace(self.target, f"{self.name} ({self.target.lang})", self.fingerprint, guesses=True)

    def save(self, folder: Path) -> None:
        check_output(folder)
        manifest: dict[str, Any] = {"format": FORMAT, "version": VERSION, "method": self.method}
        manifest["checksum"] = self._checksum()
        with atomic(folder) as draft:
            draft.mkdir()
            for role, side in (("source", self.source), ("target", self.target)):
                manifest[role] = {"lang": side.lang, "preparation": side.preparation}
                side.table.save(draft / role)
                if side.forms:
                    (draft / role / "forms.json").write_bytes(orjson.dumps(dict(side.forms)))
            if self.sememes is not None:
                self.sememes.save(draft / "sememes")
            if self.origin is not None:
                self.origin.save(draft / "origin")
            (draft / "seeds.json").write_bytes(orjson.dumps([list(pair) for pair in self.seeds]))
            options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
            (draft / MANIFEST).write_bytes(orjson.dumps(manifest | {"settings": dict(self.settings)}, str, options))

    @classmethod
    def load(cls, folder: Path) -> Self:
        if not is_trained(folder):
            raise SememeError(f"{folder} has no {MANIFEST}. Give a folder that `sememe train` or `sememe align` wrote.")
        try:
            manifest = orjson.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] != FORMAT:
                raise ValueError(f"its format is {manifest['format']!r}")
            if manifest["version"] > VERSION:
                raise SememeError(
                    f"{folder} has format version {manifest['version']}, and this release reads up to {VERSION}. "
                    "Upgrade sememe."
                )
            source, target = (_load_side(folder / role, manifest[role]) for role in ("source", "target"))
            seeds = [(left, right) for left, right in orjson.loads((folder / "seeds.json").read_bytes())]
            sememes = VectorTable.load(folder / "sememes") if (folder / "sememes").is_dir() else None
            origin = Origin.load(folder / "origin") if (folder / "origin").is_dir() else None
            space = cls(source, target, manifest["method"], manifest["settings"], seeds, sememes, str(folder), origin)
            object.__setattr__(space, "stored_checksum", str(manifest["checksum"]))
        except (ValueError, EOFError, KeyError, TypeError, FileNotFoundError) as error:
            raise SememeError(f"{folder} is damaged ({error!r}). Copy it again, or make it anew.") from error
        return space

    def _checksum(self) -> str:
        """Of all that decides a word's vector. It is stored, so that opening a folder reads few of its pages."""
        parts: list[bytes] = []
        for side in (self.source, self.target):
            parts.append(orjson.dumps([side.lang, side.preparation, list(side.table.words), dict(side.forms)]))
            parts.append(hashlib.sha256(np.ascontiguousarray(side.table.vectors, "<f4").data).digest())
        return digest(*parts)


def is_trained(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def check_languages(source: str | None, target: str | None) -> None:
    if source == target:
        raise SememeError(
            f"Source and target are both {source!r}, so a word's language would not tell its side. For one language, "
            "use a file from `sememe embed` as the space. For two varieties, give one a private code, such as qaa."
        )


def _load_side(folder: Path, entry: Mapping[str, str]) -> Vocabulary:
    forms = orjson.loads((folder / "forms.json").read_bytes()) if (folder / "forms.json").exists() else {}
    return Vocabulary(entry["lang"], VectorTable.load(folder), Preparation(entry["preparation"]), forms)
