"""Each document is read in its own language, with `--exact` as without."""

import json

import pytest

from sememe.knowledge.knowledge import Knowledge
from sememe.language.language import Language
from sememe.tagging.classes import CLASSES
from sememe.tagging.word_classes import WordClasses
from sememe.tuning import TUNING


@pytest.fixture(params=[["--exact"], []], ids=["exact", "default"])
def hits(request, cli, toy, tmp_path):
    """How often some entries occur in each row of a table. The toy space has `dog`."""

    def hits(entries, table, *options):
        (tmp_path / "own.dic").write_text(
            "%\n1\thit\n2\tother\n%\ndog\t2\n" + "".join(f"{e}\t1\n" for e in entries), "utf-8"
        )
        (tmp_path / "texts.csv").write_text(table, "utf-8")
        model = "--lexicon", tmp_path / "own.dic", "--space", toy[1]
        result = cli("score", tmp_path / "texts.csv", *model, "--format", "jsonl", *request.param, *options)
        assert result.code == 0, result.err
        hits.notes = result.err
        return [json.loads(line)["counts"].get("hit", 0) for line in result.out.splitlines()]

    return hits


DEATH = ["die", "kill", "death", "murder"]


def test_a_german_article_is_not_an_english_verb(hits):
    assert hits(DEATH, "id,text\n1,They die in the war\n2,Die Katze\n3,We all die one day\n") == [1, 0, 1]
    assert "German (de)" in hits.notes


def test_a_column_gives_the_language_and_the_option_overrules_it(hits):
    table = "id,Language,text\n1,en,die\n2,German,die\n"
    assert hits(DEATH, table) == [1, 0]
    assert hits(DEATH, table, "--lang", "en") == [1, 1]


def test_unsure_detection_asks_for_the_language(hits):
    hits(DEATH, "id,text\n1,xqz vvk\n")
    assert "--lang" in hits.notes


@pytest.mark.parametrize(
    ("entries", "text", "lang", "count"),
    [
        (["iyi", "ışık"], "İyi iyi Işık IŞIK", "tr", 4),
        (["don't", "o’clock"], "don't don’t o'clock", "en", 3),
        (["amour", "abandon*"], "amour l'amour d’abandon", "fr", 3),
        (["friendship", "well-being", "❤"], "friend\xadship well‑being ❤️", "en", 3),
        (["ship"], "friend\xadship _ship_ ship\u200d", "en", 2),
        ([":)", "#love"], "fine :) #love love", "en", 2),
        (["love", "http*"], "@love https://love.org love", "en", 2),
        (["แมว", "ปลา"], "แมวกินปลา", "th", 2),
        (["好き", "ねこ"], "私は音楽が好きです", "ja", 1),
        (["auga", "casa", "pan", "leite", "gato", "porta"], "casa gato leite", "gl", 3),
    ],
)
def test_entries_match_as_people_write_them(hits, entries, text, lang, count):
    assert hits(entries, f"id,text\n1,{text}\n", "--lang", lang) == [count]


def test_mixed_languages_keep_their_order(cli, files, tmp_path):
    (tmp_path / "texts.csv").write_text("lang,text\nen,the dog\nhu,kutya\nen,\nhu,kenyér kutya\nen,bread\n", "utf-8")
    result = cli("tag", tmp_path / "texts.csv", "--lexicon", files[0], "--space", files[1], "--format", "jsonl")
    rows = list(map(json.loads, result.out.splitlines()))
    assert [(row["lang"], [(t["text"], t["start"], t["source"]) for t in row["tokens"]]) for row in rows] == [
        ("en", [("the", 0, "entry"), ("dog", 4, "entry")]),
        ("hu", [("kutya", 0, "neighbours")]),
        ("en", []),
        ("hu", [("kenyér", 0, "neighbours"), ("kutya", 7, "neighbours")]),
        ("en", [("bread", 0, "entry")]),
    ]


def test_with_no_dictionary_a_german_noun_is_no_name():
    classes = WordClasses(Knowledge(catalogue=False), Language.of("de"), TUNING.tagging)
    assert [CLASSES[row.argmax()] for row in classes.priors(["Katze", "Xyzzy"], [[], []])] == ["NOUN", "PROPN"]
