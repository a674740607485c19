"""Parts of speech in context, from a hidden Markov model whose transitions are counted in treebanks.

`scripts/build_grammar.py` counts them for each word order, and fits a log-linear model for English.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import orjson
import regex
from numba import njit
from numpy.typing import NDArray

from sememe.knowledge.senses import DictionarySense
from sememe.language.word_order import VERB_LAST, VERB_SECOND, WORD_ORDERS
from sememe.space.protocol import Indices, Vectors
from sememe.tagging.classes import (
    ADJ,
    ADP,
    ADV,
    AUX,
    CCONJ,
    CLASSES,
    NUM,
    PART,
    PRON,
    PROPN,
    PUNCT,
    SCONJ,
    UNKNOWN,
    VERB,
    X,
    by_class,
)
from sememe.tagging.word_classes import is_sure

WeightedClues = Iterable[tuple[str, float]]  # What the English model weighs, each with its strength.
INSIDE = len(CLASSES)  # An extra state: an adverb or a particle between an auxiliary and its verb.
UNSEEN = 10  # Pairs that are added to each row of counts, spread as the classes are.
MOST_AFFINITY = 6.0  # Rare classes come in runs, and a run would otherwise outweigh its words.
PRIOR_POWER = 0.6  # The weight that the English model gives to the dictionaries' classes.
POSSIBLE = 0.05  # The prior from which a word can be an auxiliary, or the verb just before one.
PARTICIPLE, MISREAD = 0.02, 0.2  # The same for a verb that was taken for an adjective, and for any later verb.
LONGEST_CLAUSE = 30


def transitions(lang: str | None, strength: float) -> NDArray[np.float64]:
    """The factor for each pair of states in a language, raised to `strength`."""
    counts = _tables()["pairs"]
    orders = [order for order, codes in WORD_ORDERS.items() if lang in codes.split()] or list(WORD_ORDERS)
    return affinities(np.mean([counts[name] for name in (["en"] if lang == "en" else orders)], axis=0), strength)


def affinities(counts: NDArray[np.float64], strength: float) -> NDArray[np.float64]:
    """(P(column | row) / P(column)) ^ strength, from the counts of adjacent states."""
    shares = (counts.sum(axis=0) + 1) / (counts.sum() + len(counts))
    factors = ((counts + UNSEEN * shares) / (counts.sum(axis=1, keepdims=True) + UNSEEN) / shares) ** strength
    factors = np.minimum(factors, MOST_AFFINITY)
    factors[:, UNKNOWN], factors[:, INSIDE] = 1, 0
    for state in (AUX, INSIDE):
        factors[state, [ADV, PART, INSIDE]] = 0, 0, 1.5
    return factors


def english_factors(form: str, prior: Vectors, senses: Sequence[DictionarySense]) -> Vectors:
    """Three rows: the weights of an English word's own classes, of the next word's, and of the previous word's."""
    weights = _tables()["english"]
    logits = np.zeros((3, len(CLASSES)), np.float32)
    logits[0] = prior_logits(prior)
    for row, clues in enumerate(english_clues(form, prior, senses)):
        for clue, strength in clues:
            if clue in weights:
                logits[row] += strength * _english_weights(clue)
    logits[0, [PUNCT, X, UNKNOWN]] = -20
    return np.exp(logits - logits.max(axis=1, keepdims=True))


def prior_logits(prior: Vectors) -> Vectors:
    return PRIOR_POWER * np.log(prior + 1e-4)


def english_clues(
    form: str, prior: Vectors, senses: Sequence[DictionarySense]
) -> tuple[WeightedClues, WeightedClues, WeightedClues]:
    """The clues to a word's own class, to that of the next word, and to that of the previous one."""
    lower, shape = form.lower(), _shape(form)
    outward = [f"word {lower}", f"shape {shape[:1]}", f"end {lower[-2:]}", f"class {CLASSES[prior.argmax()]}"]
    after, before = ([(f"{side} {clue}", 1.0) for clue in outward] for side in ("after", "before"))
    return _own_clues(lower, shape, prior, senses), after, before


def english_capital() -> Vectors:
    """The factor for each class of an English word that has a capital inside a sentence."""
    return np.exp(_english_weights("capital"))


def _own_clues(
    lower: str, shape: str, prior: Vectors, senses: Sequence[DictionarySense]
) -> Iterator[tuple[str, float]]:
    yield from (("any", 1.0), (f"word {lower}", 1.0), (f"shape {shape[:3]}", 1.0))
    yield from ((f"end {lower[-size:]}", 1.0) for size in (1, 2, 3, 4) if len(lower) > size + 1)
    yield f"{'known' if is_sure(senses) else 'unknown'} {shape[:1]}", 1.0
    yield from ((f"class {CLASSES[column]}", float(prior[column]) ** 0.5) for column in np.flatnonzero(prior > 0.02))
    inflected = {str(sense.pos) for sense in senses if sense.match == "inflection" and sense.weight > 0.02}
    yield from (
        (f"inflected {pos} {lower[-1] if lower[-1] in 'sdg' else 'irregular'}", 1.0) for pos in sorted(inflected)
    )


def _shape(form: str) -> str:
    """`McCoy-2` is `AaAa-0`."""
    for pattern, sign in ((r"\p{Lu}+", "A"), (r"\p{Ll}+", "a"), (r"\d+", "0")):
        form = regex.sub(pattern, sign, form)
    return form


@cache
def _english_weights(clue: str) -> Vectors:
    return by_class(**_tables()["english"][clue])


