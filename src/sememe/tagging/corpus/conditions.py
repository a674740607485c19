"""A query's tests as SQL over the table `types`."""

import re

import duckdb

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.language.pos import UNIVERSAL_TAGS, universal_pos
from sememe.lexicon.usas import base_codes
from sememe.prediction.finding import feature_id
from sememe.tagging.corpus.query import Atom, Test
from sememe.tagging.corpus.store import ENTRIES, Corpus, literal, literals, parquet
from sememe.tagging.globs import glob
from sememe.tagging.results import SOURCES


class Conditions:
    """`notes` says how names that were not plain were understood."""

    def __init__(self, corpus: Corpus, database: duckdb.DuckDBPyConnection) -> None:
        self._corpus, self._database = corpus, database
        self.notes: list[str] = []

    def sql(self, test: Test) -> str:
        if isinstance(test, Atom):
            return f"coalesce({self._atom(*test)}, false)"
        operands = list(map(self.sql, test.operands))
        if test.operator == "NOT":
            return f"(NOT {operands[0]})"
        return f"({f' {test.operator} '.join(operands) or 'true'})"

    def _atom(self, field: str, value: str) -> str:
        if field == "feature":
            return self._feature(value)
        if field == "tag":
            return f"len(list_filter(tags, lambda tag: {_matches('tag', value)})) > 0"
        if field == "pos":
            return f"pos = {literal(_one_of(universal_pos(value), UNIVERSAL_TAGS, field, value))}"
        if field == "source":
            return f"source = {literal(_one_of(value.lower(), SOURCES, field, value))}"
        if " " in value and field == "text":
            spelled = " ".join(f'"{word}"' for word in value.split())
            raise SememeError(f"{excerpt(value)} is several words. Put each in its own quotes: {spelled}.")
        return " OR ".join(_matches(column, value) for column in (["word", "lemma"] if field == "text" else [field]))

    def _feature(self, name: str) -> str:
        features = self._corpus.features
        if "*" in name and name not in features:
            fits = glob(name.casefold()).match
            if ids := [id_ for id_, label in features.items() if fits(id_.casefold()) or fits(label.casefold())]:
                return self._has_any(ids)
        try:
            return self._has_any([feature_id(self._corpus.inventory, name)])
        except SememeError as error:
            if any(id_.startswith(f"{name}.") for id_ in features):  # A heading that no word has by itself.
                return self._has_any([name])
            if features.keys() >= set(base_codes(name) or [name]):  # A whole tag, such as `A5.1+`.
                return self._atom("tag", name)
            if not (ids := self._example(name)):
                raise SememeError(f'{error} To search for a word, put it in double quotes: "{name}".') from None
        meaning = " AND ".join(id_ if features[id_] in id_ else f"{id_} ({features[id_]})" for id_ in ids)
        self.notes.append(f'{name} is read as {meaning}, its first sense. For the word itself, write "{name}".')
        return " AND ".join(self._has_any([id_]) for id_ in ids)

    def _has_any(self, ids: list[str]) -> str:
        """`S2` includes `S2.1`."""
        headings = tuple(f"{id_}." for id_ in ids)
        below = [id_ for id_ in self._corpus.features if id_.startswith(headings)]
        return f"list_has_any(features, {literals([*ids, *below])})"

    def _example(self, word: str) -> list[str]:
        entries = parquet(self._corpus.path / ENTRIES)
        row = self._database.execute(f"SELECT features FROM {entries} WHERE word = {literal(word.lower())}").fetchone()
        return [id_ for id_ in row[0] if id_ in self._corpus.features] if row else []


def _matches(column: str, value: str) -> str:
    """In any letter case, with either apostrophe. DuckDB's regular expressions take linear time."""
    spelled, wanted = f"replace(lower(nfc_normalize({column})), '’', '''')", value.replace("’", "'")
    if "*" not in value:
        return f"{spelled} = lower({literal(wanted)})"
    pieces = (f"regexp_escape(lower({literal(piece)}))" for piece in re.split(r"\*+", wanted))
    return f"regexp_full_match({spelled}, concat_ws('.*', {', '.join(pieces)}))"


def _one_of(found: str | None, known: tuple[str, ...], field: str, value: str) -> str:
    if found is None or found not in known:
        raise SememeError(f"In the query, {excerpt(value)} is no {field}. Use one of {', '.join(known)}.")
    return found
