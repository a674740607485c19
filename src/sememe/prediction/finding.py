"""Reverse look-up: from features to the words that have them."""

import difflib
import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sememe.arguments import check_count
from sememe.errors import SememeError
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.vocabulary import common_words
from sememe.lexicon import found as lists
from sememe.lexicon.lexicon import Lexicon
from sememe.prediction.predictor import Predictor
from sememe.prediction.reading import SHORTEST_LIST, Words
from sememe.prediction.results import ScoredFeature
from sememe.progress import log, progress
from sememe.term import Term

SEARCHED_FEATURES = 100  # Of each word, when unlikely matches are wanted too.
FEATURES_NAMED = 10


@dataclass(slots=True)
class Match:
    """A word that has the features asked for. Its score and confidence are those of the weakest of them."""

    word: str
    features: tuple[str, ...]
    score: float
    confidence: float | None
    listed: bool
    lang: str | None = None  # The language of the words searched, if they have one.
    list_id: str = ""  # Names the whole list, so that a word which is later deleted from it is known.


def find(predictor: Predictor, names: Sequence[str], words: Words, lang: str | None, top: int | None) -> list[Match]:
    """Finds the words that have all the named features, or with no names, the words of each feature."""
    check_count("top", top, optional=True)
    ids = tuple(dict.fromkeys(feature_ids(predictor.lexicon, names)))
    groups: dict[tuple[str, ...], dict[str, Match]] = defaultdict(dict)
    languages, count = set(), 0
    for prediction in progress("Searching", predictor.stream(words, lang, top and SEARCHED_FEATURES)):
        languages.add(prediction.lang)
        count += 1
        for group, feature in _groups(prediction.features if top or not prediction.reason else (), ids):
            if not top and feature.confidence is not None and feature.confidence < predictor.tuning.senses.likely:
                continue  # A word's best feature is shown even if it is unlikely, but it is no find.
            match = Match(prediction.word, group, feature.score, feature.confidence, prediction.listed)
            groups[group].setdefault(prediction.word, match)
    wanted = [ids] if ids else [(id_,) for id_ in predictor.lexicon.features]
    matches = [m for group in wanted for m in heapq.nlargest(top or count, groups[group].values(), key=_strength)]
    if not matches:
        log.info("No word is likely to have that.%s", "" if top else " --top N gives the best, however unlikely.")
    elif missing := [group[0] for group in wanted if not groups[group]]:
        more = f" and {len(missing) - FEATURES_NAMED:,} more features" * (len(missing) > FEATURES_NAMED)
        log.info(
            "No word was found for %s. Search more words, or give --top N.", ", ".join(missing[:FEATURES_NAMED]) + more
        )
    read_as = languages.pop() if len(languages) == 1 and (lang or count >= SHORTEST_LIST) else None
    list_id = lists.remember_list(match.word for match in matches) if matches and predictor.cache else ""
    return [replace(match, lang=read_as, list_id=list_id) for match in matches]


def match_rows(matches: Iterable[Match]) -> Iterator[Sequence[object]]:
    """Lays the matches out as a table that loads as a lexicon."""
    # Under a plural heading, a name with spaces would load as several features.
    yield "word", "feature", "score", "confidence", "listed", "lang", lists.HEADING
    for m in matches:
        yield m.word, "; ".join(m.features), m.score, m.confidence, m.listed, m.lang, m.list_id


def words_to_search(words: Words | None, lang: str | None, common: int, knowledge: Knowledge) -> Words:
    """Gives the words themselves, or without any, the language's commonest."""
    check_count("common", common)
    if words is not None:
        return words
    if commonest := common_words(knowledge, lang, common):
        return commonest
    cause = f"No list of common {lang} words is at hand" if lang else "There are no words to search"
    raise SememeError(f"{cause}. Give your own with --input{'' if lang else ', or name a language with --lang'}.")


def _groups(features: Sequence[ScoredFeature], ids: tuple[str, ...]) -> list[tuple[tuple[str, ...], ScoredFeature]]:
    """Gives the groups of features that a word is found under, each with its weakest feature."""
    if not ids:
        return [((feature.id,), feature) for feature in features]
    found = [feature for feature in features if feature.id in ids]
    return [(ids, found[-1])] if len(found) == len(ids) else []


def _strength(match: Match) -> tuple[bool, float, float]:
    return match.listed, match.confidence or 0, match.score


def feature_ids(lexicon: Lexicon, names: Iterable[str]) -> list[str]:
    """Gives the id of each feature that is named by its id or its label."""
    return [feature_id(lexicon, name) for name in names]


def feature_id(lexicon: Lexicon, name: str) -> str:
    """Gives the id of a feature that is named by its id or its label, in any letter case."""
    if name in lexicon.features:
        return name
    features = lexicon.features.values()
    found = [f.id for f in features if f.label == name] or [f.id for f in features if name.casefold() in _names(*f)]
    if len(found) == 1:
        return found[0]
    if found:
        raise SememeError(f"{name!r} names several features of {lexicon.name}. Give one id: {', '.join(found)}.")
    listed = dict.fromkeys(
        lexicon.features[id_].label for sense in lexicon.lookup(Term(name)) for id_ in sense.features
    )
    close = list(listed)[:5] or difflib.get_close_matches(name, [feature.label for feature in features], 5, 0.5)
    hint = f"Close ones: {'; '.join(close)}." if close else f"Its features include {next(iter(features)).label!r}."
    raise SememeError(f"{lexicon.name} has no feature {name!r}. {hint}")


def _names(id_: str, label: str) -> set[str]:
    return {name.casefold() for name in (id_, label, *id_.split("|"))}
