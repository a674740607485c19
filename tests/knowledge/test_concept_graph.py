import numpy as np
import pytest

from sememe.errors import SememeError
from sememe.knowledge.knowledge import Knowledge
from sememe.term import Term


def test_the_graph_holds_what_the_yaml_says(wordnet):
    graph = Knowledge().graph
    assert (len(graph), graph.members(1), graph.hypernyms(1), graph.pos(7)) == (14, ["dog", "hound"], [0], "VERB")
    assert graph.gloss(6) == "what one pays with: coins and notes"
    assert graph.gloss(8) == "a bird that's kept on farms, " + "and that honks " * 8 + "loudly"
    assert (graph.members(13), graph.row_of(wordnet(4)), graph.row_of("99999999-n")) == (["true"], 4, None)


@pytest.mark.parametrize(
    ("word", "pos", "rows"),
    [
        ("bank", None, [3, 4]),
        ("dog", "VERB", [7]),
        ("geese", None, [8]),
        ("chased", None, [7]),
        ("banks", "NOUN", [3, 4]),
        ("turkey", None, [12, 11]),
        ("Turkey", None, [11, 12]),
        ("zebra", None, []),
    ],
)
def test_an_english_word_is_its_synsets_with_the_likeliest_first(wordnet, word, pos, rows):
    knowledge = Knowledge()
    assert [row for row, _ in knowledge.graph.synsets(word, pos)] == rows
    assert [sense.synsets for sense in knowledge.senses(Term(word, "en", pos))] == [((row, 1.0),) for row in rows]


def test_vectors_have_unit_length_and_bring_relatives_together(wordnet):
    vectors = Knowledge().graph.vectors.to_scipy()
    cosines = (vectors @ vectors.T).toarray()
    assert np.allclose(cosines.diagonal(), 1)
    dog, goose, hammer, house, river = 1, 8, 10, 9, 5
    assert cosines[dog, goose] > 5 * cosines[dog, hammer] > 0
    assert cosines[hammer, house] > cosines[hammer, river] + 0.1


@pytest.mark.parametrize(
    ("word", "match", "rows"), [("houseless", "derivation", {9}), ("river house", "phrase", {5, 9})]
)
def test_an_english_word_that_wordnet_lacks_is_its_parts(wordnet, word, match, rows):
    (sense,) = Knowledge().senses(Term(word, "en"))
    assert (sense.match, set(dict(sense.synsets))) == (match, rows)


def test_files_that_are_cut_short_are_named(wordnet, folder):
    folder("wordnet/noun.Tops.yaml", "00000001-n:\n  definition:\n  - a living")
    with pytest.raises(SememeError, match=r"knowledge.wordnet are damaged"):
        Knowledge().has("en")


def test_an_english_function_word_has_its_class(wordnet):
    (sense,) = Knowledge().senses(Term("The", "en"))
    assert (sense.pos, sense.synsets) == ("DET", ())


@pytest.mark.parametrize(
    ("gloss", "pos", "row"),
    [
        ("bank", None, 3),
        ("bank (of a river)", None, 4),
        ("bank, shore", None, 4),
        ("to dog", None, 7),
        ("dog", "VERB", 7),
        ("a kind of large hammer used by smiths", "NOUN", 10),
        ("wild geese", None, 8),
    ],
)
def test_a_gloss_is_linked_by_its_words_remarks_and_part_of_speech(wordnet, gloss, pos, row):
    (sense,) = Knowledge().senses(Term("xyz", None, pos, gloss))
    assert (sense.synsets[0][0], sense.source) == (row, "gloss")
    assert sum(weight for _, weight in sense.synsets) == pytest.approx(1)
