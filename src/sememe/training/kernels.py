"""Skip-gram and CBOW with negative sampling.

For an input u and targets v₀ (the word) and v₁…vₖ (negatives), the loss is −log σ(u·v₀) − Σⱼ log σ(−u·vⱼ).
Skip-gram takes each word of the window as an input; CBOW takes their mean. A window shares its negatives,
which makes its step three small matrix products. Threads update the shared matrices without locks.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from sememe.space.protocol import Vectors
from sememe.training.interning import Counts, Ids
from sememe.training.sampling import TILE, Windows
from sememe.training.simd import LANES, LINE, at_most, load, padded_zeros, prefetch, splat, store, totals

Tile = tuple[int, int, int, int, int, int]

# These functions allocate nothing, so they can do without Numba's reference counts, which are atomic and slow.
OPTIONS: dict[str, Any] = {"cache": True, "error_model": "numpy", "_nrt": False}
kernel = njit(nogil=True, **OPTIONS)
step = njit(forceinline=True, **OPTIONS)


class Parameters(NamedTuple):
    """Word w's input vector is the mean of inputs[pieces[starts[w]:starts[w + 1]]]: its own row, and any n-grams'."""

    inputs: Vectors
    outputs: Vectors
    starts: Counts
    pieces: Ids


@step
def sigmoid(x: Any) -> Any:
    """1 / (1 + e⁻ˣ) to within 10⁻⁴, taking e⁻ˣ as (1 − y + y²/2)⁶⁴ for y = x/64."""
    one = splat(1)
    y = at_most(x * splat(1 / 64), splat(0.5))
    power = one + y * (y * splat(0.5) - one)
    for _ in range(6):
        power = power * power
    return one / (one + power)


@step
def dot_products(inputs: Vectors, row: int, outputs: Vectors, tile: Tile) -> Any:
    """Lane j is inputs[row] · outputs[tile[j]]."""
    s0 = s1 = s2 = s3 = s4 = s5 = splat(0)
    for k in range(0, inputs.shape[1], LANES):
        u = load(inputs, row, k)
        s0 = s0 + u * load(outputs, tile[0], k)
        s1 = s1 + u * load(outputs, tile[1], k)
        s2 = s2 + u * load(outputs, tile[2], k)
        s3 = s3 + u * load(outputs, tile[3], k)
        s4 = s4 + u * load(outputs, tile[4], k)
        s5 = s5 + u * load(outputs, tile[5], k)
    return totals((s0, s1, s2, s3, s4, s5))


@step
def add(matrix: Vectors, row: int, column: int, change: Any) -> None:
    store(matrix, row, column, load(matrix, row, column) + change)


@step
def exchange(u: Any, moved: Any, v: Any, change: Any, error: float) -> tuple[Any, Any]:
    """One pair's share of both gradients: the input gains error × v, and the target error × u."""
    weight = splat(error)
    return moved + weight * v, change + weight * u


@step
def apply_errors(
    inputs: Vectors, rows: Ids, count: int, outputs: Vectors, tile: Tile, errors: Vectors, upcoming: Tile
) -> None:
    """U += E V and V += Eᵀ U at once, for U = inputs[rows[:count]], V = outputs[tile] and E = errors (count, 6).

    A column of V and its change stay in registers while the inputs pass. Meanwhile the next tile is fetched.
    """
    for k in range(0, inputs.shape[1], LANES):
        for target in upcoming:
            prefetch(outputs, target, k)
        v0, v1, v2 = load(outputs, tile[0], k), load(outputs, tile[1], k), load(outputs, tile[2], k)
        v3, v4, v5 = load(outputs, tile[3], k), load(outputs, tile[4], k), load(outputs, tile[5], k)
        d0 = d1 = d2 = d3 = d4 = d5 = splat(0)
        for i in range(count):
            row = rows[i]
            u = load(inputs, row, k)
            moved, d0 = exchange(u, u, v0, d0, errors[i, 0])
            moved, d1 = exchange(u, moved, v1, d1, errors[i, 1])
            moved, d2 = exchange(u, moved, v2, d2, errors[i, 2])
            moved, d3 = exchange(u, moved, v3, d3, errors[i, 3])
            moved, d4 = exchange(u, moved, v4, d4, errors[i, 4])
            moved, d5 = exchange(u, moved, v5, d5, errors[i, 5])
            store(inputs, row, k, moved)
        add(outputs, tile[0], k, d0)
        add(outputs, tile[1], k, d1)
        add(outputs, tile[2], k, d2)
        add(outputs, tile[3], k, d3)
        add(outputs, tile[4], k, d4)
        add(outputs, tile[5], k, d5)


@step
def tile_at(targets: Ids, position: int, first: int) -> Tile:
    row = targets[position]
    return row[first], row[first + 1], row[first + 2], row[first + 3], row[first + 4], row[first + 5]


