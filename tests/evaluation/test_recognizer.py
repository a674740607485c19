import json
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import font_manager
from matplotlib.image import imread
from openpyxl import load_workbook
from sklearn.metrics import cohen_kappa_score

import sememe
from sememe.errors import SememeError
from sememe.evaluation import crosslingual
from sememe.evaluation.judging import ALL, Item, accuracy, cohen_kappa, read_verdicts, word_precisions
from sememe.evaluation.pictures import draw_tsne
from sememe.evaluation.recall import recall_at
from sememe.files.figures import fonts_for
from sememe.lexicon.dictionary import read_dictionary
from sememe.lexicon.fourlang import translation_pairs
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace
from sememe.space.vocabulary import Vocabulary


@pytest.fixture
def toy(tmp_path):
    """The options for a lexicon of animals and tools, in a space where each kind has its own direction."""
    words = ["dog", "cat", "fox", "owl", "hen", "saw", "axe", "pen"]
    vectors = np.hstack([3 * np.repeat(np.eye(2), [5, 3], axis=0), np.diag(np.linspace(1, 1.1, 8))]).astype(np.float32)
    target = VectorTable(["kutya", "macska", "fejsze"], vectors[[0, 1, 6]])
    TrainedSpace(Vocabulary("en", VectorTable(words, vectors)), Vocabulary("hu", target), "mapped").save(
        tmp_path / "space"
    )
    kinds = ["animal =pet", "animal =pet", "animal", "animal", "animal", "tool", "tool", "tool", "animal myth"]
    (tmp_path / "toy.tsv").write_text("".join(f"{w}\t{k}\n" for w, k in zip([*words, "yeti"], kinds, strict=True)))
    return "--lexicon", tmp_path / "toy.tsv", "--space", tmp_path / "space"


def records(run):
    assert run.code == 0, run.err
    return list(map(json.loads, run.out.splitlines()))


def test_recall_on_paper():
    answers = [("axb", "ab"), ("abc", "abcd"), ("xyz", "a")]
    mrr = (1 / 1 + 2 / 3 + 1 + 1 + 1 + 0) / 6
    assert recall_at(answers, 3) == pytest.approx((1 / 3, 1 / 2, 5 / 7, 5 / 6, mrr))


@given(st.lists(st.tuples(st.permutations("abcde"), st.sets(st.sampled_from("abcdef"), min_size=1)), min_size=1))
def test_recall_has_the_identities_of_the_papers_table(answers):
    first, fifth = recall_at(answers, 1), recall_at(answers, 5)
    assert first.mrr == pytest.approx(first.rf_possible)
    assert first.rw <= first.rw_possible <= 1 and first.rf <= fifth.rf <= fifth.rf_possible <= 1


def test_the_sanity_check_tests_the_words_in_the_space(cli, toy):
    first, fifth, *_ = records(cli("evaluate", "sanity", *toy, "--format", "jsonl"))
    assert (first["Rw"], first["Rf"], first["Rf(poss)"], fifth["Rf"]) == (0.75, 0.8, 1, 1)
    assert (first["tested"], first["coverage"]) == (8, round(8 / 9, 4))


def test_a_held_out_word_loses_the_feature_that_only_it_has(cli, toy):
    toy[1].write_text("dog\ta\ncat\tb\nsaw\tc\n")
    for options, recall in [((), 1), (("--held-out", 1), 0)]:
        assert records(cli("evaluate", "sanity", *toy, *options, "--format", "jsonl"))[-1]["Rf"] == recall


def test_table_1_counts_before_and_after(cli, toy):
    rows = [line.split()[-4:] for line in cli("lexicons", toy[1], *toy[2:]).out.splitlines()[-3:]]
    clusters = len(sememe.load(toy[1], toy[3], "prototypes").scorer.centroids)
    assert rows == [
        ["4", "9", "12", "3.0"],
        ["3", "8", "10", "3.3"],
        [f"{clusters}", "8", "10", f"{10 / clusters:.1f}"],
    ]


def test_held_out_concepts_are_in_neither_lexicon_nor_seeds(cli, catalogue, tmp_path):
    assert cli("evaluate", "crosslingual", "--held-out", 50, "--write-seeds", tmp_path / "seeds.tsv").code == 0
    concepts, seeds = crosslingual.choose_concepts(50, 0), read_dictionary(tmp_path / "seeds.tsv").pairs
    english = set().union(*concepts.values())
    assert len(seeds) > 3000 and not any(en in english or hu in concepts for en, hu in seeds)

    # Each Hungarian word lies exactly on its translation, so a concept left in the lexicon would score perfectly.
    pairs = translation_pairs().pairs
    vectors = np.float32([np.random.default_rng(zlib.crc32(en.encode())).normal(size=32) for en, _ in pairs])
    sides = [Vocabulary(lang, VectorTable([pair[n] for pair in pairs], vectors)) for n, lang in enumerate(["en", "hu"])]
    TrainedSpace(*sides, "mapped", seeds=seeds).save(tmp_path / "fair")
    TrainedSpace(*sides, "mapped", seeds=pairs).save(tmp_path / "seen")
    arguments = "evaluate", "crosslingual", "--held-out", 50, "--format", "jsonl", "--space"
    (result,) = records(cli(*arguments, tmp_path / "fair"))
    assert (result["words"], result["coverage"]) == (50, 1) and result["MAP"] < 0.15
    assert "had all 50 test concepts as seeds" in cli(*arguments, tmp_path / "seen").err


