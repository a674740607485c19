"""Streams the passages of plain text, documents, tables, JSON Lines and CoNLL-U, and of folders of them."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, chain, groupby, pairwise
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.conllu import is_conllu, parse_conllu
from sememe.files.delimited import TableRow
from sememe.files.documents import paragraphs
from sememe.files.encodings import NotTextError
from sememe.files.problems import excerpt
from sememe.files.sheets import unguarded
from sememe.files.sources import OpenFile, head_of, open_source
from sememe.files.tables import Table, heading_key, read_table
from sememe.language.codes import language_code
from sememe.parallel import batches
from sememe.progress import log
from sememe.tagging.folders import corpus_files
from sememe.tagging.metadata import ID_HEADINGS, described, other_cells
from sememe.tagging.results import Passage
from sememe.tagging.treebanks import treebank_passages
from sememe.term import SURROGATE

TEXT_HEADINGS = ("text", "content", "body", "fulltext", "message", "tweet", "comment", "sentence", "document")
LINES_A_PARAGRAPH = 1000
LONGEST_PASSAGE = 2**18  # Characters. The tagger needs about 100 bytes for each.


@dataclass(frozen=True)
class Layout:
    """How files divide into documents and passages."""

    text_column: str | None = None
    id_column: str | None = None
    lines: bool = False  # Whether each line of plain text is a document, and not each file.
    paragraphs: bool | None = False  # Whether a passage of plain text runs to a blank line. None: if it is wrapped.
    metadata: Path | None = None  # A table that describes the documents, by id or file name.
    lang: str | None = None  # Of the texts. It helps to tell a legacy code page.

    @property
    def columns(self) -> dict[str, Sequence[str]]:
        given = {"text": (self.text_column, TEXT_HEADINGS), "id": (self.id_column, ID_HEADINGS)}
        return {role: [heading_key(name)] if name else usual for role, (name, usual) in given.items()}

    def find_columns(self, headings: Sequence[str], place: str, option: str = "--{}-column") -> dict[str, str]:
        """The headings of the text and, if there is one, of the id. One that is missing is an error about `place`."""
        keys = {heading_key(heading): heading for heading in reversed(headings)}
        found = {role: keys[key] for role, names in self.columns.items() for key in reversed(names) if key in keys}
        for role, wanted in (("text", self.text_column or "text"), ("id", self.id_column)):
            if wanted and wanted in headings:
                found[role] = wanted
            elif wanted and role not in found:
                shown, remedy = ", ".join(map(excerpt, headings[:12])), option.format(role)
                raise SememeError(f"{place} has no column {wanted!r}, only {shown}. Name one with {remedy}.")
        return found


def read_passages(paths: Sequence[Path], layout: Layout | None = None, skip: Path | None = None) -> Iterator[Passage]:
    """The passages of files and folders, in order. `skip` is no input even if it lies in a folder: the output."""
    layout = layout or Layout()
    skipped = {path.resolve() for path in (skip, layout.metadata) if path}
    files = [(file, file != path) for path in paths for file in corpus_files(path, skipped)]
    passages = cut_passages(_all_passages(files, layout))
    return described(passages, layout.metadata, (_name(file) for file, _ in files)) if layout.metadata else passages


def text_passages(text: str) -> Iterator[tuple[int, Passage]]:
    """The passages of a string, as a plain file of it would have them, each with its place in the string."""
    lines = text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    numbered = _paragraphs(enumerate(lines, 1)) if _is_wrapped(head_of(iter(lines))) else enumerate(lines, 1)
    passages = (Passage(line, line=number, opens_document=not place) for place, (number, line) in enumerate(numbered))
    return ((starts[passage.line - 1] + passage.offset, passage) for passage in cut_passages(passages))


def cut_passages(passages: Iterable[Passage]) -> Iterator[Passage]:
    """The passages, with each overlong one in parts that end after a sentence or, failing that, at a space."""
    for passage in passages:
        text, start = passage.text, 0
        while len(text) - start > LONGEST_PASSAGE and passage.tokens is None:
            window = start + LONGEST_PASSAGE // 2, start + LONGEST_PASSAGE
            ends = (place + 1 for mark in ("\n", ". ", "。", " ") if (place := text.rfind(mark, *window)) > 0)
            end = next(ends, window[1])
            yield replace(passage, text=text[start:end], offset=start)
            passage.opens_document, start = False, end
        yield replace(passage, text=text[start:], offset=start) if start else passage


def _name(file: Path) -> str:
    return os.fsencode(file.as_posix()).decode(errors="replace")


def _all_passages(files: list[tuple[Path, bool]], layout: Layout) -> Iterator[Passage]:
    unread = []
    for file, in_folder in files:
        name = _name(file)
        origin = {"file": name, "folder": Path(name).parent.name} if len(files) > 1 else {}
        try:
            with open_source(file, lang=layout.lang and language_code(layout.lang)) as source:
                passages = _passages(source, name, origin, layout)
                in_folder = False  # Once a part of a file is read, the rest can't be passed over.
                yield from passages
        except NotTextError as error:
            if not in_folder:
                raise
            unread.append(error)
    if unread:
        log.warning("Left out %d of the files. %s", len(unread), " ".join(map(str, unread[:3])))


def _passages(source: OpenFile, name: str, origin: dict[str, str], layout: Layout) -> Iterator[Passage]:
    suffixes = {suffix.lower() for suffix in source.path.suffixes[-2:]}
    first = next((line for line in source.head if line.strip()), "")
    lines: Iterator[tuple[int, str]]
    if source.format:
        lines = enumerate(paragraphs(source), 1)
    elif is_conllu(source.path, source.head):
        return treebank_passages(parse_conllu(source.lines, name), name, origin)
    elif suffixes & {".jsonl", ".ndjson", ".json"} or _record(first):
        return _json_passages(source, name, origin, layout)
    elif source.is_spreadsheet or layout.text_column or _is_header(first):
        return _table_passages(read_table(source, layout.columns, keep_empty=True), name, origin, layout)
    else:
        lines = ((number, line.removesuffix("\n")) for number, line in enumerate(source.lines, 1))
        if layout.paragraphs or (layout.paragraphs is None and not layout.lines and _is_wrapped(source.head)):
            lines = _paragraphs(lines)
    if layout.lines:
        return (Passage(text, _numbered(name, number, origin), number, origin) for number, text in lines)
    lines = chain([next(lines, (1, ""))], lines) if name != "-" else lines  # An empty file is still a document.
    return (Passage(text, name, number, origin, not place) for place, (number, text) in enumerate(lines))


def _is_header(line: str) -> bool:
    """Excel saves tables as `.txt` too, and a pipe has no name."""
    keys = {heading_key(cell) for cell in re.split(r"[\t,;]", line[:10_000])}
    return "text" in keys and ("\t" in line.strip() or not keys.isdisjoint(ID_HEADINGS))


def _is_wrapped(head: Sequence[str]) -> bool:
    """Whether paragraphs are set apart by blank lines, and broken at a margin in the middle of sentences."""
    lines = [line.strip() for line in head]
    inner = [(line, below) for line, below in pairwise(lines) if line and below]
    broken = sum(
        40 <= len(line) <= 100 and (line[-1].isalpha() or line[-1] == ",") and not below[0].isupper()
        for line, below in inner
    )
    return "" in lines and max(map(len, lines)) <= 120 and 3 * broken > len(inner)


def _paragraphs(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for is_filled, run in groupby(lines, lambda line: bool(line[1].strip())):
        for paragraph in batches(run, LINES_A_PARAGRAPH) if is_filled else ():
            yield paragraph[0][0], "\n".join(text for _, text in paragraph)


def _numbered(name: str, number: int, origin: Mapping[str, str]) -> str:
    return f"{name}:{number}" if origin else str(number)


def _table_passages(table: Table, name: str, origin: dict[str, str], layout: Layout) -> Iterator[Passage]:
    if not table.sample and not table.header:
        return
    layout.find_columns(table.header or table.sample[0][1], name)
    if "text" not in table.columns:
        raise SememeError(f"{name} has no header above its texts. Put the columns' names in its first row.")
    text, id_ = table.columns["text"], table.columns.get("id")
    for number, (line, cells) in enumerate(_documents(table), 1):
        if any(cells[len(table.header) :]):
            raise SememeError(
                f"{name}, line {line} has {len(cells)} cells under {len(table.header)} headings. "
                f"Put each text that holds {table.delimiter or ','!r} in double quotes."
            )
        document = unguarded(cells[id_]) if id_ is not None and cells[id_] else _numbered(name, number, origin)
        yield Passage(unguarded(cells[text]), document, line, origin | other_cells(table.header, cells, text, id_))


def _documents(table: Table) -> Iterator[TableRow]:
    """The rows that are documents. Where rows are known by their number, an empty one among them is too."""
    width = len(table.header)
    empty: list[int] = []
    for line, cells in table.rows:
        if any(cells) or (cells and width == 1):
            yield from ((above, [""] * width) for above in empty)
            yield line, cells
            empty = []
        elif "id" not in table.columns and (cells or width == 1 or table.delimiter is None):
            empty.append(line)


def _record(line: str) -> dict[str, object] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(record := json.loads(line, parse_constant=lambda _: None), dict):  # pandas writes NaN for none.
            return record
    return None


def _json_passages(source: OpenFile, name: str, origin: dict[str, str], layout: Layout) -> Iterator[Passage]:
    headings = None
    rows = ((number, line) for number, line in enumerate(source.lines, 1) if line.strip())
    for row, (number, line) in enumerate(rows, 1):
        if (record := _record(line)) is None:
            raise SememeError(
                f"{name}, line {number}: {excerpt(line.strip())} is not a JSON object. "
                'Write each document on one line, as {"id": "a", "text": "…"}.'
            )
        if headings != (headings := list(record)):
            fields = layout.find_columns(headings, f"{name}, line {number}")
        text = record.pop(fields["text"])
        if not isinstance(text, str | None):
            raise SememeError(f"{name}, line {number}: {fields['text']!r} is not a string. Put the text in quotes.")
        values = {_as_text(key): _as_text(value) for key, value in record.items()}
        document = values.pop(_as_text(fields["id"]), "") if "id" in fields else ""
        yield Passage(_as_text(text), document or _numbered(name, row, origin), number, origin | values)


def _as_text(value: object) -> str:
    """A JSON value as text. Half an emoji, left by a program that cut the text, becomes U+FFFD."""
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return value if value.isascii() else SURROGATE.sub("\ufffd", value)
