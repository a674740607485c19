import logging

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sememe.space.preparation import Preparation
from sememe.space.spelling import Spellings, one_slip_apart
from sememe.space.table import VectorTable
from sememe.space.table_space import TableSpace
from sememe.space.vocabulary import Vocabulary
from sememe.term import Term


def space_of(keys, preparation=Preparation.WORDS, forms=None, guesses=False):
    """Each key has an axis of its own, so a vector shows the keys that it was made of."""
    table = VectorTable(keys, 2 * np.eye(len(keys), dtype=np.float32))
    return TableSpace(Vocabulary("hu", table, preparation, forms or {}), "toy", "", guesses)


def keys_of(space, word, pos=None):
    return [space.vocabulary.table.words[axis] for axis in np.flatnonzero(space.embed([Term(word, pos=pos)])[0])]


@pytest.mark.parametrize(
    ("word", "keys"),
    [
        ("Turkey", ["Turkey"]),
        ("turkey", ["turkey"]),
        ("TURKEY", ["turkey"]),
        ("iphone", ["iPhone"]),
        ("new  york", ["New_York"]),
        ("ice cream", ["ice-cream"]),
        ("roast Turkey", ["Turkey", "roast"]),
        ("roast-turkey", ["turkey", "roast"]),
        ("roast goose", []),
        ("turkeys", []),
        ("", []),
        ("-", []),
    ],
)
def test_case_variants_and_phrases(word, keys):
    assert keys_of(space_of(["Turkey", "turkey", "iPhone", "New_York", "ice-cream", "roast"]), word) == keys


def test_rows_have_unit_length_and_a_zero_row_has_a_reason():
    space = space_of(["roast", "duck"])
    vectors = space.embed([Term("duck"), Term("roast duck"), Term("roast goose")])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 0])
    assert space.why_unplaced(Term("roast goose")) == "'goose' is not in the vocabulary of toy"


def test_a_space_of_lemmas_lemmatises_its_queries():
    space = space_of(["kutya", "igen", "ige"], Preparation.LEMMAS)
    assert keys_of(space, "kutyáknak") == keys_of(space, "KUTYÁKNAK") == keys_of(space, "kutya#NOUN") == ["kutya"]
    assert keys_of(space, "igen") == ["igen"]
    assert keys_of(space_of(["kutya"]), "kutyáknak") == []


@pytest.mark.parametrize(
    ("word", "pos", "keys"),
    [
        ("vár", None, ["vár#VERB"]),
        ("vár", "NOUN", ["vár#NOUN"]),
        ("vár#NOUN", None, ["vár#NOUN"]),
        ("Vár#N", None, ["vár#NOUN"]),
        ("várunk", None, ["vár#NOUN"]),
        ("várunk", "VERB", ["vár#VERB"]),
        ("kutyáknak", None, ["kutya#NOUN"]),
        ("buda", "NOUN", ["Buda#PROPN"]),
        ("vár", "ADJ", []),
    ],
)
def test_a_tagged_space_matches_by_part_of_speech(word, pos, keys):
    vocabulary = ["vár#VERB", "#Acc", "vár#NOUN", "kutya#NOUN", "Buda#PROPN"]
    space = space_of(vocabulary, Preparation.MORPHOLOGY, {"várunk": ["vár#NOUN", "vár#VERB"]}, guesses=True)
    assert space.uses_pos
    assert keys_of(space, word, pos) == keys
    assert keys or space.why_unplaced(Term(word, pos=pos)).endswith("but not as ADJ")


@pytest.mark.parametrize(
    ("word", "keys"),
    [
        ("tuz", ["tűz"]),
        ("macsak", ["macska"]),
        ("zongorissta", ["zongorista"]),
        ("telefonnal", ["telefon"]),
        ("okostelefon", ["telefon", "okos"]),
        ("legzongoristább", []),
        ("azongoristák", ["zongorista"]),
        ("okoss", ["okos"]),
        ("fokos", []),
        ("okol", []),
        ("macska2", []),
        ("xyzzyq", []),
    ],
)
def test_an_unknown_word_is_placed_only_on_good_evidence(word, keys, caplog):
    caplog.set_level(logging.INFO, "sememe")
    vocabulary = ["tűz", "macska", "zongorista", "telefon", "okos"]
    assert keys_of(space_of(vocabulary, guesses=True), word) == keys
    assert (f"placed by spelling: {word!r} by" in caplog.text) == bool(keys)
    assert keys_of(space_of(vocabulary), word) == []


@given(st.text("abc", max_size=4), st.text("abc", max_size=4))
def test_one_slip_against_a_list_of_all_slips(a, b):
    cuts = [(a[:at], a[at:]) for at in range(len(a) + 1)]
    slips = {left + new + right[drop:] for left, right in cuts for new in ["", *"abc"] for drop in (0, 1)}
    slips |= {left + right[1::-1] + right[2:] for left, right in cuts}
    assert one_slip_apart(a, b) == (b in slips - {a})


@pytest.mark.parametrize("word", ["zongorista", "abababab", "bookkeeper"])
def test_every_slip_of_a_word_finds_it(word):
    spellings = Spellings([word])
    for at in range(len(word) - 1):
        start, (first, second), end = word[:at], word[at : at + 2], word[at + 2 :]
        for middle in (second + first, second, "x" + second, first + "x" + second):
            assert spellings.like(start + middle + end) == [0]
