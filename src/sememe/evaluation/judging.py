"""The Thing Recognizer's Table 4: a sheet of predicted features for people to judge, and the figures from it."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sememe.errors import SememeError
from sememe.files.sheets import unguarded
from sememe.files.tables import open_table
from sememe.prediction.predictor import Predictor
from sememe.progress import log
from sememe.term import normalise

HEADER = ("lexicon", "domain", "word", "feature", "label", "correct")
ALL = "all domains"
_SHEET_COLUMNS = {name: (name,) for name in ("correct", "lexicon", "domain", "word", "feature")}
_DOMAIN_COLUMNS = {"word": ("word", "words", "term", "lemma"), "domain": ("domain", "group", "category")}
VERDICTS = dict.fromkeys(["y", "yes", "1", "true"], True) | dict.fromkeys(["n", "no", "0", "false"], False)


class Item(NamedTuple):
    """A row of the sheet: one feature that was predicted for one word."""

    lexicon: str
    domain: str
    word: str
    feature: str


Verdicts = Mapping[Item, bool]  # One judge's.


class Accuracy(NamedTuple):
    """The judges' figures for a group of words."""

    acc: float
    domain_acc: float  # A wrong feature is forgiven if the same judge accepted it for another word of the domain.
    features: int  # The paper's #F: distinct features.
    bad: int  # Its #B: those marked wrong at least once.


def read_domains(path: Path) -> dict[str, list[str]]:
    """Reads each domain's words from a table of words and their domains."""
    domains: dict[str, dict[str, None]] = {}
    with open_table(path, _DOMAIN_COLUMNS) as table:
        word = table.columns.get("word", 0)
        domain = table.columns.get("domain", int(word == 0))
        for line, cells in table.rows:
            if len(cells) <= max(word, domain) or not (cells[word] and cells[domain]):
                raise SememeError(f"{path}, line {line} lacks a word or its domain. Give both on each row.")
            domains.setdefault(normalise(cells[domain]), {})[normalise(cells[word])] = None
    if not domains:
        raise SememeError(f"{path} has no words. Give a word and its domain on each row.")
    return {name: list(words) for name, words in domains.items()}


def sheet_rows(
    model: Predictor, domains: Mapping[str, Sequence[str]], lang: str | None, size: int, top: int, seed: int
) -> Iterator[Sequence[str]]:
    """Yields the header and a row for each feature of `size` words a domain. Every model gets the same words."""
    yield HEADER
    for domain, words in domains.items():
        chosen = random.Random(f"{seed} {domain}").sample(words, min(size, len(words)))
        for prediction in model.predict(chosen, lang, top, listed=False):
            if not prediction.features:
                log.warning(f"{prediction.word!r} is not on the sheet: {prediction.reason}.")
            for feature in prediction.features:
                yield model.lexicon.name, domain, prediction.word, feature.id, feature.label, ""


def read_verdicts(path: Path) -> dict[Item, bool]:
    """Reads a sheet that a judge has filled in, leaving out the rows with no verdict."""
    verdicts: dict[Item, bool] = {}
    blank = 0
    with open_table(path, _SHEET_COLUMNS) as table:
        if missing := [name for name in _SHEET_COLUMNS if name not in table.columns]:
            raise SememeError(f"{path} has no column {missing[0]!r}. Fill in a sheet from `sememe evaluate sheet`.")
        for line, cells in table.rows:
            item = Item(*(normalise(unguarded(cells[table.columns[name]])) for name in Item._fields))
            mark = cells[table.columns["correct"]]
            verdict = VERDICTS.get(mark.lower())
            if not mark:
                blank += 1
            elif verdict is None:
                raise SememeError(f"{path}, line {line}: {mark[:40]!r} is not a verdict. Write y or n.")
            elif verdicts.setdefault(item, verdict) != verdict:
                raise SememeError(f"{path}, line {line}: {item.feature!r} for {item.word!r} is both y and n. Keep one.")
    if not verdicts:
        raise SememeError(f"{path} has no verdicts. Write y or n in its column `correct`.")
    if blank:
        log.warning(f"{path}: {blank:,} rows have no verdict, and are left out.")
    return verdicts


def accuracy(judges: Sequence[Verdicts]) -> dict[tuple[str, str], Accuracy]:
    """Gives the figures of each lexicon, in each domain and over all of them. Every verdict counts once."""
    groups: dict[tuple[str, str], list[tuple[str, bool, bool]]] = {}
    for verdicts in judges:
        accepted = {item._replace(word="") for item, correct in verdicts.items() if correct}
        for item, correct in verdicts.items():
            for domain in (item.domain, ALL):
                verdict = item.feature, correct, item._replace(word="") in accepted
                groups.setdefault((item.lexicon, domain), []).append(verdict)
    return {
        key: Accuracy(
            fmean(correct for _, correct, _ in groups[key]),
            fmean(forgiven for _, _, forgiven in groups[key]),
            len({feature for feature, _, _ in groups[key]}),
            len({feature for feature, correct, _ in groups[key] if not correct}),
        )
        for key in sorted(groups, key=lambda key: (key[0], key[1] == ALL, key[1]))
    }


def cohen_kappa(first: Verdicts, second: Verdicts) -> float | None:
    """Measures two judges' agreement on the items that both judged.

    It is None if there are no such items, or if both gave one and the same verdict to all.
    """
    pairs = [(verdict, second[item]) for item, verdict in first.items() if item in second]
    if not pairs:
        return None
    p, q = map(fmean, zip(*pairs, strict=True))
    chance = p * q + (1 - p) * (1 - q)
    return (fmean(a == b for a, b in pairs) - chance) / (1 - chance) if chance < 1 else None


def agreement(judges: Sequence[Verdicts]) -> float | None:
    """Gives Cohen's kappa, or with more than two judges its mean over their pairs."""
    kappas = [kappa for pair in combinations(judges, 2) if (kappa := cohen_kappa(*pair)) is not None]
    return fmean(kappas) if kappas else None


def word_precisions(judges: Sequence[Verdicts]) -> dict[str, list[float]]:
    """Gives, for each lexicon, the share of each word's features that is right, as in the paper's Figure 2."""
    words: dict[str, dict[tuple[str, str], list[bool]]] = {}
    for verdicts in judges:
        for item, correct in verdicts.items():
            words.setdefault(item.lexicon, {}).setdefault((item.domain, item.word), []).append(correct)
    return {lexicon: sorted(map(fmean, marks.values()), reverse=True) for lexicon, marks in sorted(words.items())}
