import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sememe.space.index import Index, index_arrays
from sememe.space.protocol import unit_rows
from sememe.space.search import largest, largest_above, nearest


@given(st.integers(0, 99), st.integers(1, 900), st.integers(1, 30))
def test_largest_is_a_sort(seed, width, k):
    scores = np.random.default_rng(seed).permutation(3 * width).reshape(3, width).astype(np.float32)
    columns, values = largest(scores, k)
    assert columns.tolist() == np.argsort(-scores)[:, :k].tolist()
    assert values.tolist() == (-np.sort(-scores))[:, :k].tolist()


@given(st.integers(0, 99), st.integers(1, 90), st.integers(1, 30), st.sampled_from([0.5, 4.5, 20]))
def test_largest_above_is_a_stable_sort_of_the_high_scores(seed, width, k, least):
    scores = np.random.default_rng(seed).integers(-3, 9, (3, width)).astype(np.float32)
    for row, columns, values in zip(scores, *largest_above(scores, k, least), strict=True):
        high = sorted(((column, value) for column, value in enumerate(row) if value > least), key=lambda c: -c[1])
        assert list(zip(columns, values, strict=True)) == (high + [(0, 0)] * k)[:k]


def test_blocks_change_nothing(monkeypatch):
    keys = unit_rows(np.random.default_rng(0).normal(size=(200, 8)))
    monkeypatch.setattr("sememe.space.search.BLOCK_SCORES", 1000)
    assert nearest(keys[:30], keys, 4)[0].tolist() == np.argsort(-(keys[:30] @ keys.T))[:, :4].tolist()


def test_the_index_is_exact_and_ignores_the_batch():
    spread = np.r_[np.ones(12), np.full(52, 0.03)]
    keys, queries = np.split(unit_rows(np.random.default_rng(0).normal(size=(5100, 64)) * spread), [5000])
    arrays = index_arrays(keys)
    assert arrays["basis"].shape[1] < 32
    index = Index(keys, **arrays)
    rows, cosines = index.nearest(queries, 10)
    np.testing.assert_allclose(cosines, -np.sort(-(queries @ keys.T))[:, :10], atol=1e-6)
    for row in (0, 57):
        alone = index.nearest(queries[row : row + 1], 10)
        assert (alone[0][0].tolist(), alone[1][0].tolist()) == (rows[row].tolist(), cosines[row].tolist())
