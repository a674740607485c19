"""Streams the passages of plain text, tables, JSON Lines and CoNLL-U, and of folders of them."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import orjson

from sememe.errors import SememeError
from sememe.files.conllu import parse_conllu
from sememe.files.problems import excerpt
from sememe.files.sheets import unguarded
from sememe.files.tables import Source, Table, heading_key, open_source, open_table, read_table
from sememe.files.text import NotTextError
from sememe.parallel import batches
from sememe.progress import log
from sememe.tagging.results import INDEX_MARK, Passage
from sememe.tagging.treebanks import treebank_passages

TEXT_HEADINGS = ("text", "content", "body", "fulltext", "message", "tweet", "comment", "sentence", "document")
ID_HEADINGS = ("id", "docid", "documentid", "textid", "identifier", "filename")
LINES_A_PARAGRAPH = 1000


@dataclass(frozen=True)
class Layout:
    text_column: str | None = None
    id_column: str | None = None
    lines: bool = False  # Whether each line of plain text is a document, and not each file.
    paragraphs: bool | None = False  # Whether a passage of plain text runs to a blank line. None: if it is wrapped.
    metadata: Path | None = None  # A table that describes the documents, by id or file name.

    @property
    def columns(self) -> dict[str, Sequence[str]]:
        given = {"text": (self.text_column, TEXT_HEADINGS), "id": (self.id_column, ID_HEADINGS)}
        return {role: [heading_key(name)] if name else usual for role, (name, usual) in given.items()}


def read_passages(paths: Sequence[Path], layout: Layout | None = None, skip: Path | None = None) -> Iterator[Passage]:
    """`skip` is a file that is no input even if it lies in one of the folders: the output."""
    layout = layout or Layout()
    skipped = {path.resolve() for path in (skip, layout.metadata) if path}
    files = [(file, file != path) for path in paths for file in _files(path, skipped)]
    passages = _all_passages(files, layout)
    return _described(passages, layout.metadata) if layout.metadata else passages


def _files(path: Path, skipped: set[Path]) -> list[Path]:
    if not path.is_dir():
        return [path]
    if (path / INDEX_MARK).exists():
        raise SememeError(f"{path} is an index, whose text is tagged already. Give the files that it was made from.")
    files: list[Path] = []
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if name[0] != "." and not Path(folder, name, INDEX_MARK).exists()]
        files += (Path(folder, name) for name in names if not name.startswith((".", "~$")))
    if files := sorted(file for file in files if file.resolve() not in skipped):
        return files
    raise SememeError(f"The folder {path} holds no files. Give a folder of texts.")


def _all_passages(files: list[tuple[Path, bool]], layout: Layout) -> Iterator[Passage]:
    binary = []
    for file, in_folder in files:
        name = os.fsencode(file.as_posix()).decode(errors="replace")
        origin = {"file": name, "folder": Path(name).parent.name} if len(files) > 1 else {}
        try:
            if in_folder and file.suffix.lower() in (".docx", ".odt", ".epub", ".zip", ".pdf", ".svg"):
                raise NotTextError
            with open_source(file) as source:
                in_folder = False  # Once a part of a file is read, the rest can't be passed over.
                yield from _passages(source, name, origin, layout)
        except NotTextError:
            if not in_folder:
                raise
            binary.append(name)
    if binary:
        log.warning("Left out %d of the files, such as %s: save them as plain text.", len(binary), binary[0])


def _passages(source: Source, name: str, origin: dict[str, str], layout: Layout) -> Iterator[Passage]:
    suffixes = {suffix.lower() for suffix in source.path.suffixes[-2:]}
    first = next((line for line in source.head if line.strip()), "")
    if ".conllu" in suffixes or _is_treebank(source):
        return treebank_passages(parse_conllu(source.lines, name), name, origin)
    if suffixes & {".jsonl", ".ndjson", ".json"} or _record(first):
        return _json_passages(source, name, origin, layout)
    if source.is_spreadsheet or layout.text_column or _is_header(first):
        return _table_passages(read_table(source, layout.columns), name, origin, layout)
    lines: Iterator[tuple[int, str]] = (
        (number, line.removesuffix("\n")) for number, line in enumerate(source.lines, 1)
    )
    if layout.paragraphs or (layout.paragraphs is None and not layout.lines and _is_wrapped(source.head)):
        lines = _paragraphs(lines)
    if layout.lines:
        return (Passage(text, _numbered(name, number, origin), number, origin) for number, text in lines)
    if not source.head and layout.paragraphs is None:  # An empty file is still a document of a corpus.
        lines = iter([(1, "")])
    return (Passage(text, name, number, origin, not place) for place, (number, text) in enumerate(lines))


def _is_treebank(source: Source) -> bool:
    with suppress(SememeError):
        return any(sentence.rows for sentence in parse_conllu(source.head, ""))
    return False


def _is_header(line: str) -> bool:
    """Excel saves tables as `.txt` too, and a pipe has no name."""
    keys = {heading_key(cell) for cell in re.split(r"[\t,;]", line[:10_000])}
    return "text" in keys and ("\t" in line.strip() or not keys.isdisjoint(ID_HEADINGS))


def _is_wrapped(head: Sequence[str]) -> bool:
    """Whether paragraphs are set apart by blank lines, and broken at a margin in the middle of sentences."""
    lines = [line.strip() for line in head]
    inner = [line for line, below in pairwise(lines) if line and below]
    broken = sum(40 <= len(line) <= 100 and (line[-1].isalpha() or line[-1] == ",") for line in inner)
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
    _require(table.columns, layout, name, table.header or table.sample[0][1])
    text, id_ = table.columns["text"], table.columns.get("id")
    for number, (line, cells) in enumerate(table.rows, 1):
        if any(cells[len(table.header) :]):
            raise SememeError(
                f"{name}, line {line} has {len(cells)} cells under {len(table.header)} headings. "
                f"Put each text that holds {table.delimiter or ','!r} in double quotes."
            )
        document = unguarded(cells[id_]) if id_ is not None and cells[id_] else _numbered(name, number, origin)
        yield Passage(unguarded(cells[text]), document, line, origin | _others(table.header, cells, text, id_))


def _others(header: Sequence[str], cells: Sequence[str], *taken: int | None) -> dict[str, str]:
    others: dict[str, str] = {}
    for column, heading in enumerate(header):
        if column not in taken and (heading or cells[column]):
            is_usable = heading and heading not in others
            others[heading if is_usable else f"{heading or 'column'}_{column + 1}"] = unguarded(cells[column])
    return others


def _require(found: Mapping[str, object], layout: Layout, place: str, headings: Sequence[str]) -> None:
    for role, given in (("text", layout.text_column or "text"), ("id", layout.id_column)):
        if given and role not in found:
            shown = ", ".join(map(excerpt, headings[:12]))
            raise SememeError(f"{place} has no column {given!r}, only {shown}. Name one with --{role}-column.")


def _record(line: str) -> dict[str, object] | None:
    with suppress(orjson.JSONDecodeError):
        if isinstance(record := orjson.loads(line), dict):
            return record
    return None


def _json_passages(source: Source, name: str, origin: dict[str, str], layout: Layout) -> Iterator[Passage]:
    columns, headings = layout.columns, None
    rows = ((number, line) for number, line in enumerate(source.lines, 1) if line.strip())
    for row, (number, line) in enumerate(rows, 1):
        if (record := _record(line)) is None:
            raise SememeError(
                f"{name}, line {number}: {excerpt(line.strip())} is not a JSON object. "
                'Write each document on one line, as {"id": "a", "text": "…"}.'
            )
        if headings != (headings := list(record)):
            keys = {heading_key(heading): heading for heading in reversed(headings)}
            fields = {role: keys[key] for role, names in columns.items() for key in reversed(names) if key in keys}
            _require(fields, layout, f"{name}, line {number}", headings)
        text = record.pop(fields["text"])
        if not isinstance(text, str | None):
            raise SememeError(f"{name}, line {number}: {fields['text']!r} is not a string. Put the text in quotes.")
        try:
            values = {key: _as_text(value) for key, value in record.items()}
        except orjson.JSONEncodeError:
            raise SememeError(f"{name}, line {number} is nested over 250 levels deep. Flatten it.") from None
        document = values.pop(fields["id"]) if "id" in fields else ""
        yield Passage(text or "", document or _numbered(name, row, origin), number, origin | values)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else orjson.dumps(value).decode()


def _described(passages: Iterable[Passage], path: Path) -> Iterator[Passage]:
    with open_table(path, {"id": (*ID_HEADINGS, "file", "document", "name")}) as table:
        if "id" not in table.columns:
            raise SememeError(f"{path} has no column headed id or file. Head the column of documents' names so.")
        column = table.columns["id"]
        rows = {cells[column]: _others(table.header, cells, column) for _, cells in table.rows}
    metadata: Mapping[str, str] = {}
    missing, example = 0, ""
    for passage in passages:
        if passage.opens_document:
            file = Path(passage.document)
            names = passage.document, file.name, file.stem, file.name.partition(".")[0]
            row = next((rows[name] for name in names if name in rows), None)
            if row is None:
                missing, example = missing + 1, passage.document
            metadata = {**passage.metadata, **(row or {})}
        passage.metadata = metadata
        yield passage
    if missing:
        log.warning("%s has no row for %d of the documents, such as %s.", path, missing, excerpt(example))
