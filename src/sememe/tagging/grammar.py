"""Parts of speech in context, from a hidden Markov model that needs no training corpus."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sememe.space.protocol import Indices, Vectors
from sememe.tagging.classes import ADV, AUX, CLASSES, COLUMN, PART, PUNCT

# log₂ of how much likelier the column's class is after the row's than elsewhere. These are rough judgements of
# grammar, not counts: determiners open noun phrases, auxiliaries need verbs, no phrase ends in a preposition.
_AFFINITIES = """
      NOUN PROPN VERB AUX ADJ  ADV  ADP  PRON DET  NUM  CCONJ SCONJ PART PUNCT
NOUN  -1   -2    0    .5  -2.5 -.5  1    -1   -2.5 -1.5 1     0     0    1
PROPN -1   2     0    .5  -3   -1   0    -2   -3   0    1     -1    0    1
VERB  -.5  -1    -2   -3  0    1    1    1    1    0    -1    1     1    0
AUX   -5   -5    3    1   -5   1    -5   -2   -5   -5   -5    -5    1    -3
ADJ   1.5  0     -3   -3  -.5  -2   0    -3   -3   -1.5 0     0     0    0
ADV   -2.5 -2    1    0   1    1    0    0   -.5   0    -.5   .5    0    .5
ADP   0    1     -2   -4  0    -1.5 -2   0    2    1    -3    -3    -4   -3
PRON  -2   -3    1.5  2   -1.5 0    -.5  -1   -1.5 -2   -1    -1    -.5  -.5
DET   1.5  .5    -3   -5  2    -1.5 -3   -2   -3   0    -4    -4    -5   -4
NUM   1    0     -2   -2  -.5  -1   0    -2   -2   1    0     -2    -2   1
CCONJ 0    0     .5   0   .5   .5   -1   1    0    0    -5    0     -1   -3
SCONJ -1   0     -.5  -2  -.5  -1   -2   2    1    0    -4    -2    -2   -3
PART  -2   -3    2.5  .5  -1   0    -2   -2   -2   -2   -4    -3    -1   -2
PUNCT -.5  .5    -.5  -.5 -.5  .5   -.5  1    .5   .5   1     1     -1   0
"""
INSIDE = len(CLASSES)  # An extra state: an adverb or a particle between an auxiliary and its verb.


def transitions(strength: float) -> NDArray[np.float64]:
    """The factor for each pair of states, raised to `strength`."""
    header, *rows = (line.split() for line in _AFFINITIES.strip().split("\n"))
    table = np.zeros((INSIDE + 1, INSIDE + 1))
    for name, *values in rows:
        table[COLUMN[name], [COLUMN[column] for column in header]] = list(map(float, values))
    table[INSIDE] = table[AUX]
    factors = 2 ** (strength * table)
    factors[:, INSIDE] = 0
    for state in (AUX, INSIDE):
        factors[state, INSIDE] = factors[state, ADV]
        factors[state, [ADV, PART]] = 0
    return factors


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
            carried[:] = backward
            _weigh(carried, emitted)
            for i in range(states):
                total = 0.0
                for j in range(states):
                    total += factors[i, j] * carried[j]
                backward[i] = total
    return posteriors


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
