from unittest.mock import Mock

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression

import sememe
from sememe import Term
from sememe.evaluation.gold import evaluate_held_out
from sememe.files.storage import cache_folder
from sememe.prediction.blend import ridge
from sememe.prediction.blend.calibration import fit_logistic
from sememe.prediction.protocol import ONLY_NEAR
from sememe.space.index import on_grid
from sememe.space.protocol import unit_rows


def ids(features):
    return [feature.id for feature in features]


def write(path, text):
    path.write_text(text)
    return path


@pytest.fixture
def clusters(tmp_path):
    """Word `w{i}` has the feature `f{i % 10}`, and lies near that feature's centre. So does `v{i}`, which is unlisted.

    `x{i}` is its translation, in a language whose clusters lie elsewhere.
    """
    chance = np.random.default_rng(0)
    own, foreign = chance.normal(size=(2, 10, 16))
    rows = [
        f"{letter}{i} " + " ".join(map(str, centres[i % 10] + noise * chance.normal(size=16)))
        for letter, centres, noise in (("w", own, 1.3), ("v", own, 1.3), ("x", foreign, 0.3))
        for i in range(600)
    ]
    lexicon = write(tmp_path / "clusters.tsv", "".join(f"w{i}\tf{i % 10}\n" for i in range(600)))
    return lexicon, write(tmp_path / "clusters.vec", "\n".join(rows))


def test_ridge_is_kernel_ridge_regression_and_knows_its_held_out_values(monkeypatch):
    monkeypatch.setattr(ridge, "BLOCK", 15)
    monkeypatch.setattr(ridge, "SOLVED", 16)
    chance = np.random.default_rng(0)
    points, targets = on_grid(unit_rows(chance.normal(size=(40, 8)))), chance.random((40, 3), np.float32)
    fitted, held_out = ridge.fit_ridge(points, targets.__getitem__, 40, np.array([7]))
    kernel, rest = np.exp(ridge.SHARPNESS * (points.astype(float) @ points.T - 1)), np.arange(40) != 7
    reference = KernelRidge(alpha=ridge.PENALTY, kernel="precomputed")
    np.testing.assert_allclose(fitted(points), reference.fit(kernel, targets).predict(kernel), atol=2e-3)
    without = reference.fit(kernel[rest][:, rest], targets[rest]).predict(kernel[[7]][:, rest])
    np.testing.assert_allclose(held_out, without, atol=2e-3)


def test_a_fit_is_the_same_on_any_number_of_cores(monkeypatch):
    def weights(cores):
        monkeypatch.setattr("sememe.parallel.cores", lambda: cores)
        return ridge.fit_ridge(points, points.__getitem__, 20, np.arange(3))[0].weights

    monkeypatch.setattr(ridge, "BLOCK", 15)
    points = unit_rows(np.random.default_rng(0).normal(size=(100, 8)))
    assert np.array_equal(weights(1), weights(3))


@pytest.mark.parametrize(
    ("place", "error"), [("sources.Sources.of", KeyboardInterrupt), ("fitting.fit_ridge", MemoryError)]
)
def test_a_failure_in_either_thread_of_a_fit_surfaces_and_leaves_no_entry(clusters, monkeypatch, place, error):
    model = sememe.load(*clusters)
    with monkeypatch.context() as patch, pytest.raises(error):
        patch.setattr(f"sememe.prediction.blend.{place}", Mock(side_effect=error))
        model.predict("v3", "en")
    assert not [*cache_folder().rglob("ridge.*"), *cache_folder().rglob("*.partial")]
    assert ids(model.predict("v3", "en", top=1)[0].features) == ["f3"]
    assert any(cache_folder().rglob("ridge.*"))


def test_logistic_regression_matches_scikit_learn():
    chance = np.random.default_rng(0)
    inputs = chance.normal(size=(200, 3))
    outcomes = (inputs @ [1, -2, 0] + chance.normal(size=200) > 0).astype(float)
    expected = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(inputs, outcomes).coef_[0]
    np.testing.assert_allclose(fit_logistic(inputs, outcomes, np.zeros(3), pull=2), expected, atol=1e-3)


def test_confidence_is_the_share_that_is_right(clusters):
    best = [p.features[0] for p in sememe.load(*clusters).predict([f"v{i}" for i in range(600)], top=1)]
    right = np.array([feature.id == f"f{i % 10}" for i, feature in enumerate(best)])
    confidence = np.array([feature.confidence for feature in best])
    assert 0.6 < right.mean() < 0.95
    for half in np.split(np.argsort(confidence), 2):
        assert confidence[half].mean() == pytest.approx(right[half].mean(), abs=0.07)


def test_six_words_are_enough(toy):
    found = [{*ids(p.features)} for p in sememe.load(*toy).predict(["puppy", "axe", "pear"], top=2)]
    assert found == [{"animal", "pet"}, {"tool", "sharp"}, {"food", "fruit"}]


