"""Everything random in word2vec: which tokens are kept, how far each window reaches, and the negative samples."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sememe.training.interning import LINE_END, Counts, Ids

Thresholds = NDArray[np.uint32]

NOISE_POWER = 0.75
TILE = 6  # Targets trained at a time: by default, a word and its five negatives.
FRESH = 2  # The targets at the start of a tile that do not come from an earlier window.
CERTAIN = 2**32 - 1


class Windows(NamedTuple):
    """The training examples of a stretch of text.

    The context of position t is words[spans[t, 0]:spans[t, 1]], without t. It should predict targets[t, 0], which is
    the word at t, and not the other targets, which are negative samples. Rows of `targets` are padded to whole tiles
    with the word itself, and training ignores a negative that equals the word.
    """

    words: Ids
    spans: Ids
    targets: Ids


def keep_thresholds(counts: Counts, sample: float) -> Thresholds:
    """Returns each word's chance of being kept in the text, scaled so that CERTAIN is 1.

    As in word2vec, the chance is √r + r, where r = sample / relative frequency. A sample of 0 keeps every word.
    """
    ratio = sample * counts.sum() / counts if sample else np.ones(len(counts))
    return (np.minimum(np.sqrt(ratio) + ratio, 1) * CERTAIN).astype(np.uint32)


def alias_table(weights: NDArray[np.floating]) -> Thresholds:
    """Builds Walker's alias table, of shape (words, 2), from which words are drawn in proportion to their weights.

    To draw a word, choose a row and a 32-bit number at random. Take that row if the number is at most its column 0,
    and otherwise the row that its column 1 names. At eight bytes a word the table stays in the processor's cache,
    which word2vec's table of 10⁸ entries does not.
    """
    shares = (weights * len(weights) / weights.sum()).tolist()
    table = [(CERTAIN, row) for row in range(len(shares))]
    small = [row for row, share in enumerate(shares) if share < 1]
    large = [row for row, share in enumerate(shares) if share >= 1]
    while small and large:
        row, donor = small.pop(), large[-1]
        table[row] = (int(shares[row] * CERTAIN), donor)
        shares[donor] -= 1 - shares[row]
        if shares[donor] < 1:
            small.append(large.pop())
    return np.array(table, np.uint32)


@njit(cache=True, inline="always")
def random_halves(state: np.uint64) -> tuple[np.uint64, np.int64, np.int64]:
    """Advances the SplitMix64 generator, and returns its next state and two independent numbers below 2³²."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return state, np.int64(bits >> np.uint64(32)), np.int64(bits & np.uint64(CERTAIN))


@njit(cache=True, nogil=True)
def draw_windows(
    ids: Ids, keep: Thresholds, noise: Thresholds, window: int, negative: int, reuse: bool, state: np.uint64
) -> Windows:
    """Drops common words at random, then gives each remaining word a window and negative samples.

    A window has 1 to `window` words on each side, and stays within its line. With `reuse`, a negative serves up to five
    windows, so that its vector is fetched from memory only once. Those windows are too far apart to overlap, so each
    word of the text still meets only independent samples.
    """
    words = np.empty(len(ids), np.int32)
    spans = np.empty((len(ids), 2), np.int32)
    length = line_start = 0
    for position in range(len(ids) + 1):
        if position < len(ids) and ids[position] != LINE_END:
            state, draw, _ = random_halves(state)
            words[length] = ids[position]
            length += draw <= keep[ids[position]]  # Without a branch, which could not be predicted.
            continue
        for centre in range(line_start, length):
            state, draw, _ = random_halves(state)
            reach = 1 + int(draw * window >> 32)
            spans[centre, 0], spans[centre, 1] = max(centre - reach, line_start), min(centre + reach + 1, length)
        line_start = length
    targets = np.empty((length, (negative // TILE + 1) * TILE), np.int32)
    gap = 2 * window + 1  # The least distance at which two windows cannot overlap.
    for centre in range(length):
        targets[centre, 0] = words[centre]
        for column in range(1, negative + 1):
            if reuse and column % TILE >= FRESH and centre >= gap:
                targets[centre, column] = targets[centre - gap, column - 1]
                continue
            state, draw, coin = random_halves(state)
            row = draw * len(noise) >> 32
            targets[centre, column] = row + (coin > noise[row, 0]) * (noise[row, 1] - row)
        for column in range(negative + 1, targets.shape[1]):
            targets[centre, column] = words[centre]
    return Windows(words[:length], spans[:length], targets)
