"""Tables of words and their features, one sense a row. USAS tables and flat HowNet are kinds of these."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache

from sememe.errors import SememeError
from sememe.lexicon import hownet, usas
from sememe.lexicon.catalogue import local_copy
from sememe.lexicon.model import Lexicon, Sense, build_lexicon
from sememe.lexicon.wildcards import split_wildcard
from sememe.progress import log
from sememe.term import normalise
from sememe.text.pos import universal_pos
from sememe.text.problems import Problems
from sememe.text.tables import Table, heading_key
from sememe.text.wordlists import WORD_COLUMNS, cell_language, has_pos_column

_USAS = ("semantictags", "semantictag", "usas", "usastags")
_PLURAL = ("features", "sememes", "tags", "categories", "labels", "domains", "classes")
_SINGULAR = ("feature", "sememe", "category", "label", "tag", "domain", "class")
COLUMNS = WORD_COLUMNS | {"features": (*_USAS, *_PLURAL, *_SINGULAR)}

# A row's line, word, language, part of speech and cell of features.
_Entry = tuple[int, str, str | None, str | None, str]


def read_tabular(table: Table, problems: Problems, default_lang: str | None) -> Lexicon:
    columns = _columns(table)
    heading = heading_key(table.header[columns["features"]]) if table.header else ""
    cells = [row[columns["features"]] for _, row in table.sample if len(row) > columns["features"]]
    entries = _entries(table, columns, problems, default_lang)
    if heading in _USAS or _are_usas_tags(" ".join(cells).split()):
        return build_lexicon(table.path.name, _usas_senses(entries, problems), _usas_titles())
    rows = list(entries)
    split = cache(_splitter({row[-1] for row in rows}, one_a_cell=heading in _SINGULAR))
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
        has_pos = any(len(cells) > 2 for _, cells in table.sample) and has_pos_column(table, 1)
        return {"word": 0, "pos": 1, "features": 2} if has_pos else {"word": 0, "features": 1}
    if "features" in table.columns:
        return table.columns
    unnamed = [column for column, name in enumerate(table.header) if name and column not in table.columns.values()]
    if len(unnamed) != 1:
        raise SememeError(
            f"{table.path}: none of the columns {', '.join(filter(None, table.header[:12]))} is known to hold the "
            "features. Head that column `features`."
        )
    return table.columns | {"features": unnamed[0]}


def _entries(table: Table, columns: dict[str, int], problems: Problems, default_lang: str | None) -> Iterator[_Entry]:
    word, features, pos, lang = (columns.get(role, -1) for role in ("word", "features", "pos", "lang"))
    # Features that are typed with the table's own delimiter run on into further cells.
    runs_on = not any(table.header[features + 1 :])
    for line, cells in table.rows:
        cell = cells[features] if len(cells) > features else ""
        if runs_on and len(cells) > features + 1:
            cell = "\t".join(filter(None, cells[features:]))
        if cell and cells[word]:
            language = cell_language(cells[lang], table.path, line) if lang >= 0 else None
            yield line, cells[word], language or default_lang, universal_pos(cells[pos]) if pos >= 0 else None, cell
        elif not cells[0].startswith("# "):
            problems.add(line, cells[word] or cell, "has no features" if cells[word] else "has no word")


def _are_usas_tags(tags: list[str]) -> bool:
    """Codes such as A1 and B2 alone could as well be a user's own, or levels of proficiency."""
    valid = [tag for tag in tags if usas.base_codes(tag)]
    return 10 * len(valid) > 8 * len(tags) and any(re.search(r"[Z./+]", tag) for tag in valid)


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


def _splitter(cells: set[str], one_a_cell: bool) -> Callable[[str], list[tuple[str, ...]]]:
    """How this file's cells divide into senses and features. Spaces divide them only if nothing else does."""
    has_sememes = 2 * sum(bool(hownet.SEMEME_ID.search(cell)) for cell in cells) > len(cells)
    marks = "".join(mark for mark in "\t\n;|" if any(mark in cell for cell in cells))
    if ";" not in marks and any("," in cell for cell in cells):  # Beside semicolons, commas are part of the names.
        marks += ","
    divider = re.compile(f"[{marks}]" if marks else "\t" if one_a_cell else r"\s")

    def split(cell: str) -> list[tuple[str, ...]]:
        senses = re.split(r"(?<=\})\s*;\s*(?=\{)", cell)
        if has_sememes:
            return list(filter(None, map(hownet.sememes, senses)))
        names = (re.split("[,;]", s.strip("{}")) if s[0] == "{" else divider.split(s) for s in senses)
        return list(filter(None, (tuple(dict.fromkeys(filter(None, map(normalise, group)))) for group in names)))

    return split


def _sememe_ids(names: Collection[str]) -> dict[str, str]:
    """The catalogue's ids, if the features are Chinese sememe names and the list of those is at hand."""
    path = None if all(map(str.isascii, names)) else local_copy("hownet-sememes.txt")
    ids = hownet.read_sememe_ids(path) if path else {}
    return ids if 10 * sum(name in ids for name in names) > 9 * len(names) else {}
