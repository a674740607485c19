import csv
import io
import json
import subprocess
import sys

import pytest

from sememe import load_lexicon


@pytest.fixture
def run(cli, toy):
    return lambda command, *arguments: cli(command, "--lexicon", toy[0], "--space", toy[1], *arguments)


def test_json_lines_follow_the_input(run):
    words = ["puppy", "DOG", "line\u2028break", "puppy"]
    rows = [json.loads(line) for line in run("predict", *words, "--format", "jsonl", "--top", 2).out.splitlines()]
    assert [row["word"] for row in rows] == words
    assert list(rows[0]["features"][0]) == ["id", "label", "score", "confidence"]
    assert [len(row["features"]) for row in rows] == [2, 2, 0, 2]
    assert rows[2]["reason"]


def test_a_table_shows_words_as_text(run):
    out = run("predict", "puppy", "[bold]x[/bold]", "\x1b[2J").out
    assert "animal" in out and "[bold]x[/bold]" in out and "\x1b" not in out


def test_a_sheet_has_a_row_for_every_word(run):
    rows = list(csv.DictReader(io.StringIO(run("predict", "puppy", "=1+1", "--format", "csv", "--top", 1).out)))
    assert [(row["word"], row["id"]) for row in rows] == [("puppy", "animal"), ("'=1+1", "")]


@pytest.mark.parametrize("name", ["found.tsv", "found.csv", "found.xlsx"])
def test_found_words_load_as_a_lexicon(run, tmp_path, name):
    (tmp_path / "words.txt").write_text("puppy\naxe\npear\n")
    assert run("find", "--input", tmp_path / "words.txt", "--output", tmp_path / name).code == 0
    pairs = {(sense.word, feature) for sense in load_lexicon(tmp_path / name).senses for feature in sense.features}
    assert pairs >= {("puppy", "animal"), ("axe", "tool"), ("pear", "food")} and ("puppy", "tool") not in pairs


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "--input", "missing.txt"], "missing.txt"),
        (["predict", "dog", "--format", "csv", "--output", "out.jsonl"], "does not fit"),
        (["predict", "--input", "toy.tsv", "--output", "toy.tsv"], "both an input and the output"),
        (["predict", "dog", "--output", "toy.tsv"], "both an input and the output"),
        (["predict", "dog", "--method", "neighbours", "--dictionary", "toy.tsv"], "uses no dictionary"),
        (["find", "animl", "--input", "toy.tsv"], "Close ones: animal"),
        (["find", "animal"], "no words to search"),
        (["evaluate", "--held-out", 6], "Hold out fewer"),
    ],
)
def test_a_mistake_gets_one_message(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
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
