import json

import numpy as np
import pytest

import sememe
from sememe.knowledge.knowledge import Knowledge
from sememe.knowledge.vocabulary import is_word, vocabulary


@pytest.fixture
def model(toy):
    return sememe.load(*toy, "neighbours", lexicon_lang="en")


def test_without_dictionaries_the_similarity_is_the_cosine(model):
    (pair,) = model.similar("dog", "wolf", "en")
    assert (pair.similarity, pair.features) == (pytest.approx(0.8), ("animal",))
    found = model.similar("dog", lang="en", top=2)
    assert [(each.other, each.similarity) for each in found] == [("puppy", 0.96), ("wolf", 0.8)]


def test_an_unknown_word_is_like_no_other(model, caplog):
    (pair,) = model.similar("dog", "xqzv", "en")
    assert pair.similarity is None and pair.reason.startswith("'xqzv' is unknown")
    assert model.similar("xqzv", lang="en") == [] and pair.reason in caplog.text


def test_the_command_gives_what_the_call_gives(cli, toy, model):
    options = "--lexicon", toy[0], "--space", toy[1], "--method", "neighbours", "--lang", "en"
    lines = cli("similar", "apple", *options, "--top", 2, "--format", "jsonl").out.splitlines()
    assert [json.loads(line)["other"] for line in lines] == [each.other for each in model.similar("apple", top=2)]
    assert cli("similar", "apple", "bread", *options).out.splitlines()[-1].split()[-2:] == ["0.80", "food"]
    assert cli("similar", "xqzv", *options, "--format", "csv").out.startswith("word,lang,other,")


def test_cosines_agree_with_a_plain_reference(wordnet):
    graph = Knowledge().graph
    meaning, others = ((1, 0.7), (7, 0.3)), [((1, 0.7), (7, 0.3)), ((0, 1.0),), ((8, 0.5), (10, 0.5))]
    dense = graph.vectors.to_scipy().toarray()
    first, *rest = (sum(share * dense[row] for row, share in synsets) for synsets in [meaning, *others])
    expected = [first @ other / np.linalg.norm(first) / np.linalg.norm(other) for other in rest]
    assert graph.cosines(meaning, others) == pytest.approx(expected, abs=1e-6)


def test_a_vocabulary_has_lemmas_as_they_are_written(wordnet, wiktionary):
    wiktionary(
        "greek", "σκύλος | noun | dog", "σπίτι | noun | house", "σπίτια | noun | plural of σπίτι",
        "Τουρκία | name | Turkey", "-ος | noun | tool", "σκύλα | noun | bitch, dog", "ξψζσκυλος | noun | dog",
    )  # fmt: skip
    words = {each.word: (each.is_name, each.is_insult) for each in vocabulary(Knowledge(), "el")}
    plain = dict.fromkeys(["σκύλος", "σπίτι"], (False, False))
    assert words == plain | {"Τουρκία": (True, False), "σκύλα": (False, True)}


@pytest.mark.parametrize("text", ["-ness", "a", "USA", "3D", "e.g.", "", "dog-"])
def test_what_is_no_word(text):
    assert not is_word(text)


def test_real_answers(labse):
    model = sememe.load()
    dogs = [each.other for each in model.similar("dogs", lang="en")]
    assert "puppy" in dogs and not {"dog", "dogs", "bitch"} & set(dogs)
    (bread, *_) = model.similar("kenyér", lang="hu", in_lang="en")
    assert (bread.other, bread.labels) == ("bread", ("Food",))
    assert model.similar("violin", "cello")[0].similarity > 0.5 > model.similar("violin", "tax")[0].similarity
    assert model.similar("xqzvwk") == model.similar("the") == []
