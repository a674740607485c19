"""Skip-gram and CBOW with negative sampling.

For an input u and targets v₀ (the word) and v₁…vₖ (negatives), the loss is −log σ(u·v₀) − Σⱼ log σ(−u·vⱼ).
Skip-gram takes each word of the window as an input; CBOW takes their mean. A window shares its negatives,
which makes its step three small matrix products. Threads update the shared matrices without locks.

The inner loops are laid out for the sixteen registers of AVX2, which most laptops have.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from sememe.space.protocol import Vectors
from sememe.training.interning import Counts, Ids
from sememe.training.sampling import FRESH, TILE, Windows
from sememe.training.simd import LANES, LINE, at_most, load, padded_zeros, prefetch, splat, store, totals

Tile = tuple[int, int, int, int, int, int]  # The output rows of the targets that are trained together.

BLOCK = 4 * LINE  # Columns that are summed over rows at a time. They take half of AVX2's sixteen registers.
LOOKAHEAD = 2  # How many windows before their use rows are fetched from memory.

# These functions allocate nothing, so they can do without Numba's reference counts, which are atomic and slow.
OPTIONS: dict[str, Any] = {"cache": True, "error_model": "numpy", "_nrt": False}
kernel = njit(nogil=True, **OPTIONS)
step = njit(forceinline=True, **OPTIONS)


class Parameters(NamedTuple):
    """The arrays that word2vec learns.

    Word w's input vector is the mean of inputs[pieces[starts[w]:starts[w + 1]]]: its own row, and any n-grams' rows.
    """

    inputs: Vectors
    outputs: Vectors
    starts: Counts
    pieces: Ids


@step
def sigmoid(x: Any) -> Any:
    """Computes 1 / (1 + e⁻ˣ) to within 10⁻⁴, taking e⁻ˣ as (1 − y + y²/2)⁶⁴ for y = x/64."""
    one, half = splat(1, LANES), splat(0.5, LANES)
    y = at_most(x * splat(1 / 64, LANES), half)
    power = one + y * (y * half - one)
    for _ in range(6):
        power = power * power
    return one / (one + power)


@step
def score_one(inputs: Vectors, row: int, outputs: Vectors, width: int, tile: Tile) -> Any:
    """Returns the dot products of inputs[row] with the tile's output vectors, one in each lane."""
    s0 = s1 = s2 = s3 = s4 = s5 = splat(0, LANES)
    for k in range(0, width, LANES):
        u = load(inputs, row, k, LANES)
        s0 = s0 + u * load(outputs, tile[0], k, LANES)
        s1 = s1 + u * load(outputs, tile[1], k, LANES)
        s2 = s2 + u * load(outputs, tile[2], k, LANES)
        s3 = s3 + u * load(outputs, tile[3], k, LANES)
        s4 = s4 + u * load(outputs, tile[4], k, LANES)
        s5 = s5 + u * load(outputs, tile[5], k, LANES)
    return totals((s0, s1, s2, s3, s4, s5))


@step
def add_products(sums: Any, u: Any, v: Any) -> tuple[Any, Any]:
    """Adds u[0] × v and u[1] × v to a pair of sums."""
    return sums[0] + u[0] * v, sums[1] + u[1] * v


@step
def score_two(inputs: Vectors, first: int, second: int, outputs: Vectors, width: int, tile: Tile) -> tuple[Any, Any]:
    """Does `score_one` for two rows, reading each output vector only once. Its twelve sums just fit AVX2."""
    s0 = s1 = s2 = s3 = s4 = s5 = splat(0, LANES), splat(0, LANES)
    for k in range(0, width, LANES):
        u = load(inputs, first, k, LANES), load(inputs, second, k, LANES)
        s0 = add_products(s0, u, load(outputs, tile[0], k, LANES))
        s1 = add_products(s1, u, load(outputs, tile[1], k, LANES))
        s2 = add_products(s2, u, load(outputs, tile[2], k, LANES))
        s3 = add_products(s3, u, load(outputs, tile[3], k, LANES))
        s4 = add_products(s4, u, load(outputs, tile[4], k, LANES))
        s5 = add_products(s5, u, load(outputs, tile[5], k, LANES))
    return totals((s0[0], s1[0], s2[0], s3[0], s4[0], s5[0])), totals((s0[1], s1[1], s2[1], s3[1], s4[1], s5[1]))


