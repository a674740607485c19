import csv
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.tagging.corpus.matches import find
from sememe.tagging.corpus.query import Atom, Operation, QueryStep, parse_query
from sememe.tagging.corpus.search import Line, Search
from sememe.tagging.corpus.store import Corpus

MATCHES = {
    "L2": ["dog", "chicken"],
    "l2 AND NOT F1": ["dog"],
    "wolf AND NOT bread": ["dog"],  # Features by example.
    "S2": ["man", "person", "man"],  # With S2.2.
    "S2 M1 AND pos:verb": ["man runs"],  # Not across lines.
    "S2 []{0,2} M1": ["man runs", "man can't run"],
    "S2 [] M1": ["man can't run"],
    "O4.6": ["stubs"],  # An expression is one match.
    "O4.6 []{1,3} O4.6": ["stubs the cigarette out"],
    '"the" F1 "."': ["the hot dogs."],
    '"DOG"': ["dog", "dogs"],
    "word:dog": ["dog"],
    '"*’*"': ["Qzxw's", "can't"],
    "A5.1+ (F1 OR I*)": ["Good bread", "good money"],
    "tag:A5.1-": [],
    "/DOGS?/": ["dog", "dogs"],
    r"lemma:/r\w+/ AND NOT /.*s/": ["run"],
    "(/c[^a].*/ OR /(m)oney/) pos:/V.*/": ["chicken walk"],
    "feature:/S2/": ["person"],  # Without S2.2.
    "tag:/L2\\/.*/ AND pos:content": ["chicken"],
    "/good/[]{0,1}/money/": ["good money"],
    "source:template AND F1": ["hot dogs"],
    '''"');--" OR "\0" OR "(*"''': [],
}


def test_queries(corpus):
    assert {query: [line.match for line in Search(corpus, query)] for query in MATCHES} == MATCHES


def test_pages_lines_and_documents(corpus):
    page = Search(corpus, "person", context=6).page(1, offset=2)
    assert page.total == 3
    assert page.lines == [Line("b'\"", 1, 35, 38, "zxw's ", "man", " can't", ["S2.2m"], {"genre": "news", "year": "2"})]
    assert "person is read as S2" in page.notes[0]
    assert Search(corpus, "S2", {"genre": ["tale", "x"], "id": ["a"]}).page(0).total == 2


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("", "its end: a feature or a word should come"),
        ("(L2 F1)", r"character 5 .*AND, OR or \) should come"),
        ("L2 and F1", "Write AND"),
        ('"dog', "character 1"),
        ('"hot dog"', '"hot" "dog"'),
        ("L2 []{3,1} F1", "smaller number first"),
        ("L2 []{0,101} F1", "0 to 100"),
        ("colour:red", "no field 'colour'"),
        ("pos:thing", "'thing' is no pos"),
        ("L22", "no feature 'L22'. Close ones: L2"),
        ("/dog", "should end with a slash"),
        ("/do(g/", r"'do\(g' can't be read \(missing \)"),
        (r"/(.)\1/", "no look-arounds or back-references"),
        (r"/\bdog/", "one whole token"),
        ("/(a{999}){999}/", "can't be read"),
        ("(" * 500, "nested over 20"),
        ("NOT " * 200 + "L2", "nested over 20"),
        ("L2 " * 13, "only 12 tokens"),
        ("x" * 10**6, "limit is 1,000"),
    ],
    ids=range(19),
)
def test_wrong_queries(query, message):
    with pytest.raises(SememeError, match=message):
        Search(Corpus.open(Path(__file__).parent / "stored/version-1"), query)


def test_and_binds_closer_than_or_and_both_closer_than_a_sequence():
    a, b, c, d = (Atom("feature", name) for name in "abcd")
    either = Operation("OR", (a, Operation("AND", (Operation("NOT", (b,)), c))))
    assert parse_query("a OR NOT b AND c []{2} d") == [QueryStep(either), QueryStep(d, (2, 2))]


def test_any_query_is_answered_or_refused(corpus):
    pieces = ["L2", "AND", "OR", "NOT", "(", ")", "[]", "[]{0,2}", '"dog"', "pos:NOUN", "*", "\ud800", '"\ud800"']
    values = st.tuples(
        st.sampled_from(['"%s"', "tag:%s", "word:%s", "%s", "/%s/"]), st.text("'\"\\*%?$[({\0é:", max_size=4)
    )

    @settings(max_examples=120)
    @given(st.lists(st.sampled_from(pieces) | values.map(lambda pair: pair[0] % pair[1]), max_size=4).map(" ".join))
    def check(query):
        try:
            assert Search(corpus, query).page(1).total >= 0
        except SememeError as error:
            assert "Can't read the index" not in str(error)

    check()


@given(st.randoms(use_true_random=False))
def test_sequences_are_those_of_a_plain_search(random):
    passages = np.cumsum([random.random() < 0.15 for _ in range(25)])
    steps = [QueryStep(None, (least := random.randrange(2), least + random.randrange(3))) for _ in range(3)]
    steps = steps[: random.randint(1, 3)]
    passing = [[token for token in range(25) if random.random() < 0.5] for _ in steps]

    def last(step, token):
        if token not in passing[step] or step == len(steps) - 1:
            return token if token in passing[step] else None
        least, most = steps[step + 1].gap
        ends = (last(step + 1, token + 1 + gap) for gap in range(least, most + 1))
        return next((end for end in ends if end is not None and passages[end] == passages[token]), None)

    found = find([np.array(tokens, int) for tokens in passing], steps, passages, np.zeros(25, int))
    assert list(zip(*found, strict=True)) == [(t, last(0, t)) for t in range(25) if last(0, t) is not None]


def test_the_command(cli, corpus):
    run = cli("search", corpus.path, "L2", "--limit", 1, "--context", 4)
    assert run.out == "a:1  The [dog] and\n"
    assert "2 found" in run.err
    assert cli("search", corpus.path, "S2", "--count", "--where", "genre=news").out == "1\n"
    assert json.loads(cli("search", corpus.path, "F3", "--format", "jsonl").out)["line"] == 2
    rows = csv.DictReader(cli("search", corpus.path, "S2", "--format", "csv").out.splitlines())
    assert [row["genre"] for row in rows] == ["tale", "tale", "news"]
    assert cli("search", corpus.path, "S2", "--near", "good", "--side", "left", "--count").out == "1\n"
    assert "can't be sorted by 'up'" in cli("search", corpus.path, "S2", "--sort", "up").err
    assert "No document has genre=poem" in cli("search", corpus.path, "S2", "--where", "genre=poem").err
    assert "Choose one of id, genre, year" in cli("search", corpus.path, "S2", "--where", "kind=x").err
    assert "is not an index" in cli("search", corpus.path.parent, "S2").err
