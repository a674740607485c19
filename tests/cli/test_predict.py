import csv
import io
import json
import subprocess
import sys

import pytest

from sememe import load, load_lexicon
from sememe.prediction.results import Prediction, ScoredFeature


@pytest.fixture
def run(cli, toy):
    return lambda command, *arguments: cli(command, "--lexicon", toy[0], "--space", toy[1], *arguments)


def test_json_lines_follow_the_input(run):
    words = ["puppy", "DOG", "line\u2028break", "puppy"]
    rows = [json.loads(line) for line in run("predict", *words, "--format", "jsonl", "--top", 2).out.splitlines()]
    assert [row["word"] for row in rows] == words
    assert list(rows[0]["features"][0]) == ["id", "label", "score", "confidence", "polarity"]
    assert [len(row["features"]) for row in rows] == [2, 2, 0, 2]
    assert rows[2]["reason"]


def test_a_table_shows_words_as_text(run):
    out = run("predict", "puppy", "[bold]x[/bold]", "\x1b[2J").out
    assert "animal" in out and "[bold]x[/bold]" in out and "\x1b" not in out


def test_a_sheet_has_a_row_for_every_word(run):
    rows = list(csv.DictReader(io.StringIO(run("predict", "puppy", "=1+1", "--format", "csv", "--top", 1).out)))
    assert [(row["word"], row["id"]) for row in rows] == [("puppy", "animal"), ("'=1+1", "")]


@pytest.mark.parametrize("name", ["found.tsv", "found.csv", "found.xlsx", "found.jsonl"])
def test_found_words_load_as_a_lexicon(run, toy, tmp_path, name):
    toy[0].write_text("word\tcategory\ndog\tanimal\nwolf\tanimal\nsaw\thand tool\napple\tfood\nbread\tfood\n")
    (tmp_path / "words.txt").write_text("puppy\naxe\npear\n")
    assert run("find", "--input", tmp_path / "words.txt", "--output", tmp_path / name).code == 0
    pairs = {(sense.word, feature) for sense in load_lexicon(tmp_path / name).senses for feature in sense.features}
    assert (
        pairs >= {("puppy", "animal"), ("axe", "hand tool"), ("pear", "food")} and ("puppy", "hand tool") not in pairs
    )


def test_found_words_that_were_edited_are_not_replaced(run, tmp_path):
    (tmp_path / "words.txt").write_text("puppy\n")
    command = "find", "--input", tmp_path / "words.txt", "--output", (output := tmp_path / "found.tsv")
    assert [run(*command).code for _ in range(2)] == [0, 0]
    output.write_text(edited := output.read_text().replace("puppy", "pup"))
    assert "add --force" in run(*command).err and output.read_text() == edited
    assert run(*command, "--force").code == 0 and "puppy" in output.read_text()


def test_features_without_words_are_named_and_top_gives_them_some(run, tmp_path):
    (tmp_path / "words.txt").write_text("puppy\n")
    command = "find", "--input", tmp_path / "words.txt", "--format", "tsv"
    assert "tool" in run(*command).err.partition("No word was found for")[2]
    assert "puppy\ttool" in run(*command, "--top", 1).out


def test_a_file_typed_as_a_word_is_pointed_out(run, toy):
    assert "write --input" in run("predict", toy[0]).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "--input", "missing.txt"], "missing.txt"),
        (["predict", "dog", "--format", "csv", "--output", "out.jsonl"], "does not fit"),
        (["predict", "--input", "toy.tsv", "--output", "toy.tsv"], "both an input and the output"),
        (["predict", "dog", "--output", "toy.tsv"], "both an input and the output"),
        (["predict", "dog", "--method", "neighbours", "--dictionary", "toy.tsv"], "uses no dictionary"),
        (["find", "animl", "--input", "toy.tsv"], "Close ones: animal"),
        (["find", "dog", "--input", "toy.tsv"], "Close ones: animal; pet"),
        (["tag", "A kutya ugat. " * 40], "pipe it in"),
        (["predcit", "dog"], "Did you mean 'predict'"),
        (["predict", "dog", "--output", "out.xls"], "Can't write a .xls"),
        (["predict", "dog", "--output", "out.conllu"], "Can't write a .conllu"),
        (["predict", "dog", "--format", "csv", "--output", "out.csv.gz"], "Can't write a .gz"),
        (["predict", "dog", "--output", "toy.tsv/out.csv"], "not a writable folder"),
        (["find", "animal"], "no words to search"),
        (["find", "animal", "--input", "empty.txt"], "empty.txt has no words"),
        (["predict", "dog", "--lexicon", "a.sememe"], "with `sememe export`"),
        (["evaluate", "--held-out", "nan"], "not a finite number"),
        (["evaluate", "--held-out", 1.5], "neither a share"),
        (["evaluate", "sanity"], "Put --lexicon, --space after `sanity`"),
        (["evaluate", "--held-out", 6], "Hold out fewer"),
    ],
)
def test_a_mistake_gets_one_message(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").touch()
    (tmp_path / "a.sememe").write_bytes(b"SQLite format 3" + bytes(100))
    result = run(*arguments)
    assert result.code and message in result.err and not result.out


def test_help_loads_no_heavy_library():
    script = (
        "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from sememe.cli.main import main; main()"
    )
    out = subprocess.check_output([sys.executable, "-c", script, "--help"], text=True)
    assert "Examples" in out and {"numpy", "numba", "duckdb", "fastapi", "rich"}.isdisjoint(out.split())


def test_the_main_job(cli, labse):
    lines = cli("predict", "handcuffs", "zongorista", "独木舟", "--format", "jsonl").out.splitlines()
    labels = [" ".join(feature["label"] for feature in json.loads(line)["features"]) for line in lines]
    assert "Restraint" in labels[0] and "Musician" in labels[1] and "Ship" in labels[2]


def test_find_leaves_out_a_word_whose_best_feature_is_unlikely(toy, monkeypatch):
    model = load(*toy)
    chances = {"barge": 0.9, "Brigitte": 0.07}
    found = [Prediction(word, (ScoredFeature("tool", "tool", 1, chance),)) for word, chance in chances.items()]
    monkeypatch.setattr(type(model), "stream", lambda *_: iter(found))
    assert [[match.word for match in model.find("tool", list(chances), top=top)] for top in (None, 5)] == [
        ["barge"],
        ["barge", "Brigitte"],
    ]
