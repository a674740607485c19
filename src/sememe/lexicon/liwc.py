"""LIWC dictionaries: `.dic`, and the grid of words by categories that `.dicx` is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.problems import Problems, excerpt
from sememe.files.sources import OpenFile
from sememe.files.tables import Table, heading_key
from sememe.lexicon.lexicon import Feature, Lexicon, Sense
from sememe.lexicon.wildcards import split_wildcard
from sememe.progress import log
from sememe.term import normalise

_CATEGORY = re.compile(r"(\d{1,9})\s++([^(]++)(?:\((.*)\))?")
_NAME_FIRST = re.compile(r"([^(]*[^(\s])(?:\s*+\((.*)\))?\s++(\d{1,9})")
# `(02 134)125/464` and `<of>131/125`: the first category in that context, and otherwise the second.
_CONDITION = re.compile(r"(?:\([\d ]+\)|<[^<>]+>) ?\d+(?:/(\d+))?")
_TERMS = re.compile(r"# (licence|credit): (.*)")
_UNMARKED = frozenset(["", "-", "false", "no"])
_MARKED = frozenset(["x", "true", "yes"])


def is_dic(lines: Sequence[str]) -> bool:
    """Whether a list of numbered categories stands beside a line that holds only `%`."""
    opens_with_fence = any(map(_is_fence, lines[:20])) and any(map(_CATEGORY.match, lines))
    return (
        opens_with_fence
        or (len(lines) > 1 and _is_fence(lines[0]) and bool(_category(lines[1])))
        or _is_unopened(lines)
    )


def read_dic(source: OpenFile, problems: Problems) -> Lexicon:
    """Read a LIWC `.dic` file. A category that no word has is kept as a feature."""
    names: dict[str, list[str]] = {}
    labels: dict[str, str] = {}
    terms = {"licence": "", "credit": ""}
    entries = []
    fences = int(_is_unopened(source.filled))
    for number, line in enumerate(source.lines, 1):
        line = line.strip()
        if _is_fence(line):
            fences += 1
        elif fences == 0 and (note := _TERMS.fullmatch(line)):
            terms[note[1]] = note[2]
        elif fences == 1 and (category := _category(line)):
            id_, name, labels[category[1]] = category
            named = names.setdefault(id_, [])
            if len(named) > 9:
                raise SememeError(f"{source.path}, line {number}: ten categories have the number {id_}. Renumber them.")
            if named and name not in named:
                text = "%s, line %d: the number %s is repeated, so its words count for both %r and %r."
                log.warning(text, source.path, number, id_, named[0], name)
            named.append(name)
        elif line and fences == 1:
            problems.add(number, line, "is not a category's number and name")
        elif line and fences > 1:
            entries.append(_entry(line, number, names, problems))
    if fences < 2:
        raise SememeError(
            f"{source.path}: the list of categories never ends. Put a line with % between it and the words."
        )
    lexicon = with_categories(source.path.name, entries, labels)
    return replace(lexicon, licence=terms["licence"], credit=terms["credit"])


def _is_fence(line: str) -> bool:
    return line.strip() == "%"


def _is_unopened(lines: Sequence[str]) -> bool:
    """Whether the categories come first, with no `%` above them."""
    end = next((place for place, line in enumerate(lines) if _is_fence(line)), 0)
    numbered = [line for line in lines[:end] if _category(line)]
    return 2 * len(numbered) > end and not any(map(_is_fence, lines[end + 1 : -1])) and end < len(lines) - 1


def _category(line: str) -> tuple[str, str, str] | None:
    """The number, name and label in `01 posemo (Positive emotion)` or `posemo 01`."""
    if match := _CATEGORY.fullmatch(line):
        number, name, label = match.groups()
    elif len(line) < 200 and (match := _NAME_FIRST.fullmatch(line)):
        name, label, number = match.groups()
    else:
        return None
    return number.lstrip("0"), normalise(name), normalise(label or name)


def _entry(line: str, number: int, names: dict[str, list[str]], problems: Problems) -> tuple[str, list[str]]:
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
    return " ".join(words), [name for id_ in ids for name in names.get(id_.lstrip("0"), ())]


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
        if heading and column != table.columns["word"] and not numbers_rows(table, column):
            cells = table.sampled(column)
            if 2 * sum(weight(cell) is None for cell in cells) <= len(cells):
                categories[column] = normalise(heading)
            else:
                others.append(heading)
    return categories, others


def numbers_rows(table: Table, column: int) -> bool:
    """Whether a column counts the rows, as the first does in a table from pandas or R."""
    cells = table.sampled(column)
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    is_enough = len(cells) == len(numbers) >= (3 if column else 2)
    return is_enough and all(below == above + 1 for above, below in pairwise(numbers))


def read_grid(table: Table, problems: Problems) -> Lexicon:
    """Read a table that has a row for each word and a column of marks or weights for each category."""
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

    return with_categories(table.path.name, entries(), {name: name for name in names.values()})


def weight(cell: str) -> float | None:
    """How strongly a cell marks its category. None if it is neither a mark nor a number."""
    mark = cell.lower()
    if mark in _MARKED or mark in _UNMARKED:
        return float(mark in _MARKED)
    try:
        return float(mark.replace(",", "."))
    except ValueError:
        return None


def with_categories(name: str, entries: Iterable[tuple[str, list[str]]], labels: dict[str, str]) -> Lexicon:
    """A lexicon that has every labelled category, used or not. A term listed twice has one sense, with both rows'."""
    categories: dict[tuple[str, bool], dict[str, None]] = {}
    for entry, names in entries:
        if entry and names:
            categories.setdefault(split_wildcard(entry), {}).update(dict.fromkeys(names))
    senses = [Sense(word, tuple(names), prefix=prefix) for (word, prefix), names in categories.items()]
    return Lexicon(name, senses, {id_: Feature(id_, label) for id_, label in labels.items()})
