import pytest

from sememe.errors import SememeError
from sememe.lexicon.catalogue import CATALOGUE
from sememe.lexicon.lexicon import Sense
from sememe.lexicon.load import load_lexicon
from sememe.term import Term

PETS = "dog\tanimal pet\ncat\tanimal\ncat\tanimal furry\nrose\tplant\n"


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_catalogue_is_as_listed_and_loads_quietly(catalogue, caplog, name):
    lexicon, listing = load_lexicon(name), CATALOGUE[name]
    assert (len({sense.word for sense in lexicon.senses}), len(lexicon.features)) == (listing.words, listing.features)
    assert (lexicon.name, lexicon.languages, lexicon.licence) == (name, [listing.lang], listing.licence)
    assert not caplog.text


def test_a_snapshot_follows_its_source(write, monkeypatch, tmp_path):
    monkeypatch.setenv("SEMEME_DATA", str(tmp_path))
    write("L2:\n  title: Creatures\n", "usas-tags.yaml")
    for word in ["owl", "owl", "fox"]:
        path = write(f"lemma\tpos\tsemantic_tags\n{word}\tNOUN\tL2mf/F1\n", "usas-en.tsv")
        assert load_lexicon("usas").senses == [Sense(word, ("L2", "F1"), "en", "NOUN", "L2mf/F1")]
        assert load_lexicon("usas").fingerprint == load_lexicon(path, "en").fingerprint


def test_a_plus_merges_names_and_paths_that_may_hold_one(write):
    pets, code = write(PETS), write("pointer\tmemory\n", "c++.tsv")
    merged = load_lexicon(f"{code}+Roget+{pets}", "hu")
    assert merged.name == "c++.tsv+roget+file.txt"
    assert merged.licence == "CC BY 4.0 and the WordNet licence"
    assert {"memory", "Restraint", "pet"} <= merged.features.keys()
    assert merged.lookup(Term("rose", "hu")) == [Sense("rose", ("plant",), "hu")]
    assert merged.lookup(Term("canoe", "en"))


def test_the_floor_counts_distinct_words(entries):
    assert entries(PETS, min_count=2) == [("dog", ("animal",)), ("cat", ("animal",))]
    with pytest.raises(SememeError, match="the commonest has 2"):
        entries(PETS, min_count=3)


@pytest.mark.parametrize(
    ("spec", "lang", "message"),
    [
        ("hownett", None, "'hownett' is neither a file nor a lexicon.*roget, roget-pos, hownet"),
        ("roget+", None, "'' is neither"),
        ("roget", "hu", "roget has no 'hu' words, only en"),
    ],
)
def test_mistakes(spec, lang, message):
    with pytest.raises(SememeError, match=message):
        load_lexicon(spec, lang)


def test_the_command_lists_the_catalogue_without_its_files(cli):
    result = cli("lexicons")
    assert result.code == 0
    assert all(text in result.out for text in [*CATALOGUE, "58,429", "CC BY-NC-SA 4.0", "Kornai"])


def test_the_command_describes_a_file(cli, write):
    lines = [line.split() for line in cli("lexicons", write(PETS), "--lexicon-lang", "eng").out.splitlines()]
    assert ["languages", "en"] in lines
    assert ["words", "3"] in lines
    assert ["animal", "animal", "2", "dog,", "cat"] in lines
