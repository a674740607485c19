"""Field dictionaries go in, and come back with domains added and nothing else changed."""

import re
import zipfile
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from sememe.lexicon.lexicon import Feature, Meaning
from sememe.review.decisions import Choice, word_revision
from sememe.review.drafts import read_drafts
from sememe.review.fieldwork.document import DictionaryFile
from sememe.review.fieldwork.lift import Lift
from sememe.review.fieldwork.senses import Addition
from sememe.review.fieldwork.toolbox import Toolbox
from sememe.review.project import Project
from sememe.review.records import Action, Example
from sememe.review.session import ReviewSession
from sememe.term import Term

LIFT = """<?xml version="1.0" encoding="UTF-8"?>
<!-- kept -->
<lift version="0.13">
<entry id="gone" dateDeleted="2020-01-01T00:00:00Z"><lexical-unit><form lang="seh"><text>x</text></form></lexical-unit>
<sense id="s0"><gloss lang="en"><text>dog</text></gloss></sense></entry>
<entry dateModified = '2019-01-01T00:00:00Z' id="a>b">
  <lexical-unit><form lang="seh-fonipa"><text>ᵐbwa</text></form><form lang="seh"><text>mbwa</text></form></lexical-unit>
  <sense id="s1">
    <grammatical-info value="Proper noun"/>
    <gloss lang="fr"><text>chiot</text></gloss>
    <gloss lang="en"><text>puppy</text></gloss>
    <example><form lang="seh"><text>Mbwa <span>yanga</span></text></form>
      <translation><form lang="en"><text>my dog</text></form></translation></example>
    <subsense id="s2">
      <definition><form lang="en"><text>wolf</text></form></definition>
      <trait name ="semantic-domain-ddp4" value="1.6 Bête"/>
      <trait name ="semantic-domain-ddp4" value="1.6.9 Fauve"/>
    </subsense>
  </sense>
</entry>
<entry><citation><form lang="seh"><text>bado</text></form></citation>
<sense><gloss lang="en"><text>axe</text></gloss></sense></entry>
<entry id="e"><lexical-unit><form lang="seh"><text>dog</text></form></lexical-unit><sense id="s4"/></entry>
</lift>
"""
TOOLBOX = """\\_sh v3.0  400  MDF 4.0

\\lx mbwa
\\ps n
\\sn 1
\\ge puppy
\\gn perrito
\\xv mbwa
yanga
\\xe my dog
\\sn 2
\\de wolf
\\is 1.6
\\sd Bête
\\ps v
\\ge apple
\\se mbwa bado
\\ge axe
\\dt 01/Jan/2020

\\lx variant
\\mn mbwa
"""