@step
def tile_of(matrix: Any, row: int, column: int) -> Any:
    """Reads six neighbouring cells of a row into a tuple, which the compiler can keep in registers."""
    cells = matrix[row]
    return cells[column], cells[column + 1], cells[column + 2], cells[column + 3], cells[column + 4], cells[column + 5]


@step
def update_one(
    inputs: Vectors, row: int, outputs: Vectors, width: int, tile: Tile, errors: Any, upcoming: Tile
) -> None:
    """Applies u += Σⱼ errors[j] vⱼ and vⱼ += errors[j] u, for u = inputs[row] and vⱼ = outputs[tile[j]].

    Meanwhile it fetches the fresh rows of the `upcoming` tile. The others, if reused, are still in the cache.
    """
    for k in range(0, width, LANES):
        for j in range(FRESH):
            prefetch(outputs, upcoming[j], k)
        u = moved = load(inputs, row, k, LANES)
        for j in range(TILE):
            v, error = load(outputs, tile[j], k, LANES), splat(errors[j], LANES)
            moved = moved + error * v
            store(outputs, tile[j], k, v + error * u)
        store(inputs, row, k, moved)


@step
def update_two(
    inputs: Vectors, first: int, second: int, outputs: Vectors, width: int, tile: Tile, errors: Any, upcoming: Tile
) -> None:
    """Does `update_one` for two rows at once. `errors` has a tuple for each. A row given twice moves once."""
    for k in range(0, width, LANES):
        for j in range(FRESH):
            prefetch(outputs, upcoming[j], k)
        u = moved = load(inputs, first, k, LANES), load(inputs, second, k, LANES)
        for j in range(TILE):
            v, error = load(outputs, tile[j], k, LANES), (splat(errors[0][j], LANES), splat(errors[1][j], LANES))
            moved = add_products(moved, error, v)
            store(outputs, tile[j], k, v + error[0] * u[0] + error[1] * u[1])
        store(inputs, first, k, moved[0])
        store(inputs, second, k, moved[1])


@step
def descend(
    inputs: Vectors, rows: Ids, outputs: Vectors, width: int, targets: Ids, position: int, rate: float, errors: Vectors
) -> None:
    """Takes a gradient step for U = inputs[rows] and V = outputs[targets[position]], a tile of V at a time.

    The errors E = rate × (label − σ(U Vᵀ)) are found first. Then U += E V and V += Eᵀ U, two rows of U at a time.
    Only the first `width` columns are read, since the rest are padding.
    """
    labels, rates, count, paired = len(errors) - 2, len(errors) - 1, len(rows), len(rows) & ~1
    for first in range(0, targets.shape[1], TILE):
        tile = tile_of(targets, position, first)
        upcoming = tile_of(targets, min(position + LOOKAHEAD, len(targets) - 1), first)
        errors[labels, 0] = first == 0
        for j in range(TILE):
            errors[rates, j] = rate * (first + j == 0 or tile[j] != targets[position, 0])
        for i in range(0, paired, 2):
            scores = score_two(inputs, rows[i], rows[i + 1], outputs, width, tile)
            store(errors, i, 0, scores[0])
            store(errors, i + 1, 0, scores[1])
        if paired < count:
            store(errors, paired, 0, score_one(inputs, rows[paired], outputs, width, tile))
        for i in range(count):
            miss = load(errors, labels, 0, LANES) - sigmoid(load(errors, i, 0, LANES))
            store(errors, i, 0, load(errors, rates, 0, LANES) * miss)
        for i in range(0, paired, 2):
            both = tile_of(errors, i, 0), tile_of(errors, i + 1, 0)
            update_two(inputs, rows[i], rows[i + 1], outputs, width, tile, both, upcoming)
        if paired < count:
            update_one(inputs, rows[paired], outputs, width, tile, tile_of(errors, paired, 0), upcoming)


@step
def _mean_of_columns(
    source: Vectors, rows: Ids, start: int, stop: int, local: Vectors, slot: int, k: int, size: int
) -> None:
    total = load(source, rows[start], k, size)
    for row in rows[start + 1 : stop]:
        total = total + load(source, row, k, size)
    mean = total * splat(1 / (stop - start), size)
    store(local, slot, k, mean)
    store(local, slot + 1, k, mean)


