"""4lang: concepts with names in four languages and a formal definition."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sememe.errors import SememeError
from sememe.files.problems import Problems
from sememe.files.tables import Table, open_table
from sememe.lexicon.catalogue import fetch
from sememe.lexicon.dictionary import Dictionary
from sememe.lexicon.lexicon import Lexicon, Sense, build_lexicon
from sememe.lexicon.wordlists import WORD_COLUMNS
from sememe.term import normalise

LANGUAGES = ("en", "hu", "la", "pl")
_STATUS, _POS, _DEFINITION = 5, 6, 7
_MISSING = frozenset(["", "#", "NA", "N/A"])
_TAGS = {"N": "NOUN", "V": "VERB", "U": "VERB", "A": "ADJ", "D": "ADV"}  # U is an intransitive verb.
_ACCENTS = {
    "hu": {"a1": "á", "e1": "é", "i1": "í", "o1": "ó", "o2": "ö", "o3": "ő", "u1": "ú", "u2": "ü", "u3": "ű"},
    "pl": {"a1": "ą", "c1": "ć", "e1": "ę", "l1": "ł", "n1": "ń", "o1": "ó", "s1": "ś", "z1": "ż", "z2": "ź"},
}
_ACCENTS["hu"]["i2"] = "í"  # The later entries have this spelling.
_TOKEN = re.compile(r"""[^\s,()\[\]{}<>"']+""")


class Concept(NamedTuple):
    line: int
    names: dict[str, str]
    pos: str | None
    definition: str


def is_fourlang(table: Table) -> bool:
    fits = sum(len(c) > _DEFINITION and len(c[_STATUS]) == len(c[_POS]) == 1 for _, c in table.sample)
    return not table.header and 2 * fits > len(table.sample)


def read_fourlang(table: Table, problems: Problems, lang: str | None, whole_predicates: bool = False) -> Lexicon:
    """Features are a definition's tokens, or with `whole_predicates` its clauses (`has.leg.four`)."""
    lang = lang or "en"
    if lang not in LANGUAGES:
        raise SememeError(f"4lang has no {lang!r} words. Use --lexicon-lang with one of {', '.join(LANGUAGES)}.")
    concepts = list(_concepts(table, problems))
    # `light/739` points to one concept of that name. The number stays only where definitions use several.
    pointers = {token for concept in concepts for token in _TOKEN.findall(concept.definition) if "/" in token}
    homonyms = Counter(map(_name, pointers))
    senses, labels = [], {}
    for concept in concepts:
        clauses = [tokens for clause in _clauses(concept.definition) if (tokens := _TOKEN.findall(clause))]
        features = {
            ".".join(token if homonyms[_name(token)] > 1 else _name(token) for token in group): _label(group)
            for group in (clauses if whole_predicates else [[token] for tokens in clauses for token in tokens])
        }
        if features and lang in concept.names:
            senses.append(Sense(concept.names[lang], tuple(features), lang, concept.pos))
            labels.update(features)
        else:
            problems.add(concept.line, concept.names.get("en", ""), f"lacks a definition or a name in {lang}")
    return build_lexicon(table.path.name, senses, labels)


def translation_pairs(path: Path | None = None) -> Dictionary:
    """The English and Hungarian names of the concepts in a file or else the catalogue, defined or not."""
    with open_table(path or fetch("4lang.tsv"), WORD_COLUMNS) as table:
        names = [concept.names for concept in _concepts(table, Problems(table.path))]
    return Dictionary(list(dict.fromkeys((n["en"], n["hu"]) for n in names if "en" in n and "hu" in n)), "4lang")


def _concepts(table: Table, problems: Problems) -> Iterator[Concept]:
    for line, cells in table.rows:
        if len(cells) <= _POS:
            problems.add(line, cells[0], "has too few columns for 4lang")
            continue
        names = {lang: _spelled(n, lang) for lang, n in zip(LANGUAGES, cells, strict=False) if n not in _MISSING}
        definition = "".join(cells[_DEFINITION : _DEFINITION + 1]).partition("%")[0].strip()
        definition = "" if definition in _MISSING or definition.startswith("TODO") else definition
        yield Concept(line, {k: n for k, n in names.items() if n}, _TAGS.get(cells[_POS]), definition)


def _spelled(name: str, lang: str) -> str:
    def accented(match: re.Match[str]) -> str:
        letter = _ACCENTS.get(lang, {}).get(match[0].lower())
        return match[0] if letter is None else letter.upper() if match[0].isupper() else letter

    return normalise(re.sub(r"[A-Za-z][123]", accented, name).replace("_", " "))


def _clauses(definition: str) -> Iterator[str]:
    """Splits at the commas outside all brackets."""
    depth = start = 0
    for mark in re.finditer(r"[,()\[\]{}<>]", definition):
        depth = max(0, depth + (mark[0] in "([{<") - (mark[0] in ")]}>"))
        if mark[0] == "," and depth == 0:
            yield definition[start : mark.start()]
            start = mark.end()
    yield definition[start:]


def _name(token: str) -> str:
    name, _, number = token.rpartition("/")
    return name if name and number.isdigit() else token


def _label(tokens: list[str]) -> str:
    return normalise(" ".join(_name(token).lstrip("@").replace("_", " ") for token in tokens))
