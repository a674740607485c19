"""Lists of words to look up: one a line, or a table with part of speech, language and gloss."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.problems import Problems, excerpt
from sememe.files.tables import Source, Table, find_header, open_source, read_table
from sememe.language.codes import language_code
from sememe.language.pos import universal_pos
from sememe.progress import log
from sememe.term import Term, normalise

WORD_COLUMNS = {
    "word": (
        *("word", "words", "lemma", "lemmas", "term", "terms", "headword", "entry", "dicterm", "token", "phrase"),
        *("lexeme", "lexemeform", "citationform"),
    ),
    "pos": ("pos", "upos", "partofspeech", "postag", "wordclass", "grammaticalinfo"),
    "lang": ("lang", "language", "languagecode"),
}
_GLOSS = ("gloss", "glosses", "definition", "definitions", "meaning", "meanings", "translation", "translations")
_GLOSS_HEADINGS = (*_GLOSS, *(form.format(name) for name in _GLOSS for form in ("english{}", "{}en")), "english")
COLUMNS = WORD_COLUMNS | {"gloss": _GLOSS_HEADINGS}
NO_VALUE = frozenset(["", "*", "_", "-", "?", "#", "NA", "N/A", "null"])  # In any column but the words'.


def read_words(path: Path) -> Iterator[Term]:
    """Streams the words in order, as they were written, duplicates too."""
    with open_source(path) as source:
        table = read_word_table(source)
        if _is_plain(source, table):
            yield from map(Term, filter(None, map(str.strip, source.lines)))
        else:
            yield from _terms(table)


def read_word_table(source: Source) -> Table:
    """The words' column may be headed by the name of their language, if a column of glosses follows it."""
    table = read_table(source, COLUMNS)
    if table.header:
        return table
    glossed = find_header(table, {"gloss": _GLOSS_HEADINGS} | WORD_COLUMNS)
    before = [column for column in _unread_text(glossed) if column < glossed.columns.get("gloss", 0)]
    if not before:
        return table
    word, gloss = (excerpt(glossed.header[column]) for column in (before[0], glossed.columns["gloss"]))
    log.info("%s: the column %s is read as the words, and %s as their glosses.", source.path, word, gloss)
    return replace(glossed, columns=glossed.columns | {"word": before[0]})


def has_pos_column(table: Table, column: int) -> bool:
    """Whether a column that no header names holds parts of speech."""
    tags = [cells[column] for _, cells in table.sample if len(cells) > column and cells[column] not in NO_VALUE]
    return 2 * sum(universal_pos(tag) is not None for tag in tags) > len(tags)


def cell_pos(cell: str, problems: Problems, line: int) -> str | None:
    tag = universal_pos(cell)
    if tag is None and cell not in NO_VALUE:
        problems.add(line, cell, "is not a known part of speech")
    return tag


def cell_language(cell: str, path: Path, line: int) -> str | None:
    try:
        return None if cell in NO_VALUE else language_code(cell)
    except SememeError as error:
        raise SememeError(f"{path}, line {line}: {error}") from None


def _is_plain(source: Source, table: Table) -> bool:
    """Commas and quotes belong to the words unless something says that the file is a table."""
    if source.is_spreadsheet or table.header or table.delimiter == "\t" or has_pos_column(table, 1):
        return False
    lines = [line.strip() for line in source.head if not line.isspace()]
    return len(lines) < 2 or not all(line[0] == line[-1] == '"' for line in lines)


def _unread_text(table: Table) -> list[int]:
    """The headed columns that have no role, and hold more than numbers or codes such as `w001`."""

    def holds_text(column: int) -> bool:
        cells = [cells[column] for _, cells in table.sample if cells[column]]
        return 2 * sum(not any(map(str.isdigit, cell)) for cell in cells) > len(cells)

    return [c for c, name in enumerate(table.header) if name and c not in table.columns.values() and holds_text(c)]


def _terms(table: Table) -> Iterator[Term]:
    columns = table.columns or ({"word": 0, "pos": 1} if has_pos_column(table, 1) else {"word": 0})
    if not table.header and any(any(cells[len(columns) :]) for _, cells in table.sample):
        log.info(
            "%s has no header, so its first column is read as the words. Head the columns word, pos, lang or gloss.",
            table.path,
        )
    if "gloss" not in columns and (unread := _unread_text(table)):
        names = excerpt(", ".join(table.header[column] for column in unread))
        log.info("%s: %s is not read. If a column holds glosses, head it gloss.", table.path, names)
    # A role that has no column reads the empty cell that each row gains at its end.
    word, pos, lang, gloss = (columns.get(role, -1) for role in COLUMNS)
    problems = Problems(table.path)
    for line, cells in table.rows:
        cells.append("")
        if not cells[word]:
            problems.add(line, " ".join(filter(None, cells)), "has no word")
            continue
        language = cell_language(cells[lang], table.path, line)
        meaning = None if cells[gloss] in NO_VALUE else normalise(cells[gloss])
        yield Term(cells[word], language, cell_pos(cells[pos], problems, line), meaning)
    problems.report()
