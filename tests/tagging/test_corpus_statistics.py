"""Frequencies, collocates, sorted concordances and keyness, against published examples and plain references."""

import csv
import json
import random
from collections import Counter
from math import log2
from pathlib import Path
from statistics import mean, pstdev

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.image import imread
from scipy.stats import chi2_contingency, power_divergence

from sememe.errors import SememeError
from sememe.language.language import Language
from sememe.tagging.corpus import indexing
from sememe.tagging.corpus.collocates import collocates
from sememe.tagging.corpus.conditions import query_for
from sememe.tagging.corpus.frequencies import frequencies
from sememe.tagging.corpus.keyness import keyness
from sememe.tagging.corpus.search import Search, search
from sememe.tagging.corpus.spelling import define_spelling, lowered
from sememe.tagging.corpus.statistics import association, log_dice, log_likelihood, log_ratio
from sememe.tagging.corpus.store import connect
from sememe.tagging.results import Passage


@pytest.fixture
def index(tagger_with, tmp_path):
    """Indexes documents, each a list of passages, with no prediction. Odd and even documents are the two `half`s."""

    def index(documents, lang="en"):
        passages = [
            Passage(text, str(number), line, {"half": str(number % 2)}, line == 1)
            for number, texts in enumerate(documents)
            for line, text in enumerate(texts, 1)
        ]
        return indexing.build_index(tagger_with(exact=True, lang=lang), passages, tmp_path / lang)

    return index


def table(run):
    return list(csv.DictReader(run.out.splitlines()))


def test_dispersion_in_the_worked_example_of_gries_2020(index):
    parts = "bamnibeup", "basatbewqn", "bcagabesta", "baghabeaat", "bahaabeaxat"
    rows = {row.key: row for row in frequencies(index([[" ".join(part)] for part in parts]), "word")}
    a = rows["a"]
    assert (a.count, a.per_million, a.documents, a.dispersion) == (15, 300_000, 5, 0.18)
    assert [round(rows[key].juilland_d, 3) for key in "abix"] == [0.785, 0.968, 0, 0]


def test_association_in_published_examples():
    assert association(110, 221, 2552, 31_777) == pytest.approx(270.72, abs=0.005)  # As in NLTK's documentation.
    assert association(8, 32, 13, 31_777) == pytest.approx(95.29, abs=0.005)
    assert (log_dice(10, 10, 10), log_dice(5, 10, 10)) == (14, 13)  # Rychlý 2008: one less is half as often.
    assert [log_ratio(n, 10, 1000, 1000) for n in (10, 20, 40, 320)] == [0, 1, 2, 5]  # Hardie 2014.


@given(st.integers(0, 500), st.integers(1, 500), st.integers(500, 10**6), st.integers(500, 10**6))
def test_keyness_is_the_g_statistic_and_the_log_ratio_has_the_sign_of_the_difference(a, b, size_a, size_b):
    expected = [(a + b) * size / (size_a + size_b) for size in (size_a, size_b)]
    statistic = power_divergence([a, b], expected, lambda_="log-likelihood").statistic
    assert log_likelihood(a, b, size_a, size_b) == pytest.approx(statistic, abs=1e-8)
    assert (log_ratio(a, b, size_a, size_b) > 0) == (a / size_a > b / size_b)
    assert log_ratio(a, b, size_a, size_b) == pytest.approx(-log_ratio(b, a, size_b, size_a))


def test_a_count_of_zero_is_a_half_unless_that_would_favour_it():
    assert (log_ratio(0, 4, 100, 100), log_ratio(0, 1, 400, 10**6), log_ratio(1, 0, 10**6, 400)) == (-3, -1, 1)


