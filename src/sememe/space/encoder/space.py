"""An encoder as a space: found or downloaded, converted once, then run on all cores."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from functools import cached_property, partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import numpy as np

from sememe.files.storage import cached, digest, file_digest
from sememe.parallel import batches, beside, on_all_cores
from sememe.space.encoder.cues import embed_cued
from sememe.space.encoder.hub import FILES, REVISIONS, SETTINGS, download_encoder
from sememe.space.encoder.memory import CHUNK, embed_remembered
from sememe.space.encoder.shipped import ShippedVectors, shipped_path
from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.term import Term

if TYPE_CHECKING:
    from sememe.space.encoder.pieces import Pieces
    from sememe.space.encoder.transformer import Transformer

CONVERSION = "1"  # Raise it when the vectors change.
READING = "3"  # Raise it when only the converted files change. A pinned encoder then keeps its fingerprint.
BATCH_TOKENS = 192
MOST_THREADS = 16
# Arabic and Hebrew vowel signs, and Cyrillic stress.
_READING_AIDS = re.compile(r"[\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05c1\u05c2]|(?<=[\u0400-\u04ff])\u0301")
PROBES = """water horse Paris quickly unbelievable lighthouse 1848 ház virágoskert kaupunki kirjastonhoitaja maison
Eichhörnchen biblioteca ciudad kitabu вода путешествие 水 飞机 图书馆 ありがとう 학교 كتاب पानी น้ำ""".split()  # noqa: SIM905


class EncoderSpace:
    """A pretrained encoder. `prepare` gives its converted files, and is called only when they are first needed.

    An encoder of a pinned `revision` has shipped vectors, and is not prepared at all while those are enough.
    """

    source_lang = trained = None
    uses_pos, reads_any_word = False, True

    def __init__(self, name: str, prepare: Callable[[], Path], revision: str | None = None) -> None:
        self.name, self._prepare, self._revision = name, prepare, revision
        self._shipped = ShippedVectors(shipped_path(revision)) if revision else None

    @property
    def dim(self) -> int:
        return self._shipped.dim if self._shipped else self._settings["dim"]

    @cached_property
    def fingerprint(self) -> str:
        return digest(CONVERSION, self._revision) if self._revision else (self._folder / "fingerprint").read_text()

    def embed(self, terms: Sequence[Term], *, cued: Container[str | None] = (), remember: str = "") -> Vectors:
        if cued:
            return embed_cued(self, terms, cued, remember)
        terms = [term._replace(word=_as_in_text(term.word)) for term in terms]
        vectors, is_shipped = np.zeros((len(terms), self.dim), np.float32), np.zeros(len(terms), bool)
        if shipped := self._shipped:  # Its list is not worth opening for a word that is clearly foreign.
            is_shipped[:] = [bool(remember or _may_be_english(term)) and term.word in shipped for term in terms]
            for rows in batches(np.flatnonzero(is_shipped).tolist(), CHUNK):
                vectors[rows] = unit_rows(shipped.of([terms[row].word for row in rows]))
        if rest := [term for term, found in zip(terms, is_shipped, strict=True) if not found]:
            vectors[~is_shipped] = embed_remembered(self, rest, remember) if remember else self.encode(rest)
        return vectors

    def encode(self, terms: Sequence[Term]) -> Vectors:
        """Runs the encoder on every term."""
        vectors = np.zeros((len(terms), self.dim), np.float32)
        if groups := self._batches([term.word for term in terms]):
            encoded = on_all_cores(self._transformer.encode, [ids for _, ids in groups], MOST_THREADS)
            vectors[np.concatenate([rows for rows, _ in groups])] = np.concatenate(encoded)
        return unit_rows(vectors)

    def words(self, lang: str | None) -> Sequence[str]:
        return ()

    def why_unplaced(self, term: Term) -> str:
        return f"{self.name} can't read its characters"

    def _batches(self, words: list[str]) -> list[tuple[list[int], Indices]]:
        """Readable words in batches of equal length, which need no padding: their positions and their ids."""
        if not words:
            return []
        tokens = {row: ids for row, ids in enumerate(self._pieces.split(words)) if ids}
        by_length = defaultdict(list)
        for row, ids in tokens.items():
            by_length[len(ids)].append(row)
        groups = []
        for length, rows in by_length.items():
            size = max(1, BATCH_TOKENS // max(1, length - 2))
            groups += [rows[start : start + size] for start in range(0, len(rows), size)]
        groups.sort(key=lambda rows: -len(rows) * len(tokens[rows[0]]))  # Small ones last, so no core waits long.
        return [(rows, np.array([tokens[row] for row in rows])) for rows in groups]

    @cached_property
    def _folder(self) -> Path:
        return self._prepare()

    @cached_property
    def _settings(self) -> dict[str, Any]:
        return json.loads((self._folder / "settings.json").read_bytes())

    @cached_property
    def _pieces(self) -> "Pieces":
        from sememe.space.encoder.pieces import Pieces

        return Pieces(self._folder, self._settings["max_tokens"], self._settings["lower_case"])

    @cached_property
    def _transformer(self) -> "Transformer":
        from sememe.space.encoder.transformer import Sinks, Transformer

        with np.load(self._folder / "sinks.npz") as sinks:
            return Transformer(self._folder, Sinks(sinks["states"], bool(sinks["twins"])))


def _may_be_english(term: Term) -> bool:
    return term.lang in (None, "en") and term.word.isascii()


def _as_in_text(word: str) -> str:
    """Dictionaries write `ice_cream`, and add marks that the texts an encoder learned from do without."""
    return _READING_AIDS.sub("", word).replace("_", " ").replace("ٱ", "ا")


def open_folder(folder: Path) -> EncoderSpace:
    """The encoder in a folder, which is converted again whenever one of its files changes."""
    files = sorted(file for pattern in FILES + SETTINGS for file in folder.resolve().glob(pattern))
    stamps = [f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files]
    converted = cached("encoders", digest(CONVERSION, READING, *stamps), lambda output: _prepare(folder, output))
    return EncoderSpace(str(folder), lambda: converted)


def open_published(name: str) -> EncoderSpace:
    """The encoder of that name on Hugging Face. Once it is converted, it opens with no network."""
    key = digest(CONVERSION, READING, name, REVISIONS.get(name, ""))
    prepare = partial(cached, "encoders", key, lambda out: _prepare(download_encoder(name), out, name in REVISIONS))
    return EncoderSpace(name.removeprefix("sentence-transformers/"), prepare, REVISIONS.get(name))


def _prepare(source: Path, output: Path, is_pinned: bool = False) -> None:
    from sememe.space.encoder.conversion import convert
    from sememe.space.encoder.pieces import OUTLINE, TABLE, index_pieces
    from sememe.space.encoder.transformer import Transformer

    beside(partial(index_pieces, source / "tokenizer.json", output), partial(convert, source, output), Event())
    if not is_pinned:
        files = sorted(file for file in output.iterdir() if file.name not in (TABLE, OUTLINE))
        (output / "fingerprint").write_text(digest(CONVERSION, *map(file_digest, files)))
    probes = [ids for _, ids in EncoderSpace(str(source), lambda: output)._batches(PROBES)]
    np.savez(output / "sinks.npz", **Transformer(output).find_sinks(probes)._asdict())
