"""Gradient steps on the terms that CLSP adds to skip-gram. u is a word's input vector, and v its output vector."""

from typing import NamedTuple

import numpy as np
from numba import njit

from sememe.space.protocol import Indices, Vectors
from sememe.training.interning import Counts, Ids
from sememe.training.kernels import Parameters, give_back, take_mean
from sememe.training.sampling import random_halves

term = njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"})


class Sememes(NamedTuple):
    """What CLSP-SE learns beside the word vectors to factorise the word–sememe matrix. The squares are AdaGrad's."""

    vectors: Vectors
    biases: Vectors
    word_biases: Vectors
    squares: Vectors
    word_squares: Vectors


@term
def pull_pairs(source: Parameters, target: Parameters, pairs: Indices, rates: Vectors) -> None:
    """For each (s, t) in `pairs`, a step of its rate on ‖u_s − u_t‖² + ‖v_s − v_t‖². A rate of ¼ makes them equal."""
    local = np.empty((4, source.inputs.shape[1]), np.float32)
    for pair in range(len(pairs)):
        s, t = pairs[pair, 0], pairs[pair, 1]
        take_mean(source.inputs, source.pieces, source.starts[s], source.starts[s + 1], local, 0)
        take_mean(target.inputs, target.pieces, target.starts[t], target.starts[t + 1], local, 2)
        _approach(local[0], local[2], rates[pair])
        _approach(source.outputs[s], target.outputs[t], rates[pair])
        give_back(source.inputs, source.pieces, source.starts[s], source.starts[s + 1], local, 0)
        give_back(target.inputs, target.pieces, target.starts[t], target.starts[t + 1], local, 2)


@term
def _approach(left: Vectors, right: Vectors, rate: np.float32) -> None:
    for k in range(len(left)):
        change = np.float32(2) * rate * (left[k] - right[k])
        left[k] -= change
        right[k] += change


@term
def fit_sememes(
    model: Parameters,
    sememes: Sememes,
    words: Indices,
    starts: Counts,
    columns: Ids,
    negatives: int,
    output_share: float,
    rate: float,
    sememe_rate: float,
    state: np.uint64,
) -> None:
    """Steps on (w·x_j + b_w + b′_j − M_wj)² for each of `words`, where w = u + output_share × v.

    M's ones are columns[starts[w]:starts[w + 1]]. All are visited, and so are `negatives` random columns.
    """
    local = np.empty((4, model.inputs.shape[1]), np.float32)
    u, vector, gradient, share = local[0], local[2], local[3], np.float32(output_share)
    for word in words:
        take_mean(model.inputs, model.pieces, model.starts[word], model.starts[word + 1], local, 0)
        v, own = model.outputs[word], columns[starts[word] : starts[word + 1]]
        for k in range(len(u)):
            vector[k], gradient[k] = u[k] + share * v[k], 0
        curvature = 0.0
        for column in own:
            curvature += _fit_cell(sememes, word, column, 1, vector, gradient, sememe_rate)
        for _ in range(negatives):
            state, draw, _ = random_halves(state)
            column = int(draw * len(sememes.vectors) >> 32)
            if column not in own:
                curvature += _fit_cell(sememes, word, column, 0, vector, gradient, sememe_rate)
        # No step passes the word's minimum, so that one weight is safe for lexicons of any shape.
        longest = 1 / (curvature * (1 + output_share * output_share))
        step = np.float32(rate if rate < longest else longest)
        for k in range(len(u)):
            u[k] -= step * gradient[k]
            v[k] -= step * share * gradient[k]
        give_back(model.inputs, model.pieces, model.starts[word], model.starts[word + 1], local, 0)


@term
def _fit_cell(
    sememes: Sememes, word: int, column: int, label: int, w: Vectors, gradient: Vectors, rate: float
) -> float:
    """Adds the cell's gradient for w to `gradient`, and takes AdaGrad steps for the sememe and both biases.

    Returns 2‖x‖², the cell's curvature in w.
    """
    x = sememes.vectors[column]
    product, length, curvature = np.float32(0), np.float32(1), np.float32(0)
    for k in range(len(w)):
        product += w[k] * x[k]
        length += w[k] * w[k]
        curvature += x[k] * x[k]
    slope = np.float32(2 * (product + sememes.word_biases[word] + sememes.biases[column] - label))
    sememes.squares[column] += slope * slope * length
    sememes.word_squares[word] += slope * slope
    step = np.float32(rate * slope / np.sqrt(sememes.squares[column]))
    for k in range(len(w)):
        gradient[k] += slope * x[k]
        x[k] -= step * w[k]
    sememes.biases[column] -= step
    sememes.word_biases[word] -= rate * slope / np.sqrt(sememes.word_squares[word])
    return 2 * float(curvature)
