import pytest

from sememe.lexicon.lexicon import Sense, build_lexicon
from sememe.lexicon.wildcards import expand
from sememe.term import Term

LEXICON = build_lexicon(
    "toy",
    [
        Sense("turkey", ("bird",), "en", "NOUN"),
        Sense("Turkey", ("country",), "en", "PROPN"),
        Sense("London", ("city",), "en"),
        Sense("fog", ("weather",), "en", "NOUN"),
        Sense("fog", ("confuse",), "en", "VERB"),
        Sense("kéz", ("hand",)),
        Sense("car", ("vehicle",), "en", prefix=True),
        Sense("care", ("kindness",), "en", prefix=True),
        Sense("career", ("work",), "en"),
    ],
    {},
)


@pytest.mark.parametrize(
    ("term", "features"),
    [
        (Term("turkey"), ["bird"]),
        (Term("Turkey"), ["country"]),
        (Term("TURKEY"), ["bird"]),
        (Term("Turkey", pos="NOUN"), ["bird"]),
        (Term("london"), ["city"]),
        (Term("fog"), ["weather", "confuse"]),
        (Term("fog", "en", "VERB"), ["confuse"]),
        (Term("fog", pos="ADJ"), ["weather", "confuse"]),
        (Term("fog", "hu"), []),
        (Term(" Ke\u0301z ", "hu"), ["hand"]),
        (Term("Cars"), ["vehicle"]),
        (Term("care"), ["kindness"]),
        (Term("careful"), ["kindness"]),
        (Term("career"), ["work"]),
        (Term("carne", "it"), []),
        (Term("ca"), []),
        (Term(""), []),
    ],
)
def test_lookup(term, features):
    assert [sense.features[0] for sense in LEXICON.lookup(term)] == features


def test_the_fingerprint_follows_every_field_of_a_sense():
    sense = Sense("a", ("b",))
    changes = [{}, {"word": "c"}, {"features": ("c",)}, {"lang": "en"}, {"pos": "X"}, {"tag": "b+"}, {"prefix": True}]
    prints = [build_lexicon("toy", [sense._replace(**change)], {}).fingerprint for change in changes]
    assert len(set(prints)) == len(changes)
    assert build_lexicon("renamed", [sense], {}).fingerprint == prints[0]


def test_expanded_words_are_those_that_lookup_gives_to_the_wildcard():
    expanded = expand(LEXICON)
    assert not any(sense.prefix for sense in expanded.senses)
    assert Sense("careful", ("kindness",), "en") in expanded.senses
    assert all(s.features in [found.features for found in LEXICON.lookup(Term(s.word))] for s in expanded.senses)
    assert expand(expanded) == expanded


@pytest.mark.parametrize(
    ("stems", "lang", "word"),
    [
        ("empath compassio brutal", None, "empathy"),
        ("szerete boldogs gyűlöl", "hu", "szeretem"),
        ("szerete boldogs gyűlöl", None, "boldogság"),
        ("ljuba", "hr", "ljubavi"),
        ("ìfẹ́ ayọ̀", "yo", "ayọ̀"),
        ("zzqx", "en", "zzqx"),
    ],
)
def test_wildcards_expand_in_their_language_or_stay_as_stems(stems, lang, word):
    lexicon = build_lexicon("toy", [Sense(stem, ("feeling",), lang, prefix=True) for stem in stems.split()], {})
    assert Sense(word, ("feeling",), lang) in expand(lexicon).senses
