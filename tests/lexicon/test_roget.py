import gzip
import re
import runpy
from pathlib import Path

import pytest

from sememe.lexicon.load import load_lexicon
from sememe.lexicon.roget import DATA
from sememe.term import Term

SCRIPT = Path(__file__).parents[2] / "scripts" / "build_roget.py"


@pytest.fixture(scope="module")
def roget():
    return load_lexicon("roget")


@pytest.mark.parametrize(
    ("word", "label", "pos"),
    [
        ("dog", "Animal", "NOUN"),
        ("book", "Book", "NOUN"),
        ("canoe", "Ship", "NOUN"),
        ("pianist", "Musician", "NOUN"),
        ("happy", "Pleasure", "ADJ"),
        ("forgive", "Forgiveness", "VERB"),
        ("mosque", "Temple", "NOUN"),
    ],
)
def test_the_likeliest_sense_comes_first(roget, word, label, pos):
    first = roget.lookup(Term(word))[0]
    assert (roget.features[first.features[0]].label, first.pos) == (label, pos)


def test_entries_are_plain_words_and_features_are_distinct(roget):
    assert all(re.fullmatch(r"[A-Za-z']{2,}([ -][A-Za-z']+){0,2}", sense.word) for sense in roget.senses)
    assert not {"etc", "adj", "Adv", "ens", "esse", "ergo sum cogito"} & {sense.word for sense in roget.senses}
    assert all(re.fullmatch(r"[A-Z]\w+", id_) for id_ in roget.features)
    assert len({feature.label for feature in roget.features.values()}) == len(roget.features)


def test_heads_by_part_of_speech():
    lexicon = load_lexicon("roget-pos")
    assert lexicon.lookup(Term("handcuff", pos="VERB"))[0].features == ("Restraint_V",)
    assert lexicon.features["Restraint_V"].label == "Restraint (verb)"


def test_the_script_rebuilds_the_shipped_list(data):
    text = (data / "lexicons" / "roget-1911-gutenberg.txt").read_text("ascii")
    built = set(runpy.run_path(str(SCRIPT))["build"](text).splitlines())
    shipped = set(gzip.decompress(DATA.read_bytes()).decode().splitlines())
    # Not exactly: the word lists that vet the entries change a little between releases.
    assert len(built ^ shipped) < len(shipped) / 50
