"""Texts as a user gives them: strings, a data frame, the paths of files, or an index."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sememe.arguments import as_path
from sememe.errors import SememeError
from sememe.files.frames import as_frame, columns_of
from sememe.files.problems import excerpt
from sememe.progress import log
from sememe.tagging.corpus.store import MANIFEST, PARTS, Corpus
from sememe.tagging.documents import Layout, cut_passages, read_passages
from sememe.tagging.options import TaggingOptions
from sememe.tagging.results import INDEX_MARK, Passage
from sememe.term import SURROGATE

if TYPE_CHECKING:  # These import slowly, and a job on an index may not need them.
    from sememe.tagging.scoring import Scorer
    from sememe.tagging.tagger import Tagger

MISSING = ("None", "nan", "np.float64(nan)", "<NA>")  # How Python, NumPy and pandas show a missing value.
FILE_NAME = re.compile(r"[^\s:]+\.(?:csv|tsv|txt|xlsx|jsonl|conllu|index)")
Texts = Any  # A string, a path, several of either, or a data frame or series.


class TextJob:
    """Divides a user's options between the reading and the tagging of texts, for Python calls and commands alike.

    `make_tagger` takes the fields of `TaggingOptions`. It is called only once the texts have proved readable.
    """

    def __init__(self, make_tagger: Callable[..., "Tagger"], options: Mapping[str, Any]) -> None:
        self._make_tagger, self._options = make_tagger, options

    def read(self, texts: Texts, output: Path | None = None, **others: Any) -> tuple["Tagger", Iterator[Passage]]:
        """Gives the tagger and the passages, less an `output` that lies among them. `others` add to the options."""
        options = {**self._options, **others}
        passages = _passages_of(texts, layout_of(options), output)
        tagging = {name: options[name] for name in vars(TaggingOptions()) if name in options}
        return self._make_tagger(**tagging), passages

    def scorer(self, texts: Texts, output: Path | None = None, **measures: Any) -> "Scorer":
        """Gives the scorer of an index, which needs no tagger, or of texts."""
        from sememe.tagging.scoring import IndexScorer, TextScorer

        index = named_index(texts)
        return IndexScorer(index, **measures) if index else TextScorer(*self.read(texts, output), **measures)

    def index(self, texts: Texts, folder: Path, cluster: str | None = None, **others: Any) -> Corpus:
        """Tags the texts into an index. `others` are as for `read`."""
        from sememe.tagging.corpus.indexing import build_index

        return build_index(*self.read(texts, **others), folder, cluster)

    def corpus(self, texts: Texts, folder: Path, **others: Any) -> Corpus:
        """Gives the index that `texts` names, or else makes one of them in the folder."""
        return named_index(texts) or self.index(texts, folder, **others)


def named_files(texts: Texts, *, by_name: bool = False) -> list[Path] | None:
    """Gives the paths that `texts` stands for, or None if it is text itself.

    A string is text, unless it comes alone and is the name of a file, such as `posts.csv`. With `by_name`, for jobs
    that are mostly done on files, strings of one word are taken for names.
    """
    if isinstance(texts, str):
        if _exists(texts) and (Path(texts).suffix or "/" in texts.strip("/.") or is_index(Path(texts))):
            return [Path(texts).expanduser()]
        if len(texts) < 256 and FILE_NAME.fullmatch(texts):
            raise SememeError(f"There is no file {texts}. Check its name, or put it in a list if it is text itself.")
    items = texts if isinstance(texts, list | tuple) else [texts]

    def is_path(item: object) -> bool:
        is_name = by_name and isinstance(item, str) and (_exists(item) or (item.isascii() and len(item.split()) == 1))
        return is_name or isinstance(item, os.PathLike)

    return [Path(item).expanduser() for item in items] if items and all(map(is_path, items)) else None


def named_index(texts: Texts) -> Corpus | None:
    """Gives the index that `texts` is or names, if any."""
    if isinstance(texts, Corpus):
        return texts
    paths = named_files(texts) or []
    return Corpus.open(paths[0]) if len(paths) == 1 and is_index(paths[0]) else None


def is_index(path: Path) -> bool:
    """Says whether a folder holds an index, whole or not."""
    return (path / INDEX_MARK).exists() or ((path / MANIFEST).exists() and (path / PARTS).is_dir())


def layout_of(options: Mapping[str, Any]) -> Layout:
    """Picks the options that say how texts are read."""
    given = {name: options[name] for name in vars(Layout()) if name in options}
    if given.get("metadata") is not None:
        given["metadata"] = as_path(given["metadata"], "metadata")
    if given.get("paragraphs") is None:  # Wrapped text is detected, but tokenised text has a sentence on each line.
        given["paragraphs"] = False if options.get("pretokenized") else None
    return Layout(**given)


def _passages_of(texts: Texts, layout: Layout, output: Path | None) -> Iterator[Passage]:
    """Streams the passages. The first is read at once, so that a wrong input is reported before any long work."""
    if paths := named_files(texts):
        passages = read_passages(paths, layout, output)
    elif layout.metadata or layout.lines:
        raise SememeError("`metadata` and `lines` apply to files. Give a data frame with a row for each document.")
    elif (frame := as_frame(texts)) is not None:
        passages = cut_passages(_rows(columns_of(frame), layout))
    elif isinstance(texts, str | Iterable) and not isinstance(texts, bytes | Mapping):
        passages = cut_passages(_strings([texts] if isinstance(texts, str) else texts, layout))
    else:
        raise SememeError(
            f"The texts must be a string, a list of strings, a data frame or a Path, not {type(texts).__name__}."
        )
    if not (first := list(islice(passages, 1))):
        log.warning("There is no text in %s.", ", ".join(map(str, paths or [])) or "the input")
    return chain(first, passages)


def text_and_id(headings: list[str], layout: Layout) -> tuple[str, str | None]:
    """Finds a frame's column of texts, and its column of ids if it has one."""
    found = layout.find_columns(headings, "The data frame", "{}_column")
    return found["text"], found.get("id")


def _exists(name: str) -> bool:
    return os.path.exists(os.path.expanduser(name))  # noqa: PTH110, PTH111 - Path's raise on a long text.


def _strings(texts: Iterable[object], layout: Layout) -> Iterator[Passage]:
    for number, text in enumerate(texts, 1):
        if isinstance(text, os.PathLike):  # As from `Path.glob`.
            yield from read_passages([Path(text)], layout)
        else:
            yield Passage(_checked(text, number), str(number), number)


def _rows(columns: dict[str, list[Any]], layout: Layout) -> Iterator[Passage]:
    text, id_ = text_and_id(list(columns), layout)
    texts, ids = columns.pop(text), columns.pop(id_, None) if id_ else None
    for row, value in enumerate(texts):
        metadata = {name: "" if values[row] is None else str(values[row]) for name, values in columns.items()}
        document = row + 1 if ids is None or ids[row] is None else ids[row]
        yield Passage(_checked(value, row + 1), str(document), row + 1, metadata)


def _checked(text: object, number: int) -> str:
    """A missing text is an empty document, so that the rows of the result line up with those given."""
    if not isinstance(text, str) and repr(text) in MISSING:
        return ""
    if not isinstance(text, str):
        raise SememeError(f"Text {number} must be a string, not {type(text).__name__}.")
    if not text.isascii() and SURROGATE.search(text):
        raise SememeError(f"Text {number}, {excerpt(text)}, is not valid text: it has a lone surrogate.")
    return str(text)
