"""Runs each tutorial's commands as they stand, on excerpts of the real data, and checks the docs' other promises."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", sorted((ROOT / "docs/tutorials").glob("*.md")), ids=lambda page: page.stem)
def test_a_tutorial_runs(page, cli, labse, data, tmp_path, monkeypatch):
    """Its file in `tutorials` prepares the inputs, and checks the answers: the outputs, or the Python variables."""
    script = runpy.run_path(f"{ROOT}/tests/tutorials/{page.stem.replace('-', '_')}.py")
    script["prepare"](tmp_path, data)
    monkeypatch.chdir(tmp_path)
    commands = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    answers = {}
    for program, *arguments in commands:
        assert program == "sememe"
        if arguments[0] != "serve":  # It runs until stopped. The page has tests of its own.
            result = cli(*arguments)
            assert result.code == 0, (arguments, result.err)
            answers.setdefault(arguments[0], []).append(result.out)
    exec("\n".join(blocks(page, "python")), answers)
    script["check"](answers)


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_python_examples_run(name, labse, capsys):
    exec("\n".join(blocks(ROOT / name, "python")), {})
    assert "Musician" in capsys.readouterr().out


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.stem)
def test_shown_output_is_the_real_one(page):
    example = doctest.DocTestParser().get_doctest("".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
