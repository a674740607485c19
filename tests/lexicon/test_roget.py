import importlib
import re
from pathlib import Path

import pytest

from sememe.lexicon.load import load_lexicon
from sememe.lexicon.roget import SECTIONS
from sememe.term import Term

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture(scope="module")
def roget():
    return load_lexicon("roget")


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module


def labels(lexicon, word):
    return [lexicon.features[sense.features[0]].label for sense in lexicon.lookup(Term(word))]


@pytest.mark.parametrize(
    ("word", "label", "pos"),
    [
        ("dog", "Animal", "NOUN"),
        ("book", "Book", "NOUN"),
        ("ship", "Ship", "NOUN"),
        ("canoe", "Ship", "NOUN"),
        ("pianist", "Musician", "NOUN"),
        ("mother", "Parent", "NOUN"),
        ("happy", "Happiness, pleasure", "ADJ"),
        ("forgive", "Forgiveness", "VERB"),
        ("mosque", "Place of worship", "NOUN"),
        ("vaccine", "Remedy", "NOUN"),
        ("laptop", "Computing", "NOUN"),
        ("internet", "Internet", "NOUN"),
    ],
)
def test_the_commonest_sense_comes_first(roget, word, label, pos):
    assert (labels(roget, word)[0], roget.lookup(Term(word))[0].pos) == (label, pos)


@pytest.mark.parametrize(
    ("word", "senses"),
    [
        ("mother", ["Parent", "Family, kinship"]),
        ("woman", ["Woman"]),
        ("gay", ["Sex, sexuality"]),
        ("dog", ["Animal"]),
        ("Jew", ["Religion", "Nationality, ethnicity"]),
        ("Muslim", ["Religion"]),
    ],
)
def test_insulting_senses_are_gone(roget, word, senses):
    assert set(labels(roget, word)) == set(senses)


def test_an_inflected_form_does_not_hide_its_word(roget):
    assert not {"hearts", "books", "artists", "movies", "handcuffs", "Mama"} & {sense.word for sense in roget.senses}


def test_entries_are_plain_words_and_features_are_distinct(roget):
    assert all(re.fullmatch(r"[A-Za-z']+([ -][A-Za-z']+){0,2}", sense.word) for sense in roget.senses)
    assert not {"etc", "adj", "Adv", "ens", "esse", "ergo sum cogito"} & {sense.word for sense in roget.senses}
    assert all(re.fullmatch(r"[A-Z]\w+", id_) for id_ in roget.features)
    assert len({feature.label for feature in roget.features.values()}) == len(roget.features)
    assert all(feature.label == id_ or feature.label not in roget.features for id_, feature in roget.features.items())


def test_heads_by_part_of_speech():
    lexicon = load_lexicon("roget-pos")
    assert lexicon.lookup(Term("handcuff", pos="VERB"))[0].features == ("Restraint_V",)
    assert lexicon.features["Restraint_V"].label == "Restraint (verb)"


def test_every_section_of_1911_keeps_its_id(data, script):
    text = (data / "lexicons" / "roget-1911-gutenberg.txt").read_text("ascii")
    titles, listed = script("roget_text").read_thesaurus(text)
    sections = {f"{head}_{section}" for (_, section), heads in listed.items() for head in heads}
    assert len(titles) >= 1044
    assert sections <= load_lexicon("roget-pos").features.keys()


def test_the_shipped_list_has_the_model_labelled_senses(roget, script):
    build = script("build_roget")
    first, whole = build.read_labelled({build.name_of(feature.label): id_ for id_, feature in roget.features.items()})
    for word, senses in (first | whole).items():
        shipped = [(sense.features[0], sense.pos) for sense in roget.lookup(Term(word)) if sense.word == word]
        assert shipped[: len(senses)] == [(head, SECTIONS[section][0]) for head, section in senses], word


def test_a_head_is_kept_only_if_it_lists_the_words_around_a_sense(script):
    wordnet = script("roget_wordnet")
    meanings = [
        wordnet.Meaning("animal", "N", ["dog", "hound"], "a pet", parents=[1]),
        wordnet.Meaning("animal", "N", ["beast"], "a creature"),
    ]
    senses = {("dog", "N"): [0], ("hound", "N"): [0], ("beast", "N"): [1]}
    fit = script("roget_fit").Fit(wordnet.Meanings(meanings, senses), {"kinds": {}, "vague_kinds": {}, "topics": {}})
    dog = {"Ugliness": 3.0, "Animal": 1.0}
    fit.learn({("dog", "N"): dog, ("hound", "N"): {"Animal": 1.0}, ("beast", "N"): {"Animal": 1.0}})
    assert list(fit.heads("dog", "N", dog)) == ["Animal"]
    assert list(fit.heads("hound", "N", {})) == ["Animal"]
