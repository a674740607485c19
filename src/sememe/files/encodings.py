"""Which encoding a file has: the one that the user names, or the one that chardet is sure of."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.progress import log

# Beside chardet's usual encodings, those of Excel for Mac, of its CSV for MS-DOS and of older corpora, with their odds.
RARER = {"mac-roman": 0.2, "cp850": 0.2, "iso8859-2": 1.0}
_named: list[str] = []  # Not a context variable, which the threads of a server would not inherit.


class NotTextError(SememeError):
    """The file holds no text that can be read."""


@contextmanager
def legacy_encoding(name: str) -> Iterator[None]:
    """Names the encoding of the files that are not Unicode, as `--encoding` does.

    Args:
        name: An encoding that Python knows, such as `cp1254`.

    Returns:
        A context manager. Within its `with` block, no code page is detected.
    """
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise SememeError(f"{name!r} is not an encoding. Give one such as cp1252, mac-roman or gbk.") from None
    _named.append(name)
    try:
        yield
    finally:
        _named.pop()


def encoding_of(sample: bytes, path: Path, lang: str | None) -> str:
    """The encoding of a part of a file that is not ASCII. `lang` rules out the code pages of other languages."""
    # UTF-8 with a few bad bytes is still UTF-8: read as a code page, every accent in it would silently be wrong.
    valid = len(sample.decode("utf-8", "ignore").encode())
    if b"\0" not in sample and valid - len(sample.decode("ascii", "ignore")) > 4 * (len(sample) - valid):
        return "utf-8"

    import chardet
    from chardet.registry import REGISTRY

    if b"\0" in sample or sample.startswith((b"\xff\xfe", b"\xfe\xff")):
        wide = [name for name in _named if "a".encode(name) != b"a"]
        return wide[-1] if wide else chardet.detect(sample)["encoding"] or "latin-1"  # Its zeros then show it binary.
    if _named:
        return _named[-1]
    usual = [name for name, page in REGISTRY.items() if page.era & chardet.EncodingEra.MODERN_WEB or name in RARER]
    pages = [name for name in usual if lang in REGISTRY[name].languages] or usual
    words = [word for word in dict.fromkeys(re.split(rb"[\t-\r -/:-?]", sample)) if not word.isascii()]
    text = b" ".join(words)  # The words in ASCII would only drown the evidence.
    guesses = chardet.detect_all(
        text, ignore_threshold=True, compat_names=False, include_encodings=pages, no_match_encoding=None
    )
    odds = {page: guess["confidence"] * RARER.get(page, 1) for guess in guesses if (page := guess["encoding"])}
    readings: dict[str, str] = {}  # Pages that read the words alike are no rivals.
    for page in sorted(odds, key=odds.__getitem__, reverse=True):
        readings.setdefault(text.decode(page, "replace"), page)
    if not readings:
        raise NotTextError(f"{path} holds binary data, or text in a rare encoding. Name that with --encoding.")
    best, *others = readings.values()
    if others and odds[best] <= odds[others[0]] * (1.2 + 3 / len(words)):  # Few words need a wide lead.
        shown = " or ".join(f"{page} ({excerpt(reading)})" for reading, page in list(readings.items())[:3])
        raise SememeError(f"{path} is not UTF-8, and could be {shown}. Say which with --encoding, or save it as UTF-8.")
    log.info("%s is not UTF-8, so it is read as %s. If letters look wrong, give --encoding.", path, best)
    return best
