"""Lists of words to look up: one a line, or a table with part of speech, language and gloss."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.problems import Problems, excerpt
from sememe.files.sources import OpenFile, open_source
from sememe.files.tables import NUMBER, Table, header_row, read_table, with_header
from sememe.language.codes import language_code
from sememe.language.pos import tagset, universal_pos
from sememe.progress import log
from sememe.term import Term, normalise

WORD_COLUMNS = {
    "word": (
        *("word", "words", "lemma", "lemmas", "term", "terms", "headword", "entry", "dicterm", "token", "phrase"),
        *("lexeme", "lexemeform", "citationform", "keyword", "keywords"),
    ),
    "pos": ("pos", "upos", "partofspeech", "postag", "wordclass", "grammaticalinfo"),
    "lang": ("lang", "language", "languagecode"),
}
_GLOSS = ("gloss", "glosses", "definition", "definitions", "meaning", "meanings", "translation", "translations")
_GLOSS_HEADINGS = (*_GLOSS, *(form.format(name) for name in _GLOSS for form in ("english{}", "{}en")), "english")
COLUMNS = WORD_COLUMNS | {"gloss": _GLOSS_HEADINGS}
NO_VALUE = frozenset(["", "*", "_", "-", "?", "#", "NA", "N/A", "null"])  # In any column but the words'.
_TOOLBOX_FIELD = re.compile(r"\\\w+(?:\s|$)")


def read_words(path: Path, lang: str | None = None) -> Iterator[Term]:
    """Stream the words in order, as they were written, duplicates too. `lang` helps to tell code page and tagset."""
    return (term for term, _ in read_word_rows(path, lang))


def read_word_rows(path: Path, lang: str | None = None) -> Iterator[tuple[Term, dict[str, str]]]:
    """Stream what `read_words` does, each word with the other cells of its row, by their headings."""
    with open_source(path, lang=lang and language_code(lang)) as source:
        if 2 * sum(map(bool, map(_TOOLBOX_FIELD.match, source.filled))) > len(source.filled):
            raise SememeError(f"{path} is a Toolbox dictionary, not a list. Save its words as CSV, .xlsx or text.")
        table = read_word_table(source)
        if _has_counts(source, table):
            yield from ((term, {}) for term in _without_counts(source))
        elif _is_plain(source, table):
            yield from ((Term(line), {}) for line in filter(None, map(str.strip, source.lines)))
        else:
            yield from _terms(table, lang and language_code(lang))


def read_word_table(source: OpenFile) -> Table:
    """The words' column may be headed by the name of their language, if a column of glosses follows it."""
    table = read_table(source, COLUMNS)
    columns = {"gloss": _GLOSS_HEADINGS} | WORD_COLUMNS
    if table.header or not (header := header_row(table.sample, columns)):
        return table
    glossed = with_header(table, header, columns)
    before = [column for column in _unread_text(glossed) if column < glossed.columns.get("gloss", 0)]
    if not before:
        return table
    word, gloss = (excerpt(glossed.header[column]) for column in (before[0], glossed.columns["gloss"]))
    log.info("%s: the column %s is read as the words, and %s as their glosses.", source.path, word, gloss)
    return replace(glossed, columns=glossed.columns | {"word": before[0]})


def has_pos_column(table: Table, column: int) -> bool:
    """Whether a column that no header names holds parts of speech."""
    tags = [tag for tag in table.sampled(column) if tag not in NO_VALUE]
    return 2 * sum(map(bool, map(tagset(tags), tags))) > len(tags)


def cell_pos(cell: str, problems: Problems, line: int, read: Callable[[str], str | None] = universal_pos) -> str | None:
    """The Universal Dependencies tag for a cell. An unknown one is noted in `problems`."""
    tag = read(cell)
    if tag is None and cell not in NO_VALUE:
        problems.add(line, cell, "is not a known part of speech")
    return tag


def cell_language(cell: str, path: Path, line: int) -> str | None:
    try:
        return None if cell in NO_VALUE else language_code(cell)
    except SememeError as error:
        raise SememeError(f"{path}, line {line}: {error}") from None


def _has_counts(source: OpenFile, table: Table) -> bool:
    """Whether this is a frequency list in which only spaces or commas part the words from their ranks and counts."""
    lines = source.filled
    if table.header or table.delimiter == "\t" or len(lines) < 2:
        return False
    if 2 * sum(bool(re.search('[,;"]', _uncounted(line))) for line in lines) > len(lines):  # Several columns of text.
        return False
    counted = [_uncounted(line) != line for line in lines]
    has_header = len(lines) > 2 and len(re.split(r"[\s,;]", lines[0])) > 1
    return (counted[0] or has_header) and 10 * sum(counted[1:]) >= 9 * len(counted[1:])


