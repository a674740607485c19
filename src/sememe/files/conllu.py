"""CoNLL-U, read and written without loss: every cell stays the text that it was.

The `conllu` package takes four times as long (benchmarks/readers.py), and splits a form at two spaces.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from sememe.errors import SememeError
from sememe.files.text import open_text

EMPTY = "_"
ID = re.compile(r"\d+(?:[-.]\d+)?")
LONGEST_LINE = 2**20
LONGEST_SENTENCE = 2**17  # Lines. More means that the blank lines between sentences were lost.
# UDPipe's escapes. A bare `|` would end the attribute, and `human|人` has one.
ESCAPES = str.maketrans({"\\": r"\\", "|": r"\p", " ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"})


class Row(NamedTuple):
    id: str
    form: str
    lemma: str = EMPTY
    upos: str = EMPTY
    xpos: str = EMPTY
    feats: str = EMPTY
    head: str = EMPTY
    deprel: str = EMPTY
    deps: str = EMPTY
    misc: str = EMPTY

    @property
    def is_word(self) -> bool:
        """False for a multiword token (`1-2`) and an empty node (`5.1`)."""
        return self.id.isdecimal()

    def with_misc(self, name: str, value: str) -> Self:
        """The row with one attribute of MISC set, and its others kept."""
        kept = [item for item in self.misc.split("|") if item not in (EMPTY, "") and item.partition("=")[0] != name]
        return self._replace(misc="|".join([*kept, f"{name}={value.translate(ESCAPES)}"]))


class Sentence(NamedTuple):
    comments: list[str]  # Whole lines, with their `#`.
    rows: list[Row]

    @property
    def words(self) -> list[Row]:
        return [row for row in self.rows if row.is_word]

    def serialise(self) -> str:
        return "".join(f"{line}\n" for line in [*self.comments, *map("\t".join, self.rows), ""])


def is_conllu(path: Path) -> bool:
    """By its name, or else by its first line that is not a comment."""
    if ".conllu" in (suffix.lower() for suffix in path.suffixes):
        return True
    with open_text(path) as file:
        lines = (line for line in file.read(2**16).split("\n") if line.strip() and not line.startswith("#"))
        cells = next(lines, "").split("\t")
    return len(cells) == len(Row._fields) and bool(ID.fullmatch(cells[0]))


def read_conllu(path: Path) -> Iterator[Sentence]:
    with open_text(path) as file:
        yield from parse_conllu(iter(lambda: file.readline(LONGEST_LINE), ""), str(path))


def parse_conllu(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    sentence = Sentence([], [])
    for number, text in enumerate(lines, 1):
        line = text.rstrip("\r\n")
        if len(text) >= LONGEST_LINE or len(sentence.comments) + len(sentence.rows) >= LONGEST_SENTENCE:
            raise SememeError(f"{name}, line {number}: too long for a sentence. End each with a blank line.")
        if sentence.rows and (not line.strip() or line.startswith("#")):
            yield sentence
            sentence = Sentence([], [])
        if line.startswith("#"):
            sentence.comments.append(line)
        elif line.strip():
            sentence.rows.append(_row(line, f"{name}, line {number}"))
    if sentence.comments or sentence.rows:
        yield sentence


def _row(line: str, place: str) -> Row:
    cells = line.split("\t")
    if len(cells) != len(Row._fields):
        raise SememeError(
            f"{place} has {len(cells)} columns. CoNLL-U has 10, with tabs between and _ for an empty one."
        )
    if not ID.fullmatch(cells[0]):
        raise SememeError(f"{place}: {cells[0][:40]!r} is not a CoNLL-U id. Number the words as 1, 1-2 or 5.1.")
    return Row(*cells)