def test_counts_and_orders_are_those_of_plain_loops_though_documents_span_parts(index, monkeypatch):
    monkeypatch.setattr(indexing, "PART_CHARACTERS", 250)
    dice, vocabulary = random.Random(1), ["dog", "Dog", "wolf", "bread", "the", "zoo", "élan", ",", "."]
    documents = [[dice.choices(vocabulary, k=dice.randrange(12)) for _ in range(size)] for size in (9, 1, 3, 1, 8)]
    corpus = index([list(map(" ".join, document)) for document in documents])
    assert len(corpus.parts) > 2
    documents = [[[word.lower() for word in line if word.isalpha()] for line in document] for document in documents]

    counts = [Counter(word for line in document for word in line) for document in documents[::2]]
    total = sum(counts, Counter())
    rows = frequencies(corpus, "word", where={"half": 0})
    assert {row.key: row.count for row in rows} == total
    for row in rows:
        rates = [own[row.key] / own.total() for own in counts]
        deviations = (abs(own[row.key] / row.count - own.total() / total.total()) for own in counts)
        juilland = 1 - pstdev(rates) / mean(rates) / 2**0.5
        assert (row.documents, row.dispersion) == (sum(map(bool, rates)), pytest.approx(sum(deviations) / 2))
        assert row.juilland_d == pytest.approx(juilland, abs=1e-6)

    lines = [line for document in documents for line in document]
    total = Counter(word for line in lines for word in line)
    for side, steps in {"both": (-2, -1, 1, 2), "left": (1, 2)}.items():
        near = Counter(
            word
            for line in lines
            for place, word in enumerate(line)
            if any(place + step >= 0 and line[place + step : place + step + 1] == ["wolf"] for step in steps)
        )
        rows = collocates(corpus, '"wolf"', "word", window=2, side=side)
        assert {row.key: row.count for row in rows} == near
        assert (signs := [row.count > row.expected for row in rows]) == sorted(signs, reverse=True)
        for row in rows:
            far, inside = total[row.key] - row.count, near.total()
            cells = [[row.count, inside - row.count], [far, total.total() - inside - far]]
            test = chi2_contingency(cells, correction=False, lambda_="log-likelihood")
            assert (row.log_likelihood, row.expected) == pytest.approx((test.statistic, test.expected_freq[0, 0]))
            assert row.log_dice == pytest.approx(14 + log2(2 * row.count / (total["wolf"] + total[row.key])))

    def around(line):
        before, after = ([word for word in text.lower().split() if word.isalpha()] for text in (line.left, line.right))
        return [word.replace("é", "e") for word in [*after[:2], "", ""][:2] + before[-1:]]

    plain = search(corpus, "L2", context=999)
    assert search(corpus, "L2", sort="R1, r2 L1", context=999) == sorted(plain, key=around)
    assert Search(corpus, "L2", context=999, sort="R1,R2,L1").page(5, 7).lines == sorted(plain, key=around)[7:12]
    near = search(corpus, "L2", near="word:zoo", window=2, side="right", context=999)
    assert near == [line for line in plain if "zoo" in around(line)[:2]]
    plot = Search(corpus, "L2").plot()
    assert {each.document: sum(each.stretches) for each in plot.plots} == Counter(line.document for line in plain)


@pytest.mark.parametrize("by", ["feature", "tag", "word"])
def test_each_row_has_a_query_that_finds_what_it_counted(corpus, by):
    for row in frequencies(corpus, by, content=by == "tag")[:: 3 if by == "word" else 1]:
        assert Search(corpus, query_for(corpus, by, row.key, by == "tag")).page(0).total == row.count, row.key


def test_an_index_of_the_first_format_is_counted():
    stored = Path(__file__).parent / "stored/version-1"
    assert {row.key: row.count for row in frequencies(stored, "word")}["the"] == 7
    assert [row.key for row in collocates(stored, '"dog"', "word", window=1, side="left")] == ["hot", "the"]


def test_a_corpus_of_no_words_has_empty_lists(index):
    corpus = index([[""], ["?"]])
    assert frequencies(corpus) == frequencies(corpus, "word") == collocates(corpus, "[]", "word") == []
    assert [line.match for line in search(corpus, "[]", sort="left,match")] == ["?"]


def test_features_near_a_query(corpus):
    rows = {row.key: row for row in collocates(corpus, "M1", window=4, content=True)}
    assert (rows["L2"].count, rows["L2"].left, rows["L2"].right, rows["L2"].examples) == (2, 2, 1, ["chicken", "dog"])
    assert "Z5" not in rows
    assert collocates(corpus, '"nothing"') == []