def _uncounted(line: str) -> str:
    """`3. ice cream 120` without its numbers. A line of numbers alone is returned whole."""
    parts = re.split(r"([\s,;]+)", line.strip())
    words = [place for place in range(0, len(parts), 2) if not NUMBER.fullmatch(parts[place].rstrip(".):") or "0")]
    return "".join(parts[words[0] : words[-1] + 1] if words else parts)


def _without_counts(source: OpenFile) -> Iterator[Term]:
    log.info("%s: the numbers beside the words are read as ranks or counts, and left out.", source.path)
    for index, line in enumerate(filter(None, map(str.strip, source.lines))):
        word = _uncounted(line)
        if index or word != line:
            yield Term(word)


def _is_plain(source: OpenFile, table: Table) -> bool:
    """Commas and quotes belong to the words unless something says that the file is a table."""
    if source.is_spreadsheet or table.header or table.delimiter == "\t" or has_pos_column(table, 1):
        return False
    if table.delimiter and len(table.sample) > 1 and table.is_numeric(0):
        return False
    lines = source.filled
    return len(lines) < 2 or not all(line[0] == line[-1] == '"' for line in lines)


def _unread_text(table: Table) -> list[int]:
    """The headed columns that have no role, and hold more than numbers or codes such as `w001`."""

    def holds_text(column: int) -> bool:
        cells = table.sampled(column)
        return 2 * sum(not any(map(str.isdigit, cell)) for cell in cells) > len(cells)

    return [c for c, name in enumerate(table.header) if name and c not in table.columns.values() and holds_text(c)]


def _without_header(table: Table) -> Table:
    """The words are in the first column that holds more than numbers. A row with text above numbers is a header."""
    first = table.sample[0][1] if table.sample else []
    numeric = [column for column in range(min(len(first), 100)) if table.is_numeric(column)]
    word = next((column for column, cell in enumerate(first) if cell and column not in numeric), 0)
    columns = {"word": word, "pos": word + 1} if has_pos_column(table, word + 1) else {"word": word}
    if word not in numeric and any(first[column] and not NUMBER.fullmatch(first[column]) for column in numeric):
        table = with_header(table, table.sample[0], COLUMNS)
    if any(sum(map(bool, cells)) > len(columns) for _, cells in table.sample):
        log.info("%s: column %d is read as the words. Head the columns word, pos, lang or gloss.", table.path, word + 1)
    return replace(table, columns=columns | table.columns)


def _terms(table: Table, default_lang: str | None) -> Iterator[tuple[Term, dict[str, str]]]:
    table = table if table.header else _without_header(table)
    columns = table.columns
    read_pos = tagset(table.sampled(columns["pos"]) if "pos" in columns else (), default_lang)
    if "gloss" not in columns and (unread := _unread_text(table)):
        names = excerpt(", ".join(table.header[column] for column in unread))
        log.info("%s: %s is not read. If a column holds glosses, head it gloss.", table.path, names)
    # A role that has no column reads the empty cell that each row gains at its end.
    word, pos, lang, gloss = (columns.get(role, -1) for role in COLUMNS)
    problems, others = Problems(table.path), _other_columns(table)
    for line, cells in table.rows:
        cells += [""] * (word + 2)
        if not cells[word]:
            problems.add(line, " ".join(filter(None, cells)), "has no word")
            continue
        language = cell_language(cells[lang], table.path, line)
        meaning = None if cells[gloss] in NO_VALUE else normalise(cells[gloss])
        term = Term(cells[word], language, cell_pos(cells[pos], problems, line, read_pos), meaning)
        yield term, {heading: cells[column] for heading, column in others.items() if column < len(cells)}
    problems.report()


def _other_columns(table: Table) -> dict[str, int]:
    """The columns that have no role. One whose heading is missing or repeated is named by its number."""
    others: dict[str, int] = {}
    for column in range(len(table.header) or max((len(cells) for _, cells in table.sample), default=0)):
        heading = table.header[column] if table.header else ""
        if column not in table.columns.values() and (heading or table.sampled(column)):
            others[heading if heading and heading not in others else f"{heading or 'column'}_{column + 1}"] = column
    return others
