"""Writes a lexicon, with its licence and credit, in forms that `load_lexicon` and other tools read."""

import csv
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from sememe.errors import SememeError
from sememe.files.sheets import Rows, as_number, write_sheet
from sememe.files.storage import atomic
from sememe.files.tables import heading_key
from sememe.lexicon.exported import SEPARATOR, TERMS, joined
from sememe.lexicon.lexicon import Lexicon, Sense
from sememe.lexicon.polarity import label_in
from sememe.lexicon.tabular import USAS_HEADINGS

SUFFIXES = {"tsv": ".tsv", "csv": ".csv", "xlsx": ".xlsx", "jsonl": ".jsonl", "dic": ".dic", "usas": ".tsv"}
UNREVIEWED = "unreviewed"


class Provenance(NamedTuple):
    """How a sense came into the lexicon. The names but the last are the headings of its columns."""

    status: str = ""
    confidence: float | None = None
    reviewer: str | None = None
    time: str | None = None
    gloss: str | None = None
    columns: Mapping[str, str] = {}  # The other cells of the word's row in the user's own file.


Origins = Sequence[tuple[Sense, Provenance]]  # A sense comes twice if two homographs have it.
_NOTES = Provenance._fields[:-1]
# Headings that mean something to a reader of the file, and so can't be given to one of the user's own columns.
_RESERVED = {*_NOTES, *TERMS, *USAS_HEADINGS, "featurelabels", "wholetag", "tag", "word", "pos", "lang", "features"}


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


def files_of(lexicon: Lexicon, path: Path, format_: str) -> list[Path]:
    """The files that `write_lexicon` writes. PyMUSAS takes phrases from a second one, whose name ends in `-mwe`."""
    phrases = path.with_stem(f"{path.stem}-mwe")
    has_phrases = format_ == "usas" and (any(map(_is_phrase, lexicon.senses)) or phrases.exists())
    return [path, phrases] if has_phrases else [path]


def write_lexicon(lexicon: Lexicon, path: Path, format_: str | None = None, origins: Origins = ()) -> None:
    """Writes a lexicon in the format that is given, or else in the one that the name implies."""
    format_ = lexicon_format(path, format_, all(sense.tag for sense in lexicon.senses))
    origins = origins or [(sense, Provenance()) for sense in lexicon.senses]
    with ExitStack() as stack:
        draft, *others = (stack.enter_context(atomic(file)) for file in files_of(lexicon, path, format_))
        if format_ == "jsonl":
            records = _records(lexicon, origins)
            draft.write_bytes(b"".join(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records))
        elif format_ == "dic":
            draft.write_bytes("".join(f"{line}\n" for line in _dic_lines(lexicon, origins)).encode())
        elif format_ == "usas":
            for file, rows in zip([draft, *others], [_usas_rows, _template_rows], strict=False):
                # No apostrophe guards a formula here, since PyMUSAS would take it for a part of the word.
                with file.open("w", encoding="utf-8", newline="") as stream:
                    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
                    writer.writerows(_with_terms(rows(origins), lexicon))
        else:
            sheet = draft.with_suffix(SUFFIXES[format_])  # `write_sheet` goes by the name.
            write_sheet(sheet, _with_terms(_rows(lexicon, origins), lexicon))
            sheet.replace(draft)


def _rows(lexicon: Lexicon, origins: Origins) -> Iterator[Sequence[object]]:
    tagged = any(sense.tag for sense in lexicon.senses)
    own = _own_headings(origins)
    yield "word", "pos", "lang", "features", "feature_labels", *["whole_tag"] * tagged, *_NOTES, *own.values()
    for sense, origin in origins:
        labels = (label_in(lexicon.features[id_], sense.tag) for id_ in sense.features)
        cells = sense.entry, sense.pos, sense.lang, joined(sense.features), joined(labels)
        yield *cells, *[sense.tag] * tagged, *origin[:-1], *(as_number(origin.columns.get(c, "")) for c in own)


