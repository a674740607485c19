import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import sememe
from sememe.errors import SememeError
from sememe.review import candidates
from sememe.review.decisions import history
from sememe.review.drafting import stored_options
from sememe.review.drafts import read_drafts
from sememe.review.export import as_lexicon
from sememe.review.lists import list_words
from sememe.review.project import Project
from sememe.review.queues import Queue
from sememe.review.records import Example, State
from sememe.review.session import ReviewSession
from sememe.term import Term

STORED = Path(__file__).with_name("stored") / "version-1.sememe"


def drafts(path):
    with Project.open(path) as project:
        return list(read_drafts(project))


def terms(path):
    return [stored.candidate.term for stored in drafts(path)]


@pytest.mark.parametrize("method", ["blend", "neighbours", "prototypes"])
def test_a_project_holds_what_the_model_predicts(draft, toy, tmp_path, method):
    words = ["puppy", "dog", "unknown", "x" * 600]
    assert draft("\n".join(words), "--method", method).code == 0
    expected = sememe.load(*toy, method).predict(words, top=20)
    for stored, prediction in zip(drafts(tmp_path / "toy.sememe"), expected, strict=True):
        kept = stored.prediction
        assert [(f.id, f.confidence) for f in kept.features] == [(f.id, f.confidence) for f in prediction.features]
        assert (kept.evidence, kept.listed, kept.reason) == (prediction.evidence, prediction.listed, prediction.reason)


def test_a_project_remembers_polarity_and_the_models_options(draft, toy, tmp_path):
    toy[0].write_text("lemma\tsemantic_tags\ndog\tA5.1-\nwolf\tA5.1-\nhammer\tO2/A5.1+\n")
    draft("puppy\nhammer\n", "--fast", "--no-knowledge")
    assert stored_options(tmp_path / "toy.sememe").items() >= {"fast": True, "knowledge": False}.items()
    with Project.open(tmp_path / "toy.sememe") as project:
        cards = [ReviewSession(project).show(word, "Anna", Queue.FREQUENCY).card for word in (1, 2)]
    assert [[sense.tag for sense in card.proposal] for card in cards] == [["A5.1-"], ["O2/A5.1+"]]


def test_rows_that_differ_in_part_of_speech_or_gloss_are_words_of_their_own(draft, tmp_path):
    draft("word,pos,gloss\naxe,noun,\naxe,verb,\naxe,noun,\nkutya,,dog\n", "--lang", "hun", name="words.csv")
    expected = [Term("axe", "hu", "NOUN"), Term("axe", "hu", "VERB"), Term("kutya", "hu", None, "dog")]
    assert terms(tmp_path / "toy.sememe") == expected
    assert drafts(tmp_path / "toy.sememe")[2].prediction.features[0].id in ("animal", "pet")


def test_a_corpus_gives_its_commonest_lemmas_with_sentences(draft, tmp_path):
    text = "The puppies chased an old pear. Puppy! One puppy sat by the axe.\n"
    text += "Pears fell on Oslo and the pears rolled to Oslo.\n"
    assert "read as a corpus" in draft(text, "--lang", "en", "--size", "4").err
    found = {stored.candidate.term.word: stored.candidate for stored in drafts(tmp_path / "toy.sememe")}
    assert set(found) == {"the", "puppy", "pear", "Oslo"}
    assert found["puppy"].frequency == pytest.approx(1e6 * 3 / 23)
    assert found["puppy"].examples == (
        Example("The ", "puppies", " chased an old pear."),
        Example("One ", "puppy", " sat by the axe."),
    )


def test_chinese_text_is_segmented_and_long_sentences_are_clipped(tmp_path):
    (tmp_path / "zh.txt").write_text("我们" * 60 + "在图书馆看书。图书馆很大。\n", "utf-8")
    assert candidates.is_corpus(tmp_path / "zh.txt")
    found = {c.term.word: c for c in candidates.from_corpus(tmp_path / "zh.txt", "zh", "", 10)}
    assert found["图书馆"].examples[0] == Example("…" + ("我们" * 60 + "在")[-90:], "图书馆", "看书。")


def test_a_treebank_gives_its_own_lemmas_and_parts_of_speech(draft, tmp_path):
    rows = [
        ("1", "Axes", "axe", "NOUN", "_"),
        ("2", "axe", "axe", "VERB", "SpaceAfter=No"),
        ("3", ".", ".", "PUNCT", "_"),
    ]
    draft("".join("\t".join([*row[:4], *"_____", row[4]]) + "\n" for row in rows), "--lang", "en", name="text.conllu")
    assert terms(tmp_path / "toy.sememe") == [Term("axe", "en", "NOUN"), Term("axe", "en", "VERB")]
    assert drafts(tmp_path / "toy.sememe")[1].candidate.examples == (Example("Axes ", "axe", "."),)


