"""A field dictionary's file: how it is recognised, opened, kept in a project and written again."""

import codecs
import re
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Self

import orjson

from sememe.errors import SememeError
from sememe.files.encodings import encoding_of
from sememe.files.sheets import json_text
from sememe.files.text import open_bytes
from sememe.review.fieldwork.lift import Lift
from sememe.review.fieldwork.senses import Addition, FieldDictionary
from sememe.review.fieldwork.toolbox import Toolbox
from sememe.review.project import Project

MAX_BYTES = 2**28
SUFFIXES = {"lift": (".lift",), "sfm": (".sfm", ".db", ".mdf", ".sf", ".txt")}
_HEAD = 2**14


@dataclass
class DictionaryFile:
    """The bytes of a LIFT or Toolbox file, exactly as the user gave them."""

    name: str
    format: str  # `lift` or `sfm`.
    content: bytes = field(repr=False)
    encoding: str
    gloss: str | None = None  # The language or marker of the glosses, if the user named one.
    names: dict[str, str] = field(default_factory=dict)  # The dictionary's own name for each domain.
    ranges: str = field(default="", repr=False)  # The lists beside a LIFT file. They are not stored.

    @classmethod
    def read(cls, path: Path, gloss: str | None = None) -> Self | None:
        """The field dictionary in a file or a FieldWorks zip. None if the file is something else."""
        if not path.is_file():  # A pipe can't be looked at twice.
            return None
        if zipfile.is_zipfile(path) and (members := _unzipped(path)):
            content, ranges = members
        else:
            with open_bytes(path) as file:
                if not _format(file.read(_HEAD)) and path.suffix.lower() not in (".lift", ".sfm"):
                    return None
            with open_bytes(path, MAX_BYTES) as file:
                content = file.read()
            beside = path.with_suffix(".lift-ranges")
            ranges = beside.read_bytes() if beside.is_file() and beside.stat().st_size <= MAX_BYTES else b""
        if not (format_ := _format(content[:_HEAD])):
            raise SememeError(f"{path} holds neither LIFT nor Toolbox's markers. Export the dictionary again.")
        lists = ranges.decode(_encoding(ranges, "lift", path), "replace") if format_ == "lift" else ""
        return cls(str(path), format_, content, _encoding(content, format_, path), gloss, ranges=lists)

    @classmethod
    def stored_in(cls, project: Project) -> Self | None:
        for name, format_, content, encoding, gloss, names in project.rows("SELECT * FROM dictionary"):
            return cls(name, format_, zlib.decompress(content), encoding, gloss, orjson.loads(names))
        return None

    def store_in(self, project: Project) -> None:
        values = Path(self.name).name, self.format, zlib.compress(self.content), self.encoding, self.gloss
        project.rows("INSERT INTO dictionary VALUES (?, ?, ?, ?, ?, ?)", *values, json_text(self.names))

    @cached_property
    def dictionary(self) -> FieldDictionary:
        try:
            text = self.content.decode(self.encoding, "surrogateescape")  # So that even a stray byte comes back.
        except UnicodeError as error:
            raise SememeError(f"{self.name} is damaged or cut short ({error}). Export it again.") from error
        return Lift(text, self.name, self.ranges) if self.format == "lift" else Toolbox(text, self.name, self.gloss)

    def with_additions(self, additions: Mapping[str, Addition], standard: bool) -> bytes:
        """The file with domains added, in its own encoding."""
        text = self.dictionary.with_additions(additions, self.names, standard)
        try:
            return text.encode(self.encoding, "surrogateescape")
        except UnicodeEncodeError as error:
            raise SememeError(
                f"{self.name} is in {self.encoding}, which lacks the {text[error.start]!r} of a domain's name. "
                "Save it as UTF-8, and draft it again into the same project."
            ) from None


def _format(head: bytes) -> str | None:
    text = head.replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    if text.startswith("<") and re.search(r"<lift[\s>/]", text):
        return "lift"
    lines = [line for line in text.splitlines() if line.strip()]
    marked = sum(re.match(r"\\\w+(\s|$)", line) is not None for line in lines)
    return "sfm" if marked > 1 and 3 * marked > len(lines) else None


def _encoding(content: bytes, format_: str, path: Path) -> str:
    """A codec that keeps any byte order mark as a character, so that it is written again."""
    for mark, name in ((b"\xff\xfe", "utf-16-le"), (b"\xfe\xff", "utf-16-be"), (codecs.BOM_UTF8, "utf-8")):
        if content.startswith(mark):
            return name
    if format_ == "sfm":
        with suppress(UnicodeDecodeError):  # A stray byte in UTF-8 is kept as it is.
            return encoding_of(content, path, None) if not content.isascii() else "utf-8"
        return "utf-8"
    declared = re.match(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']((?!utf)[\w.-]+)""", content, re.IGNORECASE)
    try:
        "".encode(name := declared[1].decode() if declared else "utf-8")
    except LookupError:
        raise SememeError(f"{path} declares the unknown encoding {name!r}. Save it as UTF-8.") from None
    return name


def _unzipped(path: Path) -> tuple[bytes, bytes] | None:
    """The LIFT file of a zip, and its ranges. Sound and pictures are never unpacked."""
    try:
        with zipfile.ZipFile(path) as archive:
            # macOS adds a hidden twin of each file.
            names = [name for name in archive.namelist() if not PurePosixPath(name).name.startswith("._")]
            lifts = [name for name in names if name.lower().endswith(".lift")]
            if not lifts and path.suffix.lower() != ".zip":
                return None
            if len(lifts) != 1:
                raise SememeError(
                    f"{path} holds {len(lifts)} LIFT files, not one. Unzip it and name the dictionary. "
                    "In FieldWorks, make one with File > Export > Full Lexicon (LIFT)."
                )
            wanted = [name for name in (lifts[0], f"{lifts[0]}-ranges") if name in names]
            if any(archive.getinfo(name).file_size > MAX_BYTES for name in wanted):
                raise SememeError(f"{path} unpacks to more than {MAX_BYTES >> 20} MB, the limit. Export a part of it.")
            return archive.read(wanted[0]), b"".join(map(archive.read, wanted[1:]))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise SememeError(f"{path} can't be unzipped ({error}). Unzip it yourself, and name the LIFT file.") from error
