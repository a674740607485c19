"""LIWC dictionaries: `.dic`, and the grid of words by categories that `.dicx` is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.problems import Problems, excerpt
from sememe.files.tables import Source, Table, heading_key
from sememe.lexicon.lexicon import Lexicon, Sense, build_lexicon
from sememe.lexicon.wildcards import split_wildcard
from sememe.progress import log
from sememe.term import normalise

_CATEGORY = re.compile(r"(\d{1,9})\s++([^(]++)(?:\((.*)\))?")
# `(02 134)125/464` and `<of>131/125`: the first category in that context, and otherwise the second.
_CONDITION = re.compile(r"(?:\([\d ]+\)|<[^<>]+>) ?\d+(?:/(\d+))?")
_TERMS = re.compile(r"# (licence|credit): (.*)")
_UNMARKED = frozenset(["", "-", "false", "no"])
_MARKED = frozenset(["x", "true", "yes"])


def is_dic(head: Sequence[str]) -> bool:
    return any(_is_fence(line) for line in head[:20]) and any(_CATEGORY.match(line.strip()) for line in head)


def read_dic(source: Source, problems: Problems) -> Lexicon:
    names: dict[str, str] = {}
    labels: dict[str, str] = {}
    terms = {"licence": "", "credit": ""}
    entries = []
    fences = 0
    for number, line in enumerate(source.lines, 1):
        line = line.strip()
        if _is_fence(line):
            fences += 1
        elif fences == 0 and (note := _TERMS.fullmatch(line)):
            terms[note[1]] = note[2]
        elif fences == 1 and (category := _CATEGORY.fullmatch(line)):
            name = names[category[1].lstrip("0")] = normalise(category[2])
            labels[name] = normalise(category[3] or name)
        elif line and fences == 1:
            problems.add(number, line, "is not a category's number and name")
        elif line and fences > 1:
            entries.append(_entry(line, number, names, problems))
    if fences < 2:
        raise SememeError(
            f"{source.path}: the list of categories never ends. Put a line with % between it and the words."
        )
    lexicon = build_lexicon(source.path.name, _merged(entries), labels)
    return replace(lexicon, licence=terms["licence"], credit=terms["credit"])


def _is_fence(line: str) -> bool:
    return line.strip() == "%"


def _entry(line: str, number: int, names: dict[str, str], problems: Problems) -> tuple[str, list[str]]:
    if _CONDITION.search(line):
        problems.add(number, line, "has a condition on its context")
        line = _CONDITION.sub(lambda condition: f" {condition[1] or ''} ", line)
    entry, tab, rest = line.partition("\t")
    ids = rest.replace(",", " ").split()
    # Spaces part the words of a phrase too, so before a tab only a category's own number ends the entry.
    words = entry.split()
    while not tab and len(words) > 1 and words[-1].isdigit() and (not ids or words[-1].lstrip("0") in names):
        ids.append(words.pop())
    ids = ids if tab else ids[::-1]
    if not ids:
        problems.add(number, line, "has no category")
    for id_ in ids:
        if id_.lstrip("0") not in names:
            problems.add(number, id_, "is not in the list of categories")
    return " ".join(words), [names[id_.lstrip("0")] for id_ in ids if id_.lstrip("0") in names]


def refuse_encrypted(path: Path) -> None:
    """Names the likely cause when a `.dicx` file has turned out not to be a table."""
    if path.suffix.lower() == ".dicx":
        raise SememeError(
            f"{path} is not a table headed Entry or DicTerm. It is probably one of LIWC's encrypted dictionaries, "
            "which only LIWC can read. Use a plain .dic or .dicx file."
        )


def is_grid(table: Table) -> bool:
    """Whether the header names categories, under which the cells are only marks or weights."""
    if not table.header:
        return False
    categories, others = _grid_columns(table)
    if "features" in table.columns and heading_key(table.header[table.columns["word"]]) != "dicterm":
        return table.columns["features"] in categories and len(categories) > 1 and not others
    return len(categories) > len(others) and any(cells[c] for _, cells in table.sample for c in categories)


def _grid_columns(table: Table) -> tuple[dict[int, str], list[str]]:
    """The categories by position, and the headings of columns that hold text."""
    categories, others = {}, []
    for column, heading in enumerate(table.header):
        if heading and column != table.columns["word"]:
            cells = [row[column] for _, row in table.sample if row[column]]
            if 2 * sum(weight(cell) is None for cell in cells) <= len(cells):
                categories[column] = normalise(heading)
            else:
                others.append(heading)
    return categories, others


def read_grid(table: Table, problems: Problems) -> Lexicon:
    word = table.columns["word"]
    names, others = _grid_columns(table)
    if others:
        log.info("%s: columns of text are not read as categories: %s.", table.path, ", ".join(map(excerpt, others[:5])))

    def entries() -> Iterator[tuple[str, list[str]]]:
        for line, cells in table.rows:
            weights = {column: weight(cell) for column, cell in enumerate(cells) if cell and column in names}
            for column, value in weights.items():
                if value is None or value < 0:
                    problems.add(line, cells[column], "is not X or a positive weight")
            ranked = sorted((-value, column) for column, value in weights.items() if value and value > 0)
            if not (ranked and cells[word]):
                problems.add(line, cells[word], "lacks a word or a category")
            yield cells[word], [names[column] for _, column in ranked]

    return build_lexicon(table.path.name, _merged(entries()), {name: name for name in names.values()})


def weight(cell: str) -> float | None:
    """How strongly a cell marks its category. None if it is neither a mark nor a number."""
    mark = cell.lower()
    if mark in _MARKED or mark in _UNMARKED:
        return float(mark in _MARKED)
    try:
        return float(mark.replace(",", "."))
    except ValueError:
        return None


def _merged(entries: Iterable[tuple[str, list[str]]]) -> Iterator[Sense]:
    """A term that is listed twice has one sense, with the categories of both rows."""
    categories: dict[tuple[str, bool], dict[str, None]] = {}
    for entry, names in entries:
        if entry and names:
            categories.setdefault(split_wildcard(entry), {}).update(dict.fromkeys(names))
    return (Sense(word, tuple(names), prefix=prefix) for (word, prefix), names in categories.items())