@step
def take_mean(source: Vectors, rows: Ids, start: int, stop: int, local: Vectors, slot: int) -> None:
    """Puts the mean of source[rows[start:stop]] in local[slot], and a copy of it for `give_back` in the next row."""
    blocks_end = local.shape[1] // BLOCK * BLOCK
    for k in range(0, blocks_end, BLOCK):
        _mean_of_columns(source, rows, start, stop, local, slot, k, BLOCK)
    for k in range(blocks_end, local.shape[1], LANES):
        _mean_of_columns(source, rows, start, stop, local, slot, k, LANES)


@step
def _move_columns(
    source: Vectors, rows: Ids, start: int, stop: int, local: Vectors, slot: int, k: int, size: int
) -> None:
    change = load(local, slot, k, size) - load(local, slot + 1, k, size)
    for row in rows[start:stop]:
        store(source, row, k, load(source, row, k, size) + change)


@step
def give_back(source: Vectors, rows: Ids, start: int, stop: int, local: Vectors, slot: int) -> None:
    """Adds to each of source[rows[start:stop]] the change that local[slot] has had since `take_mean`."""
    blocks_end = local.shape[1] // BLOCK * BLOCK
    for k in range(0, blocks_end, BLOCK):
        _move_columns(source, rows, start, stop, local, slot, k, BLOCK)
    for k in range(blocks_end, local.shape[1], LANES):
        _move_columns(source, rows, start, stop, local, slot, k, LANES)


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
    """Takes a gradient step for each window. No window reaches further than `reach` words from its centre.

    With n-grams, a word's input vector is put together in a ring buffer in `local` when it comes within reach, and is
    trained there. When it goes out of reach, the change is added to the model. Without n-grams, it is trained where
    it lies. The last three arguments come from `workspace`.
    """
    inputs, outputs, starts, pieces = model
    words, spans, targets = windows
    hidden, width, has_ngrams = len(local) - 2, local.shape[1], len(pieces) > len(outputs)
    context = local if has_ngrams else inputs
    ring = hidden // 2 - 1  # As a mask: the ring's size is a power of two.
    for centre in range(-reach, len(words) + reach):
        entering, leaving = centre + reach, centre - reach
        if entering + LOOKAHEAD < len(words):
            word = words[entering + LOOKAHEAD]
            for row in pieces[starts[word] : starts[word + 1]]:
                for k in range(0, inputs.shape[1], LINE):
                    prefetch(inputs, row, k)
        if has_ngrams and entering < len(words):
            word = words[entering]
            take_mean(inputs, pieces, starts[word], starts[word + 1], local, 2 * (entering & ring))
        if 0 <= centre < len(words) and spans[centre, 1] - spans[centre, 0] > 1:
            count = spans[centre, 1] - spans[centre, 0] - 1
            for i in range(count):
                position = spans[centre, 0] + i
                position += position >= centre
                rows[1 + i] = 2 * (position & ring) if has_ngrams else words[position]
            if cbow:
                rows[0] = hidden
                take_mean(context, rows, 1, 1 + count, local, hidden)
                descend(local, rows[:1], outputs, width, targets, centre, rate, errors)
                give_back(context, rows, 1, 1 + count, local, hidden)
            else:
                descend(context, rows[1 : 1 + count], outputs, width, targets, centre, rate, errors)
        if has_ngrams and leaving >= 0:
            word = words[leaving]
            give_back(inputs, pieces, starts[word], starts[word + 1], local, 2 * (leaving & ring))


@njit(cache=True, nogil=True)
def input_vectors(model: Parameters, words: int) -> Vectors:
    """Returns the input vectors of the first `words` words, each as the mean of its rows."""
    vectors = np.empty((words + 1, model.inputs.shape[1]), np.float32)  # `take_mean` writes one row further.
    for word in range(words):
        take_mean(model.inputs, model.pieces, model.starts[word], model.starts[word + 1], vectors, word)
    return vectors[:words]


def workspace(reach: int, dim: int) -> tuple[Vectors, Vectors, Ids]:
    """Makes the scratch arrays `local`, `errors` and `rows` for one call of `train_windows`.

    `local` has two rows for each place in the ring buffer, and two for CBOW's mean. `errors` has a row for each word
    of a window, then one of labels and one of learning rates. `rows` lists the rows of the window's words.
    Only the columns that `local` has are trained, so it is no wider than the registers need.
    """
    ring = 1 << (2 * reach).bit_length()
    local = padded_zeros(2 * ring + 2, dim, LANES)
    return local, padded_zeros(2 * reach + 2, LANES), np.zeros(2 * reach + 1, np.int32)
