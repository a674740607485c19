"""Files of word vectors: word2vec text and binary, GloVe, and fastText's .vec and .bin, compressed or not."""

import codecs
import io
import re
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import numpy as np
import orjson
from xopen import xopen

from sememe.errors import SememeError
from sememe.files.encodings import NotTextError
from sememe.files.storage import atomic
from sememe.files.text import decode, open_bytes
from sememe.progress import log, progress
from sememe.space.byte_stream import BLOCK, ByteStream
from sememe.space.protocol import Vectors
from sememe.space.table import VectorTable

FASTTEXT_MAGIC = struct.pack("<i", 793712314)
HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})[ \t]*(?:\r?\n|\r|\Z)")
NUMBER = re.compile(rb"[-+]?(?:(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
VALUES_AT_ONCE = 2**18
MAX_DIMENSIONS = 2**18  # Of a binary file: a megabyte a row, as for a line of text.


def read_vectors(path: Path, limit: int | None = None) -> VectorTable:
    """The first `limit` words, or all. The format is told from the content.

    Rows that hold NaN or infinity become zero, which places no word.
    """
    counts = subwords = None
    try:
        with io.BufferedReader(open_bytes(path), BLOCK) as file:
            start = file.peek(BLOCK)
            if start.startswith(FASTTEXT_MAGIC):
                from sememe.space.fasttext import read_model

                keys, vectors, counts, subwords = read_model(ByteStream(file), limit)
            elif (header := HEADER.match(start)) and _is_binary(start[header.end() :], int(header[2])):
                file.read(header.end())
                keys, vectors = _read_binary(ByteStream(file), int(header[1]), int(header[2]), limit)
            else:
                keys, vectors = _read_text(_lines(file, start), limit)
    except EOFError as error:
        raise SememeError(f"{path} is cut short. Download or copy it again.") from error
    except ValueError as error:
        raise SememeError(f"{path}: {error}.") from error
    except MemoryError:
        remedy = "Keep only its first, commonest words: `align` and `vectors` take --max-words"
        raise SememeError(f"{path} does not fit in memory. {remedy}.") from None
    if not vectors.size:
        raise SememeError(f"{path} holds no vectors. Give a word2vec, GloVe or fastText file.")
    words = _decode(keys, path)
    _blank_unusable(words, vectors, path)
    return VectorTable(words, vectors, counts, subwords)


def write_vectors(table: VectorTable, path: Path) -> None:
    """word2vec binary for `.bin`, else text; compressed for `.gz` and `.xz`. Spaces in a key become `_`."""
    binary = ".bin" in path.suffixes[-2:]
    step = max(1, VALUES_AT_ONCE // table.dim)
    with atomic(path) as draft, xopen(draft, "wb", threads=0) as file:
        file.write(b"%d %d\n" % table.vectors.shape)
        for start in range(0, len(table), step):
            keys = [b"_".join(word.encode().split()) or b"_" for word in table.words[start : start + step]]
            block = np.ascontiguousarray(table.vectors[start : start + step], "<f4")
            rows = [row.tobytes() for row in block] if binary else _decimal_rows(block)
            file.write(b"".join([b"%b %b\n" % entry for entry in zip(keys, rows, strict=True)]))


def _decimal_rows(block: Vectors) -> list[bytes]:
    # orjson prints the shortest digits that read back exactly, many times faster than NumPy or Python do.
    rows = [orjson.dumps(row, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].replace(b",", b" ") for row in block]
    return rows if np.isfinite(block).all() else [row.replace(b"null", b"nan") for row in rows]


def _is_binary(body: bytes, dim: int) -> bool:
    """Text has numbers after the first key. Raw floats don't, and soon show bytes that no text holds."""
    fields = re.split(rb"[\r\n]", body.lstrip(), maxsplit=1)[0].split()
    if len(fields) > max(dim, 2) and all(map(NUMBER.fullmatch, fields[-dim:])):
        return False
    values = body.partition(b" ")[2]
    return bool(re.search(rb"[\0-\x08\x0e-\x1f]", values[:4096])) or (
        not values[: 4 * dim].isascii() and not NUMBER.fullmatch(fields[-1])
    )


def _read_binary(stream: ByteStream, height: int, dim: int, limit: int | None) -> tuple[list[bytes], Vectors]:
    if dim > MAX_DIMENSIONS:
        raise ValueError(f"the header promises {dim:,} dimensions, and the limit is {MAX_DIMENSIONS:,}. Correct it")
    keys: list[bytes] = []
    values = bytearray()
    try:
        for _ in progress("Reading vectors", range(height)[:limit]):
            key = stream.until(b" ").lstrip(b"\n")
            values += stream.take(4 * dim)
            keys.append(key)
    except EOFError:
        raise _miscounted(height, len(keys)) from None
    if len(keys) == height and stream.peek().strip():
        raise ValueError(f"more follows the {height:,} vectors that the header promises. Correct the header")
    return keys, np.frombuffer(values, "<f4").reshape(len(keys), dim)


def _lines(file: BinaryIO, start: bytes) -> Iterator[tuple[int, bytes]]:
    """Numbered lines that are not blank. They stay bytes, as one key cut inside a character must not spoil the rest."""
    wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    with io.TextIOWrapper(file, "utf-16" if wide else "latin-1") as text:
        for number, characters in enumerate(iter(lambda: text.readline(BLOCK), ""), 1):
            if len(characters) == BLOCK:
                raise ValueError(f"line {number} is over a megabyte long. Check that this is a file of word vectors")
            line = characters.encode("utf-8" if wide else "latin-1")
            if line := (line.removeprefix(codecs.BOM_UTF8) if number == 1 else line).strip():
                yield number, line


def _read_text(lines: Iterator[tuple[int, bytes]], limit: int | None) -> tuple[list[bytes], Vectors]:
    opening = list(islice(lines, 20))
    height = None
    if opening and (header := HEADER.match(opening[0][1])):
        height, dim = int(header[1]), int(header[2])
        del opening[0]
    else:
        # The median, because a key such as `route 66` ends in a number too.
        widths = sorted(_numbers_at_end(line) for _, line in opening) or [0]
        dim = widths[(len(widths) - 1) // 2]
    if opening and not dim:
        raise ValueError(f"line {opening[0][0]} is not a word and its numbers. Give a word2vec, GloVe or fastText file")
    keys: list[bytes] = []
    values = bytearray()
    rest = islice(chain(opening, lines), limit)
    with progress("Reading vectors", total=height) as bar:
        while block := list(islice(rest, max(1, VALUES_AT_ONCE // max(dim, 1)))):
            entries = [_split(number, line, dim) for number, line in block]
            keys += [key for key, _ in entries]
            values += _parse([row for _, row in entries], [number for number, _ in block]).tobytes()
            bar.update(len(block))
    if height is not None and len(keys) not in (height, limit):
        raise _miscounted(height, len(keys))
    return keys, np.frombuffer(values, np.float32).reshape(len(keys), dim)


def _numbers_at_end(line: bytes) -> int:
    fields = line.split()[:0:-1]
    return next((at for at, field in enumerate(fields) if not NUMBER.fullmatch(field)), len(fields))


def _split(number: int, line: bytes, dim: int) -> tuple[bytes, bytes]:
    """A line's key and its values. They are counted from the right, because a key may hold spaces."""
    key, _, values = line.partition(b" ")
    if values.count(b" ") == dim - 1 and values and b"\t" not in line and b"  " not in line:
        return key, values
    fields = line.split()
    # `route 66` is a key with a space; `dog 0.25` is a row with a value too many.
    surplus = len(fields) > dim + 1 and b"." in fields[-dim - 1] and NUMBER.fullmatch(fields[-dim - 1])
    if len(fields) <= dim or surplus:
        raise ValueError(f"line {number} has {len(fields) - 1} values, where {dim} are expected. Mend or remove it")
    return b" ".join(fields[:-dim]), b" ".join(fields[-dim:])


def _parse(rows: Sequence[bytes], numbers: Sequence[int]) -> Vectors:
    try:
        return np.loadtxt(rows, np.float32, comments=None, delimiter=" ", encoding="latin-1", ndmin=2)
    except ValueError:
        for number, row in zip(numbers, rows, strict=True):
            for field in row.split(b" "):
                if b"," in field or not NUMBER.fullmatch(field):
                    shown = field[:40].decode(errors="replace")
                    raise ValueError(f"line {number} has {shown!r} where a number such as 0.25 belongs") from None
        raise


def _miscounted(promised: int, found: int) -> ValueError:
    remedy = "Download or copy it again, or correct the header"
    return ValueError(f"the header promises {promised:,} vectors, but the file holds {found:,}. {remedy}")


def _decode(keys: Sequence[bytes], path: Path) -> list[str]:
    """word2vec cuts long keys at a count of bytes, even inside a character. That last part is dropped."""
    try:
        decoded = [codecs.utf_8_decode(key, "strict", False) for key in keys]
    except UnicodeDecodeError:
        return _in_code_page(keys, path)
    if cut := [word for (word, used), key in zip(decoded, keys, strict=True) if used < len(key)]:
        log.warning(f"{path}: {len(cut):,} keys end inside a character, such as {cut[0]!r}. Each is read up to there.")
    return [unicodedata.normalize("NFC", word) for word, _ in decoded]


def _in_code_page(keys: Sequence[bytes], path: Path) -> list[str]:
    """The keys go alone to the detection of code pages, which the numbers would drown."""
    lines = io.BytesIO(b"\n".join(b" ".join(key.split()) for key in keys))
    with suppress(NotTextError), decode(io.BufferedReader(lines), path) as text:
        if len(words := unicodedata.normalize("NFC", text.read()).split("\n")) == len(keys):
            return words
    raise SememeError(f"{path} has vectors with keys that are not text. Download or copy it again.")


def _blank_unusable(words: Sequence[str], vectors: Vectors, path: Path) -> None:
    with np.errstate(all="ignore"):
        lengths = np.einsum("ij,ij->i", vectors, vectors)
    unusable = np.flatnonzero(~np.isfinite(lengths) | (lengths == 0))
    if len(unusable):
        vectors[unusable] = 0
        log.warning(f"{path}: {len(unusable):,} words have a zero or NaN vector, such as {words[unusable[0]]!r}.")
