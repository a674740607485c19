"""Killing a command, or filling the disk under it, leaves earlier results whole, and a rerun finishes."""

import pytest

from sememe.errors import SememeError
from sememe.review.decisions import history
from sememe.review.drafts import read_drafts
from sememe.review.project import Project

# With room for one page in memory, an unfinished transaction has already reached the file.
KILL_AFTER_SQL = """
from sememe.review.project import Project
rows = Project.rows
def dying(self, sql, *values):
    rows(self, "PRAGMA cache_size = 1")
    result = rows(self, sql, *values)
    if sql.startswith({!r}):
        die()
    return result
Project.rows = dying
"""
KILL_WHILE_MERGING = KILL_AFTER_SQL.format("INSERT OR REPLACE INTO main.vectors")
MANY = "".join(f"word{number}\n" for number in range(600))


def content(path):
    with Project.open(path) as project:
        assert project.value("PRAGMA integrity_check") == "ok"
        return project.settings, list(read_drafts(project)), history(project)


@pytest.mark.parametrize("killed", [True, False])
def test_a_first_draft_leaves_no_half_project(cli, faults, toy, tmp_path, killed):
    (tmp_path / "words.txt").write_text(MANY)
    path = tmp_path / "new.sememe"
    command = "draft", tmp_path / "words.txt", "--lexicon", toy[0], "--space", toy[1], "--output", path
    if killed:
        faults.kill(KILL_AFTER_SQL.format("INSERT INTO vectors"), *command)
    else:
        faults.fill_disk(60_000, *command)
    assert not path.exists()
    assert cli(*command).code == 0
    assert len(content(path)[1]) == 600


@pytest.mark.parametrize("killed", [True, False])
def test_a_second_draft_changes_all_or_nothing(cli, faults, draft, session, decide, path, tmp_path, killed):
    decide(session, "puppy", "pet")
    draft(MANY)
    before = content(path)
    (tmp_path / "more.txt").write_text(MANY.replace("word", "more"))
    command = "draft", tmp_path / "more.txt", "--output", path
    if killed:
        faults.kill(KILL_WHILE_MERGING, *command)
    else:  # There is room for the new words alone, so it is the merging that fails.
        faults.fill_disk(path.stat().st_size + 8192, *command)
    assert content(path) == before
    assert cli(*command).code == 0
    assert (len(content(path)[1]), content(path)[2]) == (1203, before[2])


def test_the_journal_of_a_deleted_project_does_not_harm_its_successor(faults, draft, path, tmp_path):
    (tmp_path / "more.txt").write_text(MANY)
    faults.kill(KILL_WHILE_MERGING, "draft", tmp_path / "more.txt", "--output", path)
    assert path.with_name(f"{path.name}-journal").exists()
    path.unlink()
    draft("wolf\n")
    assert [stored.candidate.term.word for stored in content(path)[1]] == ["wolf"]


@pytest.mark.parametrize(("suffix", "killed"), [(".tsv", True), (".tsv", False), (".xlsx", False), (".dic", False)])
def test_an_earlier_export_stays_whole(cli, faults, session, decide, path, suffix, killed):
    decide(session, "puppy", "pet")
    output = path.with_name(f"out{suffix}").resolve()
    assert cli("export", path, "--output", output).code == 0
    before = output.read_bytes()
    command = "export", path, "--output", output, "--accept-above", 0
    if killed:
        faults.kill_before_renaming(output, *command)
    else:
        faults.fill_disk(20, *command)
    assert output.read_bytes() == before
    assert "2 unreviewed" in cli(*command).err


def test_a_decision_that_finds_no_room_is_not_confirmed(session, decide):
    decide(session, "puppy", "pet")
    session.project.rows("PRAGMA max_page_count = 1")  # SQLite then allows the pages that the file has, and no more.
    with pytest.raises(SememeError, match="the disk has room"):
        decide(session, "axe", "tool", proposed=["tool"] * 2000)
    assert (len(history(session.project)), session.next("Anna").card.word) == (1, "axe")
    session.project.rows("PRAGMA max_page_count = 1000")
    assert decide(session, "axe", "tool").card.word == "pear"