def test_accuracy_on_paper():
    marks = {("dog", "bark"): 1, ("dog", "horn"): 0, ("cow", "horn"): 1, ("cow", "wheel"): 0}
    judge = {Item("4lang", "animals", *key): bool(mark) for key, mark in marks.items()}
    judge[Item("4lang", "vehicles", "car", "wheel")] = True
    table = accuracy([judge])
    assert table["4lang", "animals"] == (0.5, 0.75, 3, 2)
    assert table["4lang", ALL] == (0.6, 0.8, 3, 2)
    assert word_precisions([judge]) == {"4lang": [1, 0.5, 0.5]}


@given(st.lists(st.tuples(st.booleans(), st.booleans())))
def test_kappa_agrees_with_scikit_learn(marks):
    first, second = ({item: pair[judge] for item, pair in enumerate(marks)} for judge in (0, 1))
    if len({*first.values(), *second.values()}) < 2:
        assert cohen_kappa(first, second) is None
    else:
        assert cohen_kappa(first, second) == pytest.approx(cohen_kappa_score(*zip(*marks, strict=True)))


def test_from_domains_to_a_sheet_to_figures(cli, toy, tmp_path):
    (tmp_path / "domains.csv").write_text("Domain;Word\nhouse pets;kutya\nhouse pets;macska\ntools;fejsze\n")
    arguments = "evaluate", "sheet", tmp_path / "domains.csv", *toy, "--top", 2, "--output", tmp_path / "sheet.xlsx"
    assert cli(*arguments).code == 0
    assert "never overwritten" in cli(*arguments).err
    assert "has no verdicts" in cli("evaluate", "judged", tmp_path / "sheet.xlsx").err
    book = load_workbook(tmp_path / "sheet.xlsx")
    for name, marks in [("a.xlsx", "yyyyyn"), ("b.xlsx", "YYYYNN")]:
        for row, mark in zip(book.active.iter_rows(min_row=2), marks, strict=True):
            assert row[3].data_type == "s"
            row[-1].value = mark
        book.save(tmp_path / name)
    sheets, picture = (tmp_path / "a.xlsx", tmp_path / "b.xlsx"), tmp_path / "precision.svg"
    pets, tools, _, words, judges = records(
        cli("evaluate", "judged", *sheets, "--picture", picture, "--format", "jsonl")
    )
    assert (pets["domain"], pets["acc"], pets["#F"], tools["acc"], tools["#B"]) == ("house pets", 1, 2, 0.25, 2)
    assert (words[">=100%"], words[">=20%"], judges["kappa"]) == (0.6667, 1, round(4 / 7, 4))
    assert "features judged right" in picture.read_text("utf-8")


def test_a_sheet_keeps_formula_like_features_and_refuses_other_marks(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text("lexicon,domain,word,feature,correct\n4lang,verbs,ad,'=agt,yes\n4lang,verbs,ad,give,\n")
    assert read_verdicts(path) == {Item("4lang", "verbs", "ad", "=agt"): True}
    path.write_text(path.read_text().replace("yes", "x"))
    with pytest.raises(SememeError, match="line 2: 'x' is not a verdict"):
        read_verdicts(path)


def test_figure_1_shows_words_and_their_features(cli, toy, tmp_path):
    assert cli("evaluate", "picture", "kutya", "fejsze", *toy, "--top", 2, "--output", tmp_path / "a.svg").code == 0
    assert all(f"<!-- {label} -->" in (tmp_path / "a.svg").read_text("utf-8") for label in ("kutya", "=pet", "tool"))
    assert "'xyzzy' can't be drawn" in cli("evaluate", "picture", "xyzzy", *toy, "--output", tmp_path / "b.png").err
    assert "does not name a picture" in cli("evaluate", "picture", "kutya", *toy, "--output", tmp_path / "b.doc").err


def test_chinese_labels_are_drawn_with_their_glyphs(tmp_path):
    try:
        fonts_for("人")
    except SememeError:
        pytest.skip("no Chinese font is installed")
    # Matplotlib warns of a missing glyph, and a warning fails the test.
    draw_tsne(np.eye(3, dtype=np.float32), ["独木舟", "$x^$", "tűz"], ["中文", "b", "b"], tmp_path / "a.png")
    assert imread(tmp_path / "a.png").std() > 0


def test_a_missing_font_is_an_error_and_not_a_row_of_boxes(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.raises(SememeError, match="No installed font can draw '人'"):
        fonts_for("a人")
