"""The tags that English templates give to a dictionary's translations."""

import pytest

import sememe
from sememe.errors import SememeError
from sememe.knowledge.senses import DictionarySense
from sememe.tagging import monolingual
from sememe.tagging.classes import NOUN, VERB, only
from sememe.tagging.idioms import Idioms
from sememe.tagging.words import Reading

TEMPLATES = "tak*_* {ADV} place_NOUN\tA1.1.1\nalarm_NOUN clock*_NOUN\tO2/T1\n*_NOUN shortage_NOUN\tDf/N5-\n"


def sense(pos, weight, *translations):
    return DictionarySense("word", pos, translations[0], translations, (), weight, "exact", "")


def test_a_translation_gets_its_templates_tag_by_its_share_and_rank(tmp_path):
    path = tmp_path / "templates.tsv"
    path.write_text("mwe_template\tsemantic_tags\n" + TEMPLATES)
    found = {("O2/T1",): (Reading(("O2/T1",), "neighbours"), 0.5 * only(NOUN))}
    senses = [sense("NOUN", 2, "alarm clock"), sense("VERB", 1, "occur", "take place"), sense("NOUN", 1, "* shortage")]
    Idioms.of_templates(path).add_readings(found, senses, 2)
    (clock, as_clock), (happen, as_happen) = found.values()
    assert (clock.source, as_clock[NOUN]) == ("neighbours", 0.5 + 2 * 2 / 4)
    assert happen == Reading(("A1.1.1",), "dictionary", ("take place",))
    assert as_happen.sum() == as_happen[VERB] == 2 * 1 / 4 / 2**2


def test_only_english_text_needs_the_templates_file(labse, monkeypatch, caplog):
    def fail(name):
        raise SememeError(f"{name} could not be downloaded.")

    monkeypatch.setattr(monolingual, "fetch", fail)
    model = sememe.load("usas")
    assert model.tag("kutya", "hu", cache=False)[0].features[0].id.startswith("L2")
    assert "usas-en-mwe.tsv could not be downloaded" in caplog.text
    with pytest.raises(SememeError, match="could not be downloaded"):
        model.tag("dog", "en", cache=False)