@pytest.fixture
def field(cli, toy, tmp_path):
    """Drafts a dictionary with four numbered domains, and gives a function that exports it."""
    rows = ["dog\t1.6\tAnimal", "wolf\t1.6\tAnimal", "hammer\t6.7\tTool & kit", "saw\t6.7.1\tCut", "apple\t5.2\tFood"]
    toy[0].write_text("word\tfeatures\tfeature_labels\tlang\n" + "".join(f"{row}\ten\n" for row in rows))

    class Field:
        path = tmp_path / "own.sememe"

        def draft(self, content, name, *options):
            if content is not None:
                (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
            return cli(
                "draft", tmp_path / name, "--lexicon", toy[0], "--space", toy[1], "--output", self.path, *options
            )

        def export(self, name, *options):
            result = cli("export", self.path, "--output", tmp_path / name, *options)
            return (tmp_path / name).read_bytes() if result.code == 0 else result.err

        def candidates(self):
            with Project.open(self.path) as project:
                return [draft.candidate for draft in read_drafts(project)]

        def states(self):
            with Project.open(self.path) as project:
                return [state for (state,) in project.rows("SELECT state FROM words ORDER BY id")]

        def decide(self, word, *senses, action=Action.ACCEPT):
            with Project.open(self.path) as project:
                choice = Choice(word, word_revision(project, word), action, [Meaning((id_,)) for id_ in senses])
                ReviewSession(project).decide([choice], "Anna")

    return Field()


def undated(content):
    return re.sub(
        r""" dateModified ?= ?["'][^"']*["']""", "", content.decode() if isinstance(content, bytes) else content
    )


def test_every_sense_of_a_lift_file_is_read(field):
    assert "Senses classified already: 1." in field.draft(LIFT, "own.lift").err
    first, second, third, fourth = field.candidates()
    assert (first.key, first.term) == ("s1", Term("mbwa", "seh", "PROPN", "puppy"))
    assert first.examples == (Example("", "Mbwa", " yanga", "my dog"),)
    assert (first.columns["gloss_fr"], first.columns["other_forms"]) == ("chiot", "ᵐbwa")
    assert (second.key, second.term.gloss, second.given) == ("s2", "wolf", ("1.6", "1.6.9"))
    assert (third.term.word, fourth.term.gloss) == ("bado", None)
    assert field.states() == ["open", "classified", "open", "open"]
    assert "one of: fr, en" in field.draft(None, "own.lift", "--gloss", "de").err
    field.draft(None, "own.lift", "--gloss", "fr")
    assert [own.term.gloss for own in field.candidates()] == ["chiot", "wolf", "axe", None]


def test_french_glosses_among_english_ones_are_read_as_french(labse, cli, tmp_path):
    glosses = {"ge": "dog, water, house, tree, sleep, the moon, knife, mother, run, fish, stone, fire, rain, bird"}
    glosses["gf"] = "pain, chat, dent, oiseau, chèvre, pluie"
    entries = (f"\\lx x\n\\{marker} {gloss}\n" for marker, own in glosses.items() for gloss in own.split(", "))
    (tmp_path / "own.sfm").write_text("".join(entries), "utf-8")
    cli("draft", tmp_path / "own.sfm", "--output", tmp_path / "own.sememe")
    with Project.open(tmp_path / "own.sememe") as project:
        best = {draft.candidate.term.gloss: draft.prediction.features[0] for draft in read_drafts(project)}
    assert (best["pain"].id[:3], best["chat"].label, best["dent"].label) == ("5.2", "Cat", "Tooth")


@pytest.mark.parametrize(("text", "name"), [(LIFT, "lift"), (TOOLBOX, "sfm")])
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_dictionary_comes_back_byte_for_byte(field, text, name, encoding, newline):
    declared = text.replace("UTF-8", encoding.removesuffix("-sig")).replace("ᵐ", "m")
    content = declared.replace("\n", newline).encode(encoding)
    assert field.draft(content, "own.txt", "--encoding", "cp1252").code == 0
    assert (len(field.candidates()), field.export(f"out.{name}")) == (4, content)
    field.decide(1, "5.2")
    assert f"5.2{newline}\\sd Food{newline}" in field.export(f"out.{name}").decode(encoding) or name == "lift"


def test_accepted_domains_are_added_as_fieldworks_needs_them(field):
    field.draft(LIFT, "own.lift")
    field.decide(1, "1.6", "1.6.9")
    field.decide(2, "5.2")  # Its own two stay.
    field.decide(4, "6.7")
    trait = '<trait name="semantic-domain-ddp4" value="{}"/>'.format
    expected = (
        LIFT.replace("</example>", f"</example>\n    {trait('1.6 Bête')}\n    {trait('1.6.9 Fauve')}")
        .replace('Fauve"/>\n    </sub', f'Fauve"/>\n      {trait("5.2 Food")}\n    </sub')
        .replace('<sense id="s4"/>', f'<sense id="s4">{trait("6.7 Tool &amp; kit")}</sense>')
    )
    written = field.export("out.lift")
    assert undated(written) == undated(expected)
    dates = [entry.get("dateModified") for entry in etree.fromstring(written).iter("entry")]
    assert [date and date > "2025" for date in dates] == [None, True, None, True]


@pytest.mark.parametrize(("text", "name"), [(LIFT, "own.lift"), (TOOLBOX, "own.sfm")])
def test_unreviewed_domains_stay_unreviewed_until_someone_decides(field, text, name):
    field.draft(text, name)
    field.decide(1, "5.2")
    reviewed = field.export(f"reviewed-{name}")
    marked = field.export(f"marked-{name}", "--accept-above", 0)
    assert (b"unreviewed" in reviewed, b"unreviewed" in marked, b"6.7.1 (" in marked) == (False, True, True)

    field.draft(marked, name)
    assert field.states() == ["classified", "classified", "open", "open"]
    assert field.export(f"same-{name}", "--accept-above", 0) == marked
    for word in (3, 4):
        field.decide(word)
    assert undated(field.export(f"rejected-{name}")).replace('"s4"></sense>', '"s4"/>') == undated(reviewed)


def test_a_newer_export_of_the_dictionary_keeps_the_decisions(field):
    field.draft(LIFT, "own.lift")
    field.decide(1, "5.2")
    field.decide(3, "6.7")
    newer = LIFT.replace("puppy", "young dog").replace("1.6.9 Fauve", "6.7.1 Couper")
    field.draft(re.sub(r"<entry><citation.*\n.*", "", newer), "newer.lift")
    assert field.states() == ["reviewed", "classified", "removed", "open"]
    assert re.findall(r'ddp4" value="([\d.]+)', field.export("out.lift").decode()) == ["5.2", "1.6", "6.7.1"]
    field.draft(newer, "newer.lift")
    assert field.states() == ["reviewed", "classified", "reviewed", "open"]
    assert "another dictionary" in field.draft("\\lx a\n\\ge dog\n", "other.sfm").err


def test_a_zip_gives_its_dictionary_and_the_projects_own_names(field, tmp_path):
    items = "".join(f'<range-element id="{value}"/>' for value in ("5.2 Nourriture", "6.7 Outil", "5.2.9 Sagou"))
    with zipfile.ZipFile(tmp_path / "own.zip", "w") as archive:
        archive.writestr("Own/Own.lift", LIFT)
        archive.writestr("__MACOSX/Own/._Own.lift", "")
        archive.writestr(
            "Own/Own.lift-ranges", f'<lift-ranges><range id="semantic-domain-ddp4">{items}</range></lift-ranges>'
        )
    field.draft(None, "own.zip")
    field.decide(3, "5.2", "5.2.9")
    assert re.findall(r'value="(5[^"]*)', field.export("out.lift").decode()) == ["5.2 Nourriture", "5.2.9 Sagou"]
    assert "End " in field.export("out.sfm")


def test_toolbox_senses_are_read_and_given_their_domains(field):
    field.draft(TOOLBOX, "own.db")
    found = field.candidates()
    expected = [
        ("mbwa", "NOUN", "puppy"),
        ("mbwa", "NOUN", "wolf"),
        ("mbwa", "VERB", "apple"),
        ("mbwa bado", None, "axe"),
    ]
    assert [(own.term.word, *own.term[2:4]) for own in found] == expected
    assert (found[0].examples, found[1].given) == ((Example("", "mbwa", " yanga", "my dog"),), ("1.6",))
    field.decide(1, "1.6")
    field.decide(4, "6.7")
    written = TOOLBOX.replace("perrito\n", "perrito\n\\is 1.6\n\\sd Bête\n")
    assert field.export("out.sfm").decode() == written.replace("axe\n", "axe\n\\is 6.7\n\\sd Tool & kit\n")


@pytest.mark.parametrize(
    ("own", "added"),
    [
        ("\\sd 1.6 Animal", "\\sd 5.2 Food"),
        ("\\is_Eng 1.6\n\\sd_Eng Animal\n\\sd_Mal Hewan", "\\is_Eng 5.2\n\\sd_Eng Food"),
        ("\\sd creature", "\\is 5.2 Food"),
    ],
)
def test_toolbox_domains_are_written_in_the_files_own_way(field, own, added):
    text = f"\\w a\n\\bedeutung dog\n{own}\n\n\\w b\n\\bedeutung pear"
    assert "\\bedeutung" in field.draft(text, "own.sfm").err
    field.draft(None, "own.sfm", "--gloss", "bedeutung")
    assert field.states() == ["classified" if "1.6" in own else "open", "open"]
    field.decide(2, "5.2")
    assert field.export("out.sfm").decode() == f"{text}\n{added}"


def test_another_lexicons_features_stay_out_of_the_domain_list(field, toy):
    toy[0].write_text("word\tfeatures\ndog\tpet\nsaw\ttool\n")
    field.draft(LIFT, "own.lift")
    field.decide(1, "pet")
    written = field.export("out.lift")
    assert (b'<trait name="sememe-feature" value="pet"/>' in written, written.count(b"ddp4")) == (True, 2)
    field.draft(written, "own.lift")
    assert field.states() == ["classified", "open", "open", "open"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LIFT[:700], "cut short (unclosed token: line"),
        ('<!DOCTYPE lift [<!ENTITY a "b">]><lift/>', "declares an entity"),
        ("<lift><entry>" + "<sense>" * 200, "nest too deeply"),
        ("<lift/>", "no entry with a headword"),
        ("dog\ncat\n", "neither LIFT nor"),
    ],
)
def test_a_damaged_dictionary_is_refused(field, content, message):
    assert message in field.draft(content, "own.lift").err
    assert not field.path.exists()


