"""An index is a folder of parts, each a few Parquet files, and a manifest that names them and is written last."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Self

import duckdb
import numpy as np
import orjson
from numpy.typing import NDArray

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.language.language import Language
from sememe.lexicon.lexicon import Feature, Lexicon
from sememe.progress import log
from sememe.tagging.corpus.spelling import define_spelling
from sememe.tagging.results import INDEX_MARK

FORMAT = 1
MANIFEST = "index.json"
PARTS = "parts"
ENTRIES = "entries.parquet"
MEMORY = "1GB"  # Beyond it, DuckDB spills to the temporary folder.

# Each table also has the column `part`. Tokens, types and passages are numbered within their part, from 0.
SCHEMAS = {
    "tokens": {
        "token": "INTEGER",
        "passage": "INTEGER",
        "start": "INTEGER",
        "type": "INTEGER",
        "expression": "INTEGER",
    },
    "types": {
        "type": "INTEGER",
        "word": "VARCHAR",
        "lemma": "VARCHAR",
        "pos": "VARCHAR",
        "source": "VARCHAR",
        "evidence": "VARCHAR[]",
        "tags": "VARCHAR[]",
        "features": "VARCHAR[]",
    },
    "passages": {"passage": "INTEGER", "document": "BIGINT", "line": "BIGINT", "size": "INTEGER", "text": "VARCHAR"},
    "documents": {"document": "BIGINT", "id": "VARCHAR", "metadata": "MAP(VARCHAR, VARCHAR)"},
}

# For some columns of the metadata, or `id`, a value or several of which one must hold. After a column's name,
# `!` asks that none does, so that `genre!=novel` means what it says.
Where = Mapping[str, str | int | Iterable[str | int]]


class IndexChangedError(SememeError):
    """The index was made again while it was being read."""


class Part(NamedTuple):
    name: str
    tokens: int


@dataclass(frozen=True)
class Corpus:
    """An index that is whole. It holds no connection, so threads may share it."""

    path: Path
    lexicon: str
    licence: str
    credit: str
    lang: str | None
    features: dict[str, str]  # The label of each id.
    columns: list[str]  # Of the documents' metadata.
    documents: int
    parts: list[Part]

    def __repr__(self) -> str:
        return f"<Corpus {self.path}: {self.tokens:,} tokens in {self.documents:,} documents, with {self.lexicon}>"

    @classmethod
    def open(cls, path: str | Path | Self) -> Self:
        """Open the folder that `sememe index` has written. A corpus that is open already is given back."""
        if isinstance(path, cls):
            return path
        if not isinstance(path, str | Path):
            raise SememeError(f"An index is a Corpus or the path of its folder, not a {type(path).__name__}.")
        path = Path(path).expanduser()
        if not (path / MANIFEST).is_file():
            if (path / INDEX_MARK).exists():
                raise SememeError(f"The index {path} is unfinished. Run its `sememe index` command again to resume.")
            raise SememeError(f"{path} is not an index. Make one with `sememe index FILES --output FOLDER`.")
        try:
            fields = orjson.loads((path / MANIFEST).read_bytes())
            if (found := fields.pop("format")) != FORMAT:
                raise SememeError(f"{path} has format {found}, and this sememe reads {FORMAT}. Upgrade sememe.")
            parts = [Part(Path(name).name, tokens) for name, tokens in fields.pop("parts")]
            return cls(path, parts=parts, **fields)
        except (ValueError, TypeError, KeyError, AttributeError):
            raise SememeError(f"{path / MANIFEST} is damaged. Run its `sememe index` command again.") from None

    @property
    def tokens(self) -> int:
        return sum(part.tokens for part in self.parts)

    @property
    def language(self) -> Language:
        """The language of most passages. Queries and counts follow its letter case."""
        return Language.of(self.lang)

    @property
    def inventory(self) -> Lexicon:
        """The lexicon's features, without its words."""
        return Lexicon(self.lexicon, [], {id_: Feature(id_, label) for id_, label in self.features.items()})

    def manifest(self) -> bytes:
        fields = {name: value for name, value in vars(self).items() if name != "path"}
        return orjson.dumps({"format": FORMAT, **fields, "parts": list(map(tuple, self.parts))})

    def table(self, name: str, part: Part | None = None) -> str:
        """SQL for the rows of one part, or of all. A document that spans parts is in each of them."""
        files = [self.path / PARTS / each.name / f"{name}.parquet" for each in ([part] if part else self.parts)]
        return parquet(*files)

    def arrays(
        self, database: duckdb.DuckDBPyConnection, columns: str, table: str, part: Part | None, rest: str = ""
    ) -> list[NDArray[Any]]:
        """The result of `SELECT columns FROM table rest`, as an array for each column."""
        result = database.execute(f"SELECT {columns} FROM {self.table(table, part)} {rest}")
        return list(map(np.asarray, result.fetchnumpy().values()))

    def rows(
        self, database: duckdb.DuckDBPyConnection, columns: str, table: str, part: Part | None, rest: str = ""
    ) -> list[tuple[Any, ...]]:
        """The same result as `arrays` gives, as a tuple for each row."""
        return database.execute(f"SELECT {columns} FROM {self.table(table, part)} {rest}").fetchall()

    def values(self, column: str) -> dict[str, int]:
        """The values of a column of the metadata, or of `id`, each with its number of documents, in order."""
        if column != "id" and column not in self.columns:
            known = ", ".join(["id", *self.columns[:20]])
            raise SememeError(f"The documents of {self.path} have no {excerpt(column)}. Choose one of {known}.")
        with self.connect() as database:
            columns = f"{self.column(column)}, count(DISTINCT document)"
            return dict(self.rows(database, columns, "documents", None, "GROUP BY 1 ORDER BY 1"))

    def condition(self, where: Where | None) -> str:
        """SQL that chooses rows of the table `documents`.

        A value that no document has is warned of. If a column is left with no other, that is an error.
        """
        tests = []
        for name, wanted in _listed(where).items():
            column = name if name in self.columns else name.removesuffix("!")
            values = self.values(column)
            if missing := [value for value in wanted if value not in values]:
                shown = ", ".join(map(excerpt, [*values][:10])) + ", …" * (len(values) > 10)
                message = f"No document has {column}={'|'.join(missing)}. Values of {column}: {shown}."
                if len(missing) == len(wanted):
                    raise SememeError(message)
                log.warning("%s", message)
            tests.append(f"{'NOT ' * (column != name)}list_contains({literals(wanted)}, {self.column(column)})")
        return " AND ".join(tests) or "true"

    def column(self, name: str) -> str:
        return "id" if name == "id" else f"coalesce(metadata[{literal(name)}], '')"

    @contextmanager
    def connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        """A database in which to read the parts. It has the functions of `define_spelling`."""
        try:
            with connect() as database:
                define_spelling(database, self.language)
                yield database
        except duckdb.Error as error:
            if Corpus.open(self.path).parts != self.parts:
                raise IndexChangedError(f"{self.path} was indexed again meanwhile. Open it again.") from error
            cause = str(error).partition("\n")[0]
            raise SememeError(f"Can't read the index {self.path} ({cause}). Delete it, and index again.") from error


