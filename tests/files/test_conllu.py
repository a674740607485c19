from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.files.conllu import Row, Sentence, is_conllu, parse_conllu, read_conllu

SAMPLE = (
    "# text = Don't go to New York\n"
    "1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\tDo\tdo\tAUX\t_\tMood=Imp\t3\taux\t_\t_\n"
    "2\tn't\tnot\tPART\t_\t_\t3\tadvmod\t_\t_\n"
    "2.1\tgo\tgo\tVERB\t_\t_\t_\t_\t0:root\t_\n"
    "3\tNew  York\t_\tPROPN\t_\t_\t0\troot\t_\tSpaceAfter=No\n\n"
)
cells = st.text("a_#|= 人\u2028", max_size=3)
rows = st.tuples(st.sampled_from(["1", "1-2", "5.1"]), *[cells] * 9).map(Row._make)


def test_words_are_neither_ranges_nor_empty_nodes(tmp_path):
    (tmp_path / "sample.txt").write_bytes((SAMPLE * 2).replace("\n", "\r\n").rstrip().encode("utf-16"))
    first, second = read_conllu(tmp_path / "sample.txt")
    assert [word.form for word in first.words] == ["Do", "n't", "New  York"]
    assert second.serialise() == SAMPLE
    assert is_conllu(tmp_path / "sample.txt")


@given(
    st.lists(
        st.builds(Sentence, st.lists(cells.map("#".__add__), max_size=2), st.lists(rows, min_size=1, max_size=3)),
        max_size=3,
    )
)
def test_what_is_written_reads_back(sentences):
    assert list(parse_conllu("".join(s.serialise() for s in sentences).split("\n"), "text")) == sentences


@pytest.mark.parametrize("name", ["en.conllu", "hu.conllu"])
def test_a_treebank_is_written_back_unchanged(data, name):
    path = data / "samples" / name
    assert "".join(sentence.serialise() for sentence in read_conllu(path)) == path.read_text("utf-8")


def test_misc_is_escaped_and_other_attributes_stay():
    row = Row("1", "man", misc="Sem=old|SpaceAfter=No").with_misc("Sem", "human|人,New York")
    assert row.misc == r"SpaceAfter=No|Sem=human\p人,New\sYork"
    assert Row("1", "man").with_misc("Sem", "a").misc == "Sem=a"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1 dog dog NOUN", "line 2 has 1 columns"),
        ("one" + "\t_" * 9, "line 2 .*'one.* an id such as"),
    ],
    ids=["spaces", "id"],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(SememeError, match=message):
        list(parse_conllu(["# text", line], "text"))


def test_an_endless_sentence_is_refused():
    with pytest.raises(SememeError, match="too long for a sentence"):
        list(parse_conllu(repeat("1" + "\t_" * 9), "text"))
