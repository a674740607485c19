import numpy as np
import pytest

import sememe
from sememe import SememeError, Term


def test_scores_on_paper(toy):
    """Puppy's cosines are 0.96 to dog, 0.768 to wolf, 0.28 to apple and 0.224 to bread."""
    (puppy,) = sememe.load(*toy, "neighbours").predict("puppy")
    dog, wolf, apple, bread = 0.96 * 0.8, 0.768 * 0.8**2, 0.28 * 0.8**3, 0.224 * 0.8**4
    expected = {"animal": dog + wolf, "pet": dog, "wild": wolf, "food": apple + bread, "fruit": apple}
    assert [feature.id for feature in puppy.features] == list(expected)
    assert [feature.score for feature in puppy.features] == pytest.approx(list(expected.values()), abs=1e-3)
    assert [item.word for item in puppy.evidence] == ["dog", "wolf", "apple"]
    assert not puppy.listed and puppy.features[0].confidence is None


def test_scores_match_the_formula(tmp_path):
    chance = np.random.default_rng(0)
    vectors = chance.normal(size=(320, 12))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    features = [set(chance.choice(15, 3)) for _ in range(300)]
    lexicon, space = tmp_path / "lexicon.tsv", tmp_path / "space.vec"
    lexicon.write_text("".join(f"w{i}\t{' '.join(f'f{f}' for f in own)}\n" for i, own in enumerate(features)))
    space.write_text("".join(f"w{i} {' '.join(map(str, row))}\n" for i, row in enumerate(vectors)))
    predictions = sememe.load(lexicon, space, "neighbours").predict([f"w{i}" for i in range(300, 320)], top=15)
    for query, prediction in zip(vectors[300:], predictions, strict=True):
        ranked = list(enumerate(sorted(range(300), key=lambda i: -vectors[i] @ query)[:100], 1))
        expected = {f"f{f}": sum(vectors[i] @ query * 0.8**r for r, i in ranked if f in features[i]) for f in range(15)}
        assert {feature.id: feature.score for feature in prediction.features} == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("method", ["blend", "neighbours", "prototypes"])
def test_every_method_keeps_the_contract(toy, method):
    toy[0].write_text(toy[0].read_text().replace("\n", " thing\n").replace("features thing", "features"))
    words = ["  Dog ", "puppy", "nowhere", "", "x" * 501, "puppy"]
    model = sememe.load(*toy, method)
    predictions = model.predict(words, top=2)
    assert [prediction.word for prediction in predictions] == words
    assert predictions[0].listed and [feature.id for feature in predictions[0].features] == ["animal", "pet"]
    assert predictions[1].features and predictions[1].evidence
    assert all(prediction.reason and not prediction.features for prediction in predictions[2:5])
    assert predictions == [model.predict(word, top=2)[0] for word in words]


def test_a_look_alike_is_not_listed(toy):
    model = sememe.load(*toy, lexicon_lang="en")
    found = model.predict([Term("dog"), Term("dog", "eng"), Term("dog", "da")])
    assert [prediction.listed for prediction in found] == [True, True, False]


def test_an_edited_lexicon_is_not_served_from_the_cache(toy):
    assert sememe.load(*toy).predict("puppy")[0].features[0].id == "animal"
    toy[0].write_text(toy[0].read_text().replace("animal", "beast"))
    assert sememe.load(*toy).predict("puppy")[0].features[0].id == "beast"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(([float("nan")],), "not a word"), (("dog", "hungry!"), "language code"), (("dog", None, 0), "at least 1")],
)
def test_mistakes_are_named(toy, arguments, message):
    with pytest.raises(SememeError, match=message):
        sememe.load(*toy).predict(*arguments)