def parse_where(pairs: Iterable[str]) -> dict[str, list[str]]:
    """The choice of documents that strings such as `genre=novel` make."""
    where: dict[str, list[str]] = {}
    for pair in pairs:
        column, equals, value = pair.partition("=")
        if not equals:
            raise SememeError(f"{excerpt(pair)} is not COLUMN=VALUE, such as genre=novel.")
        where.setdefault(column.strip(), []).append(value.strip())
    return where


def describe(where: Where | None) -> str:
    """A choice of documents in words, such as `party=A|B, year=1990`."""
    return ", ".join(f"{column}={'|'.join(values)}" for column, values in _listed(where).items())


def _listed(where: Where | None) -> dict[str, list[str]]:
    if not isinstance(where, Mapping | None):
        raise SememeError(f"Choose documents with a dict, such as {{'genre': 'novel'}}, not a {type(where).__name__}.")
    return {
        column: [str(values)] if isinstance(values, str) or not isinstance(values, Iterable) else list(map(str, values))
        for column, values in (where or {}).items()
    }


@contextmanager
def connect() -> Iterator[duckdb.DuckDBPyConnection]:
    with TemporaryDirectory(prefix="sememe-") as spill:
        config = {"memory_limit": MEMORY, "temp_directory": spill, "autoinstall_known_extensions": False}
        with duckdb.connect(config=dict(config)) as database:  # type: ignore[arg-type]
            database.execute("SET enable_progress_bar = false")
            yield database


def literal(text: str) -> str:
    """A string in SQL. Only the quote is special there, and the null, which would end the statement."""
    text = text.encode(errors="replace").decode().replace("'", "''")
    return "('" + text.replace("\0", "' || chr(0) || '") + "')" if "\0" in text else f"'{text}'"


def literals(texts: Sequence[str]) -> str:
    return f"[{', '.join(map(literal, texts))}]::VARCHAR[]"


def pattern(path: Path) -> str:
    """DuckDB reads every path as a glob, and a relative one may look to it like an address."""
    return literal("".join(f"[{c}]" if c in "*?[" else c for c in str(path.absolute())))


def parquet(*files: Path) -> str:
    return f"read_parquet([{', '.join(map(pattern, files))}], hive_partitioning = false)"