def test_case_and_typography_follow_the_language(index):
    corpus = index([["IŞIK ışık Işık İyi iyi İYİ isik", "Ali’nin Ali'nin e‑posta e-posta ki\xadtap kitap çay"]], "tr")
    expected = {"iyi": 3, "ışık": 3, "ali'nin": 2, "e-posta": 2, "kitap": 2, "isik": 1, "çay": 1}
    assert {row.key: row.count for row in frequencies(corpus, "word")} == expected
    queries = {
        '"IŞIK"': 3,
        "word:İYİ": 3,
        '"ı*"': 3,
        r"/I\w+/": 3,
        "/İ.*/": 4,
        '"ali’nin"': 2,
        '"e-posta"': 2,
        "/kitap/": 2,
    }
    assert {query: Search(corpus, query).page(0).total for query in queries} == queries
    assert [line.match for line in search(corpus, "/çay|isik|kitap/", sort="match")][:2] == ["çay", "isik"]

    german = index([["Straße Straße STRASSE Straße"], ["Strasse Weg"]], "de")
    assert [(row.key, row.count) for row in frequencies(german, "word")] == [("straße", 5), ("weg", 1)]
    assert {(key.id, key.count, key.reference_count) for key in keyness(german, by="word", group={"half": 0})} == {
        ("straße", 4, 1),
        ("weg", 0, 1),
    }


@pytest.mark.parametrize("lang", [None, "tr"])
def test_sql_spells_every_letter_as_the_language_does(lang):
    language, words = Language.of(lang), [f"a{chr(code)}" for code in [*range(33, 0x600), 0x2019, 0x4E00, 0xAC00]]
    with connect() as database:
        define_spelling(database, language)
        found = database.execute("SELECT folded(w), lowered(w) FROM unnest(?) AS t(w)", [words]).fetchall()
    assert found == [(language.fold(word), lowered(word, language)) for word in words]


def test_a_group_against_the_rest(corpus):
    keys = keyness(corpus, group={"genre": "news"}, content=False)
    best = keys[0]
    assert (best.id, best.count, best.reference_count, best.documents, best.examples) == ("A5.1", 2, 0, 1, ["good"])
    assert (best.log_likelihood, best.log_ratio) == (log_likelihood(2, 0, 9, 22), log_ratio(2, 0, 9, 22))
    assert best.p_value == pytest.approx(0.0261, abs=1e-4)
    assert {"Z5", "Z1"} <= {key.id for key in keys} - {key.id for key in keyness(corpus, group={"genre": "news"})}
    with pytest.raises(SememeError, match="The reference has no content words"):
        keyness(corpus, group={"genre": ["news", "tale"]})


def test_the_commands_and_their_charts(cli, corpus, options, tmp_path):
    (text := tmp_path / "wolves.txt").write_text("wolf " * 30)
    run = cli("keyness", text, corpus.path, *options, "--format", "csv", "--chart", tmp_path / "keys.png")
    assert [table(run)[0][name] for name in ("id", "count", "reference_count")] == ["L2", "30", "2"]
    assert imread(tmp_path / "keys.png").std() > 0
    run = cli("keyness", corpus.path, "--group", "genre=tale", "--group", "genre=Typo", "--by", "lemma", "--all-words")
    assert ("genre=tale" in run.out, " the " in run.out, run.err.count("No document has genre=Typo")) == (True, True, 1)
    assert "Values of genre: 'news', 'tale'" in cli("keyness", corpus.path, "--group", "genre=poem").err
    assert "Give a second corpus" in cli("keyness", corpus.path).err

    first = json.loads(cli("frequencies", corpus.path, "--by", "lemma", "--format", "jsonl", "--limit", 1).out)
    assert (first["key"], first["count"], first["documents"]) == ("the", 7, 2)
    assert first["dispersion"] == pytest.approx(6 / 7 - 22 / 31)
    first = table(cli("collocates", corpus.path, '"good"', "--by", "word", "--window", 1, "--format", "csv"))[0]
    assert (first["key"], first["count"], float(first["log_dice"])) == ("bread", "1", log_dice(1, 2, 1))
    for command in (["frequencies"], ["collocates", "M1"], ["search", "S2"]):
        assert "man" in cli(command[0], corpus.path, *command[1:], "--chart", chart := tmp_path / "chart.svg").out
        assert "S2" in chart.read_text()


def test_corpora_of_different_lexicons_are_refused(cli, corpus, toy, tmp_path):
    (text := tmp_path / "a.txt").write_text("dog")
    assert "the same --lexicon" in cli("keyness", text, corpus.path, "--lexicon", toy[0], "--space", toy[1]).err
