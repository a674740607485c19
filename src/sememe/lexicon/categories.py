"""Category lists with a column of words for each category, under the category's name."""

import re

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.files.tables import Table
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.liwc import numbers_rows, with_categories
from sememe.lexicon.wordlists import has_pos_column
from sememe.progress import log
from sememe.term import normalise

LONG = 8  # Rows. In so many, a table of words and features would have named some feature twice.
_NO_WORD = re.compile(r"[,;|{/\d]")


def has_column_for_each(table: Table) -> bool:
    """Whether each column lists a category's words. Raises an error if the rows could as well be entries."""
    if table.header or len(table.sample) < 3:
        return False
    names = _names(table)
    rows = [[cells[column] if column < len(cells) else "" for column in names] for _, cells in table.sample[1:]]
    columns = [list(column) for column in zip(*rows, strict=True)]
    lengths = [sum(map(bool, column)) for column in columns]
    words = [word for column in columns for word in column if word]
    fits = (
        len(names) > 1
        and all(len(cells) <= max(names) + 1 or not any(cells[max(names) + 1 :]) for _, cells in table.sample)
        and all(all(column[:length]) for column, length in zip(columns, lengths, strict=True))  # With no holes.
        and all(10 * len({*column, ""}) > 9 * length + 9 for column, length in zip(columns, lengths, strict=True))
        and 10 * sum(bool(_NO_WORD.search(word)) for word in words) <= len(words)
        and 4 * sum(" " in word for word in words) <= len(words)
        and not any(name in column for name, column in zip(names.values(), columns, strict=True))
        and not has_pos_column(table, 1)
    )
    if not fits:
        return False
    is_titled = all(name[0].isupper() for name in names.values()) and 2 * sum(map(str.islower, words)) > len(words)
    is_pairs = len(names) == 2 and table.delimiter == "\t"  # The usual form of a lexicon that has no header.
    if is_titled or lengths[0] < max(lengths) or min(names) or (len(rows) >= LONG and not is_pairs):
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
    names = _names(table)
    log.info("%s: each column is read as the words of the category that heads it.", table.path)
    next(table.rows)
    entries = ((cell, [names[c]]) for _, cells in table.rows for c, cell in enumerate(cells) if c in names)
    return with_categories(table.path.name, entries, {name: name for name in names.values()})


def _names(table: Table) -> dict[int, str]:
    """The cells of the first row by position, less any above a column of row numbers."""
    below = Table(table.path, [], {}, table.sample[1:], iter(()), table.delimiter)
    start = int(numbers_rows(below, 0))
    return {
        column: normalise(cell) for column, cell in enumerate(table.sample[0][1][:1000]) if cell and column >= start
    }
