import csv
import json
import lzma
from collections import Counter
from itertools import islice

import liwc

from sememe.tagging.corpus.search import Search
from sememe.tagging.scoring import IndexScorer


def table(run):
    return list(csv.DictReader(run.out.splitlines()))


def test_counts_and_shares(cli, corpus):
    rows = table(cli("score", corpus.path, "--feature", "F1", "--feature", "O4.6"))
    assert [list(row.values()) for row in rows] == [
        ["a", "tale", "-1", "22", "2", "1", str(2 / 22), str(1 / 22)],  # Chicken, and hot dogs once.
        ["empty", "news", "2", "0", "0", "0", "", ""],
        ["b'\"", "news", "2", "9", "1", "0", str(1 / 9), "0"],
    ]
    assert list(rows[0]) == ["id", "genre", "year", "words", "F1", "O4.6", "F1_share", "O4.6_share"]
    assert json.loads(cli("score", corpus.path, "--format", "jsonl").out.splitlines()[0])["counts"]["L2"] == 2


def test_a_count_is_the_number_of_matches(corpus):
    totals = sum((Counter(score.counts) for score in IndexScorer(corpus).scores()), Counter())
    for feature in ("F1", "O4.6", "M1", "Z5"):
        assert Search(corpus, feature).page(0).total == totals[feature]


def test_an_index_is_not_tagged_again(cli, corpus):
    assert "tagged already. Leave out --exact" in cli("score", corpus.path, "--exact").err


def assert_agrees_with_liwc(cli, dictionary, lines, vectors, folder):
    (path := folder / "lines.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    options = "--lexicon", dictionary, "--space", vectors, "--exact", "--pretokenized", "--lines", "--values", "counts"
    parse, categories = liwc.load_token_parser(dictionary)
    expected = [Counter(category for token in line.lower().split() for category in parse(token)) for line in lines]
    rows = table(cli("score", path, *options))
    assert [Counter({name: int(row.get(name, 0)) for name in categories}) for row in rows] == expected
    assert sum(map(len, expected)) > 2


def test_exact_counts_are_those_of_the_liwc_package(cli, files, tmp_path):
    entries = "kill*\t1\nkiller\t2\nkilling*\t2\ncare\t1\t2\nkind of\t2\n:)\t2\n"
    (dictionary := tmp_path / "a.dic").write_text(f"%\n1\tharm\n2\tother\n%\n{entries}")
    lines = ["Killer killings kil CARE cares", "", "kind of :) care"]
    assert_agrees_with_liwc(cli, dictionary, lines, files[1], tmp_path)


def test_and_so_are_those_of_a_real_dictionary_on_real_text(cli, data, files, tmp_path):
    with lzma.open(data / "corpora/novels.en.xz", "rt", encoding="utf-8") as corpus:
        lines = [line.strip() for line in islice(corpus, 1000)]
    # The package needs single tabs, and keeps only the last row of a repeated term, so it is given a tidy copy.
    _, header, entries = (data / "samples/mfd.dic").read_text().split("%")
    terms = {cells[0]: cells[1:] for cells in map(str.split, entries.splitlines()) if cells}
    rows = [["%"], *filter(None, map(str.split, header.splitlines())), ["%"], *([t, *ids] for t, ids in terms.items())]
    (dictionary := tmp_path / "mfd.dic").write_text("".join("\t".join(row) + "\n" for row in rows))
    assert_agrees_with_liwc(cli, dictionary, lines, files[1], tmp_path)
