"""CoNLL-U, read and written without loss: every cell stays the text that it was.

The `conllu` package takes four times as long (benchmarks/readers.py), and splits a form at two spaces.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Self

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.files.sources import open_source
from sememe.files.text import open_text

EMPTY = "_"
_ROW = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*+){9}")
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


def is_conllu(path: Path, head: Iterable[str] | None = None) -> bool:
    """By its name, or else by its first line that is not a comment. Without its `head`, the file is opened."""
    if head is None:
        with open_text(path) as file:
            head = file.read(2**16).split("\n")
    first = next((line for line in head if line.strip() and not line.startswith("#")), "")
    return ".conllu" in map(str.lower, path.suffixes) or bool(_ROW.fullmatch(first))


def read_conllu(path: Path) -> Iterator[Sentence]:
    with open_source(path) as source:
        yield from parse_conllu(source.lines, str(path))


def parse_conllu(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    sentence = Sentence([], [])
    for number, line in enumerate((line.rstrip("\r\n") for line in lines), 1):
        if len(sentence.comments) + len(sentence.rows) >= LONGEST_SENTENCE:
            raise SememeError(f"{name}, line {number}: too long for a sentence. End each with a blank line.")
        if sentence.rows and (not line.strip() or line.startswith("#")):
            yield sentence
            sentence = Sentence([], [])
        if line.startswith("#"):
            sentence.comments.append(line)
        elif _ROW.fullmatch(line):
            sentence.rows.append(Row(*line.split("\t")))
        elif line.strip():
            count, rule = len(line.split("\t")), "CoNLL-U has 10, with tabs between, and first an id such as 1 or 1-2"
            raise SememeError(f"{name}, line {number} has {count} columns: {excerpt(line)}. {rule}.")
    if sentence.comments or sentence.rows:
        yield sentence
