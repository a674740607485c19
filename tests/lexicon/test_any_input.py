"""Every reader gives a well-formed result or the package's own error, whatever it is given."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.lexicon.dictionary import read_dictionary
from sememe.lexicon.load import load_lexicon
from sememe.lexicon.usas import read_templates
from sememe.lexicon.wordlists import read_words

OPENINGS = [
    "",
    "word,pos,lang,features\n",
    "lemma\tsemantic_tags\n",
    "DicTerm,a,b\n",
    "%\n1\ta\n",
    "%\n1\ta\n%\n",
    "NO.=1\nW_C=字\nDEF=",
    "a\tb\tc\td\t1\tu\tN\t",
    "字 字 [zi4] /",
    "mwe_template\tsemantic_tags\n",
    '<?xml version="1.0"?><CmSemanticDomain>',
]
PIECES = [
    *'\t\t\t\n\n\n\r ,;"{}()[]<>|/*%#=_&-1aX字\xa0\x1f',
    "A1.1",
    "a|甲",
    "word",
    "NOUN",
    "en",
    "W_E=",
    "DEF=",
    "nan",
]


def check_every_reader(path):
    with suppress(SememeError):
        lexicon = load_lexicon(path)
        assert all(sense.word and sense.features and all(sense.features) for sense in lexicon.senses)
        assert {feature for sense in lexicon.senses for feature in sense.features} == lexicon.features.keys()
    with suppress(SememeError):
        assert all(left and right for left, right in read_dictionary(path).pairs)
    with suppress(SememeError):
        assert all(template.parts and template.tags for template in read_templates(path))
    with suppress(SememeError):
        assert all(term.word for term in read_words(path))


@settings(max_examples=200)
@given(st.sampled_from(OPENINGS), st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([".txt", ".csv"]))
def test_any_text(tmp_path_factory, opening, pieces, suffix):
    (path := tmp_path_factory.getbasetemp() / f"any{suffix}").write_bytes((opening + "".join(pieces)).encode())
    check_every_reader(path)


@given(st.sampled_from([b"", b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b"BZh"]), st.binary())
def test_any_bytes(tmp_path_factory, signature, content):
    (path := tmp_path_factory.getbasetemp() / "any").write_bytes(signature + content)
    check_every_reader(path)


@pytest.mark.parametrize("opening", OPENINGS)
def test_long_runs_are_read(write, opening):
    """A reader that took quadratic time would stall on these."""
    for run in " ", "(", "{a|", "] ":
        check_every_reader(write(f"{opening}1 {run * 100_000}(x\n"))
