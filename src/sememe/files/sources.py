"""Opens a file of any kind, so that its start can be looked at before it is read. A pipe works too."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, TextIO
from zipfile import BadZipFile, ZipFile

from sememe.errors import SememeError
from sememe.files.delimited import MAX_ROW, TableRow
from sememe.files.encodings import NotTextError
from sememe.files.text import decode, open_bytes
from sememe.files.workbooks import read_sheets

HEAD = 200  # Lines or rows from which the layout is judged.
MAX_BYTES = 2**28  # Of a workbook, a Word file or a PDF, packed or unpacked. Each is held in memory.
_MARKUP = {
    "HTML": re.compile(r"(?:<\?xml[^>]*+>\s*+)?(?:<!--.*?-->\s*)?<(?:!doctype\s+html|html|head>|body)", re.I | re.S),
    "XML": re.compile(r"<\?xml\s|<(?:TEI|teiCorpus|lift|LangProject|CmSemanticDomain|!DOCTYPE)\b"),
    "RTF": re.compile(r"\{\\rtf"),
}
_FRAME = re.compile(r'(```\w*|"?sep=."?)\s*')  # Excel's hint at the delimiter, or the fence of a pasted table.
_SUFFIXES = {".html": "HTML", ".htm": "HTML", ".xhtml": "HTML", ".xml": "XML", ".tei": "XML"}


@dataclass
class OpenFile:
    """An open file. Text and markup have `lines`, a workbook has `workbook`, and Word and PDF have `content`."""

    path: Path
    head: list[str]
    lines: Iterator[str]  # All of them, the head included.
    workbook: dict[str, Iterator[TableRow]] | None = None  # The rows of each sheet.
    format: str | None = None  # HTML, XML, RTF, Word or PDF.
    content: bytes = b""

    @property
    def is_spreadsheet(self) -> bool:
        return self.workbook is not None or not {".csv", ".tsv"}.isdisjoint(map(str.lower, self.path.suffixes))

    @property
    def filled(self) -> list[str]:
        """The lines of the head that hold anything, less their padding."""
        return list(filter(None, map(str.strip, self.head)))

    def markup(self, limit: int) -> str:
        """The whole text, for a parser that holds its tree in memory. `limit` is in characters."""
        text = io.StringIO()
        for line in self.lines:
            if text.tell() + len(line) > limit:
                raise NotTextError(f"{self.path} is over {limit >> 20} MB, the limit for such markup. Split it.")
            text.write(line)
        return text.getvalue().lstrip()


@contextmanager
def open_source(path: Path, limit: int | None = None, lang: str | None = None) -> Iterator[OpenFile]:
    """Open a file of at most `limit` bytes. `lang`, its language, helps to tell a legacy code page."""
    path = Path(path)
    with open_bytes(path, limit) as content:
        if content.peek(5).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-")):
            yield _packed_source(content, path)
        else:
            with decode(content, path, lang) as text:
                head = head_of(lines := _lines(text, path))
                yield OpenFile(path, head, chain(head, lines), format=_markup(head, path))


def _packed_source(file: IO[bytes], path: Path) -> OpenFile:
    packed = b"".join(islice(iter(partial(file.read, 2**20), b""), 1 + (MAX_BYTES >> 20)))
    try:
        sizes = {m.filename: m.file_size for m in ZipFile(io.BytesIO(packed)).infolist()} if packed[:2] == b"PK" else {}
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise NotTextError(f"{path} is damaged or cut short ({error}). Copy or download it again.") from error
    if max(len(packed), sum(sizes.values())) > MAX_BYTES:
        raise NotTextError(f"{path} unpacks to more than {MAX_BYTES >> 20} MB, the limit. Save it as CSV or text.")
    if packed[:1] == b"%" or any(name.startswith("word/") for name in sizes):
        return OpenFile(path, [], iter(()), format="Word" if sizes else "PDF", content=packed)
    if path.suffix.lower() in (".doc", ".odt", ".epub", ".pptx", ".zip"):
        raise NotTextError(f"{path}: {path.suffix} files are not read. Unpack it, or save it as .docx or plain text.")
    return OpenFile(path, [], iter(()), read_sheets(packed, path))


def _lines(text: TextIO, path: Path) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_ROW), ""), 1):
        if len(line) == MAX_ROW:
            raise SememeError(f"{path}, line {number} is longer than {MAX_ROW:,} characters. Put each row on a line.")
        yield "\n" if line[0] in '`s"' and _FRAME.fullmatch(line) else line


def head_of(lines: Iterator[str]) -> list[str]:
    """The first lines, from which the kind of a text is judged."""
    head, size, filled = [], 0, 0
    while filled < HEAD and size <= 2**20 and (line := next(lines, None)) is not None:
        head.append(line)
        size, filled = size + len(line) + 16, filled + (not line.isspace())
    return head


def _markup(head: list[str], path: Path) -> str | None:
    opening = "".join(head[:50]).lstrip()[:2000]
    named = next(filter(None, (_SUFFIXES.get(suffix.lower()) for suffix in path.suffixes[-2:])), None)
    return next((name for name, start in _MARKUP.items() if start.match(opening)), named if "<" in opening else None)
