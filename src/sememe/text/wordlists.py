"""Lists of words to look up: one a line, or a table with part of speech, language and gloss."""

from collections.abc import Iterator
from pathlib import Path

from sememe.errors import SememeError
from sememe.progress import log
from sememe.term import Term, language_code, normalise
from sememe.text.pos import universal_pos
from sememe.text.problems import Problems
from sememe.text.tables import Source, Table, open_source, read_table

WORD_COLUMNS = {
    "word": ("word", "words", "lemma", "lemmas", "term", "terms", "headword", "entry", "dicterm", "token", "phrase"),
    "pos": ("pos", "upos", "partofspeech", "postag", "wordclass"),
    "lang": ("lang", "language", "languagecode"),
}
COLUMNS = WORD_COLUMNS | {"gloss": ("gloss", "glosses", "definition", "meaning", "translation")}
NO_VALUE = frozenset(["", "*", "_", "-", "?", "#", "NA", "N/A", "null"])  # In any column but the words'.


def read_words(path: Path) -> Iterator[Term]:
    """Streams the words in order, as they were written, duplicates too."""
    with open_source(path) as source:
        table = read_table(source, COLUMNS)
        if _is_plain(source, table):
            yield from map(Term, filter(None, map(str.strip, source.lines)))
        else:
            yield from _terms(table)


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


def _terms(table: Table) -> Iterator[Term]:
    columns = table.columns or ({"word": 0, "pos": 1} if has_pos_column(table, 1) else {"word": 0})
    if not table.header and any(any(cells[len(columns) :]) for _, cells in table.sample):
        log.info(
            "%s has no header, so its first column is read as the words. Head the columns word, pos, lang or gloss.",
            table.path,
        )
    # A role that has no column reads the empty cell that each row gains at its end.
    word, pos, lang, gloss = (columns.get(role, -1) for role in COLUMNS)
    problems = Problems(table.path)
    for line, cells in table.rows:
        cells.append("")
        if not cells[word]:
            problems.add(line, " ".join(filter(None, cells)), "has no word")
            continue
        language = cell_language(cells[lang], table.path, line)
        yield Term(cells[word], language, cell_pos(cells[pos], problems, line), normalise(cells[gloss]) or None)
    problems.report()
