"""HowNet's own records and its sememe ids (`English|中文`)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sememe.files.problems import Problems
from sememe.files.sources import OpenFile
from sememe.files.text import open_text
from sememe.language.pos import universal_pos
from sememe.lexicon.lexicon import Lexicon, Sense, build_lexicon
from sememe.term import normalise

SEMEME_ID = re.compile(r"[A-Za-z0-9]\|[A-Za-z0-9]{0,10}[\u3400-\u9fff]")
_FIELD = re.compile(r"\s*(NO\.|[WGSE]_[CE]|DEF|RMK)\s*=(.*)")
_LANGUAGES = {"C": "zh", "E": "en"}


def is_records(head: Sequence[str]) -> bool:
    fields = {match[1] for line in head if (match := _FIELD.match(line))}
    return not fields.isdisjoint(["W_C", "W_E"])


def sememes(definition: str) -> tuple[str, ...]:
    """The sememes in order, without roles or marks. Nesting is not followed, so it may be of any depth."""
    found = []
    for piece in re.split(r'[{}:=,;"()\[\]]', definition):
        # Within a piece, a space ends a sememe only after its bar: `New York|纽约 city|市`.
        name: list[str] = []
        for token in piece.split():
            name.append(token)
            if "|" in token:
                found.append(" ".join(name).lstrip("#%$*+&~@?^! "))
                name = []
    return tuple(dict.fromkeys(found))


def sememe_labels(ids: Iterable[str]) -> dict[str, str]:
    return {id_: id_.partition("|")[0] for id_ in ids if SEMEME_ID.search(id_)}


def read_sememe_ids(path: Path) -> dict[str, str]:
    """The id of each Chinese name."""
    with open_text(path) as lines:
        return {line.strip().partition("|")[2]: line.strip() for line in lines if "|" in line}


def read_records(source: OpenFile, problems: Problems) -> Lexicon:
    senses = []
    for line, record in _records(source.lines, problems):
        features = sememes(record.get("DEF", ""))
        words = {side: word for side in _LANGUAGES if (word := normalise(record.get(f"W_{side}", "")))}
        if not (features and words):
            problems.add(line, " ".join(words.values()) or record.get("NO.", ""), "lacks a word or a definition")
            continue
        for side, word in words.items():
            grammar = record.get(f"G_{side}", "").partition("[")[0]
            senses.append(Sense(word, features, _LANGUAGES[side], universal_pos(grammar)))
    return build_lexicon(source.path.name, senses, sememe_labels(f for sense in senses for f in sense.features))


def _records(lines: Iterable[str], problems: Problems) -> Iterator[tuple[int, dict[str, str]]]:
    start = 0
    record: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        if match := _FIELD.match(line):
            if record and (match[1] == "NO." or match[1] in record):
                yield start, record
                record = {}
            start = start if record else number
            record[match[1]] = match[2].strip()
        elif line.strip():
            problems.add(number, line.strip(), "is not a field of a record")
    if record:
        yield start, record