@cache
def _tables() -> dict[str, Any]:
    return orjson.loads(files("sememe.tagging").joinpath("data/grammar.json").read_bytes())


@njit(cache=True, nogil=True)
def in_context(factors: Vectors, words: Indices, bounds: Indices) -> Vectors:
    """For each token, the product of its own word's weights and of those that its two neighbours give to it.

    `factors` is (words, 3, classes), with the rows of `english_factors`.
    """
    priors = np.empty((len(words), factors.shape[2]), np.float32)
    for passage in range(len(bounds) - 1):
        start, end = bounds[passage], bounds[passage + 1]
        for t in range(start, end):
            for c in range(factors.shape[2]):
                previous = factors[words[t - 1], 1, c] if t > start else 1
                following = factors[words[t + 1], 2, c] if t + 1 < end else 1
                priors[t, c] = factors[words[t], 0, c] * previous * following
    return priors


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def forward_backward(priors: Vectors, bounds: Indices, factors: NDArray[np.float64]) -> Vectors:
    """P(class | passage) for each token, where P(classes) ∝ Π priors[t, cₜ] · factors[cₜ₋₁, cₜ].

    `priors` is (tokens, classes). A passage starts and ends as if at punctuation.
    """
    states = len(factors)
    posteriors = np.empty_like(priors)
    emitted, carried = np.empty(states), np.empty(states)
    for passage in range(len(bounds) - 1):
        start, end = bounds[passage], bounds[passage + 1]
        forward = np.empty((end - start + 1, states))
        forward[0] = 0
        forward[0, PUNCT] = 1
        for t in range(start, end):
            _emit(priors[t], emitted)
            before, here = forward[t - start], forward[t - start + 1]
            here[:] = 0
            for i in range(states):
                for j in range(states):
                    here[j] += before[i] * factors[i, j]
            _weigh(here, emitted)
        backward = factors[:, PUNCT].copy()
        for t in range(end - 1, start - 1, -1):
            here = forward[t - start + 1]
            _weigh(here, backward)
            _emit(priors[t], emitted)
            for j in range(INSIDE):
                posteriors[t, j] = here[j]
            for j in (ADV, PART):
                posteriors[t, j] += here[INSIDE] * emitted[j] / max(emitted[INSIDE], 1e-30)
            for j in range(states):  # Numba takes two seconds to compile an assignment to a slice.
                carried[j] = backward[j]
            _weigh(carried, emitted)
            for i in range(states):
                total = 0.0
                for j in range(states):
                    total += factors[i, j] * carried[j]
                backward[i] = total
    return posteriors


def find_auxiliaries(classes: Vectors, priors: Vectors, bounds: Indices, lang: str | None) -> None:
    """Makes "be", "have" and "become" auxiliaries where their clause has another verb, which may be far away."""
    is_last, is_second = lang in VERB_LAST, lang in VERB_SECOND
    _find_auxiliaries(classes, priors, bounds, is_last or is_second, not is_last, is_second)


@njit(cache=True, nogil=True)
def _find_auxiliaries(classes: Vectors, priors: Vectors, bounds: Indices, back: bool, on: bool, far: bool) -> None:
    for passage in range(len(bounds) - 1):
        start, end = bounds[passage], bounds[passage + 1]
        for t in range(start, end):
            if classes[t, VERB] < 0.3 or priors[t, AUX] < POSSIBLE * priors[t].sum():
                continue
            # Where the verb comes last, a particle may join the two, as Japanese `te` does.
            has_link = not on and t > start + 1 and np.argmax(classes[t - 1]) in (ADP, PART, SCONJ, CCONJ)
            before = t - 2 if has_link else t - 1
            found = back and t > start and _is_verb(classes[before], priors[before], POSSIBLE)
            for other in range(t + 1, min(end, t + LONGEST_CLAUSE) if on else 0):
                column, previous = np.argmax(classes[other]), np.argmax(classes[other - 1])
                is_last = other + 1 == end or np.argmax(classes[other + 1]) in (PUNCT, CCONJ, AUX, VERB)
                if far:  # The verb ends the clause. A stop after a number or a name may not, nor may a conjunction.
                    found = found or (is_last and (column == AUX or _is_verb(classes[other], priors[other], MISREAD)))
                    goes_on = column != SCONJ and (column != PUNCT or previous in (NUM, PROPN, PUNCT))
                else:
                    found = found or column == AUX or _is_verb(classes[other], priors[other], MISREAD)
                    goes_on = column in (ADV, PART, PRON)
                if found or not goes_on:
                    break
            if found:
                classes[t, AUX] += classes[t, VERB]
                classes[t, VERB] = 0


@njit(cache=True, inline="always")
def _is_verb(classes: Vectors, prior: Vectors, least: float) -> bool:
    """Whether a token is a verb, or has the `least` prior of one. An adjective may be a participle, and needs less."""
    column = np.argmax(classes)
    return bool(column == VERB or prior[VERB] + prior[AUX] > (PARTICIPLE if column == ADJ else least) * prior.sum())


@njit(cache=True, inline="always")
def _emit(prior: Vectors, emitted: NDArray[np.float64]) -> None:
    for j in range(INSIDE):
        emitted[j] = prior[j]
    emitted[INSIDE] = prior[ADV] + prior[PART]


@njit(cache=True, inline="always")
def _weigh(values: NDArray[np.float64], weights: NDArray[np.float64]) -> None:
    """Multiplies in place, and scales to a sum of one."""
    total = 1e-300
    for j in range(len(values)):
        values[j] *= weights[j]
        total += values[j]
    for j in range(len(values)):
        values[j] *= 1 / total
