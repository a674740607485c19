"""Everything random in word2vec: which tokens are kept, how far each window reaches, and the negative samples."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from sememe.training.interning import LINE_END, Counts, Ids

Thresholds = NDArray[np.uint32]

NOISE_POWER = 0.75
TILE = 6  # Targets scored at a time: a word and five negatives fill the registers of AVX2.
CERTAIN = 2**32 - 1


class Windows(NamedTuple):
    """Position t predicts targets[t, 0] from words[spans[t, 0]:spans[t, 1]], itself left out.

    The other targets are negatives, padded to whole tiles. One that equals the word is ignored.
    """

    words: Ids
    spans: Ids
    targets: Ids


def keep_thresholds(counts: Counts, sample: float) -> Thresholds:
    """P(keep) = √r + r, where r = sample / relative frequency, as in word2vec. A sample of 0 keeps everything."""
    ratio = sample * counts.sum() / counts if sample else np.ones(len(counts))
    return (np.minimum(np.sqrt(ratio) + ratio, 1) * CERTAIN).astype(np.uint32)


def alias_table(weights: NDArray[np.floating]) -> Thresholds:
    """Walker's table, (words, 2): draw a row, and keep it below the threshold in column 0, or else take column 1.

    At eight bytes a word it stays in the cache, which word2vec's table of 10⁸ entries does not.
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
    """One step of SplitMix64: the next state, and two independent numbers below 2³²."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return state, np.int64(bits >> np.uint64(32)), np.int64(bits & np.uint64(CERTAIN))


@njit(cache=True, nogil=True)
def draw_windows(
    ids: Ids, keep: Thresholds, noise: Thresholds, window: int, negative: int, state: np.uint64
) -> Windows:
    """Subsamples the ids, then gives each a window of 1 to `window` words a side, within its line, and negatives."""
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
    for centre in range(length):
        for column in range(targets.shape[1]):
            targets[centre, column] = words[centre]
        for column in range(1, negative + 1):
            state, draw, coin = random_halves(state)
            row = draw * len(noise) >> 32
            targets[centre, column] = row + (coin > noise[row, 0]) * (noise[row, 1] - row)
    return Windows(words[:length], spans[:length], targets)
