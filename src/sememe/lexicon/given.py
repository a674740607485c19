"""Lexicons and word lists that a Python program gives as a dict or a data frame."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sememe.arguments import as_path, as_strings, several
from sememe.errors import SememeError
from sememe.files.sheets import write_sheet
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.liwc import with_categories
from sememe.lexicon.wordlists import read_words
from sememe.term import Term

EXAMPLE = '{"crime": ["theft", "police"]}'


def given_lexicon(given: object, read: Callable[[Path], Lexicon]) -> Lexicon:
    """Makes a lexicon of a dict or a frame. `read` reads a file, so a frame may have any layout that a file may."""
    if isinstance(given, Lexicon):
        return given
    if isinstance(given, Mapping):
        return _from_dict(given)
    from sememe.files.frames import as_frame, columns_of

    if (frame := as_frame(given)) is None:
        raise SememeError(
            f"A lexicon must be a name, a path, a data frame or a dict such as {EXAMPLE}, not {type(given).__name__}."
        )
    columns = columns_of(frame)
    with TemporaryDirectory(prefix="sememe-") as folder:
        path = Path(folder, "data-frame.csv")
        write_sheet(path, [list(columns), *(list(map(_cell, row)) for row in zip(*columns.values(), strict=True))])
        try:
            return read(path)
        except SememeError as error:
            raise SememeError(str(error).replace(str(path), "The data frame")) from None


def _cell(value: object) -> object:
    """Semicolons part the features of a list, and then a space within one does not."""
    return "".join(f"{item};" for item in value) if _is_list(value) else value  # type: ignore[attr-defined]


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _from_dict(categories: Mapping[Any, Any]) -> Lexicon:
    entries = []
    for name, words in categories.items():
        if not isinstance(name, str) or not _is_list(words):
            raise SememeError(
                f"A dict must give each category's name a list of words, as in {EXAMPLE}. "
                f"This one gives {name!r} a value of type {type(words).__name__}."
            )
        words = list(words)
        if wrong := [word for word in words if not isinstance(word, str) or not word.strip()]:
            raise SememeError(f"The category {name!r} holds {wrong[0]!r}. Each word must be a string with letters.")
        if not words:
            raise SememeError(f"The category {name!r} has no words. Give it some, or leave it out.")
        entries += [(word, [name]) for word in words]
    if not entries:
        raise SememeError(f"The dict has no categories. Give one such as {EXAMPLE}.")
    return with_categories("custom", entries, {name: name for name in categories})


def given_words(words: Any) -> Any:
    """Streams the words of a Path or a data frame, as a word list is read. Anything else is given back."""
    if not (isinstance(words, os.PathLike) or hasattr(words, "columns")):
        return words

    def terms() -> Iterator[Term]:
        with word_file(words) as path:
            yield from read_words(path)

    if (first := next(stream := terms(), None)) is None:
        name = words if isinstance(words, Path) else "The data frame"
        raise SememeError(f"{name} has no words. Put one on each line.")
    return chain([first], stream)


@contextmanager
def word_file(words: Any) -> Iterator[Path]:
    """Yields the path of a file of words. A list or a data frame is written to a temporary one."""
    if isinstance(words, str | os.PathLike):
        yield as_path(words, "words")
        return
    from sememe.files.frames import as_frame, columns_of

    if (frame := as_frame(words, "word")) is not None:
        rows: list[Any] = [frame.columns, *zip(*columns_of(frame).values(), strict=True)]
    else:
        items = [words] if isinstance(words, Term) else several(words)
        rows = [Term._fields, *(word if isinstance(word, Term) else as_strings([word], "words") for word in items)]
    with TemporaryDirectory(prefix="sememe-") as folder:
        write_sheet(path := Path(folder, "words.csv"), rows)
        yield path
