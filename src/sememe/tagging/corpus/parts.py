"""The files of one part of an index. They are made where the part is tagged, and travel as bytes."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import duckdb
import numpy as np
import orjson

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Lexicon
from sememe.tagging.corpus.store import SCHEMAS, connect, literal, pattern
from sememe.tagging.results import Analysis, Passage
from sememe.tagging.scoring import features_of
from sememe.tagging.tagger import BATCH_CHARACTERS, Records, Tagger, by_size

SIZE = "tokens.txt"
LARGEST_ROW = 2**27  # Bytes.


class PartDraft(NamedTuple):
    """A part before it is tagged."""

    number: int
    passages: list[Passage]
    documents: list[int]  # That of each passage, numbered through the whole corpus.


def build_part(tagger: Tagger, draft: PartDraft, records: Records) -> dict[str, bytes]:
    """The passages are tagged in small batches, which keeps the memory low."""
    types: dict[tuple[Any, ...], int] = {}
    columns, inventory = [], tagger.features({passage.lang for passage in draft.passages})
    for passages in by_size(draft.passages, BATCH_CHARACTERS):
        tagged = tagger.tag_batch(passages, records)
        numbers = np.array([types.setdefault(_type(analysis), len(types)) for analysis in tagged.analyses], np.int32)
        columns.append((np.diff(tagged.bounds), np.array(tagged.starts), numbers[tagged.types], tagged.expressions))
    sizes, starts, typed, firsts = (np.concatenate(column).astype(np.int32) for column in zip(*columns, strict=True))
    tokens = np.arange(len(typed), dtype=np.int32)
    places = tokens - np.repeat(np.cumsum(sizes) - sizes, sizes)
    documents = dict(zip(draft.documents, draft.passages, strict=True))
    tables: dict[str, Iterable[object]] = {
        "tokens": {
            "token": tokens,
            "passage": np.repeat(np.arange(len(sizes)), sizes),
            "start": starts,
            "type": typed,
            "expression": np.where(firsts < 0, 0, places - firsts),  # As a distance, it is nearly all zeros.
        },
        "types": ((number, *row, features_of(row[-1], inventory)) for row, number in types.items()),
        "passages": (
            (number, draft.documents[number], passage.line, size, passage.text)
            for number, (passage, size) in enumerate(zip(draft.passages, sizes.tolist(), strict=True))
        ),
        "documents": ((number, passage.document, passage.metadata) for number, passage in documents.items()),
    }
    files = {f"{name}.parquet": _parquet(rows, SCHEMAS[name], draft.number) for name, rows in tables.items()}
    return files | {SIZE: str(len(tokens)).encode()}


def build_entries(lexicon: Lexicon) -> bytes:
    """The first sense of each word of the lexicon, so that a query may name a feature by an example."""
    senses = sorted(lexicon.senses, key=lambda sense: (not sense.word.islower(), sense.pos not in ("NOUN", None)))
    firsts = {sense.word.lower(): sense.features for sense in reversed(senses)}
    return _parquet(sorted(firsts.items()), {"word": "VARCHAR", "features": "VARCHAR[]"})


def _type(analysis: Analysis) -> tuple[Any, ...]:
    tags = tuple(feature.id for feature in analysis.features)
    return analysis.text, analysis.lemma, analysis.pos, analysis.source, analysis.evidence, tags


def _parquet(rows: Iterable[object], schema: Mapping[str, str], part: int | None = None) -> bytes:
    """Columns of numbers go to DuckDB as arrays, and rows as JSON, which it reads far faster than Python's objects."""
    try:
        with TemporaryDirectory(prefix="sememe-") as scratch, connect() as database:
            source, target = Path(scratch, "rows.jsonl"), Path(scratch, "rows.parquet")
            if isinstance(rows, dict):
                database.register("rows", rows)
            else:
                with source.open("wb") as file:
                    records = (dict(zip(schema, row, strict=True)) for row in rows)  # type: ignore[call-overload]
                    file.writelines(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records)
                largest = min(LARGEST_ROW, max(2**24, source.stat().st_size))
                database.execute(
                    f"CREATE VIEW rows AS FROM read_ndjson({pattern(source)}, columns = {dict(schema)}, "
                    f"maximum_object_size = {largest})"
                )
            columns = [f"{part} AS part"] * (part is not None) + [f'"{c}"::{t} AS "{c}"' for c, t in schema.items()]
            database.execute(
                f"COPY (SELECT {', '.join(columns)} FROM rows) TO {literal(str(target))} "
                "(FORMAT parquet, COMPRESSION zstd, PARQUET_VERSION v2)"
            )
            return target.read_bytes()
    except duckdb.IOException as error:
        raise SememeError(f"Can't write to the temporary folder ({error}). Free some space there.") from error
