import csv
import json
import warnings

import pytest

import sememe
from sememe.lexicon.lexicon import Meaning
from sememe.review.project import Project
from sememe.review.records import Action
from sememe.review.session import ReviewSession


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.fixture
def export(cli, tmp_path):
    return lambda name, *options: cli("export", tmp_path / "toy.sememe", "--output", tmp_path / name, *options)


def test_only_reviewed_entries_are_written_even_with_the_sources_gone(session, decide, export, toy, tmp_path):
    assert "no entries to export" in export("out.tsv").err
    decide(session, "puppy", "animal pet", "wild")
    decide(session, "axe")
    decide(session, "pear", action=Action.SKIP)
    for file in toy:
        file.unlink()
    assert "1 reviewed.\nLeft out: 1 not yet reviewed, 1 with no features." in export("out.tsv").err
    assert [(r["word"], r["features"], r["status"], r["reviewer"]) for r in rows(tmp_path / "out.tsv")] == [
        ("puppy", "animal; pet", "reviewed", "Anna"),
        ("puppy", "wild", "reviewed", "Anna"),
    ]


def test_suggestions_are_added_by_their_confidence_and_marked(session, decide, export, tmp_path):
    decide(session, "puppy")

    def exported(threshold):
        export("out.jsonl", "--accept-above", threshold)
        return [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]

    every = exported(0)
    assert {(record["word"], record["status"]) for record in every} == {("axe", "unreviewed"), ("pear", "unreviewed")}
    best = max(record["confidence"] for record in every)
    assert all(record["confidence"] >= best for record in exported(best))
    assert "lower --accept-above" in export("none.tsv", "--accept-above", 1).err
    assert "not a confidence" in export("none.tsv", "--accept-above", "nan").err


def test_a_threshold_needs_a_method_with_confidence(draft, export):
    draft("puppy\n", "--method", "neighbours")
    assert "gives no confidence" in export("out.tsv", "--accept-above", 0.5).err
    assert export("out.tsv", "--accept-above", 0).code == 0


def test_only_an_unedited_export_is_replaced(path, export, toy, tmp_path):
    assert export("out.tsv", "--accept-above", 0).code == export("out.tsv", "--accept-above", 0).code == 0
    edited = (tmp_path / "out.tsv").read_text() + "cub\t\t\tanimal\n"
    (tmp_path / "out.tsv").write_text(edited)
    for name in ("out.tsv", toy[0].name):
        assert "add --force" in export(name, "--accept-above", 0).err
    assert (tmp_path / "out.tsv").read_text() == edited
    assert "both an input and the output" in export(path.name, "--format", "tsv", "--force").err
    assert export("out.tsv", "--accept-above", 0, "--force").code == 0


def test_a_usas_project_keeps_polarity_and_compounds(draft, toy, decide, export, tmp_path):
    toy[0].write_text("lemma\tsemantic_tags\ndog\tL2 A5.1-\nhammer\tO2\napple\tF1/L3\n")
    draft("word\tpos\npuppy\tnoun\npear\tnoun\n")
    with Project.open(tmp_path / "toy.sememe") as project:
        decide(ReviewSession(project), "puppy", "L2 O2", Meaning(("A5.1",), "A5.1+"))
    export("out.tsv")
    assert [[*row.items()][:3] for row in rows(tmp_path / "out.tsv")] == [
        [("lemma", "puppy"), ("pos", "NOUN"), ("semantic_tags", "L2/O2 A5.1+")]
    ]


def test_homographs_and_a_spreadsheets_other_columns_come_back(draft, export, tmp_path):
    draft("ID,word,gloss,status,Category\n7,kutya,dog,old,=A1\n8,kutya,dog,new,\n9,kutya,puppy,,x\n", name="words.csv")
    assert "3 unreviewed" in export("out.tsv", "--accept-above", 0).err
    own = {(r["ID"], r["word"], r["own_status"], r["Category"], r["status"]) for r in rows(tmp_path / "out.tsv")}
    assert own == {
        (id_, "kutya", *cells, "unreviewed") for id_, *cells in [("7", "old", "'=A1"), ("8", "new", ""), ("9", "", "x")]
    }
    assert set(sememe.load_lexicon(tmp_path / "out.tsv").features) <= {"animal", "pet", "wild"}
    assert "2 of those share another's entry" in export("out.dic", "--accept-above", 0).err


def test_pymusas_matches_every_exported_word_and_phrase(draft, toy, decide, export, tmp_path):
    toy[0].write_text("lemma\tsemantic_tags\ndog\tL2 A5.1-\nhammer\tO2\n")
    entries = {"-kin": "O2", '"x': "L2", "hot dog": Meaning(("A5.1",), "A5.1+")}
    draft('word\tpos\n-kin\t\n"x\tnoun\nhot dog\tnoun\n')
    with Project.open(tmp_path / "toy.sememe") as project:
        for word, sense in entries.items():
            decide(ReviewSession(project), word, sense)
    assert "out-mwe.tsv" in export("out.tsv").err
    with warnings.catch_warnings(action="ignore"):
        from pymusas.lexicon_collection import LexiconCollection, MWELexiconCollection
        from pymusas.rankers.lexicon_entry import ContextualRuleBasedRanker as Ranker
        from pymusas.taggers.rule_based import RuleBasedTagger
        from pymusas.taggers.rules.mwe import MWERule
        from pymusas.taggers.rules.single_word import SingleWordRule
    single = SingleWordRule(*(LexiconCollection.from_tsv(tmp_path / "out.tsv", pos) for pos in (True, False)))
    rules = [single, MWERule(MWELexiconCollection.from_tsv(tmp_path / "out-mwe.tsv"))]
    tokens = ["-kin", '"x', "hot", "dog"]
    tagged = RuleBasedTagger(rules, Ranker(*Ranker.get_construction_arguments(rules)))(tokens, tokens, ["NOUN"] * 4)
    assert [tags for tags, _ in tagged] == [["O2"], ["L2"], ["A5.1+"], ["A5.1+"]]


def test_real_words_are_drafted_and_carry_the_terms_of_their_source(labse, cli, export, tmp_path):
    (tmp_path / "words.txt").write_text("koira\nleipä\n=1+1\n", "utf-8")
    cli("draft", tmp_path / "words.txt", "--lang", "fi", "--lexicon", "usas", "--output", tmp_path / "toy.sememe")
    for name in ("out.tsv", "out.xlsx", "out.dic"):
        assert "CC BY-NC-SA 4.0" in export(name, "--accept-above", 0).err
        lexicon = sememe.load_lexicon(tmp_path / name)
        assert (lexicon.licence, "Wiktionary" in lexicon.credit) == ("CC BY-NC-SA 4.0", True)
        assert lexicon.credit.startswith("USAS (UCREL, Lancaster University); ")
        best = [lexicon.lookup(sememe.Term(word))[0].features[0] for word in ("koira", "leipä", "=1+1")]
        assert best[:2] == ["L2", "F1"]