TEXTS = st.text("aé<&\"' ", min_size=1, max_size=6).map(lambda text: " ".join(text.split())).filter(bool)


@given(glosses=st.lists(TEXTS, min_size=1, max_size=4), name=TEXTS, space=st.sampled_from(["", "\n", "\r\n\t"]))
def test_what_is_added_reads_back_and_can_be_taken_out_again(glosses, name, space):
    senses = "".join(
        f'<sense>{space}<gloss lang="en"><text>{escape(gloss)}</text></gloss>{space}</sense>' for gloss in glosses
    )
    lift = f'<lift><entry><citation><form lang="x"><text>w</text></form></citation>{senses}</entry></lift>'
    toolbox = "\\lx w" + "".join(f"\n\\sn\n\\ge {gloss}{space}" for gloss in glosses)
    for reader, text in ((Lift, lift), (Toolbox, toolbox)):
        first, domain = reader(text, "own"), Feature("1.2", name)
        keys = [sense.key for sense in first.senses]
        accepted = reader(first.with_additions({keys[-1]: Addition([domain])}, {}, True), "own")
        assert [sense.domains for sense in accepted.senses] == [[]] * (len(glosses) - 1) + [[domain]]
        marked = reader(first.with_additions(dict.fromkeys(keys, Addition([domain], {"1.2": 0.5})), {}, True), "own")
        assert [(sense.key, sense.domains, sense.unreviewed) for sense in marked.senses] == [
            (k, [], ["1.2"]) for k in keys
        ]
        assert undated(marked.with_additions(dict.fromkeys(keys, Addition([])), {}, True)) == text


@pytest.mark.parametrize(("name", "senses"), [("RWC.zip", 183), ("AllFLExFields.lift", 2), ("kalamang.sfm", 3160)])
def test_real_dictionaries_stay_whole_and_as_valid_as_they_were(data, name, senses):
    folder = data / "samples/fieldwork"
    file = DictionaryFile.read(folder / name)
    assert (len(file.dictionary.senses), file.with_additions({}, True)) == (senses, file.content)
    additions = {sense.key: Addition([Feature("9.9", "New")], {"9.9": 0.5}) for sense in file.dictionary.senses}
    written = file.with_additions(additions, True)
    assert written.count(b"9.9 (50%)") == senses
    if file.format == "lift":
        schema = etree.RelaxNG(etree.parse(folder / "lift-0.13.rng"))

        def validity(content):  # Entry by entry, since one fault of FieldWorks' own would hide any of ours.
            entries = map(etree.tostring, etree.fromstring(content).iter("entry"))
            return [schema.validate(etree.fromstring(b'<lift version="0.13">%b</lift>' % own)) for own in entries]

        before = validity(file.content)
        assert any(before) and validity(written) == before
