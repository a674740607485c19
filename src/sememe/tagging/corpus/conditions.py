"""A query's tests as SQL over the table `types`."""

import re

import duckdb

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.language.language import Language
from sememe.language.pos import UNIVERSAL_TAGS, universal_pos
from sememe.lexicon.usas import base_codes
from sememe.prediction.finding import feature_id
from sememe.tagging.corpus.counts import IS_WORD, content_test, title
from sememe.tagging.corpus.query import Atom, Test
from sememe.tagging.corpus.spelling import lowered
from sememe.tagging.corpus.store import ENTRIES, Corpus, literal, literals, parquet
from sememe.tagging.globs import glob
from sememe.tagging.results import SOURCES

CONTENT = "CONTENT"  # As a part of speech, it is every word but function words, names and numbers.
_REGEX_PIECE = re.compile(r"\\[pP](?:\{[^}]*\}|.)|\\.|\[:\w+:\]|\(\?P?|.")
_WORD_CHARACTERS = r"\pL\pM\pN_"
_CLASSES = {r"\w": f"[{_WORD_CHARACTERS}]", r"\W": f"[^{_WORD_CHARACTERS}]", r"\d": r"\p{Nd}", r"\D": r"\P{Nd}"}


class Conditions:
    """Turns tests into SQL. `notes` says how each name that is no feature's was understood."""

    def __init__(self, corpus: Corpus, database: duckdb.DuckDBPyConnection) -> None:
        self._corpus, self._database = corpus, database
        self.notes: list[str] = []

    def sql(self, test: Test) -> str:
        if isinstance(test, Atom):
            return f"coalesce({(self._regex if test.is_regex else self._atom)(test.field, test.value)}, false)"
        operands = list(map(self.sql, test.operands))
        if test.operator == "NOT":
            return f"(NOT {operands[0]})"
        return f"({f' {test.operator} '.join(operands) or 'true'})"

    def _atom(self, field: str, value: str) -> str:
        if field == "feature":
            return self._feature(value)
        if field == "tag":
            return f"len(list_filter(tags, lambda tag: {_matches('lower(tag)', value.lower())})) > 0"
        if field == "pos" and value.upper() == CONTENT:
            return f"{IS_WORD} AND {content_test(self._corpus)}"
        if field == "pos":
            return f"pos = {literal(_one_of(universal_pos(value), (*UNIVERSAL_TAGS, CONTENT), field, value))}"
        if field == "source":
            source = _one_of(value.lower(), SOURCES, field, value)
            # Neighbours in the lexicon tag every predicted word, also one that a dictionary has led to them.
            return "source IN ('neighbours', 'dictionary')" if source == "neighbours" else f"source = {literal(source)}"
        if " " in value and field == "text":
            spelled = " ".join(f'"{word}"' for word in value.split())
            raise SememeError(f"{excerpt(value)} is several words. Put each in its own quotes: {spelled}.")
        columns, folded = ["word", "lemma"] if field == "text" else [field], self._corpus.language.fold(value)
        return " OR ".join(_matches(f"folded({column})", folded) for column in columns)

    def _regex(self, field: str, value: str) -> str:
        """The expression must match the whole value, in any letter case. RE2, which runs it, takes linear time."""
        is_word = field in ("word", "lemma")
        pattern = _for_re2(value, self._corpus.language if is_word else None)
        try:
            self._database.execute(f"SELECT regexp_full_match('', {pattern})")
        except duckdb.Error as error:
            cause = str(error).partition("\n")[0].partition(": ")[2].partition(":")[0]
            raise SememeError(
                f"In the query, the regular expression {excerpt(value)} can't be read ({cause}). "
                "Put a backslash before a mark that stands for itself. There are no look-arounds or back-references."
            ) from None
        if field in ("feature", "tag"):
            return f"len(list_filter({field}s, lambda id: regexp_full_match(id, {pattern}))) > 0"
        return f"regexp_full_match({f'lowered({field})' if is_word else field}, {pattern})"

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
        meaning = " AND ".join(title(id_, features[id_]) for id_ in ids)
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


def query_for(corpus: Corpus, by: str, key: str, content: bool = False) -> str:
    """The query that finds what a row of frequencies, collocates or keyness has counted."""
    has_subfeatures = by == "feature" and any(id_.startswith(f"{key}.") for id_ in corpus.features)
    if has_subfeatures or "*" in key:
        value = "/" + re.sub(r"[.*+?^$|/\\()[\]{}]", r"\\\g<0>", key) + "/"
    else:
        value = key if re.fullmatch(r"[\w.+-]+", key) else '"' + re.sub(r'["“”\\]', r"\\\g<0>", key) + '"'
    return f"{by}:{value}" + f" AND pos:{CONTENT}" * content


def _matches(column: str, value: str) -> str:
    if "*" not in value:
        return f"{column} = {literal(value)}"
    pieces = (f"regexp_escape({literal(piece)})" for piece in re.split(r"\*+", value))
    return f"regexp_full_match({column}, concat_ws('.*', {', '.join(pieces)}))"


def _for_re2(pattern: str, language: Language | None) -> str:
    """The pattern as SQL, with its letters in the language's lower case. RE2's own `\\w` and `\\d` know only ASCII."""
    pieces, in_class = ["(?i)"], False
    for piece in _REGEX_PIECE.findall(pattern):
        if piece in (r"\b", r"\B") or (in_class and piece == r"\W"):
            raise SememeError(f"In the query, leave {piece} out of {excerpt(pattern)}. It matches one whole token.")
        if piece == r"\w" and in_class:
            piece = _WORD_CHARACTERS
        elif piece[0] == "[" and not in_class:
            in_class = True
        elif piece == "]":
            in_class = False
        elif language and len(piece) == 1 and piece != " ":
            piece = lowered(piece, language)
        pieces.append(_CLASSES.get(piece, piece))
    return literal("".join(pieces))


def _one_of(found: str | None, known: tuple[str, ...], field: str, value: str) -> str:
    if found is None or found not in known:
        raise SememeError(f"In the query, {excerpt(value)} is no {field}. Use one of {', '.join(known)}.")
    return found
