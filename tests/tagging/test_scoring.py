"""Documents' scores: frames, deleted words, negation, continuous scores, and their check against codes."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

import sememe
from sememe import SememeError
from sememe.evaluation import validation
from sememe.files.sheets import write_sheet
from sememe.files.storage import cache_folder
from sememe.language.language import Language
from sememe.tagging.negation import Negation


@pytest.fixture
def model(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return sememe.load(*toy, lexicon_lang="en")


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, pl.LazyFrame])
def test_a_frame_gives_a_frame_of_its_kind(model, kind):
    columns = {"id": [7, 7, 9], "text": ["A dog, a wolf.", None, "dog"], "lang": ["en", "en", "hu"], "words": [0.5] * 3}
    scores = model.score(kind(columns), exact=True, features="animal")
    assert type(scores) is kind
    rows = (
        scores.replace({np.nan: None}).to_dict("records")
        if kind is pd.DataFrame
        else scores.lazy().collect().to_dicts()
    )
    assert list(rows[0]) == ["id", "lang", "words_metadata", "words", "animal", "animal_share"]
    assert [list(row.values()) for row in rows] == [
        [7, "en", 0.5, 4, 2, 0.5],
        [7, "en", 0.5, 0, 0, None],
        [9, "hu", 0.5, 1, 0, 0],
    ]


def test_the_rows_line_up_with_those_given(model):
    frame = pd.DataFrame({"text": ["saw", np.nan, "dog dog"], 3: list("abc")}, index=[5, 5, 1])
    for given_ in (frame, frame["text"]):
        scores = model.score(given_, "en", values="counts")
        assert (list(scores.index), list(scores["id"]), list(scores["animal"])) == ([5, 5, 1], [1, 2, 3], [0, 0, 2])
    assert [row["animal"] for row in model.score(list(frame["text"]), "en")] == [0, 0, 2]
    assert [row["words"] for row in model.score([pd.NA, None, "None"], "en")] == [0, 0, 1]
    assert model.score(frame[:0], "en").shape == (0, 17)


def test_no_heading_is_used_twice(cli, tmp_path):
    write_sheet(
        lexicon := tmp_path / "a.csv", [("word", "feature"), *zip("abcd", ["id", "words", "x", "x_share"], strict=True)]
    )
    (texts := tmp_path / "b.csv").write_text("text,x,x_metadata\na b b c c c d d d d,p,q\n")
    headings, row = csv.reader(cli("score", texts, "--lexicon", lexicon, "--exact", "--lang", "en").out.splitlines())
    assert len(set(headings)) == len(headings)
    wanted = {
        "id": "1",
        "words": "10",
        "id_count": "1",
        "words_count": "2",
        "x": "3",
        "x_share": "4",
        "x_metadata": "q",
    }
    assert dict(zip(headings, row, strict=True)).items() >= wanted.items()


@pytest.mark.parametrize("name", ["checked.csv", "checked.xlsx"])
def test_a_deleted_word_stays_out(model, toy, name, caplog):
    header, *rows = (
        model.find(words=["puppy", "axe"], lang="en").to_pandas().pipe(lambda f: [list(f), *f.values.tolist()])
    )
    write_sheet(Path(name), [header, *(row for row in rows if row[0] != "puppy")])
    Path("a.txt").write_text("puppy, puppy, axe, pear")

    def counts(texts=Path("a.txt"), **options):
        (row,) = model.score(texts, **options)
        return row["animal"], row["tool"], row["food"]

    assert counts(lang="en") == (2, 1, 1)
    assert counts(lang="en", own_lexicon=name) == (0, 1, 1)
    assert counts(model.index("a.txt", "a.index", "en", own_lexicon=name)) == (0, 1, 1)
    assert model.score("puppy", "en", own_lexicon=name, continuous=True)[0]["animal_score"] == 0
    shutil.rmtree(cache_folder() / "found")
    assert counts(lang="en", own_lexicon=name) == (0, 1, 0) and "another machine" in caplog.text


def test_a_deleted_word_stays_out_when_the_list_is_the_lexicon(model, toy):
    found = model.find(words=["dog", "wolf", "puppy", "saw", "axe", "pear"], lang="en").to_pandas()
    edited = found[found["word"] != "puppy"]
    counts = [sememe.score("puppy", "en", lexicon=f, space=toy[1])[0]["animal"] for f in (edited, edited.iloc[:, :2])]
    assert counts == [0, 1]


@pytest.mark.parametrize(
    ("lang", "text", "negated"),
    [
        ("en", "Not very kind, and cruel", "very kind"),
        ("en", "It isn’t cruel but kind", "cruel"),
        ("en", "never was so very kind", "was so very"),
        ("de", "Gut, ich helfe nicht.", "ich helfe"),
        ("fr", "Il n'est pas juste", "est juste"),
        ("tr", "Adil değil ama iyi", "Adil"),
        ("ja", "親切ではありません。", "親切 で は あり"),
        ("zh", "他没有爱心，很残忍", "爱心"),
    ],
)
def test_a_negator_reaches_into_its_clause(lang, text, negated):
    tokens = [token[0] for token in Language.of(lang).tokenise(text)]
    flags = Negation(Language.of(lang)).negated(tokens)
    assert [token for token, flag in zip(tokens, flags, strict=True) if flag] == negated.split()


@pytest.mark.parametrize("exact", [True, False])
def test_negated_words_are_left_out_of_the_counts_but_not_the_size(model, exact):
    texts = ["It isn't a dog. A wolf!", "not", "dog"]
    plain, skipped = (model.score(texts, "en", exact=exact, skip_negated=skip) for skip in (False, True))
    assert [[row["animal"] for row in rows] for rows in (plain, skipped)] == [[2, 0, 1], [1, 0, 1]]
    assert plain[0]["words"] == skipped[0]["words"]


def test_a_language_with_no_known_negators_needs_them_named():
    options = {"lexicon": {"animal": ["ajá"]}, "lang": "yo", "exact": True}
    with pytest.raises(SememeError, match=r"Yoruba.*--negator"):
        sememe.score("kò ajá", skip_negated=True, **options)
    assert sememe.score("kò ajá, ajá", negators="kò", **options)[0]["animal"] == 1


def test_a_dictionary_shows_the_negators_of_any_language(tmp_path):
    (path := tmp_path / "crs-en.tsv").write_text("crs\ten\npa\tnot\nme\tbut\nlisyen\tdog\nsat\tcat\n")
    model = sememe.load({"dog": ["lisyen"], "cat": ["sat"]}, dictionaries=path, lexicon_lang="crs")
    (row,) = model.score("pa lisyen me sat", "crs", exact=True, skip_negated=True)
    assert (row["dog"], row["cat"]) == (0, 1)


def test_a_continuous_score_is_the_mean_probability_of_the_words(model, cli, toy):
    (prediction,) = model.predict("pear", "en", top=7)
    chance = {feature.id: feature.confidence for feature in prediction.features}["tool"]
    (row,) = model.score("saw, pear dog", "en", continuous=True)
    assert chance > 0 and row["tool"] == 1 and row["tool_score"] == pytest.approx((1 + chance) / 3, abs=1e-6)
    Path("a.txt").write_text("saw, pear dog")
    command = "score", "a.txt", "--lexicon", toy[0], "--space", toy[1], "--lexicon-lang", "en", "--lang", "en"
    assert json.loads(cli(*command, "--continuous", "--format", "jsonl").out)["scores"]["tool"] == row["tool_score"]
    assert "Leave out --exact" in cli(*command, "--continuous", "--exact").err


@pytest.mark.parametrize(
    ("text", "lang", "note"),
    [
        (
            "dog wolf",
            "hu",
            "None of the 2 words in Hungarian (hu) matched a feature. The lexicon toy.tsv is in English",
        ),
        ("dog" + " dogs" * 999, "en", "Only 1 of the 1,000 words in English (en) matched a feature. --exact counts"),
        ("dog dogs", "en", ""),
    ],
    ids=["language", "few", "enough"],
)
def test_a_note_says_why_little_matches(model, caplog, text, lang, note):
    model.score(text, lang, exact=True)
    assert note in caplog.text and bool(note) == ("matched" in caplog.text)


@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.integers(0, 4)), max_size=30))
def test_the_measures_are_those_of_scipy_and_scikit_learn(rows):
    found, coded, amounts = np.array([(0, 0, 0), (1, 1, 1), *rows], float).T
    for name in ("f1", "precision", "recall"):
        assert getattr(validation, name)(found, coded) == pytest.approx(getattr(metrics, f"{name}_score")(coded, found))
    assert validation.spearman(amounts, coded) == pytest.approx(stats.spearmanr(amounts, coded).statistic)


def test_the_interval_is_close_to_fishers():
    x, noise = np.random.default_rng(0).normal(size=(2, 400))
    expected = stats.pearsonr(x, x + noise)
    result = validation.with_interval(validation.pearson, x, x + noise, 0)
    assert result == pytest.approx((expected.statistic, *expected.confidence_interval()), abs=0.015)


@pytest.mark.parametrize(
    ("yes", "no", "column"), [(1, 0, "Animal"), ("Yes", "no", "animal"), ("animal", "other", "topic")]
)
def test_scores_are_checked_against_codes(model, cli, toy, yes, no, column):
    rows = [("dog", yes)] * 6 + [("wolf", no)] * 2 + [("saw", yes)] * 4 + [("bread", no)] * 8 + [("dog", "")]
    write_sheet(Path("a.csv"), [("text", column), *rows])
    run = cli(
        "validate", "a.csv", "--coded", column, "--lexicon", toy[0], "--exact", "--lang", "en", "--format", "jsonl"
    )
    found = {row["measure"]: row for row in map(json.loads, run.out.splitlines())}
    assert [found[name]["value"] for name in ("precision", "recall", "f1", "pearson")] == [0.75, 0.6, 0.667, 0.408]
    assert 0.2 < found["f1"]["low"] < 0.667 < found["f1"]["high"] < 1 and found["f1"]["documents"] == 20
    assert vars_of(model.validate(pd.read_csv("a.csv"), column, "en", exact=True)[0]) == found["f1"]


def vars_of(result):
    return {name: getattr(result, name) for name in result.__slots__}


def test_ratings_are_only_correlated_and_wrong_codes_are_named(model):
    frame = pl.DataFrame(
        {"text": ["dog " * n + "saw " * (5 - n) for n in range(6)], "rating": range(6), "x": list("abcdef")}
    )
    found = model.validate(frame, "rating", "en", features=["animal", "tool", "food"])
    assert [(row.measure, row.value) for row in found][::2] == [("pearson", 1), ("pearson", -1), ("pearson", None)]
    for column, message in (("x", "holds 'a'"), ("y", "only 'rating', 'x'")):
        with pytest.raises(SememeError, match=message):
            model.validate(frame, column, "en")
