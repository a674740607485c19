"""USAS templates, in each form that their files take, through `sememe tag`."""

import json

import pytest

from tests.formats.test_forms import FRENCH, any_table, any_text, lines

HEADER = ["mwe_template", "semantic_tags"]
TEMPLATES = [
    ["stub*_VERB {ADV/PART} out_ADV", "O4.6-"],
    ["hot_* dog*_NOUN", "F1"],
    ["*_NOUN shortage_N*", "Df/N5-"],
    *([f"{dish.replace(' ', '_* ')}_* maison_*", "F1 H4"] for dish in FRENCH),
]
LEXICON = "stub VERB A1.1.1,right ADV A13.3,out ADV M6,hot ADJ O4.6+,dog NOUN L2,bread NOUN F1,shortage NOUN N5-"
EXPECTED = {
    "stubbed out": ["O4.6-", "O4.6-"],
    "stubs right out": ["O4.6-", None, "O4.6-"],
    "stubs bread out": [None, None, None],
    "hot dogs": ["F1", "F1"],
    "dog shortage": ["L2/N5-", "L2/N5-"],
    "pâté maison": ["F1", "F1"],
}
CLEAN = lines([HEADER, *TEMPLATES])
FORMS = {"clean": CLEAN, "no header": lines(TEMPLATES), "duplicates": CLEAN + lines(TEMPLATES)}
FORMS |= any_text(CLEAN) | any_table(HEADER, *TEMPLATES)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    entries = [entry.split() for entry in LEXICON.split(",")]
    (folder / "lexicon.tsv").write_text(lines([["lemma", "pos", "semantic_tags"], *entries]))
    (folder / "words.vec").write_text(lines(([word, "1", str(n)] for n, (word, *_) in enumerate(entries)), " "))
    (folder / "text.txt").write_text("\n".join(EXPECTED), "utf-8")
    return folder


@pytest.fixture
def tag(cli, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SEMEME_CACHE", str(folder / "cache"))

    def tag(name, content):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        options = "--lexicon lexicon.tsv --space words.vec --method neighbours --lang en --format jsonl"
        return cli("tag", "text.txt", "--templates", name, *options.split())

    return tag


@pytest.mark.parametrize("form", FORMS)
def test_stars_gaps_and_df_work_in_every_form(tag, form):
    passages = [json.loads(line)["tokens"] for line in tag(form, FORMS[form]).out.splitlines()]
    tags = [[t["features"][0]["id"] if t["source"] == "template" else None for t in tokens] for tokens in passages]
    assert tags == list(EXPECTED.values())


def test_malformed_templates_are_named(tag):
    result = tag("faulty.tsv", lines([HEADER, ["hot dog", "F1"], ["dog_* days_*", "04.1"], *TEMPLATES]))
    assert result.code == 0
    assert "line 2: 'hot dog' is not a template" in result.err and "line 3: '04.1' is not a USAS tag" in result.err
