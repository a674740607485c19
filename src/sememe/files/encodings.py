"""Which encoding a file has: the one that the user names, or the one that chardet is sure of."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.progress import log

RARER = ("mac-roman", "cp850", "iso8859-2")  # Of Excel for Mac, of its CSV for MS-DOS and of older corpora.
LEAD = 1.15  # chardet is unsure unless its best guess is this much likelier than any that reads otherwise.
# Lines of ASCII drown the evidence, and are left out. Only a short list's words stay, since they show its language.
SHORT_LINE, WEIGHED = 25, 2**14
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
    import chardet
    from chardet.registry import REGISTRY

    usual = [name for name, page in REGISTRY.items() if page.era & chardet.EncodingEra.MODERN_WEB or name in RARER]
    pages = [] if _named else [name for name in usual if lang in REGISTRY[name].languages] or usual
    pages += [name for name in usual if name.startswith("utf")]
    kept = len(sample) if b"\0" in sample else SHORT_LINE * (len(sample) < WEIGHED)
    evidence = b"".join(line for line in sample.splitlines(True) if len(line) <= kept or not line.isascii())
    found = chardet.detect_all(evidence, True, compat_names=False, include_encodings=pages, no_match_encoding=None)
    odds = {page: guess["confidence"] for guess in found if (page := guess["encoding"])}
    if not (best := next(iter(odds or _named[::-1]), None)):
        raise NotTextError(f"{path} holds binary data, or text in a rare encoding. Name that with --encoding.")
    if _named or best.startswith("utf"):
        return best
    # chardet takes UTF-8 with one stray byte for a code page, in which every accent would be wrong. Decoding
    # it raises the error that names the byte.
    valid = len(evidence.decode(errors="ignore").encode())
    if valid - len(evidence.decode("ascii", "ignore")) > 4 * (len(evidence) - valid):
        sample.decode()
    # The code pages of Mac and MS-DOS are too rare to cast doubt on a likelier reading, such as `café`.
    near = [page for page in odds if odds[page] * LEAD >= odds[best] and (page == best or page not in RARER[:2])]
    rivals = {evidence.decode(page, "replace"): page for page in reversed(near)}
    if len(rivals) > 1:
        words = b" ".join(word for word in evidence.split() if not word.isascii())
        shown = " or ".join(f"{page} ({excerpt(words.decode(page, 'replace'))})" for page in [*rivals.values()][:-4:-1])
        raise SememeError(f"{path} is not UTF-8, and could be {shown}. Say which with --encoding, or save it as UTF-8.")
    log.info("%s is not UTF-8, so it is read as %s. If letters look wrong, give --encoding.", path, best)
    return best
