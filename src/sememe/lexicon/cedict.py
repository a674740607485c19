"""CC-CEDICT: Chinese words, with English glosses that are cleaned here into plain words."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sememe.files.problems import Problems

MAX_WORDS = 4  # A longer gloss explains the word and does not translate it.
_ENTRY = re.compile(r"(\S+) +(\S+) +\[[^/]*\] +/(.*)/\s*")
_REMARK = re.compile(r"\([^()]*\)")
# Notes that cite another Chinese word (`variant of`, `see`, `CL:`) go by their characters, these by their opening.
_NOTE = re.compile(
    r"(?:surname \w|classifier for|used in|see also|abbr\.|also (?:pr|written)|Taiwan pr|Kangxi radical)"
)
_FILLER = re.compile(r"^(?:(?:lit|fig)\. )?(?:to be |to |an? |the )?|(?: (?:sb|sth|sb's|etc))+$")
_PLAIN = re.compile(r"[A-Za-zÀ-ž0-9][A-Za-zÀ-ž0-9' .-]*")


def is_cedict(head: Sequence[str]) -> bool:
    lines = [line for line in head if line.strip() and not line.startswith("#")]
    return 2 * sum(bool(_ENTRY.fullmatch(line.strip())) for line in lines) > len(lines)


def cedict_pairs(lines: Iterable[str], problems: Problems) -> Iterator[tuple[str, str]]:
    """Pairs of a simplified Chinese word and an English one."""
    for number, line in enumerate(lines, 1):
        if entry := _ENTRY.fullmatch(line.lstrip()):
            for gloss in _glosses(entry[3]):
                yield entry[2], gloss
        elif line.strip() and not line.startswith("#"):
            problems.add(number, line.strip(), "is not a CC-CEDICT entry")


def _glosses(text: str) -> Iterator[str]:
    if "(" in text:
        text = _REMARK.sub("", _REMARK.sub("", text))
    for gloss in text.replace(";", "/").split("/"):
        gloss, comma, _ = gloss.partition(", ")
        words = gloss.split()
        # A name is followed by a description: `Oranjestad, capital of Aruba`. Other commas belong to sayings.
        if not words or len(words) > MAX_WORDS + 2 or (comma and not words[0][0].isupper()):
            continue
        gloss = " ".join(words)
        if not _NOTE.match(gloss):
            gloss = _FILLER.sub("", gloss).rstrip("!?")
            if gloss.count(" ") < MAX_WORDS and _PLAIN.fullmatch(gloss) and "..." not in gloss:
                yield gloss
