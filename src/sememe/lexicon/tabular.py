"""Tables of words and their features, one sense a row. USAS tables and flat HowNet are kinds of these."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.downloads import local_copy
from sememe.files.problems import Problems, excerpt
from sememe.files.tables import Table, heading_key
from sememe.lexicon import hownet, usas
from sememe.lexicon.lexicon import Lexicon, Sense, build_lexicon
from sememe.lexicon.liwc import weight
from sememe.lexicon.wildcards import split_wildcard
from sememe.lexicon.wordlists import WORD_COLUMNS, cell_language, cell_pos, has_pos_column
from sememe.progress import log
from sememe.term import normalise

_USAS = ("semantictags", "semantictag", "usas", "usastags")
_PLURAL = ("features", "sememes", "tags", "categories", "labels", "domains", "classes")
_SINGULAR = ("feature", "sememe", "category", "label", "tag", "domain", "class")
COLUMNS = WORD_COLUMNS | {"features": (*_USAS, *_PLURAL, *_SINGULAR), "weight": ("weight", "score", "association")}
_BETWEEN_SENSES = re.compile(r"(?<=\})\s*;\s*(?=\{)")

# A row's line, word, language, part of speech and cell of features.
_Entry = tuple[int, str, str | None, str | None, str]


def read_tabular(table: Table, problems: Problems, default_lang: str | None) -> Lexicon:
    columns = _columns(table)
    heading = heading_key(table.header[columns["features"]]) if table.header else ""
    entries = _entries(table, columns, problems, default_lang)
    if heading in _USAS or _holds_usas_tags(table, columns["features"]):
        return build_lexicon(table.path.name, _usas_senses(entries, problems), _usas_titles())
    rows = list(entries)
    split = cache(_splitter(list(dict.fromkeys(row[-1] for row in rows)), heading in _SINGULAR, table.path))
    senses = []
    for line, entry, lang, pos, cell in rows:
        word, prefix = split_wildcard(entry)
        senses += [Sense(word, features, lang, pos, None, prefix) for features in split(cell)]
        if not split(cell):
            problems.add(line, entry, "has no features")
    names = dict.fromkeys(feature for sense in senses for feature in sense.features)
    if ids := _sememe_ids(names):
        senses = [sense._replace(features=tuple(ids.get(name, name) for name in sense.features)) for sense in senses]
    return build_lexicon(table.path.name, senses, hownet.sememe_labels([*ids.values(), *names]))


def _columns(table: Table) -> dict[str, int]:
    if not table.header:
        third = _sampled(table, 2)
        is_usas = _holds_usas_tags(table, 2) and not _holds_usas_tags(table, 1)
        if third and (is_usas or has_pos_column(table, 1)):
            return {"word": 0, "pos": 1, "features": 2}
        is_weighted = (
            third and all(weight(cell) is not None for cell in third) and not "".join(_sampled(table, 1)).isdigit()
        )
        return {"word": 0, "features": 1, "weight": 2} if is_weighted else {"word": 0, "features": 1}
    if "features" in table.columns:
        return table.columns
    unnamed = [column for column, name in enumerate(table.header) if name and column not in table.columns.values()]
    if len(unnamed) != 1:
        raise SememeError(
            f"{table.path} has no column headed `features`: its header is {excerpt(', '.join(table.header))}. "
            "Give that heading to the column that holds them."
        )
    return table.columns | {"features": unnamed[0]}


def _sampled(table: Table, column: int) -> list[str]:
    return [cells[column] for _, cells in table.sample if len(cells) > column and cells[column]]


def _entries(table: Table, columns: dict[str, int], problems: Problems, default_lang: str | None) -> Iterator[_Entry]:
    # A role that has no column reads the empty cells that each row gains at its end.
    word, pos, lang, features, strength = (columns.get(role, -1) for role in COLUMNS)
    # Features that are typed with the table's own delimiter run on into further cells.
    runs_on = strength < 0 and not any(table.header[features + 1 :])
    for line, cells in table.rows:
        cells += "", ""
        cell = "\t".join(filter(None, cells[features:])) if runs_on else cells[features]
        if cells[strength] and weight(cells[strength]) == 0:
            continue  # The row says that the word lacks this feature.
        if cell and cells[word]:
            language = cell_language(cells[lang], table.path, line) or default_lang
            yield line, cells[word], language, cell_pos(cells[pos], problems, line), cell
        elif not cells[0].startswith("# "):
            problems.add(line, cells[word] or cell, "has no features" if cells[word] else "has no word")


def _holds_usas_tags(table: Table, column: int) -> bool:
    """Codes such as A1 and B2 alone could as well be a user's own, or levels of proficiency."""
    tags = " ".join(_sampled(table, column)).split()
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


def _splitter(cells: list[str], one_a_cell: bool, path: Path) -> Callable[[str], list[tuple[str, ...]]]:
    """How this file's cells divide into senses and features."""
    if 2 * sum(bool(hownet.SEMEME_ID.search(cell)) for cell in cells) > len(cells):
        return lambda cell: list(filter(None, map(hownet.sememes, _BETWEEN_SENSES.split(cell))))
    divider = _divider([cell for cell in cells if cell[0] != "{"], one_a_cell, path)

    def features(sense: str) -> tuple[str, ...]:
        names = re.split("[,;]", sense.strip("{}")) if sense[0] == "{" else divider.split(sense)
        return tuple(dict.fromkeys(filter(None, map(normalise, names))))

    return lambda cell: list(filter(None, map(features, _BETWEEN_SENSES.split(cell))))


def _divider(cells: list[str], one_a_cell: bool, path: Path) -> re.Pattern[str]:
    """Spaces part features unless the file uses a mark for that. Beside semicolons, commas belong to the names."""
    marks = "\t\n;|" if any(";" in cell for cell in cells) else "\t\n,|"
    divider = re.compile(f"[{marks}]")
    marked = [cell for cell in cells if divider.search(cell)]
    spaced = [cell for cell in cells if " " in cell and not divider.search(cell)]
    if one_a_cell:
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