def test_a_list_with_long_glosses_is_no_corpus(tmp_path):
    (tmp_path / "words.txt").write_text("word,gloss\n" + "fejsze,a heavy tool with which wood is split\n" * 3)
    assert not candidates.is_corpus(tmp_path / "words.txt")


def test_drafting_again_adds_words_and_keeps_decisions(cli, session, decide, path, tmp_path, monkeypatch):
    decide(session, "axe", "food")
    before = history(session.project)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    Path("more.txt").write_text("wolf\naxe\n")
    assert cli("draft", "more.txt", "--output", path).code == 0  # With the project's own lexicon and space.
    assert [term.word for term in terms(path)] == ["puppy", "axe", "pear", "wolf"]
    assert history(session.project) == before
    assert session.next("Anna").progress == dict.fromkeys(State, 0) | {"open": 3, "reviewed": 1}


def test_another_model_renews_every_word_under_an_open_session(draft, session, decide, toy, path):
    decide(session, "axe", "sharp")
    toy[0].write_text(toy[0].read_text().replace("tool sharp", "tool").replace("animal pet", "companion"))
    toy[1].write_text("".join(f"{line} 0\n" for line in toy[1].read_text().splitlines()[1:]))
    assert draft("wolf\n").code == 0
    assert "companion" in [feature.id for feature in session.next("Anna").card.suggestions]
    assert as_lexicon(session.project)[0].senses[0].features == ("sharp",)


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("words.txt", "puppy,noun,dog", [("puppy", "NOUN", "dog")]),
        ("words.txt", "puppy,,dog\npuppy,,wolf", [("puppy", "", ""), ("puppy", "", "dog"), ("puppy", "", "wolf")]),
        ("other.txt", "puppy,,dog", [("puppy", "", ""), ("puppy", "", "dog")]),
    ],
)
def test_an_edited_row_is_the_same_word(draft, session, decide, name, rows, expected):
    decide(session, "puppy", "pet")
    assert draft(f"word,pos,gloss\n{rows}\n", "--method", "neighbours", name=name).code == 0
    assert session.project.rows("SELECT word, pos, gloss FROM words WHERE word = 'puppy' ORDER BY id") == expected
    assert session.project.rows("SELECT id FROM words WHERE state != 'open'") == [(1,)]


@pytest.mark.parametrize("name", ["words.csv", "other.csv"])
def test_a_decision_never_passes_to_another_meaning(draft, decide, tmp_path, name):
    draft("word,gloss\nkuusi,six\n", "--domain", "d", name="words.csv")
    with Project.open(tmp_path / "toy.sememe") as project:
        decide(ReviewSession(project), "kuusi", "tool")
        draft("word,gloss\nkuusi,six; the number six\n", name="words.csv")
        draft("word,gloss\nkuusi,spruce\n", "--domain", "d", name=name)
        assert project.rows("SELECT gloss, state FROM words ORDER BY id") == [
            ("six; the number six", "reviewed"),
            ("spruce", "open"),
        ]


def test_a_row_with_a_guid_is_the_same_word_however_it_is_edited(draft, decide, tmp_path):
    first, second = (f"{digit * 8}-1111-2222-3333-444444444444" for digit in "ab")
    draft(f"word,gloss,guid\nkuusi,six,{first}\nkuusi,six,{second}\n", name="words.csv")
    with Project.open(tmp_path / "toy.sememe") as project:
        decide(ReviewSession(project), "kuusi", "tool")
        draft(f"word,gloss,guid\nkuusi,six,{second}\nkuus,6,{first}\n", name="renamed.csv")
        assert project.rows("SELECT word, state FROM words ORDER BY id") == [("kuus", "reviewed"), ("kuusi", "open")]


@pytest.mark.parametrize(("lang", "word"), [("hr", "kuća"), ("sr", "кућа"), ("no", "hus")])
def test_languages_that_share_a_frequency_list_have_frequencies(draft, tmp_path, lang, word):
    draft(f"{word}\n", "--lang", lang)
    assert drafts(tmp_path / "toy.sememe")[0].candidate.frequency > 10


@pytest.mark.parametrize(
    "text", ["Katze\nHund\nHaus\nWasser\nFreund\nArbeit\n", "Die Katze schläft heute nicht in unserem Haus.\n"]
)
def test_the_language_of_a_list_or_a_corpus_is_detected(draft, tmp_path, text):
    assert "German (de)" in draft(text).err
    assert {term.lang for term in terms(tmp_path / "toy.sememe")} == {"de"}


