"""Loads a lexicon by name or from a file of any format, and merges several."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sememe.arguments import check_count
from sememe.errors import SememeError
from sememe.files.encodings import NotTextError
from sememe.files.problems import Problems
from sememe.files.sources import OpenFile, open_source
from sememe.files.tables import open_table, read_table
from sememe.language.codes import language_code
from sememe.lexicon import categories, exported, found, fourlang, hownet, liwc, semdom, tabular
from sememe.lexicon.catalogue import CATALOGUE, fetch
from sememe.lexicon.dictionary import MAX_BYTES
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.roget import read_roget
from sememe.lexicon.snapshots import snapshot


def load_lexicon(spec: Any, lang: str | None = None, min_count: int = 1) -> Lexicon:
    """Loads a lexicon, which gives features to the words of some language.

    Args:
        spec: A name from `sememe lexicons`, a path, or several of these joined by `+`. Or a dict that gives each
            category a list of words, or a data frame with the columns `word` and `features`.
        lang: The language of the entries that name none. It also selects from a source that has several.
        min_count: Features that fewer words have are dropped.

    Returns:
        The lexicon, with its `senses`, `features`, `licence` and `credit`.
    """
    check_count("min_count", min_count)
    lang = language_code(lang) if lang else None
    if isinstance(spec, str | Path):
        parts = [_load(part, lang) for part in _parts(spec)]
    else:
        from sememe.lexicon.given import given_lexicon

        parts = [given_lexicon(spec, lambda path: _load(path, lang))]
    lexicon = _merged([_in_language(part, lang) for part in parts])
    if lang and lang not in lexicon.languages:
        own = ", ".join(dict.fromkeys(str(code) for part in parts for code in part.languages))
        raise SememeError(
            f"{lexicon.name} has no {lang!r} words, only {own}. --lexicon-lang is the language of the lexicon; "
            "that of your own words is --lang."
        )
    return _without_rare_features(lexicon, min_count) if min_count > 1 else lexicon


def _parts(spec: str | Path) -> list[str | Path]:
    """Names and paths. The longest run that is a file wins, so that a path may hold a plus."""
    if isinstance(spec, Path):
        return [spec]
    pieces = spec.split("+")
    parts: list[str | Path] = []
    while pieces:
        for length in range(len(pieces), 0, -1):
            part = "+".join(pieces[:length]).strip()
            path = Path(part).expanduser()
            if part.lower() in CATALOGUE or part == "-" or (path.exists() and not path.is_dir()):
                parts.append(part.lower() if part.lower() in CATALOGUE else path)
                del pieces[:length]
                break
        else:
            raise SememeError(
                f"{pieces[0]!r} is neither a file nor a lexicon in the catalogue. "
                f"Give the path of a file, or one of {', '.join(CATALOGUE)}."
            )
    return parts


def _load(part: str | Path, lang: str | None) -> Lexicon:
    if isinstance(part, Path):
        problems = Problems(part)
        lexicon = _read_file(part, problems, lang)
        problems.report()
        return lexicon
    listing = CATALOGUE[part]
    if part == "wordnet":
        from sememe.lexicon.wordnet import load_wordnet

        lexicon = load_wordnet()
    elif listing.files:
        sources = [fetch(name) for name in listing.files]
        lexicon = snapshot(f"{part} {lang}", sources, lambda: _read_listed(part, sources[0], lang))
    else:
        lexicon = read_roget(by_pos=part == "roget-pos")
    return replace(lexicon, name=part, licence=listing.licence, credit=listing.credit)


def _read_listed(name: str, path: Path, lang: str | None) -> Lexicon:
    problems = Problems(path)  # Never reported: users cannot repair the catalogue.
    if name not in ("4lang", "4lang2"):
        return _read_file(path, problems, CATALOGUE[name].lang)
    with open_table(path, tabular.COLUMNS) as table:
        return _filled(fourlang.read_fourlang(table, problems, lang, whole_predicates=name == "4lang2"), problems)


def _read_file(path: Path, problems: Problems, lang: str | None) -> Lexicon:
    try:
        with open_source(path, MAX_BYTES, lang) as source:
            return _filled(_read_source(source, problems, lang), problems)
    except NotTextError:
        if path.suffix == ".sememe":
            raise SememeError(f"{path} is a review project. Make a lexicon of it with `sememe export`.") from None
        liwc.refuse_encrypted(path)
        raise


def _filled(lexicon: Lexicon, problems: Problems) -> Lexicon:
    if not lexicon.senses:
        raise problems.nothing_usable(
            "words with features",
            "A lexicon is a table with a word and its features on each row, or a HowNet, USAS, 4lang or LIWC file.",
        )
    return lexicon


def _read_source(source: OpenFile, problems: Problems, lang: str | None) -> Lexicon:
    if source.format == "XML":
        return semdom.read_semdom(source)
    if liwc.is_dic(source.filled):
        return liwc.read_dic(source, problems)
    if hownet.is_records(source.head):
        return hownet.read_records(source, problems)
    if exported.is_json_lines(source.head):
        return replace(exported.read_json_lines(source, problems, lang), list_ids=found.list_ids(source.head))
    if categories.has_line_for_each(source):
        return categories.read_lines(source, problems)
    table = read_table(source, tabular.COLUMNS)
    if exported.is_exported(table):
        return exported.read_exported(table, problems, lang)
    if not table.header and table.delimiter is None:
        liwc.refuse_encrypted(source.path)
    if liwc.is_grid(table):
        return liwc.read_grid(table, problems)
    if fourlang.is_fourlang(table):
        return fourlang.read_fourlang(table, problems, lang)
    if categories.has_column_for_each(table):
        return categories.read_columns(table)
    lists = found.list_ids(cell for _, cells in table.sample for cell in cells)
    return replace(tabular.read_tabular(table, problems, lang), list_ids=lists)


def _in_language(lexicon: Lexicon, lang: str | None) -> Lexicon:
    """A lexicon of one other language stays as it is: it may be merged with one that `lang` is meant for."""
    if lang is None or (len(lexicon.languages) == 1 and None not in lexicon.languages):
        return lexicon
    senses = (sense._replace(lang=lang) for sense in lexicon.senses if sense.lang in (None, lang))
    selected = lexicon.with_senses(dict.fromkeys(senses))
    if len(selected.senses) == len(lexicon.senses):
        return replace(selected, features=lexicon.features)  # With the categories that no word has.
    return selected if selected.senses else lexicon


def _merged(parts: list[Lexicon]) -> Lexicon:
    if len(parts) == 1:
        return parts[0]
    features = {}
    for part in parts:
        features.update({id_: feature for id_, feature in part.features.items() if id_ not in features})
    return Lexicon(
        name="+".join(part.name for part in parts),
        senses=list(dict.fromkeys(sense for part in parts for sense in part.senses)),
        features=features,
        licence="; ".join(dict.fromkeys(part.licence for part in parts if part.licence)),
        credit="; ".join(dict.fromkeys(part.credit for part in parts if part.credit)),
        # Scoring by descriptions would be unfair to a part that has none.
        descriptions=dict(
            item for part in parts for item in part.descriptions.items() if all(p.descriptions for p in parts)
        ),
        list_ids=tuple(id_ for part in parts for id_ in part.list_ids),
    )


def _without_rare_features(lexicon: Lexicon, min_count: int) -> Lexicon:
    counts = lexicon.word_counts()
    if max(counts.values()) < min_count:
        raise SememeError(
            f"No feature of {lexicon.name} has {min_count} words: the commonest has {max(counts.values())}. "
            "Lower the minimum count."
        )
    senses = []
    for sense in lexicon.senses:
        kept = tuple(feature for feature in sense.features if counts[feature] >= min_count)
        if kept:  # A whole tag would still name what was dropped.
            senses.append(sense if kept == sense.features else sense._replace(features=kept, tag=None))
    return lexicon.with_senses(dict.fromkeys(senses))
