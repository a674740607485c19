import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from sememe import load_lexicon
from sememe.evaluation.gold import hold_out
from sememe.evaluation.metrics import average_precision, f1, score
from sememe.prediction.results import ScoredFeature

LETTERS = list("abcdefgh")
golds = st.sets(st.sampled_from(LETTERS), min_size=1)


@given(st.permutations(LETTERS), golds)
def test_average_precision_is_the_standard_one(ranking, gold):
    expected = average_precision_score([feature in gold for feature in ranking], range(len(ranking), 0, -1))
    assert average_precision(ranking, gold) == pytest.approx(expected)


@given(st.permutations(LETTERS), golds, st.integers(0, 8))
def test_the_authors_variant_forgives_missing_features(ranking, gold, depth):
    assert 0 <= average_precision(ranking[:depth], gold) <= average_precision(ranking[:depth], gold, clsp=True) <= 1


def test_figures_on_paper():
    assert average_precision("axb", set("abc")) == pytest.approx((1 + 2 / 3) / 3)
    assert average_precision("axb", set("abc"), clsp=True) == pytest.approx((1 + 2 / 3) / 2)
    assert f1("ax", set("abc")) == pytest.approx(0.4)
    assert score([([ScoredFeature("a", "a", 1, None)], {"a"}), ([], {"a"})]) == (2, 0.5, 0.5, 0.5, 0.5, 0.5)


def test_a_held_out_word_leaves_whole(tmp_path):
    path = tmp_path / "lexicon.tsv"
    path.write_text("word\tfeatures\nkill*\tharm\nkiller\tharm\nTurkey\tplace\nturkey\tbird\nfair\tjust\n")
    lexicon = load_lexicon(path)
    kept = {frozenset(sense.word for sense in hold_out(lexicon, 2, seed)[0].senses) for seed in range(12)}
    assert kept == set(map(frozenset, [{"kill", "killer"}, {"Turkey", "turkey"}, {"fair"}]))
    assert hold_out(lexicon, 1, 5)[1] == hold_out(lexicon, 1, 5)[1]


def test_evaluate_agrees_with_the_independent_scorer(cli, toy, data, tmp_path):
    gold, output = tmp_path / "gold.tsv", tmp_path / "out.jsonl"
    gold.write_text("puppy\tanimal food\naxe\ttool wild\npear\ttool\nunknown\tfood\n")
    model = "--lexicon", toy[0], "--space", toy[1], "--method", "neighbours"
    cli("predict", "puppy", "axe", "pear", "unknown", *model, "--top", 100, "--output", output)
    theirs = json.loads(subprocess.check_output([sys.executable, data.parent / "tools/score.py", gold, output]))
    ours = json.loads(cli("evaluate", "--gold", gold, *model, "--format", "jsonl").out)
    assert ours["coverage"] == 75
    assert all(ours[key] == theirs[key] for key in ("words", "coverage", "map", "p_at_1"))
