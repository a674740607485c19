"""An encoder as a space: found or downloaded, converted once, then run on all cores."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from sememe.errors import SememeError
from sememe.files.storage import cached, digest
from sememe.parallel import on_all_cores
from sememe.progress import log
from sememe.space.encoder.cues import embed_cued
from sememe.space.encoder.memory import embed_remembered
from sememe.space.protocol import Indices, Vectors, unit_rows
from sememe.term import Term

if TYPE_CHECKING:
    from sememe.space.encoder.pieces import Pieces
    from sememe.space.encoder.transformer import Transformer

CONVERSION = "1"  # Raise it when converted files or their vectors change.
BATCH_TOKENS = 192
MOST_THREADS = 16
# Arabic and Hebrew vowel signs, and Cyrillic stress.
_READING_AIDS = re.compile(r"[\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05c1\u05c2]|(?<=[\u0400-\u04ff])\u0301")
FILES = ["config.json", "modules.json", "sentence_bert_config.json", "tokenizer.json", "model.safetensors"]
FILES += ["*_Pooling/config.json", "*_Dense/config.json", "*_Dense/model.safetensors"]
PROBES = """water horse Paris quickly unbelievable lighthouse 1848 ház virágoskert kaupunki kirjastonhoitaja maison
Eichhörnchen biblioteca ciudad kitabu вода путешествие 水 飞机 图书馆 ありがとう 학교 كتاب पानी น้ำ""".split()  # noqa: SIM905


class EncoderSpace:
    """A pretrained encoder. `prepare` gives its converted files, and is called only when they are first needed."""

    source_lang = trained = None
    uses_pos, reads_any_word = False, True

    def __init__(self, name: str, prepare: Callable[[], Path]) -> None:
        self.name, self._prepare = name, prepare

    @property
    def dim(self) -> int:
        return self._settings["dim"]

    @cached_property
    def fingerprint(self) -> str:
        return (self._folder / "fingerprint").read_text()

    def embed(self, terms: Sequence[Term], *, cued: Container[str | None] = (), remember: str = "") -> Vectors:
        if cued:
            return embed_cued(self, terms, cued, remember)
        if remember:
            return embed_remembered(self, terms, remember)
        vectors = np.zeros((len(terms), self.dim), np.float32)
        if batches := self._batches([_as_in_text(term.word) for term in terms]):
            encoded = on_all_cores(self._transformer.encode, [ids for _, ids in batches], MOST_THREADS)
            vectors[np.concatenate([rows for rows, _ in batches])] = np.concatenate(encoded)
        return unit_rows(vectors)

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
        batches = []
        for length, rows in by_length.items():
            size = max(1, BATCH_TOKENS // max(1, length - 2))
            batches += [rows[start : start + size] for start in range(0, len(rows), size)]
        batches.sort(key=lambda rows: -len(rows) * len(tokens[rows[0]]))  # Small ones last, so no core waits long.
        return [(rows, np.array([tokens[row] for row in rows])) for rows in batches]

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


def _as_in_text(word: str) -> str:
    """Dictionaries write `ice_cream`, and add marks that the texts an encoder learned from do without."""
    return _READING_AIDS.sub("", word).replace("_", " ").replace("ٱ", "ا")


def open_folder(folder: Path) -> EncoderSpace:
    files = sorted(file for pattern in FILES for file in folder.resolve().glob(pattern))
    stamps = [f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}" for file in files]
    converted = cached("encoders", digest(CONVERSION, *stamps), lambda output: _prepare(folder, output))
    return EncoderSpace(str(folder), lambda: converted)


def open_published(name: str) -> EncoderSpace:
    """Once it is converted, the model opens with no network."""
    prepare = partial(cached, "encoders", digest(CONVERSION, name), lambda output: _prepare(_download(name), output))
    return EncoderSpace(name.removeprefix("sentence-transformers/"), prepare)


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    log.info("Fetching %s from Hugging Face. This happens once.", name)
    try:
        return Path(snapshot_download(name, allow_patterns=FILES))
    except Exception as error:  # The hub passes on whatever its HTTP client raises.
        reason = str(error).strip().partition("\n")[0]
        raise SememeError(
            f"The space {name!r} is no file or folder, and Hugging Face did not serve it ({reason}). Check the name "
            "and the connection, or copy the model from another machine and pass its folder to --space."
        ) from error


def _prepare(source: Path, output: Path) -> None:
    from sememe.space.encoder.conversion import convert
    from sememe.space.encoder.pieces import index_pieces
    from sememe.space.encoder.transformer import Transformer

    convert(source, output)
    contents = []
    for file in sorted(output.iterdir()):
        with file.open("rb") as handle:
            contents.append(hashlib.file_digest(handle, "sha256").digest())
    (output / "fingerprint").write_text(digest(CONVERSION, *contents))
    index_pieces(output)
    batches = [ids for _, ids in EncoderSpace(str(source), lambda: output)._batches(PROBES)]
    np.savez(output / "sinks.npz", **Transformer(output).find_sinks(batches)._asdict())
