"""Word similarity and the case study, in a space of points on a circle."""

import json

import numpy as np
import pytest

from sememe.errors import SememeError
from sememe.evaluation.similarity import RatedPair, read_ratings
from sememe.space.table import VectorTable
from sememe.space.trained import TrainedSpace
from sememe.space.vocabulary import Vocabulary

PAIRS = [RatedPair("dog", "cat", 7.5), RatedPair("dog", "null", 1)]


def circle(lang, **degrees):
    angles = np.radians(list(degrees.values()))
    return Vocabulary(
        lang, VectorTable(list(degrees), np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32))
    )


@pytest.fixture
def space(tmp_path):
    source, target = circle("en", dog=0, cat=30, car=90, bus=120), circle("hu", kutya=10, macska=35, dog=50, busz=125)
    TrainedSpace(source, target, "bilex").save(tmp_path / "space")
    (tmp_path / "lexicon.tsv").write_text("word\tfeatures\ndog\tanimal loyal\ncat\tanimal\ncar\tvehicle\n")
    return tmp_path / "space"


@pytest.mark.parametrize(
    "text",
    [
        "dog\tcat\t7.5\ndog\tnull\t1\n",
        "# A comment\ndog cat 7.5\n\ndog  null 1\n",
        "Word 1,Word 2,Human (mean)\ndog,cat,7.5\ndog,null,1\n",
        "dog;cat;7,5\ndog;null;1\n",
        "word1\tword2\tPOS\tSimLex999\tSD\ndog\tcat\tN\t7.5\t2\ndog\tnull\tN\t1\t3\n",
    ],
)
def test_forms_of_ratings(tmp_path, text):
    (tmp_path / "pairs.txt").write_text(text)
    assert read_ratings(tmp_path / "pairs.txt") == PAIRS


def test_a_file_without_ratings_names_its_line(tmp_path):
    (tmp_path / "pairs.txt").write_text("dog\tcat\thigh\n")
    with pytest.raises(SememeError, match="line 1: 'dog cat high'"):
        read_ratings(tmp_path / "pairs.txt")


def test_real_sets_read_whole(data):
    assert [len(read_ratings(data / "similarity" / n)) for n in ("wordsim-353.txt", "SimLex-999.txt")] == [353, 999]


def test_similarity_finds_the_language_and_skips_unknown_pairs(cli, space, tmp_path):
    (tmp_path / "pairs.txt").write_text("Dog\tcat\t9\ncat\tcar\t1\ndog\tcar\t2\ndog\tyak\t5\n")
    result = json.loads(
        cli("evaluate", "similarity", tmp_path / "pairs.txt", "--space", space, "--format", "jsonl").out
    )
    pearson = round(np.corrcoef([0.75**0.5, 0.5, 0], [9, 1, 2])[0, 1], 3)
    assert result == {"set": "pairs.txt", "lang": "en", "spearman": 0.5, "pearson": pearson, "tested": 3, "listed": 4}
    assert (
        "0 of the 4 pairs"
        in cli("evaluate", "similarity", tmp_path / "pairs.txt", "--space", space, "--lang", "hu").err
    )


def test_case_study(cli, space, tmp_path):
    command = ["evaluate", "case-study", "--space", space, "--lexicon", tmp_path / "lexicon.tsv", "--neighbours", 2]
    case = json.loads(cli(*command, "kutya", "--top", 2, "--format", "jsonl").out)
    assert case["features"] == ["animal", "loyal"]
    assert [tuple(near.values()) for near in case["neighbours"]] == [
        ("dog", "en", 0.985, ["animal", "loyal"]),
        ("cat", "en", 0.94, ["animal"]),
        ("macska", "hu", 0.906, []),
        ("dog", "hu", 0.766, []),
    ]
    assert "predicted: vehicle" in cli(*command, "kutya", "busz", "--picture", tmp_path / "cases.png").out
    assert (tmp_path / "cases.png").read_bytes().startswith(b"\x89PNG")
    assert "already exists" in cli(*command, "kutya", "--picture", tmp_path / "cases.png").err
    assert "'xyzzy' is not in the vocabulary" in cli(*command, "xyzzy").err
