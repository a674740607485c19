"""Reverse look-up: from features to the words that have them."""

import difflib
import heapq
from collections.abc import Iterable, Iterator, Sequence

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Lexicon
from sememe.prediction.results import Match, Prediction
from sememe.term import Term

SEARCHED_FEATURES = 100  # Of each word, when unlikely matches are wanted too.


def feature_ids(lexicon: Lexicon, names: Iterable[str]) -> list[str]:
    return [feature_id(lexicon, name) for name in names]


def feature_id(lexicon: Lexicon, name: str) -> str:
    """A feature named by its id or its label, in any letter case."""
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


def best_matches(predictions: Iterable[Prediction], ids: Sequence[str], top: int | None) -> list[Match]:
    if not ids:
        raise SememeError("Name at least one feature.")
    matches = _matches(predictions, set(ids))
    return heapq.nlargest(top, matches, key=_strength) if top else sorted(matches, key=_strength, reverse=True)


def _matches(predictions: Iterable[Prediction], ids: set[str]) -> Iterator[Match]:
    seen = set()
    for prediction in predictions:
        found = [feature for feature in prediction.features if feature.id in ids]
        if len(found) == len(ids) and prediction.word not in seen:
            seen.add(prediction.word)
            yield Match(prediction.word, found[-1].score, found[-1].confidence, prediction.listed)


def _strength(match: Match) -> tuple[bool, float, float]:
    return match.listed, match.confidence or 0, match.score


def matches_by_feature(predictions: Iterable[Prediction], top: int | None) -> dict[str, list[Match]]:
    """Each feature's words, the likeliest first: the lexicon, carried over to the predictions' language."""
    matches: dict[str, dict[str, Match]] = {}
    for prediction in predictions:
        for feature in prediction.features:
            match = Match(prediction.word, feature.score, feature.confidence, prediction.listed)
            matches.setdefault(feature.id, {})[prediction.word] = match
    return {id_: sorted(found.values(), key=_strength, reverse=True)[:top] for id_, found in matches.items()}
