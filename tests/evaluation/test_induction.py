import json

import numpy as np
import pytest

from sememe.evaluation.induction import evaluate_induction
from sememe.space.protocol import unit_rows
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace
from sememe.space.translation import translate
from sememe.space.vocabulary import Vocabulary

PAIRS = [("dog", "kutya"), ("cat", "macska"), ("fire", "tűz"), ("fire", "láng"), ("sun", "nap"), ("owl", "bagoly")]


def on_a_circle(lang, **degrees):
    angles = np.radians(list(degrees.values()))
    return Vocabulary(
        lang, VectorTable(list(degrees), np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32))
    )


@pytest.fixture
def space():
    english = on_a_circle("en", dog=0, cat=10, fire=90, sun=180)
    return TrainedSpace(english, on_a_circle("hu", kutya=1, macska=30, láng=91, tűz=140), "mapped", seeds=PAIRS[:1])


def test_precision_and_coverage_with_and_without_seed_words(space):
    # `cat` is nearer to `kutya` than to `macska`. `sun` has no translation here, and `owl` is not here itself.
    everything, unseen = evaluate_induction(space, PAIRS)
    assert everything == ({1: 2 / 3, 5: 1, 10: 1}, 3, 5)
    assert unseen == ({1: 1 / 2, 5: 1, 10: 1}, 2, 4)
    assert unseen.coverage == 0.5


def test_the_command_takes_either_direction_and_column_order(cli, tmp_path, space):
    space.save(tmp_path / "space")
    (tmp_path / "gold.tsv").write_text("".join(f"{hu}\t{en}\n" for en, hu in PAIRS), "utf-8")
    arguments = "evaluate", "induction", "--space", tmp_path / "space", "--dictionary", tmp_path / "gold.tsv"
    rows = map(json.loads, cli(*arguments, "--from", "hu", "--format", "jsonl").out.splitlines())
    assert [(row["to"], row["P@1"], row["tested"]) for row in rows] == [("en", 0.75, 4), ("en", 0.6667, 3)]
    assert len(cli(*arguments).out.splitlines()) == 2 + 4


def test_csls_agrees_with_its_formula():
    source, target = (unit_rows(rows) for rows in np.random.default_rng(0).normal(0.3, size=(2, 200, 8)))
    cosines = source @ target.T
    expected = np.argsort(np.sort(cosines.T)[:, -10:].mean(axis=1) - 2 * cosines[:40])[:, :3]
    assert np.array_equal(translate(source[:40], source, target, 3, "csls"), expected)
    assert not np.array_equal(translate(source[:40], source, target, 3), expected)
