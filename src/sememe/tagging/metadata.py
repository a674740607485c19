"""Adds the columns of a table to the documents that its rows name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.files.sheets import unguarded
from sememe.files.tables import open_table
from sememe.progress import log
from sememe.tagging.results import Passage
from sememe.term import normalise

ID_HEADINGS = ("id", "docid", "documentid", "textid", "identifier", "filename")
_COLUMNS = {"id": (*ID_HEADINGS, "file", "path", "document", "name"), "folder": ("folder", "directory")}


def other_cells(header: Sequence[str], cells: Sequence[str], *taken: int | None) -> dict[str, str]:
    """The cells of a row by heading, less those `taken`. A missing or repeated heading gets its column's number."""
    others: dict[str, str] = {}
    for column, heading in enumerate(header):
        if column not in taken and (heading or cells[column]):
            is_usable = heading and heading not in others
            others[heading if is_usable else f"{heading or 'column'}_{column + 1}"] = unguarded(cells[column])
    return others


def described(passages: Iterable[Passage], path: Path, files: Iterable[str]) -> Iterator[Passage]:
    """The passages with the metadata in the table at `path`. `files` are the names of the files being read."""
    rows, files = _rows(path), set(files)
    users: dict[str, str] = {}
    metadata: Mapping[str, str] = {}
    missing, example = 0, ""
    for passage in passages:
        if passage.opens_document:
            is_file = passage.document in files
            names = _names(passage.document) if is_file else [_key(passage.document)]
            name = next((name for name in names if name in rows), None)
            if name is None:
                missing, example = missing + 1, passage.document
            elif len(rows[name]) > 1:
                raise SememeError(
                    f"{path} has different rows for {name!r}, on lines {' and '.join(map(str, [*rows[name]][:2]))}. "
                    "Keep one, or name each file with its folder."
                )
            elif is_file and Path(users.setdefault(name, passage.document)).parent != Path(passage.document).parent:
                raise SememeError(
                    f"{path}: {name!r} could be {users[name]} or {passage.document}. Name each file with its folder."
                )
            metadata = {**passage.metadata, **(next(iter(rows[name].values())) if name else {})}
        passage.metadata = metadata
        yield passage
    if missing:
        log.warning("%s has no row for %d of the documents, such as %s.", path, missing, excerpt(example))


def _rows(path: Path) -> dict[str, dict[int, dict[str, str]]]:
    """The different rows for each name, by line. A row with a folder is also found as `folder/name`."""
    rows: dict[str, dict[int, dict[str, str]]] = {}
    with open_table(path, _COLUMNS) as table:
        if "id" not in table.columns:
            raise SememeError(f"{path} has no column headed id or file. Head the column of documents' names so.")
        column, folder = table.columns["id"], table.columns.get("folder")
        for line, cells in table.rows:
            name, values = unguarded(cells[column]), other_cells(table.header, cells, column)
            for key in [name] if folder is None else [name, f"{cells[folder]}/{name}"]:
                found = rows.setdefault(_key(key), {})
                if name and len(found) < 2 and values not in found.values():
                    found[line] = values
    return {name: found for name, found in rows.items() if found}


def _key(name: str) -> str:
    return normalise(name).replace("\\", "/").removeprefix("./")


def _names(file: str) -> list[str]:
    """The names by which a row may refer to a file, the fullest first: `a/b.txt`, `a/b`, `b.txt`, `b`."""
    *folders, name = PurePosixPath(_key(Path(file).absolute().as_posix())).parts
    endings = name, PurePosixPath(name).stem, name.partition(".")[0]
    return [str(PurePosixPath(*folders[start:], ending)) for start in range(len(folders) + 1) for ending in endings]