def test_a_treebanks_contractions_read_as_they_were_written(draft, tmp_path):
    rows = [("1", "Fin", "fin"), ("2-3", "du", "_"), ("2", "de", "de"), ("3", "le", "le"), ("4", "chat", "chat")]
    draft("".join("\t".join([*row, *"_______"]) + "\n" for row in rows), "--lang", "fr", name="text.conllu")
    examples = {stored.candidate.term.word: stored.candidate.examples for stored in drafts(tmp_path / "toy.sememe")}
    assert examples["de"] == examples["le"] == (Example("Fin ", "du", " chat"),)
    assert examples["chat"] == (Example("Fin du ", "chat", ""),)


def test_a_project_is_opened_by_its_plain_path_and_flushed_fully(path, decide):
    with Project.open(path.rename(path.with_name("a?mode=ro#%41.sememe"))) as project:
        decide(ReviewSession(project), "axe", "tool")
        assert project.value("PRAGMA fullfsync") == 1


def test_a_project_is_not_named_like_a_spreadsheet(draft, tmp_path):
    assert "Name it out.sememe" in draft("puppy\n", "--output", tmp_path / "out.xlsx").err
    assert not (tmp_path / "out.xlsx").exists()


def test_a_word_list_does_not_wipe_examples(draft, tmp_path):
    draft("the puppy sat by the old axe\n")
    draft("puppy\n")
    assert drafts(tmp_path / "toy.sememe")[1].candidate.examples == (Example("the ", "puppy", " sat by the old axe"),)


def test_another_inventory_or_language_is_refused(draft, path, toy):
    before = path.read_bytes()
    assert "not --lang fi" in draft("axe\n", "--lang", "fi").err
    toy[0].write_text("word\tfeatures\ndog\tN1\nsaw\tN2\n")
    assert "has other features" in draft().err
    assert path.read_bytes() == before


def test_a_file_that_is_no_project_is_never_replaced(draft, tmp_path):
    (tmp_path / "toy.sememe").write_text("my notes")
    assert "is not a review project" in draft().err
    assert (tmp_path / "toy.sememe").read_text() == "my notes"


def test_a_failed_draft_leaves_nothing(draft, tmp_path, monkeypatch):
    assert "has no words" in draft("\n").err
    monkeypatch.setattr(candidates, "MAX_WORDS", 2)
    assert "more than 2 words" in draft().err
    assert "does not exist" in draft("axe\n", "--lexicon", "roget", "--space", tmp_path / "missing.vec").err
    assert not list(tmp_path.glob("*toy.sememe*"))


def test_a_newer_or_damaged_project_is_refused(path):
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 3")
    with pytest.raises(SememeError, match=r"format version 3.*Upgrade"):
        Project.open(path)
    path.write_bytes(whole[:5000])
    with pytest.raises(SememeError, match="Check that it is whole"), Project.open(path) as project:
        ReviewSession(project)


@pytest.mark.parametrize("writable", [True, False])
def test_version_1_opens_whole_without_its_lexicon_or_space(tmp_path, monkeypatch, writable):
    path = Path(shutil.copy(STORED, tmp_path))
    monkeypatch.setattr(os, "access", lambda *_: writable)
    with closing(sqlite3.connect(path)) as old:
        tables = [name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        cursors = {table: old.execute(f"SELECT * FROM {table}") for table in tables}
        before = {
            f"SELECT {', '.join(c[0] for c in rows.description)} FROM {table}": rows.fetchall()
            for table, rows in cursors.items()
        }
    with Project.open(path) as project:
        assert all(set(rows) <= set(project.rows(query)) for query, rows in before.items())
        assert (project.value("PRAGMA integrity_check"), project.rows("PRAGMA foreign_key_check")) == ("ok", [])
        assert [match.word for match in list_words(project, "PUP", feature="pet").words] == ["puppy"]
        turn = ReviewSession(project).next("Anna", Queue.FREQUENCY)
        assert (turn.card.word, turn.card.suggestions[0].id) == ("pear", "food")
        assert turn.card.examples == (Example("a ", "pear", " fell"),)
        assert turn.progress[State.DISPUTED] == 1
        _, origins = as_lexicon(project)
    assert (path.read_bytes() != STORED.read_bytes()) == writable
    assert [(sense.word, sense.features, *origin[:3:2]) for sense, origin in origins] == [
        ("puppy", ("animal", "pet"), "reviewed", "first"),
        ("axe", ("tool",), "disputed", "second"),
        ("axe", ("sharp",), "disputed", "second"),
    ]
