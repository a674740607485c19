"""Reads StarDict dictionaries: an .ifo file with its companions, a folder, or an archive."""

import html
import re
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from sememe.errors import SememeError
from sememe.knowledge.articles import Article, Contents, Definition, rank_weight, word_class

MAX_BYTES = 2**29  # Of each part, after decompression.

_PART = re.compile(r"(.*)\.(ifo|idx|dict|syn)(?:\.dz|\.gz)?", re.IGNORECASE)
_ARCHIVES = (".zip", ".tar", ".tgz", ".tbz2", ".tar.gz", ".tar.bz2", ".tar.xz")
_WIKTIONARY = re.compile(r"<i>([^<]*)</i><br><ol>(?:<li>(.*?)</li>)?</ol>", re.DOTALL)
_EXAMPLE = re.compile(r"<(k|ex|tr|style|script)>.{0,2000}?</\1>", re.DOTALL)
_BREAK = re.compile(r"<(?:br|/?li|/?p|/?div|/?def|/?dd|/?blockquote)\b[^<>]*>|\n|(?<!\S)\d{1,2}[.)]\s", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_LABEL = re.compile(r"\s*(?:<(?:i|abr|pos|gr|em|font)\b[^<>]*>\s*([\w. ]{1,20})</\w+>|([a-z]{1,6})\.(?=\s|$))")
_PRONUNCIATION = re.compile(r"^\s*(?:\[[^\[\]]*\]|/[^/ ]+/)")


def is_stardict(path: Path) -> bool:
    return path.is_dir() or path.name.lower().endswith(_ARCHIVES) or bool(_PART.fullmatch(path.name) and _beside(path))


def stardict_files(path: Path) -> list[Path]:
    """The files on disk that hold the dictionary."""
    if path.is_dir():
        return sorted(file for file in [*path.glob("*"), *path.glob("*/*")] if _PART.fullmatch(file.name))
    return _beside(path) or [path]


def _beside(path: Path) -> list[Path]:
    """The parts that share a part's name, if they include the .ifo file."""
    own = _PART.fullmatch(path.name)
    parts = {
        file: part[2].lower()
        for file in path.parent.iterdir()
        if own and (part := _PART.fullmatch(file.name)) and part[1] == own[1]
    }
    return sorted(parts) if "ifo" in parts.values() else []


def read_stardict(path: Path) -> Contents:
    try:
        parts = _parts(path)
        if missing := [f".{kind}" for kind in ("ifo", "idx", "dict") if kind not in parts]:
            raise SememeError(
                f"{path} is no whole StarDict dictionary: it lacks the {' and '.join(missing)} file. "
                "Keep the .ifo, .idx and .dict (or .dict.dz) files together, under one name."
            )
        return _contents(parts)
    except (OSError, EOFError, ValueError, zlib.error, tarfile.TarError, zipfile.BadZipFile, RuntimeError) as error:
        raise SememeError(f"{path} is damaged or cut short ({error}). Copy or download it again.") from error


def _parts(path: Path) -> dict[str, bytes]:
    """Each part's content by its kind. Archives are read in memory and never unpacked."""
    if path.is_dir() or not path.name.lower().endswith(_ARCHIVES):
        return _read_parts(path, ((file.name, file.open("rb")) for file in stardict_files(path)))
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return _read_parts(path, ((name, archive.open(name)) for name in archive.namelist()))
    with tarfile.open(path) as tar:
        return _read_parts(path, ((member.name, tar.extractfile(member)) for member in tar if member.isfile()))


def _read_parts(path: Path, files: Iterable[tuple[str, IO[bytes] | None]]) -> dict[str, bytes]:
    import gzip

    parts, names = {}, set()
    for name, file in files:
        assert file is not None
        with file:
            # macOS adds a `._` file beside each one that it packs.
            if (part := _PART.fullmatch(name.rpartition("/")[2])) and not part[1].startswith("._"):
                names.add(part[1])
                read: Callable[[int], bytes] = gzip.GzipFile(fileobj=file).read if name[-1] in "zZ" else file.read
                parts[part[2].lower()] = content = read(MAX_BYTES + 1)
                if len(content) > MAX_BYTES:
                    raise SememeError(f"{path} holds more than {MAX_BYTES >> 20} MB, the limit for a dictionary.")
        if len(names) > 1:
            raise SememeError(
                f"{path} holds several dictionaries ({', '.join(sorted(names))}). Give the .ifo file of one."
            )
    return parts


def _contents(parts: dict[str, bytes]) -> Contents:
    options = dict(re.findall(r"(\w+)=(.*?)\s*$", parts["ifo"].decode(errors="replace"), re.MULTILINE))
    place = struct.Struct(">QI" if options.get("idxoffsetbits") == "64" else ">II")
    types, data = options.get("sametypesequence", ""), parts["dict"]
    words, places = _records(parts["idx"], place.size)
    articles = []
    for word, (start, size) in zip(words, place.iter_unpack(places), strict=True):
        if start + size > len(data):
            raise ValueError("its index points past its text")
        articles.append(Article(word, _definitions("\n".join(_texts(data[start : start + size], types)))))
    forms, numbers = _records(parts.get("syn", b""), 4)
    targets = struct.unpack(f">{len(forms)}I", numbers)
    if max(targets, default=-1) >= len(articles):
        raise ValueError("its .syn file belongs to another index")
    return Contents(articles, forms, targets)


def _records(content: bytes, size: int) -> tuple[list[str], bytes]:
    """The words of an index, and the joined fields of `size` bytes that follow each."""
    pieces = re.split(rb"\0(.{%d})" % size, content, flags=re.DOTALL)
    if pieces.pop():
        raise ValueError("its index ends in the middle of a word")
    return b"\0".join(pieces[::2]).decode(errors="replace").split("\0") if pieces else [], b"".join(pieces[1::2])


def _texts(article: bytes, types: str) -> Iterator[str]:
    """The fields that hold a meaning. Those of a capital type are media, and `t` and `y` are pronunciations."""
    position = number = 0
    while position < len(article) and (not types or number < len(types)):
        kind = types[number] if types else chr(article[position])
        position, number = position + (not types), number + 1
        if number == len(types):
            end = len(article)
        elif kind.isupper():
            end = position + 3 + int.from_bytes(article[position : position + 4])
        elif (end := article.find(b"\0", position)) < 0:
            end = len(article)
        if kind in "mlghxw":
            yield article[position:end].decode(errors="replace")
        position = end + 1


def _definitions(text: str) -> list[Definition]:
    found: list[Definition] = []
    if text.startswith("<i>") and text.endswith("</ol>") and (blocks := _WIKTIONARY.findall(text)):
        for number, (label, items) in enumerate(blocks):
            pos, weight = word_class(label)
            for rank, item in enumerate(items.split("</li><li>") if items else ()):
                item = html.unescape(_TAG.sub("", item)) if "<" in item or "&" in item else item
                found.append(Definition(item, pos, weight * rank_weight(rank + number)))
        return found
    pos = None
    for line in _BREAK.split(_EXAMPLE.sub("", text)):
        line = _PRONUNCIATION.sub("", line)
        if (label := _LABEL.match(line)) and (named := word_class(label[1] or label[2])[0]):
            pos, line = named, line[label.end() :]
        if line := " ".join(html.unescape(_TAG.sub("", line)).split()):
            found.append(Definition(line, pos, rank_weight(len(found))))
    return found
