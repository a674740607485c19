"""Category lists with a column of words under each category's name, or a line of words after it."""

import re
from dataclasses import replace

from sememe.errors import SememeError
from sememe.files.problems import Problems, excerpt
from sememe.files.sources import OpenFile
from sememe.files.tables import Table, below_titles, heading_key
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.liwc import numbers_rows, with_categories
from sememe.lexicon.wordlists import has_pos_column
from sememe.progress import log
from sememe.term import normalise

LONG = 8  # Rows. In so many, a table of words and features would have named some feature twice.
REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments", "memo", "description")
_NAMED_LINE = re.compile(r" *(\w[\w &/.'-]{0,100}):(?: |$)")
_BETWEEN_WORDS = re.compile("[,;]")
_NO_WORD = re.compile(r"[,;|{/\d]")


def has_line_for_each(source: OpenFile) -> bool:
    """Whether every line reads as `care: help, kind` does."""
    return all(map(_NAMED_LINE.match, source.filled)) and any(map(_BETWEEN_WORDS.search, source.filled))


def read_lines(source: OpenFile, problems: Problems) -> Lexicon:
    """Read a file that has a category, a colon and its words on each line."""
    entries = []
    for number, line in enumerate(source.lines, 1):
        if match := _NAMED_LINE.match(line):
            entries += [(word.strip(), [normalise(match[1])]) for word in _BETWEEN_WORDS.split(line[match.end() :])]
        elif not line.isspace():
            problems.add(number, line.strip(), "is not a category, a colon and words")
    return with_categories(source.path.name, entries, {names[0]: names[0] for _, names in entries})


def has_column_for_each(table: Table) -> bool:
    """Whether each column lists a category's words. Raises an error if the rows could as well be entries."""
    table = _untitled(table)
    if table.header or len(table.sample) < 3 or has_pos_column(table, 1) or len(names := _names(table)) < 2:
        return False
    rows, width = [cells for _, cells in table.sample[1:]], len(table.sample[0][1])
    columns = {c: [cells[c] if c < len(cells) else "" for cells in rows] for c in names}
    lists = {c: [*filter(None, column)] for c, column in columns.items()}
    words = [word for own in lists.values() for word in own]
    is_titled = all(name[0].isupper() for name in names.values()) and 2 * sum(map(str.islower, words)) > len(words)
    has_remarks = any(heading_key(cell) in REMARKS for cell in table.sample[0][1][2:])
    is_headed = is_titled or has_remarks
    is_evident = is_headed or min(names) > 0 or len(lists[min(names)]) < len(rows)  # An entry needs its word.
    repeats = any(len(set(own)) < (0.75 if is_evident else 0.9) * len(own) for own in lists.values())  # Features do.
    unheaded = [cell for cells in rows for cell in cells[width:] if cell]
    after_gaps = [own[-1] for c, own in lists.items() if not all(columns[c][: len(own)])]
    prose = [own[0] for own in [*lists.values()][2:] if 2 * sum(cell.count(" ") > 1 for cell in own) > len(own)]
    # Read as words and their features, a table that has a header would give its remarks as features.
    if remarks := prose * (is_headed or not repeats) or (after_gaps + unheaded) * (is_headed and not repeats):
        raise SememeError(
            f"{table.path} has no known header, and {excerpt(remarks[0])} could be a remark, a word or a feature. "
            "Head a column of remarks `notes`, and close any gap in a category's column. "
            "Or give each row a word and its features, under the header `word,features`."
        )
    if has_remarks and repeats:
        raise SememeError(f"{table.path} has no column headed `word`. Head its columns `word` and `features`.")
    if (
        unheaded
        or after_gaps
        or repeats
        or (not is_evident and any(names[c] in own for c, own in lists.items()))
        or sum(bool(_NO_WORD.search(word)) for word in words) > max(is_evident, len(words) / 10)
        or sum(" " in word for word in words) > len(words) / (2 if is_evident else 4)
    ):
        return False
    is_pairs = len(names) == 2 and table.delimiter == "\t"  # The usual form of a lexicon that has no header.
    if is_evident or (len(rows) >= LONG and not is_pairs):
        return True
    doubt = (
        f"{table.path} has no known header, and {excerpt(', '.join(names.values()))} could be a word and its features, "
        "or the names of the categories whose words stand below."
    )
    remedy = "Add the header `word,features`, or begin each category's name with a capital letter."
    if not is_pairs:
        raise SememeError(f"{doubt} {remedy}")
    log.info("%s It is read as the first. %s", doubt, remedy)
    return False


def read_columns(table: Table) -> Lexicon:
    """Read a table whose first row names the categories."""
    table = _untitled(table)
    names = _names(table)
    but = "".join(f" but {excerpt(cell)}" for cell in table.sample[0][1] if heading_key(cell) in REMARKS)
    log.info("%s: each column%s is read as the words of the category that heads it.", table.path, but)
    rows = (cells for line, cells in table.rows if line > table.sample[0][0])
    entries = ((cell, [names[c]]) for cells in rows for c, cell in enumerate(cells) if c in names)
    return with_categories(table.path.name, entries, {name: name for name in names.values()})


def _untitled(table: Table) -> Table:
    """The table less the rows above it that are narrower, or that stand apart above capitalised names."""
    above, rest = table.sample[: (start := below_titles(table))], table.sample[start:]
    names = [*filter(None, rest[0][1])] if rest else []
    is_narrower = all(sum(map(bool, cells)) < len(names) for _, cells in above)
    return replace(table, sample=rest) if is_narrower or all(name[0].isupper() for name in names) else table


def _names(table: Table) -> dict[int, str]:
    """The cells of the first row by position, less any above a column of row numbers or of remarks."""
    start = int(numbers_rows(replace(table, sample=table.sample[1:]), 0))
    cells = list(enumerate(table.sample[0][1][:1000]))[start:]
    return {column: normalise(cell) for column, cell in cells if cell and heading_key(cell) not in REMARKS}