@step
def descend(
    inputs: Vectors, rows: Ids, count: int, outputs: Vectors, targets: Ids, position: int, rate: float, errors: Vectors
) -> None:
    """One gradient step for inputs[rows[:count]] against targets[position], with E = rate × (label − σ(U Vᵀ))."""
    labels, rates = len(errors) - 2, len(errors) - 1
    for first in range(0, targets.shape[1], TILE):
        tile = tile_at(targets, position, first)
        errors[labels, 0] = first == 0
        for j in range(TILE):
            errors[rates, j] = rate * (first + j == 0 or targets[position, first + j] != targets[position, 0])
        for i in range(count):
            store(errors, i, 0, dot_products(inputs, rows[i], outputs, tile))
        for i in range(count):
            store(errors, i, 0, load(errors, rates, 0) * (load(errors, labels, 0) - sigmoid(load(errors, i, 0))))
        upcoming = tile_at(targets, min(position + 1, len(targets) - 1), first)
        apply_errors(inputs, rows, count, outputs, tile, errors, upcoming)


@step
def take_mean(source: Vectors, rows: Ids, start: int, stop: int, local: Vectors, slot: int) -> None:
    """Puts the mean of source[rows[start:stop]] in local[slot], and a copy to compare it with in the next row."""
    share = splat(1 / (stop - start))
    for k in range(0, source.shape[1], LANES):
        total = load(source, rows[start], k)
        for i in range(start + 1, stop):
            total = total + load(source, rows[i], k)
        store(local, slot, k, share * total)
        store(local, slot + 1, k, share * total)


@step
def give_back(source: Vectors, rows: Ids, start: int, stop: int, local: Vectors, slot: int) -> None:
    """Moves each row that went into `take_mean` as far as the mean has moved since."""
    for k in range(0, source.shape[1], LANES):
        change = load(local, slot, k) - load(local, slot + 1, k)
        for i in range(start, stop):
            add(source, rows[i], k, change)


@kernel
def train_windows(
    model: Parameters,
    windows: Windows,
    reach: int,
    cbow: bool,
    rate: float,
    local: Vectors,
    errors: Vectors,
    rows: Ids,
) -> None:
    """A step for each window. None reaches further than `reach` words from its centre.

    A word's input vector is taken when the word comes within reach, trained in a ring of rows in `local`,
    and given back when it leaves. The last three arguments come from `workspace`.
    """
    inputs, outputs, starts, pieces = model
    words, spans, targets = windows
    hidden = len(local) - 2
    ring = hidden // 2 - 1  # As a mask: the ring's size is a power of two.
    for centre in range(-reach, len(words) + reach):
        entering, leaving = centre + reach, centre - reach
        if entering + 1 < len(words):
            for piece in range(starts[words[entering + 1]], starts[words[entering + 1] + 1]):
                row = pieces[piece]
                for k in range(0, inputs.shape[1], LINE):
                    prefetch(inputs, row, k)
        if entering < len(words):
            word = words[entering]
            take_mean(inputs, pieces, starts[word], starts[word + 1], local, 2 * (entering & ring))
        if 0 <= centre < len(words) and spans[centre, 1] - spans[centre, 0] > 1:
            count = spans[centre, 1] - spans[centre, 0] - 1
            for i in range(count):
                position = spans[centre, 0] + i
                rows[1 + i] = 2 * ((position + (position >= centre)) & ring)
            if cbow:
                rows[0] = hidden
                take_mean(local, rows, 1, 1 + count, local, hidden)
                descend(local, rows, 1, outputs, targets, centre, rate, errors)
                give_back(local, rows, 1, 1 + count, local, hidden)
            else:
                descend(local, rows[1:], count, outputs, targets, centre, rate, errors)
        if leaving >= 0:
            word = words[leaving]
            give_back(inputs, pieces, starts[word], starts[word + 1], local, 2 * (leaving & ring))


@njit(cache=True, nogil=True)
def input_vectors(model: Parameters, words: int) -> Vectors:
    vectors = np.empty((words + 1, model.inputs.shape[1]), np.float32)  # `take_mean` writes one row further.
    for word in range(words):
        take_mean(model.inputs, model.pieces, model.starts[word], model.starts[word + 1], vectors, word)
    return vectors[:words]


def workspace(reach: int, dim: int) -> tuple[Vectors, Vectors, Ids]:
    """One thread's scratch arrays: the ring and CBOW's mean, a window's errors with labels and rates, and its rows."""
    ring = 1 << (2 * reach).bit_length()
    return padded_zeros(2 * ring + 2, dim), padded_zeros(2 * reach + 2, LANES), np.zeros(2 * reach + 1, np.int32)
