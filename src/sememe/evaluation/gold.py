"""Evaluates a model against a gold lexicon, or against a part of its own lexicon that it has not seen."""

import random
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

from sememe.errors import SememeError
from sememe.evaluation.metrics import DEPTH, Scores, score
from sememe.lexicon.lexicon import Lexicon
from sememe.lexicon.wildcards import expand
from sememe.prediction.blend.background import ORDINARY, ordinary_terms
from sememe.prediction.predictor import Predictor
from sememe.progress import log, progress
from sememe.term import Term

Gold = dict[Term, set[str]]
HELD_OUT = 0.1
MOST_HELD_OUT = 2000
FREQUENCY_BANDS = 4
UNSEEN_ORDINARY = slice(ORDINARY.start + 1, ORDINARY.stop, 2 * ORDINARY.step)


class Rejection(NamedTuple):
    """The shares of held-out entries that are given a right feature, and of ordinary words that are given any."""

    recall: float
    false_positives: float


def report(
    model: Predictor, gold: Lexicon | None, lang: str | None, held_out: float | None, seed: int, by_frequency: bool
) -> list[dict[str, Any]]:
    """Gives the figures of `sememe evaluate`, in percent: a dict for all the words, and one for each part of them."""
    is_size = isinstance(held_out, int | float) and held_out > 0 and (held_out < 1 or held_out % 1 == 0)
    if held_out is not None and not is_size:
        raise SememeError(f"--held-out {held_out!r} is neither a share below 1 nor a number of words.")
    if (gold and held_out) or (by_frequency and not gold):
        raise SememeError("--gold excludes --held-out, and --by-frequency needs --gold.")
    if gold:
        wanted = gold_sets(gold, lang)
        parts = [("all", wanted), *(frequency_bands(model, wanted) if by_frequency else ())]
        return [_figures(name, evaluate(model, part)) for name, part in parts]
    tenth = HELD_OUT if len(gold_sets(model.lexicon)) * HELD_OUT < MOST_HELD_OUT else MOST_HELD_OUT
    return [_figures("held out", *evaluate_held_out(model, held_out or tenth, seed))]


def _figures(part: str, *results: Scores | Rejection | None) -> dict[str, Any]:
    values = {key: value for result in results if result for key, value in result._asdict().items()}
    return {"part": part} | {key: value if key == "words" else round(100 * value, 1) for key, value in values.items()}


def gold_sets(lexicon: Lexicon, lang: str | None = None) -> Gold:
    """Gives each word of a lexicon the features of all its senses."""
    gold: Gold = {}
    for sense in lexicon.senses:
        gold.setdefault(Term(sense.word, lang or sense.lang), set()).update(sense.features)
    return gold


def evaluate(model: Predictor, gold: Gold, *, listed: bool = True) -> Scores:
    """Scores the predictions for the gold words. With `listed` off, the lexicon's own entries are not looked up."""
    wanted = set().union(*gold.values())
    if listed and wanted.isdisjoint(model.lexicon.features):
        raise SememeError(
            f"The gold features, such as {min(wanted)!r}, are not those of {model.lexicon.name}, such as "
            f"{next(iter(model.lexicon.features))!r}. Choose the matching --lexicon."
        )
    predictions = progress("Evaluating", model.stream(gold, top=DEPTH, listed=listed), total=len(gold))
    return score(zip((prediction.features for prediction in predictions), gold.values(), strict=True))


def hold_out(lexicon: Lexicon, size: float, seed: int = 0) -> tuple[Lexicon, Gold]:
    """Splits a lexicon into the rest and some held-out words. `size` is a share below 1, or else a count.

    A word leaves with all its senses and letter cases, and a wildcard with every entry that it matches.
    """
    groups = _groups(lexicon)
    names = sorted(set(groups))
    count = int(size) if size >= 1 else max(1, round(size * len(names)))
    if count >= len(names):
        raise SememeError(f"{lexicon.name} has {len(names):,} words, so {count:,} can't be held out. Hold out fewer.")
    held = set(random.Random(seed).sample(names, count))
    rest = [sense for sense, group in zip(lexicon.senses, groups, strict=True) if group not in held]
    test = [sense for sense, group in zip(lexicon.senses, groups, strict=True) if group in held]
    return lexicon.with_senses(rest), gold_sets(expand(replace(lexicon, senses=test)))


def _groups(lexicon: Lexicon) -> list[str]:
    stems = {sense.word.casefold() for sense in lexicon.senses if sense.prefix}
    words = [sense.word.casefold() for sense in lexicon.senses]
    if not stems:
        return words
    return [next((word[:end] for end in range(1, len(word)) if word[:end] in stems), word) for word in words]


def evaluate_held_out(model: Predictor, size: float, seed: int = 0) -> tuple[Scores, Rejection | None]:
    """Scores a model that is rebuilt without some words on those words.

    For a lexicon that covers only some meanings, it also measures how well other words are turned away.
    """
    if model.space.trained and model.space.trained.method.startswith("clsp"):
        log.warning("%s was trained with a lexicon, so it may have seen the held-out words.", model.space.name)
    rest, gold = hold_out(model.lexicon, size, seed)
    terms = {term._replace(lang=term.lang or model.lexicon.language): features for term, features in gold.items()}
    tested = model.with_lexicon(rest)
    scores = evaluate(tested, terms, listed=False)
    if not tested.scorer.is_partial:
        return scores, None
    answers = zip(tested.stream(terms, listed=False), terms.values(), strict=True)
    recall = fmean(any(feature.id in wanted for feature in answer.features) for answer, wanted in answers)
    ordinary = [term for term in ordinary_terms(tested.anchors, UNSEEN_ORDINARY) if not model.lexicon.lookup(term)]
    return scores, Rejection(recall, fmean(bool(answer.features) for answer in tested.stream(ordinary)))


def frequency_bands(model: Predictor, gold: Gold) -> Iterator[tuple[str, Gold]]:
    """Yields quarters of the gold words by their count in the corpus, the rarest first, as in CLSP's Table 3."""
    counts = {}
    for term in gold:
        table = model.space.trained.vocabulary(term.lang).table if model.space.trained else None
        if table is None or table.counts is None:
            raise SememeError(f"{model.space.name} has no corpus counts. Use a space from `sememe train`.")
        row = table.find(term.word)
        counts[term] = 0 if row is None else int(table.counts[row])
    terms = sorted(gold, key=counts.__getitem__)
    for band in range(FREQUENCY_BANDS):
        if part := terms[band * len(terms) // FREQUENCY_BANDS : (band + 1) * len(terms) // FREQUENCY_BANDS]:
            yield f"{counts[part[0]]:,}–{counts[part[-1]]:,}", {term: gold[term] for term in part}
