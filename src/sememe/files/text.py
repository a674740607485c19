"""Opens text files as users save them: compressed or not, in any encoding, with any line ending."""

import codecs
import io
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, TextIO

from sememe.errors import SememeError
from sememe.files.encodings import NotTextError, encoding_of

CHUNK = 2**18
MAX_LINES = 2**23  # Of a file that has a limit on its size.


def open_text(path: Path) -> TextIO:
    """Streams a file or a pipe (`-` is standard input). Every line ending reads as a line feed."""
    return decode(open_bytes(path), path)


def open_bytes(path: Path, limit: int | None = None) -> io.BufferedReader:
    """The decompressed content: streamed, or with a `limit` on its bytes, measured whole before any is given out."""
    try:
        file = open(sys.stdin.fileno(), "rb", closefd=False) if str(path) == "-" else Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise SememeError(f"Cannot read {path}: {error.strerror}. Give the path of a readable file.") from None
    chunks = _decompressed(file, path)
    return io.BufferedReader(_Chunks(chunks if limit is None else _within(chunks, path, limit), file), CHUNK)


def decode(content: io.BufferedReader, path: Path, lang: str | None = None) -> TextIO:
    """The content as text. `lang`, its language, helps to tell a legacy code page."""
    # Recoding below the text layer lets errors name their line, while lines are still split at C speed.
    return io.TextIOWrapper(io.BufferedReader(_Chunks(_as_utf8(content, path, lang), content), CHUNK), "utf-8")


def _decompressed(file: IO[bytes], path: Path) -> Iterator[bytes]:
    from xopen import xopen

    try:
        with xopen(file, "rb", threads=0) as stream:
            yield from iter(partial(stream.read1, CHUNK), b"")  # type: ignore[attr-defined]
    except MemoryError:
        raise
    except Exception as error:  # Each decompressor has exceptions of its own.
        raise SememeError(f"{path} is damaged or cut short ({error}). Copy or download it again.") from error


def _within(chunks: Iterator[bytes], path: Path, limit: int) -> Iterator[bytes]:
    """Parsed rows take many times the room of their bytes, so a refusal must come before the parsing."""
    held, size, lines = [], 0, 0
    for chunk in chunks:
        held.append(chunk)
        size, lines = size + len(chunk), lines + max(chunk.count(b"\n"), chunk.count(b"\r"))
        if size > limit or lines > MAX_LINES:
            amount = f"{limit >> 20} MB" if size > limit else f"{MAX_LINES:,} lines"
            raise SememeError(f"{path} holds more than {amount}, the limit for its kind. Split it.")
    yield from held


def _as_utf8(content: io.BufferedReader, path: Path, lang: str | None) -> Iterator[bytes]:
    line = 1
    # ASCII reads the same in UTF-8 and in every code page, so the choice can wait for a byte that tells them apart.
    while (chunk := content.read1(CHUNK)) and chunk.isascii() and b"\0" not in chunk:
        line += chunk.count(b"\n")
        yield chunk
    chunk += chunk and content.read(CHUNK) + content.readline(CHUNK)
    try:
        chunks = chain([chunk], iter(partial(content.read1, CHUNK), b""))
        for text in codecs.iterdecode(chunks, encoding_of(chunk, path, lang)) if chunk else ():
            line += text.partition("\0")[0].count("\n")
            if "\0" in text:
                raise NotTextError(f"{path} holds binary data: line {line} has a zero byte. Save it as text or CSV.")
            yield text.replace("\ufeff", "").encode()  # Files joined with `cat` have a mark at each seam.
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise SememeError(
            f"{path}, line {line}: byte 0x{error.object[error.start]:02X} is not in the encoding of the rest. "
            "The file is cut short or mixes encodings. Save it again as UTF-8."
        ) from None


class _Chunks(io.RawIOBase):
    """Chunks of bytes as a stream, which closes the file that they come from."""

    def __init__(self, chunks: Iterator[bytes], file: IO[bytes]) -> None:
        self._chunks, self._file, self._rest = filter(None, chunks), file, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size

    def close(self) -> None:
        self._file.close()
        super().close()
