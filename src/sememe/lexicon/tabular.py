"""Tables of words and their features, one sense a row. USAS tables and flat HowNet are kinds of these."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.downloads import local_copy
from sememe.files.problems import Problems, excerpt
from sememe.files.tables import Table, heading_key
from sememe.language.pos import tagset
from sememe.lexicon import hownet, usas
from sememe.lexicon.lexicon import Feature, Lexicon, Sense, build_lexicon
from sememe.lexicon.liwc import numbers_rows, weight
from sememe.lexicon.wildcards import split_wildcard
from sememe.lexicon.wordlists import WORD_COLUMNS, cell_language, cell_pos, has_pos_column
from sememe.progress import log
from sememe.term import normalise

USAS_HEADINGS = ("semantictags", "semantictag", "usas", "usastags")
_CODES = ("features", "sememes", "tags")  # Under these headings, spaces part the features.
_PLURAL = ("categories", "labels", "domains", "classes")
_SINGULAR = ("feature", "sememe", "category", "label", "tag", "domain", "class")
COLUMNS = WORD_COLUMNS | {
    "features": (*USAS_HEADINGS, *_CODES, *_PLURAL, *_SINGULAR),
    "weight": ("weight", "score", "association"),
}
_BETWEEN_SENSES = re.compile(r"(?<=\})\s*;\s*(?=\{)")
_BETWEEN_WORDS = re.compile("[,;|\t\n，；、]")

# A row's line, word, language, part of speech and cell of features.
_Entry = tuple[int, str, str | None, str | None, str]


def read_tabular(table: Table, problems: Problems, default_lang: str | None) -> Lexicon:
    """Read a table with a word and its features on each row."""
    columns = _columns(table)
    heading = heading_key(table.header[columns["features"]]) if table.header else ""
    denied: dict[str, None] = {}
    entries = _with_pos(list(_entries(table, columns, problems, default_lang, denied)), problems)
    if heading in USAS_HEADINGS or _holds_usas_tags(table, columns["features"]):
        return build_lexicon(table.path.name, _usas_senses(entries, problems), _usas_titles())
    rows = list(entries)
    split = cache(_splitter(list(dict.fromkeys(row[-1] for row in rows)), heading, table.path))
    senses = []
    for line, entry, lang, pos, cell in rows:
        word, prefix = split_wildcard(entry)
        senses += [Sense(word, features, lang, pos, None, prefix) for features in split(cell)]
        if not split(cell):
            problems.add(line, entry, "has no features")
    names = dict.fromkeys(feature for sense in senses for feature in sense.features)
    if ids := _sememe_ids(names):
        senses = [sense._replace(features=tuple(ids.get(name, name) for name in sense.features)) for sense in senses]
    lexicon = build_lexicon(table.path.name, senses, hownet.sememe_labels([*ids.values(), *names]))
    unused = (name for cell in denied if cell for sense in split(cell) for name in sense if name not in names)
    return replace(lexicon, features={**lexicon.features, **{name: Feature(name, name) for name in unused}})


def _columns(table: Table) -> dict[str, int]:
    if not table.header:
        word = int(numbers_rows(table, 0) and len(table.sampled(2)) == len(table.sample))
        second, third = word + 1, table.sampled(word + 2)
        is_usas = _holds_usas_tags(table, word + 2) and not _holds_usas_tags(table, second)
        if third and (is_usas or has_pos_column(table, second)):
            return {"word": word, "pos": second, "features": word + 2}
        is_weighted = third and _holds_weights(table, word + 2) and not "".join(table.sampled(second)).isdigit()
        return {"word": word, "features": second} | ({"weight": word + 2} if is_weighted else {})
    columns = dict(table.columns)
    unnamed = [c for c, name in enumerate(table.header) if name and c not in columns.values()]
    if "features" not in columns:
        named = [c for c in unnamed if not table.is_numeric(c)] if len(unnamed) > 1 else unnamed
        if len(named) != 1:
            raise SememeError(
                f"{table.path} has no column headed `features`: its header is {excerpt(', '.join(table.header))}. "
                "Give that heading to the column that holds them."
            )
        columns["features"] = named[0]
    for column in set(unnamed) - {columns["features"]}:  # A column of values says whether the word has the feature.
        is_flag = column > columns["features"] and set(table.sampled(column)) == {"0", "1"}
        if is_flag or (heading_key(table.header[column]) == "value" and _holds_weights(table, column)):
            columns.setdefault("weight", column)
    return columns


def _holds_weights(table: Table, column: int) -> bool:
    return all(weight(cell) is not None for cell in table.sampled(column))


def _entries(
    table: Table, columns: dict[str, int], problems: Problems, default_lang: str | None, denied: dict[str, None]
) -> Iterator[_Entry]:
    """The rows that give a word features. `denied` gains the cells of those that say that it lacks them."""
    # A role that has no column reads the empty cells that each row gains at its end.
    word, pos, lang, features, strength = (columns.get(role, -1) for role in COLUMNS)
    # Features that are typed with the table's own delimiter run on into further cells.
    runs_on = strength < 0 and not any(table.header[features + 1 :])
    words = _word_splitter(table, word, word > features)
    lists_run_on = word > features and _lists_words(table, word) and not any(table.header[word + 1 :])
    for line, cells in table.rows:
        if lists_run_on:
            cells[word:] = ["\t".join(filter(None, cells[word:]))]
        cells += "", "", ""
        cell = "\t".join(filter(None, cells[features:])) if runs_on else cells[features]
        if cells[strength] and weight(cells[strength]) == 0:
            denied[cell] = None
        elif cell and cells[word]:
            language = cell_language(cells[lang], table.path, line) or default_lang
            yield from ((line, entry, language, cells[pos], cell) for entry in words(cells[word]))
        elif not cells[0].startswith("# "):
            problems.add(line, cells[word] or cell, "has no features" if cells[word] else "has no word")


def _word_splitter(table: Table, column: int, follows_category: bool) -> Callable[[str], list[str]]:
    """How a cell of words divides. In most tables it holds one word or phrase, but it may list a category's words."""
    cells = table.sampled(column)
    marked = sum(bool(_BETWEEN_WORDS.search(cell)) for cell in cells)
    is_plural = _lists_words(table, column)
    if is_plural + follows_category + (2 * marked > len(cells)) < 2:  # Any one of these is also seen without lists.
        return lambda cell: [cell]
    is_spaced = not marked and 2 * sum(" " in cell for cell in cells) > len(cells) and not table.sampled(column + 1)
    return lambda cell: cell.split() if is_spaced else [*filter(None, map(str.strip, _BETWEEN_WORDS.split(cell)))]


