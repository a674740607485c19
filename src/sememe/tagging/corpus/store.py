"""An index is a folder of parts, each a few Parquet files, and a manifest that names them and is written last."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

import duckdb
import orjson

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.lexicon.lexicon import Feature, Lexicon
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

Where = Mapping[str, Sequence[str]]  # For some columns of the metadata, or `id`, the values of which one must hold.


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

    @classmethod
    def open(cls, path: str | Path) -> Self:
        path = Path(path)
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

    def condition(self, where: Where) -> str:
        """SQL that chooses rows of the table `documents`."""
        for column in where:
            if column != "id" and column not in self.columns:
                known = ", ".join(["id", *self.columns[:20]])
                raise SememeError(f"The documents of {self.path} have no {excerpt(column)}. Choose one of {known}.")
        tests = (f"list_contains({literals(values)}, {self.column(name)})" for name, values in where.items())
        return " AND ".join(tests) or "true"

    def column(self, name: str) -> str:
        return "id" if name == "id" else f"coalesce(metadata[{literal(name)}], '')"

    @contextmanager
    def connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        try:
            with connect() as database:
                yield database
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0]
            raise SememeError(f"Can't read the index {self.path} ({cause}). Delete it, and index again.") from error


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
