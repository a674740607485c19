import pytest

from sememe.errors import SememeError
from sememe.files.problems import Problems
from sememe.lexicon.catalogue import fetch
from sememe.lexicon.lexicon import Sense
from sememe.lexicon.load import load_lexicon
from sememe.lexicon.usas import Gap, Slot, Template, read_templates
from sememe.term import Term


@pytest.mark.parametrize(
    ("text", "pos"),
    [
        ("lemma\tpos\tsemantic_tags\nfarmer\tNOUN\tF4/S2mf A5.1++@\n", "NOUN"),
        ("lemma\tsemantic_tags\nfarmer\t F4/S2mf  A5.1++@ \n", None),
        ("token\tlemma\tsemantic_tags\tpos\tnote\nfarmers\tfarmer\tF4/S2mf A5.1++@\tNN1\tnew\n", "NOUN"),
        ("lemma\tpos\tsemantic_tags\nfarmer\t*\tF4/S2mf\nfarmer\t\tF4/S2mf A5.1++@\n", None),
        ("farmer\tnoun\tF4/S2mf A5.1++@\n", "NOUN"),
        ("farmer\t*\tF4/S2mf A5.1++@\n", None),
        ("farmer\tF4/S2mf A5.1++@\n", None),
    ],
)
def test_each_ranked_tag_is_a_sense(load, text, pos):
    assert load(text).senses == [
        Sense("farmer", ("F4", "S2"), None, pos, "F4/S2mf"),
        Sense("farmer", ("A5.1",), None, pos, "A5.1++@"),
    ]


def test_every_suffix_is_stripped_from_the_code(entries):
    assert set(entries("lemma\tsemantic_tags\nx\t" + " ".join(f"S2{s}" for s in "+-%@mfnci"))) == {("x", ("S2",))}


def test_malformed_tags_are_reported(entries, caplog):
    assert entries("lemma\tsemantic_tags\nred\t04.1 O4.3\nboy\tS2.2.\n") == [("red", ("O4.3",))]
    assert "line 2: '04.1' is not a USAS tag; line 3: 'S2.2.' is not a USAS tag" in caplog.text


def test_stars_and_entities_in_words(load):
    lexicon = load("lemma\tsemantic_tags\nf***\tZ4\nR&amp;D\tX2.4\nB&copy\tZ3\n")
    assert [sense.word for sense in lexicon.senses] == ["f***", "R&D", "B&copy"]
    assert lexicon.lookup(Term("fox")) == []


def test_titles_are_used_when_they_are_at_hand(load, write, monkeypatch, tmp_path):
    table = "lemma\tsemantic_tags\nowl\tL2\n"
    assert load(table).features["L2"].label == "L2"
    write('L:\n  L2:\n    title: "Creatures"\n', "usas-tags.yaml")
    monkeypatch.setenv("SEMEME_DATA", str(tmp_path))
    assert load(table).features["L2"].label == "Creatures"


@pytest.mark.parametrize("lang", ["it", "ms", "ar"])
def test_real_tables_load_with_one_note(data, catalogue, caplog, lang):
    lexicon = load_lexicon(data / "lexicons" / f"usas-{lang}.tsv", lang)
    assert len(lexicon.senses) > 60_000
    assert lexicon.languages == [lang]
    assert len(caplog.messages) == 1


def test_templates(write, caplog):
    text = (
        "mwe_template\tsemantic_tags\nsnuff*_* {ADV/PART} out_ADP\tT2- A1.1.2\nvery_ADV *_ADJ\tDf/A13.3\n"
        "no tags_NOUN\tZ5\nsnuff*_* {ADV/PART} out_ADP\tL1- 04\n"
    )
    assert read_templates(write(text)) == [
        Template(
            "snuff*_* {ADV/PART} out_ADP",
            (Slot("snuff*", "*"), Gap(("ADV", "PART")), Slot("out", "ADP")),
            ("T2-", "A1.1.2", "L1-"),
        ),
        Template("very_ADV *_ADJ", (Slot("very", "ADV"), Slot("*", "ADJ")), ("Df/A13.3",)),
    ]
    assert "left out 2 items (line 4: 'no tags_NOUN'" in caplog.text
    with pytest.raises(SememeError, match="no USAS templates"):
        read_templates(write("dog\tL2\n"))


def test_the_english_templates_load_quietly(catalogue, caplog):
    templates = read_templates(path := fetch("usas-en-mwe.tsv"), Problems(path))
    assert len(templates) > 19_000
    assert 0.2 < sum(any(isinstance(part, Gap) for part in t.parts) for t in templates) / len(templates) < 0.3
    assert not caplog.text