def _lists_words(table: Table, column: int) -> bool:
    return bool(table.header) and heading_key(table.header[column]) in ("words", "terms", "lemmas", "keywords")


def _with_pos(entries: list[_Entry], problems: Problems) -> Iterator[_Entry]:
    """The entries with Universal Dependencies tags, which only the whole column of tags can settle."""
    read = tagset((pos or "" for _, _, _, pos, _ in entries), entries[0][2] if entries else None)
    for line, word, lang, pos, cell in entries:
        yield line, word, lang, cell_pos(pos or "", problems, line, read), cell


def _holds_usas_tags(table: Table, column: int) -> bool:
    """Codes such as A1 and B2 alone could as well be a user's own, or levels of proficiency."""
    tags = " ".join(table.sampled(column)).split()
    valid = [tag for tag in tags if usas.base_codes(tag)]
    return 3 * len(valid) > 2 * len(tags) and any(re.search(r"[Z./+]", tag) for tag in valid)


def _usas_senses(entries: Iterator[_Entry], problems: Problems) -> Iterator[Sense]:
    for line, entry, lang, pos, cell in entries:
        word, prefix = split_wildcard(usas.unescape(entry))
        for tag in cell.replace(", ", " ").replace(";", " ").split():
            if codes := usas.base_codes(tag):
                yield Sense(word, codes, lang, pos, tag, prefix)
            else:
                problems.add(line, tag, "is not a USAS tag")


def _usas_titles() -> dict[str, str]:
    if path := local_copy("usas-tags.yaml"):
        return usas.read_titles(path)
    log.info("USAS codes are shown without their titles. Run `sememe lexicons usas` once to download those.")
    return {}


def _splitter(cells: list[str], heading: str, path: Path) -> Callable[[str], list[tuple[str, ...]]]:
    """How this file's cells divide into senses and features."""
    if 2 * sum(bool(hownet.SEMEME_ID.search(cell)) for cell in cells) > len(cells):
        return lambda cell: list(filter(None, map(hownet.sememes, _BETWEEN_SENSES.split(cell))))
    divider = _divider([cell for cell in cells if cell[0] != "{"], heading, path)

    def features(sense: str) -> tuple[str, ...]:
        names = re.split("[,;]", sense.strip("{}")) if sense[0] == "{" else divider.split(sense)
        return tuple(dict.fromkeys(filter(None, map(normalise, names))))

    return lambda cell: list(filter(None, map(features, _BETWEEN_SENSES.split(cell))))


def _divider(cells: list[str], heading: str, path: Path) -> re.Pattern[str]:
    """Spaces part features unless the file uses a mark for that. Beside semicolons, commas belong to the names."""
    marks = "\t\n;|" if any(";" in cell for cell in cells) else "\t\n,|"
    divider = re.compile(f"[{marks}]")
    marked = [cell for cell in cells if divider.search(cell)]
    spaced = [cell for cell in cells if " " in cell and not divider.search(cell)]
    # `living things` is one category, but `posemo affect` is two if these also stand alone.
    alone = set(cells)
    are_names = heading in _PLURAL and 2 * sum(alone.isdisjoint(cell.split()) for cell in spaced) >= len(spaced)
    if heading in _SINGULAR or are_names:
        return divider
    if not marked or len(spaced) > 20 * len(marked):  # A stray comma in a long file changes nothing.
        return re.compile(rf"[{marks}\s]")
    if len(spaced) > len(marked):
        log.info("%s has features parted as in %s, so %s is one feature.", path, excerpt(marked[0]), excerpt(spaced[0]))
    return divider


def _sememe_ids(names: Collection[str]) -> dict[str, str]:
    """The catalogue's ids, if the features are Chinese sememe names and the list of those is at hand."""
    path = None if all(map(str.isascii, names)) else local_copy("hownet-sememes.txt")
    ids = hownet.read_sememe_ids(path) if path else {}
    return ids if 10 * sum(name in ids for name in names) > 9 * len(names) else {}
