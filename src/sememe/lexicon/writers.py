"""Writes a lexicon, with its licence and credit, in forms that `load_lexicon` and other tools read."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from sememe.errors import SememeError
from sememe.files.sheets import Rows, write_sheet
from sememe.files.storage import atomic
from sememe.lexicon.exported import SEPARATOR, joined
from sememe.lexicon.lexicon import Lexicon, Sense

SUFFIXES = {"tsv": ".tsv", "csv": ".csv", "xlsx": ".xlsx", "jsonl": ".jsonl", "dic": ".dic", "usas": ".tsv"}
UNREVIEWED = "unreviewed"


class Provenance(NamedTuple):
    """How a sense came into the lexicon. The names are the headings of its columns."""

    status: str = ""
    confidence: float | None = None
    reviewer: str | None = None
    time: str | None = None
    gloss: str | None = None


Origins = Mapping[Sense, Provenance]


def lexicon_format(path: Path, given: str | None, is_usas: bool) -> str:
    """The format that a file's name implies. The `.tsv` of a USAS lexicon is a USAS table."""
    suffix = path.suffix.lower()
    fitting = [name for name, own in SUFFIXES.items() if own == suffix]
    if given is None and not fitting:
        endings = ", ".join(dict.fromkeys(SUFFIXES.values()))
        raise SememeError(f"The name {path} does not tell a format. End it with one of {endings}, or give --format.")
    if given and fitting and given not in fitting:
        raise SememeError(f"--format {given} does not fit the name {path}. End it with {SUFFIXES[given]}.")
    if given == "usas" and not is_usas:
        raise SememeError(f"{path} can't be a USAS table, as the features are not USAS codes. Use --format tsv.")
    return given or ("usas" if is_usas and "usas" in fitting else fitting[0])


def write_lexicon(lexicon: Lexicon, path: Path, format_: str | None = None, origins: Origins | None = None) -> None:
    format_ = lexicon_format(path, format_, all(sense.tag for sense in lexicon.senses))
    origins = origins or {}
    with atomic(path) as draft:
        if format_ == "jsonl":
            records = _records(lexicon, origins)
            draft.write_bytes(b"".join(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records))
        elif format_ == "dic":
            draft.write_bytes("".join(f"{line}\n" for line in _dic_lines(lexicon, origins)).encode())
        else:
            rows = _usas_rows(lexicon, origins) if format_ == "usas" else _rows(lexicon, origins)
            sheet = draft.with_suffix(SUFFIXES[format_])  # `write_sheet` goes by the name.
            write_sheet(sheet, _with_terms(rows, lexicon))
            sheet.replace(draft)


def _rows(lexicon: Lexicon, origins: Origins) -> Iterator[Sequence[object]]:
    tagged = any(sense.tag for sense in lexicon.senses)
    yield "word", "pos", "lang", "features", "feature_labels", *["whole_tag"] * tagged, *Provenance._fields
    for sense in lexicon.senses:
        labels = (lexicon.features[id_].label for id_ in sense.features)
        cells = sense.entry, sense.pos, sense.lang, joined(sense.features), joined(labels)
        yield *cells, *[sense.tag] * tagged, *origins.get(sense, Provenance())


def _usas_rows(lexicon: Lexicon, origins: Origins) -> Iterator[Sequence[object]]:
    """One row for a lemma and part of speech, since PyMUSAS keeps only the last of several."""
    entries: dict[tuple[str, str | None, str | None], list[Sense]] = {}
    for sense in lexicon.senses:
        entries.setdefault((sense.entry, sense.pos, sense.lang), []).append(sense)
    has_pos = any(pos for _, pos, _ in entries)
    yield "lemma", *["pos"] * has_pos, "semantic_tags", "lang", "status"
    for (entry, pos, lang), senses in entries.items():
        statuses = dict.fromkeys(origins.get(sense, Provenance()).status for sense in senses)
        yield entry, *[pos] * has_pos, " ".join(str(sense.tag) for sense in senses), lang, SEPARATOR.join(statuses)


def _with_terms(rows: Iterator[Sequence[object]], lexicon: Lexicon) -> Rows:
    """In columns, because PyMUSAS, pandas and R all take a table's first line for its header."""
    yield *next(rows), "licence", "credit"
    terms = lexicon.licence, lexicon.credit
    for row in rows:
        yield *row, *terms
        terms = "", ""


def _records(lexicon: Lexicon, origins: Origins) -> Iterator[dict[str, Any]]:
    terms = {"licence": lexicon.licence, "credit": lexicon.credit}
    for sense in lexicon.senses:
        features = [lexicon.features[id_]._asdict() for id_ in sense.features]
        record = {"word": sense.entry, "pos": sense.pos, "lang": sense.lang, "features": features, "tag": sense.tag}
        yield record | origins.get(sense, Provenance())._asdict() | terms
        terms = {}


def _dic_lines(lexicon: Lexicon, origins: Origins) -> Iterator[str]:
    numbers = {id_: str(number) for number, id_ in enumerate(lexicon.features, 1)}
    entries: dict[str, dict[str, None]] = {}
    for sense in lexicon.senses:
        entries.setdefault(sense.entry, {}).update(dict.fromkeys(numbers[id_] for id_ in sense.features))
    unreviewed = {sense.entry for sense, origin in origins.items() if origin.status == UNREVIEWED}
    notes = {"licence": lexicon.licence, "credit": lexicon.credit}
    notes[UNREVIEWED] = f"{len(unreviewed):,} of {len(entries):,} words" if unreviewed else ""
    yield from (f"# {name}: {note}" for name, note in notes.items() if note)
    yield "%"
    for id_, label in lexicon.features.values():
        name = id_.replace("(", "[").replace(")", "]")  # A round bracket would open the label.
        yield f"{numbers[id_]}\t{name}" + (f" ({label})" if label != id_ else "")
    yield "%"
    yield from ("\t".join([entry, *own]) for entry, own in entries.items())
