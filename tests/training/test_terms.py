"""Each term's step is compared with the numerical gradient of its loss, as the paper writes it."""

import numpy as np
import pytest
from scipy import sparse

from sememe.training.kernels import Parameters, train_windows, workspace
from sememe.training.matching import EMPTY, match
from sememe.training.retrofitting import retrofit, synonym_sets, toward_centroids
from sememe.training.sampling import Windows, random_halves
from sememe.training.simd import padded_zeros
from sememe.training.subwords import composition
from sememe.training.terms import Sememes, fit_sememes, pull_pairs

DIM = 16
RATE = 1e-4


def filled(rows, seed):
    matrix = padded_zeros(rows, DIM)
    matrix[:] = np.random.default_rng(seed).normal(0, 0.3, matrix.shape)
    return matrix


def language(seed):
    return Parameters(filled(4, seed), filled(4, seed + 1), *composition(list("abcd"), subwords=False))


def assert_descends(loss, arrays, step):
    """`step` must move `arrays` by −RATE times the gradient of `loss(*arrays)`."""
    point = [array.astype(float) for array in arrays]
    step()
    for start, moved in zip(point, arrays, strict=True):
        gradient = np.zeros_like(start)
        for cell in np.ndindex(start.shape):
            start[cell] += 1e-5
            above = loss(*point)
            start[cell] -= 1e-5
            gradient[cell] = (above - loss(*point)) / 1e-5
        assert np.abs(gradient).max() > 0.05
        np.testing.assert_allclose((start - moved) / RATE, gradient, atol=0.01)


@pytest.mark.parametrize("cbow", [False, True])
def test_monolingual_gradient(cbow):
    model = language(0)
    spans = np.array([[0, 1], [0, 3], [2, 3]], np.int32)
    windows = Windows(np.arange(3, dtype=np.int32), spans, np.array([[1, 3, 0, 1, 1, 1]] * 3, np.int32))

    def loss(u, v):
        context = u[[0, 2]].mean(axis=0, keepdims=True) if cbow else u[[0, 2]]
        return np.logaddexp(0, context @ v[[1, 3, 0]].T * [-1, 1, 1]).sum()

    def step():
        before = model.inputs.copy()
        train_windows(model, windows, 1, cbow, RATE, *workspace(1, DIM))
        if cbow:  # As in word2vec, each of the two context words takes the whole of their mean's step.
            model.inputs[:] = (model.inputs + before) / 2

    assert_descends(loss, model[:2], step)


@pytest.mark.parametrize("weights", [[1, 1, 1], [0.2, 1.5, 0.7]], ids=["seeds", "matches by frequency"])
def test_pair_gradient(weights):
    source, target, pairs = language(0), language(2), np.array([[0, 1], [2, 1], [3, 0]])
    s, t = pairs.T

    def loss(source_u, source_v, target_u, target_v):
        return weights @ ((source_u[s] - target_u[t]) ** 2 + (source_v[s] - target_v[t]) ** 2).sum(axis=1)

    rates = np.array(weights, np.float32) * np.float32(RATE)
    assert_descends(loss, [*source[:2], *target[:2]], lambda: pull_pairs(source, target, pairs, rates))


@pytest.mark.parametrize("share", [0.5, 1.0])
def test_sememe_gradient(share):
    model, matrix = language(0), np.array([[1, 0, 1], [0, 0, 0], [0, 1, 0], [1, 1, 0]])
    # Sums of squares this large hardly grow, which makes AdaGrad's step a plain one.
    squares = [np.full(size, 1e6, np.float32) for size in (3, 4)]
    sememes = Sememes(filled(3, 5), filled(3, 6)[:, 0].copy(), filled(4, 7)[:, 0].copy(), *squares)
    words, cells, state = np.array([3, 0, 2]), sparse.csr_array(matrix), 9
    visits = matrix.copy()
    for word in np.repeat(words, 2):
        state, draw, _ = random_halves(np.uint64(state))
        visits[word, draw * 3 >> 32] += not matrix[word, draw * 3 >> 32]
    assert (visits > matrix).any()

    def loss(u, v, x, sememe_biases, word_biases):
        return (visits * ((u + share * v) @ x.T + word_biases[:, None] + sememe_biases - matrix) ** 2).sum()

    def step():
        starts, columns = cells.indptr.astype(np.int64), cells.indices.astype(np.int32)
        fit_sememes(model, sememes, words, starts, columns, 2, share, RATE, RATE * 1e3, np.uint64(9))

    assert_descends(loss, [*model[:2], *sememes[:3]], step)


def at_angles(*degrees):
    return np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]).astype(np.float32)


def test_matching_skips_seeds_and_takes_the_empty_word_below_epsilon():
    source, target = at_angles(0, 10, 30, 180), 3 * at_angles(9, 20, 100)
    forth, back = match(source, target, np.array([[0, 0]]), epsilon=0.5, mutual=False)
    assert forth.tolist() == [EMPTY, 1, 1, EMPTY]
    assert back.tolist()[::2] == [EMPTY, EMPTY]
    assert back[1] in (1, 2)


def test_mutual_matching_pairs_each_word_once():
    source, target = at_angles(0, 90, 105, 180, 270), at_angles(0, 270, 85, 180)
    forth, back = match(source, target, np.array([[0, 0]]), epsilon=0.5, mutual=True)
    assert (forth.tolist(), back.tolist()) == ([EMPTY, 2, EMPTY, 3, 1], [EMPTY, 4, 1, 3])


@pytest.mark.parametrize("shared", [1, 2, 9])
def test_retrofitting_reaches_each_words_minimum(shared):
    random = np.random.default_rng(0)
    dense, vectors = (random.random((40, 5)) < 0.35).astype(np.float32), filled(40, 1)
    synonyms = (dense @ dense.T >= shared) & ~np.eye(40, dtype=bool)
    members, links = synonym_sets(sparse.csr_array(dense), shared)
    assert links.shape[0] < 40
    assert ((members @ links @ members.T).toarray() == (dense @ dense.T >= shared)).all()
    adjusted = retrofit(vectors, sparse.csr_array(dense), shared, iterations=30).astype(float)
    for word, others in enumerate(synonyms):

        def loss(point, word=word, others=others):
            return ((point - vectors[word]) ** 2).sum() + ((point - adjusted[others]) ** 2).sum() / max(1, others.sum())

        slopes = [(loss(adjusted[word] + nudge) - loss(adjusted[word] - nudge)) / 2e-4 for nudge in 1e-4 * np.eye(DIM)]
        np.testing.assert_allclose(slopes, 0, atol=1e-4)


def test_centroids_draw_only_words_with_sememes():
    moved = toward_centroids(at_angles(0, 80, 200), sparse.csr_array(np.array([[1], [1], [0]], np.float32)), 1.0)
    np.testing.assert_allclose(moved, at_angles(20, 60, 200), atol=1e-6)
