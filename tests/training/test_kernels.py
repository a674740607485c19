import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import expit

from sememe.training.interning import LINE_END
from sememe.training.kernels import Parameters, input_vectors, train_windows, workspace
from sememe.training.sampling import CERTAIN, alias_table, draw_windows, keep_thresholds
from sememe.training.settings import EMBED_WORD2VEC, MAPPED_WORD2VEC, PRESETS, Word2VecSettings
from sememe.training.simd import padded_zeros
from sememe.training.subwords import composition, ngrams

WORDS = 30
ALL = np.full(WORDS, CERTAIN, np.uint32)
EVEN = alias_table(np.ones(WORDS))


def reference(model, windows, reach, cbow, rate):
    """Does the kernel's arithmetic in NumPy, in the same order.

    It takes six targets and two inputs at a time. With n-grams, it adds a word's change to the model when the word
    goes out of reach.
    """
    inputs, outputs = model.inputs.astype(float), model.outputs.astype(float)
    words, spans, targets = windows
    pieces = [model.pieces[model.starts[word] : model.starts[word + 1]] for word in words]
    has_ngrams = len(inputs) > len(outputs)
    taken, local = np.zeros((2, len(words), inputs.shape[1]))
    for centre in range(-reach, len(words) + reach):
        if has_ngrams and (entering := centre + reach) < len(words):
            taken[entering] = local[entering] = inputs[pieces[entering]].mean(axis=0)
        if 0 <= centre < len(words) and (context := [p for p in range(*spans[centre]) if p != centre]):
            vectors, rows = (local, context) if has_ngrams else (inputs, words[context])
            if cbow:
                mean = vectors[rows].mean(axis=0, keepdims=True)
                before = mean.copy()
                descend(mean, [0], outputs, targets[centre], rate)
                np.add.at(vectors, rows, mean - before)
            else:
                descend(vectors, rows, outputs, targets[centre], rate)
        if has_ngrams and (leaving := centre - reach) >= 0:
            inputs[pieces[leaving]] += local[leaving] - taken[leaving]
    return inputs, outputs


def descend(inputs, rows, outputs, targets, rate):
    for tile in np.arange(len(targets)).reshape(-1, 6):
        own, labels = targets[tile], tile == 0
        errors = rate * (labels - expit(inputs[rows] @ outputs[own].T)) * (labels | (own != targets[0]))
        for first in range(0, len(rows), 2):
            pair = slice(first, first + 2)
            old, moved = inputs[rows[pair]], inputs[rows[pair]]
            for row, error in zip(own, errors[pair].T, strict=True):
                moved += np.outer(error, outputs[row])
                outputs[row] += error @ old
            inputs[rows[pair]] = moved


@pytest.mark.parametrize("cbow", [False, True])
@pytest.mark.parametrize(
    ("dim", "reach", "negative", "subwords"),
    [(16, 5, 5, False), (13, 2, 8, True), (3, 1, 1, True), (64, 3, 5, False), (150, 4, 12, True), (20, 3, 8, False)],
)
def test_kernel_matches_the_reference(cbow, dim, reach, negative, subwords):
    random = np.random.default_rng(0)
    starts, pieces = composition([f"stem{word % 4}{word}" for word in range(WORDS)], subwords)
    model = Parameters(padded_zeros(pieces.max() + 1, dim), padded_zeros(WORDS, dim), starts, pieces)
    for matrix in model[:2]:
        matrix[:, :dim] = random.normal(0, 1.4 / max(dim, 16) ** 0.25, (len(matrix), dim))
    ids = random.integers(-3, WORDS, 120).clip(LINE_END).astype(np.int32)
    windows = draw_windows(ids, ALL, EVEN, reach, negative, True, np.uint64(1))
    inputs, outputs = reference(model, windows, reach, cbow, 0.05)
    assert np.abs(outputs - model.outputs).max() > 0.05
    train_windows(model, windows, reach, cbow, 0.05, *workspace(reach, dim))
    np.testing.assert_allclose(model.inputs, inputs, atol=1e-3)
    np.testing.assert_allclose(model.outputs, outputs, atol=1e-3)
    assert not model.inputs[:, dim:].any()
    means = [model.inputs[rows].mean(axis=0) for rows in np.split(pieces, starts[1:-1])]
    np.testing.assert_allclose(input_vectors(model, WORDS), means, atol=1e-6)