def test_a_gloss_places_a_word_that_the_space_lacks(toy):
    bare, glossed, listed = sememe.load(*toy).predict(["aja", Term("aja", gloss="puppy"), Term("aja", gloss="a; saw")])
    assert not bare.features and glossed.features[0].id == "animal" and {*ids(listed.features[:2])} == {"tool", "sharp"}


@pytest.mark.parametrize("pairs", ["kutya\tdog\nalma\tapple\n", "dog\tkutya\napple\talma\n"])
def test_a_dictionary_serves_in_either_order(toy, tmp_path, pairs):
    (kutya,) = sememe.load(*toy, dictionaries=[write(tmp_path / "pairs.tsv", pairs)]).predict("Kutya")
    assert ids(kutya.features[:2]) == ["animal", "pet"] and kutya.evidence[0].word == "dog" and not kutya.listed


def test_dictionaries_chain_in_any_order(toy, tmp_path):
    first, second = write(tmp_path / "a.tsv", "hund\tkutya\n"), write(tmp_path / "b.tsv", "hund\tdog\nkatze\tcat\n")
    for paths in ([first, second], [second, first]):
        assert ids(sememe.load(*toy, dictionaries=paths).predict("kutya")[0].features) == ["animal", "pet"]


def test_a_part_of_speech_chooses_among_senses(tmp_path):
    lexicon = write(tmp_path / "l.tsv", "word\tpos\tfeatures\nfly\tnoun\tinsect\nfly\tverb\tmove\nsun\tnoun\tsky\n")
    model = sememe.load(lexicon, write(tmp_path / "v.vec", "fly 1 0\nsun 0 1\nflit 1 0.1\n"))
    words = [Term("flit", pos="NOUN"), Term("flit", pos="v."), "flit#VERB", "fly#VERB"]
    assert [p.features[0].id for p in model.predict(words)] == ["insect", "move", "move", "move"]


def test_senses_are_told_apart(tmp_path):
    rows = "apple\tfruit food computer brand\npear\tfruit food\nplum\tfruit food\nibm\tcomputer brand\n"
    space = write(tmp_path / "v.vec", "apple 1 1\npear 1 0\nplum 1 -0.1\nibm 0 1\nalma 1 1.01\n")
    rows += "".join(
        f"{word}{n}\t{own}\n" for n in range(9) for word, own in (("a", "fruit food"), ("b", "computer brand"))
    )
    for prediction in sememe.load(write(tmp_path / "l.tsv", rows), space).predict(["apple", "alma"], senses=True):
        groups = {frozenset(ids(sense.features)) for sense in prediction.senses}
        assert groups == {frozenset({"fruit", "food"}), frozenset({"computer", "brand"})}
        assert all(sense.evidence for sense in prediction.senses)


def test_reverse_look_up_ranks_words(toy):
    matches = sememe.load(*toy).rank_words("Animal", ["axe", "puppy", "pear", "wolf"])
    assert [(match.word, match.listed) for match in matches] == [("wolf", True), ("puppy", False)]


def test_gibberish_gets_no_answer(labse):
    model = sememe.load()
    assert not any(p.features for p in model.predict(["xqzvtk", "asdfghjk", "ᚠᚢᚦ"]))
    assert all(p.features[0].confidence < 0.2 for p in model.predict(["xqzvtk", "asdfghjk"], top=1))


def test_a_partial_lexicon_says_none_of_these(labse, data):
    model = sememe.load(data / "samples/mfd2.0.dic")
    *ordinary, cruelty = model.predict(["table", "Tuesday", "asztal", "Grausamkeit"])
    assert not any(prediction.features for prediction in ordinary) and cruelty.features[0].id == "care.vice"
    _, rejection = evaluate_held_out(model, 0.1)
    assert rejection.recall > 0.7 and rejection.false_positives < 0.03


def test_a_rare_word_near_a_partial_lexicon_is_shown_but_not_counted(labse, data):
    model = sememe.load(data / "samples/mfd2.0.dic")
    disloyalty, desk = model.predict(["不忠", "机"], "ja", senses=True)
    assert ids(disloyalty.features) == ["loyalty.vice"] and disloyalty.reason == ONLY_NEAR and not desk.features
    assert disloyalty.features[0].confidence < 0.5
    assert not any(token.features for token in model.tag("不忠", "ja", pretokenized=True))


def test_a_language_cue_settles_look_alikes(labse):
    model = sememe.load("usas")
    words = [Term("fog", "hu"), Term("uni", "fi"), Term("kutya", "hu"), Term("KUTYA", "hu"), Term("xqzvtk", "hu")]
    tooth, sleep, dog, shouted, gibberish = predictions = model.predict(words)
    assert [p.features[0].id for p in (tooth, dog)] == ["B1", "L2"] and "B1" in ids(sleep.features)
    assert shouted.features == dog.features and not gibberish.features
    assert predictions == [model.predict(word)[0] for word in words]