def _own_headings(origins: Origins) -> dict[str, str]:
    """The heading under which each of the user's columns is written."""
    headings = dict.fromkeys(heading for _, origin in origins for heading in origin.columns)
    return {heading: f"own_{heading}" if heading_key(heading) in _RESERVED else heading for heading in headings}


def _is_phrase(sense: Sense) -> bool:
    """Whether it needs a template. Those can't hold an underscore or a brace."""
    return " " in sense.word and not any(map(sense.word.__contains__, "_{}"))


def _usas_rows(origins: Origins) -> Iterator[Sequence[object]]:
    words = [(sense, origin) for sense, origin in origins if not _is_phrase(sense)]
    has_pos = any(sense.pos for sense, _ in words)
    yield "lemma", *["pos"] * has_pos, "semantic_tags", "lang", "status"
    for sense, tags, status in _pooled(words, lambda sense: (sense.entry, sense.pos, sense.lang)):
        yield sense.entry, *[sense.pos] * has_pos, tags, sense.lang, status


def _template_rows(origins: Origins) -> Iterator[Sequence[object]]:
    yield "mwe_template", "semantic_tags", "lang", "status"
    phrases = [(sense, origin) for sense, origin in origins if _is_phrase(sense)]
    for sense, tags, status in _pooled(phrases, lambda sense: sense.entry):
        yield " ".join(f"{word}_*" for word in sense.entry.split()), tags, sense.lang, status


def _pooled(origins: Origins, key: Callable[[Sense], Hashable]) -> Iterator[tuple[Sense, str, str]]:
    """The tags and statuses of all the senses that share a key, since PyMUSAS keeps only the last of several rows."""
    groups: dict[Hashable, list[tuple[Sense, Provenance]]] = {}
    for sense, origin in origins:
        groups.setdefault(key(sense), []).append((sense, origin))
    for group in groups.values():
        group.sort(key=lambda item: item[1].status == UNREVIEWED)
        tags, statuses = dict.fromkeys(str(s.tag) for s, _ in group), dict.fromkeys(o.status for _, o in group)
        yield group[0][0], " ".join(tags), SEPARATOR.join(statuses)


def _with_terms(rows: Iterator[Sequence[object]], lexicon: Lexicon) -> Rows:
    """In columns, because PyMUSAS, pandas and R all take a table's first line for its header."""
    yield *next(rows), "licence", "credit"
    terms = lexicon.licence, lexicon.credit
    for row in rows:
        yield *row, *terms
        terms = "", ""


def _records(lexicon: Lexicon, origins: Origins) -> Iterator[dict[str, Any]]:
    terms = {"licence": lexicon.licence, "credit": lexicon.credit}
    own = _own_headings(origins)
    for sense, origin in origins:
        features = [{"id": id_, "label": label_in(lexicon.features[id_], sense.tag)} for id_ in sense.features]
        record = {"word": sense.entry, "pos": sense.pos, "lang": sense.lang, "features": features, "tag": sense.tag}
        columns = {own[heading]: cell for heading, cell in origin.columns.items()}
        yield record | dict(zip(_NOTES, origin, strict=False)) | columns | terms
        terms = {}


def _dic_lines(lexicon: Lexicon, origins: Origins) -> Iterator[str]:
    numbers = {id_: str(number) for number, id_ in enumerate(lexicon.features, 1)}
    entries: dict[str, dict[str, None]] = {}
    for sense in lexicon.senses:
        entries.setdefault(sense.entry, {}).update(dict.fromkeys(numbers[id_] for id_ in sense.features))
    unreviewed = {sense.entry for sense, origin in origins if origin.status == UNREVIEWED}
    notes = {"licence": lexicon.licence, "credit": lexicon.credit}
    notes[UNREVIEWED] = f"{len(unreviewed):,} of {len(entries):,} words" if unreviewed else ""
    yield from (f"# {name}: {note}" for name, note in notes.items() if note)
    yield "%"
    for id_, label in lexicon.features.values():
        name = id_.replace("(", "[").replace(")", "]")  # A round bracket would open the label.
        yield f"{numbers[id_]}\t{name}" + (f" ({label})" if label != id_ else "")
    yield "%"
    yield from ("\t".join([entry, *own]) for entry, own in entries.items())