@pytest.mark.parametrize("product", [-1e6, -200.0, -5.0, 0.0, 5.0, 200.0, 1e6])
def test_the_sigmoid_holds_at_any_size(product):
    model = Parameters(padded_zeros(2, 2), padded_zeros(2, 2), *composition(["a", "b"], False))
    model.inputs[1, :2], model.outputs[0, 0] = (1, 1), product
    only_itself = alias_table(np.array([1.0, 0.0]))
    windows = draw_windows(np.array([0, 1], np.int32), ALL, only_itself, 1, 1, True, np.uint64(1))
    windows.spans[1] = 1, 2
    train_windows(model, windows, 1, False, 1.0, *workspace(1, 2))
    assert model.outputs[0, 1] == pytest.approx(1 - expit(product), abs=1e-4)


def test_windows_stay_within_their_lines_and_take_every_size():
    ids = np.array([*range(WORDS), LINE_END] * 50, np.int32)
    words, spans, targets = draw_windows(ids, ALL, EVEN, 3, 2, True, np.uint64(7))
    positions = np.arange(len(words))
    assert (spans[:, 0] // WORDS == positions // WORDS).all()
    assert ((spans[:, 1] - 1) // WORDS == positions // WORDS).all()
    assert set((spans[:, 1] - 1 - positions)[words < 20]) == {1, 2, 3}
    assert (targets[:, [0, 3, 4, 5]] == words[:, None]).all()


def test_subsampling_and_noise_follow_their_distributions():
    counts, weights = np.array([90_000, 9_990, 10]), np.array([6.0, 3.0, 1.0])
    ids = np.repeat(np.arange(3, dtype=np.int32), counts)
    words, _, targets = draw_windows(ids, keep_thresholds(counts, 0.01), alias_table(weights), 1, 5, True, np.uint64(3))
    ratio = 1000 / counts
    np.testing.assert_allclose(np.bincount(words) / counts, np.minimum(ratio**0.5 + ratio, 1), atol=0.015)
    np.testing.assert_allclose(np.bincount(targets[:, 1:].ravel()) / targets[:, 1:].size, weights / 10, atol=0.01)
    assert (keep_thresholds(counts, 0) == CERTAIN).all()


@pytest.mark.parametrize(("window", "negative", "uses"), [(1, 1, 1), (2, 3, 3), (5, 5, 5), (4, 14, 5)])
def test_a_negative_is_reused_only_by_windows_that_cannot_overlap(window, negative, uses):
    # Among so many words, two draws of the same one are unlikely.
    noise = np.full((2**22, 2), CERTAIN, np.uint32)
    targets = draw_windows(np.zeros(100, np.int32), ALL, noise, window, negative, True, np.uint64(5)).targets
    negatives = targets[:, 1 : negative + 1]
    places = [np.nonzero(negatives == word)[0] for word in np.unique(negatives)]
    assert max(map(len, places)) == uses
    assert all((np.diff(positions) > 2 * window).all() for positions in places)


def test_without_reuse_every_negative_is_drawn_anew():
    noise = np.full((2**22, 2), CERTAIN, np.uint32)
    negatives = draw_windows(np.zeros(100, np.int32), ALL, noise, 5, 5, False, np.uint64(5)).targets[:, 1:]
    assert len(np.unique(negatives)) == negatives.size


def test_only_embed_reuses_negatives():
    assert EMBED_WORD2VEC.reuse_negatives
    assert not any(each.reuse_negatives for each in [MAPPED_WORD2VEC, *(p.word2vec for p in PRESETS.values())])


@pytest.mark.parametrize(("features", "lanes"), [("", 8), ("+avx512f,-avx512f", 8), ("+avx2,+avx512f", 16)])
def test_registers_are_as_wide_as_numba_is_told(features, lanes):
    command = [sys.executable, "-c", "from sememe.training.simd import LANES; print(LANES)"]
    assert int(subprocess.check_output(command, env=os.environ | {"NUMBA_CPU_FEATURES": features})) == lanes


def test_ngrams():
    assert ngrams("cats") == ["<cat", "cats", "ats>", "<cats", "cats>", "<cats>"]
    assert ngrams("独木舟") == ["独", "木", "舟", "独木", "木舟"]


def test_only_shared_ngrams_get_rows():
    starts, pieces = composition(["火车", "汽车", "车", "水"], subwords=True)
    assert [rows.tolist() for rows in np.split(pieces, starts[1:-1])] == [[0, 4], [1, 4], [2, 4], [3]]


@pytest.mark.parametrize(("power", "halfway"), [(1, 0.05), (2, 0.075)])
def test_the_rate_falls_to_zero(power, halfway):
    settings = Word2VecSettings(epochs=4, learning_rate=0.1, decay_power=power)
    assert [settings.rate_at(epoch) for epoch in (0, 2, 4)] == pytest.approx([0.1, halfway, 0])
