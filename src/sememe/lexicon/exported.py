"""Reads what `writers` writes. Its tables say exactly how a cell divides, so nothing is guessed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import orjson

from sememe.files.delimited import TableRow
from sememe.files.problems import Problems
from sememe.files.sheets import unguarded
from sememe.files.sources import OpenFile
from sememe.files.tables import Table, heading_key
from sememe.lexicon import tabular, usas
from sememe.lexicon.lexicon import Lexicon, Sense, build_lexicon
from sememe.lexicon.polarity import POLES, neutral_label, polarity_of
from sememe.lexicon.wildcards import split_wildcard
from sememe.lexicon.wordlists import cell_language, cell_pos
from sememe.term import normalise

SEPARATOR = "; "
TERMS = ("licence", "credit")


def joined(names: Iterable[str]) -> str:
    return SEPARATOR.join(re.sub(r"[\\;]", r"\\\g<0>", name) for name in names)


def parted(cell: str) -> list[str]:
    names = (normalise(re.sub(r"\\([\\;])", r"\1", name)) for name in re.findall(r"(?:\\[\\;]|[^;])+", cell))
    return list(filter(None, names))


def is_exported(table: Table) -> bool:
    """By its columns, of which a user may have deleted some."""
    headings = set(map(heading_key, table.header))
    return "features" in table.columns and ("featurelabels" in headings or headings.issuperset(TERMS))


def read_exported(table: Table, problems: Problems, lang: str | None) -> Lexicon:
    places = {heading_key(heading): column for column, heading in enumerate(table.header)}
    terms: dict[str, dict[str, None]] = {name: {} for name in TERMS}

    def rows() -> Iterator[TableRow]:
        for line, written in table.rows:
            cells = list(map(unguarded, written)) if table.delimiter else written  # A workbook needs no apostrophes.
            for name in places.keys() & terms:
                terms[name][cells[places[name]]] = None
            yield line, cells

    plain = replace(table, rows=rows())
    exact = "featurelabels" in places
    lexicon = _read_exact(plain, places, problems, lang) if exact else tabular.read_tabular(plain, problems, lang)
    licence, credit = (SEPARATOR.join(filter(None, found)) for found in terms.values())
    return replace(lexicon, licence=licence, credit=credit)


def _read_exact(table: Table, places: dict[str, int], problems: Problems, default_lang: str | None) -> Lexicon:
    senses = []
    labels: dict[str, str] = {}
    # A role that has no column reads the empty cell that each row gains at its end.
    columns = [table.columns.get(role, -1) for role in ("word", "pos", "lang", "features")]
    columns += places["featurelabels"], places.get("wholetag", -1)
    for line, cells in table.rows:
        entry, pos, lang, features, names, tag = map([*cells, ""].__getitem__, columns)
        ids = parted(features)
        if not (entry and ids):
            problems.add(line, entry or features, "lacks a word or its features")
            continue
        if len(ids) == len(titles := parted(names)):
            _note_labels(labels, zip(ids, titles, strict=True), tag)
        language = cell_language(lang, table.path, line) or default_lang
        senses.append(_sense(entry, ids, language, cell_pos(pos, problems, line), tag))
    return build_lexicon(table.path.name, senses, labels)


def is_json_lines(head: Sequence[str]) -> bool:
    return re.match(r'\s*\{\s*"\w+"\s*:', "".join(head[:5])) is not None


def read_json_lines(source: OpenFile, problems: Problems, default_lang: str | None) -> Lexicon:
    """A sense on each line. A feature is an id, or an object with `id` and `label`."""
    senses = []
    labels: dict[str, str] = {}
    terms = dict.fromkeys(TERMS, "")
    for line, text in enumerate(source.lines, 1):
        if text.isspace():
            continue
        try:
            entry, features, notes = _record(text)
        except (ValueError, KeyError, TypeError, AttributeError):
            problems.add(line, text.strip(), "is not an object with a word and a list of features")
            continue
        _note_labels(labels, features.items(), notes["tag"])
        terms.update((name, notes[name]) for name in TERMS if notes[name])
        lang = cell_language(notes["lang"], source.path, line) or default_lang
        senses.append(_sense(entry, list(features), lang, cell_pos(notes["pos"], problems, line), notes["tag"]))
    return replace(build_lexicon(source.path.name, senses, labels), licence=terms["licence"], credit=terms["credit"])


def _record(text: str) -> tuple[str, dict[str, str], dict[str, str]]:
    record = orjson.loads(text)
    features = [{"id": feature} if isinstance(feature, str) else feature for feature in record["features"]]
    labels = {normalise(feature["id"]): normalise(feature.get("label") or "") for feature in features}
    if not (isinstance(record["features"], list) and normalise(record["word"]) and labels and all(labels)):
        raise ValueError(text)
    return record["word"], labels, {name: normalise(record.get(name) or "") for name in ("lang", "pos", "tag", *TERMS)}


def _note_labels(labels: dict[str, str], written: Iterable[tuple[str, str]], tag: str) -> None:
    """A row's label may name one pole of its feature, and then serves only until another row has the feature's own."""
    for id_, label in written:
        if not labels.get(id_) or labels[id_] == "/".join(POLES.get(id_, ())):
            labels[id_] = neutral_label(id_, label) if polarity_of(id_, tag) else label


def _sense(entry: str, ids: Sequence[str], lang: str | None, pos: str | None, tag: str) -> Sense:
    word, prefix = split_wildcard(entry)
    features = tuple(dict.fromkeys(ids))
    # Once someone has edited the features, the whole tag no longer tells them.
    return Sense(word, features, lang, pos, tag if usas.base_codes(tag) == features else None, prefix)
