import csv
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Sense, build_lexicon
from sememe.lexicon.load import load_lexicon
from sememe.lexicon.polarity import POLES, polarity_of
from sememe.lexicon.usas import base_codes
from sememe.lexicon.wildcards import split_wildcard
from sememe.lexicon.writers import write_lexicon
from sememe.term import normalise

AWKWARD = ["=1+1", "'=x", "-ness", "@home", "<script>", "nan", "word", "# note", "%", '"', 'a "b", c', "12", "empath*"]
NAMES = (st.text("aő人ب ;,|{}\\\"'=#*1", min_size=1, max_size=6) | st.sampled_from(AWKWARD)).map(normalise).filter(bool)
LANGS, TAGS = st.sampled_from([None, "hu"]), st.sampled_from([None, "NOUN", "VERB"])


def lexicon_of(senses, labels=None):
    return replace(build_lexicon("own", senses, labels or {}), licence="CC BY-SA 4.0", credit='=A, "B"; C')


def sense(entry, features, lang=None, pos=None, tag=None):
    word, prefix = split_wildcard(entry)
    return Sense(word, tuple(features), lang, pos, tag, prefix)


def usas_sense(entry, tag, pos):
    return sense(entry, base_codes(tag), "fi", pos, tag)


SENSES = st.lists(
    st.builds(sense, NAMES, st.lists(NAMES, min_size=1, max_size=3, unique=True), LANGS, TAGS), min_size=1
)
USAS = st.lists(st.builds(usas_sense, NAMES, st.sampled_from(["A1", "A5.1+", "F4/S2mf", "Z99"]), TAGS), min_size=1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("written")


def read_back(lexicon, path, format_=None):
    write_lexicon(lexicon, path, format_)
    again = load_lexicon(path)
    assert (again.licence, again.credit) == (lexicon.licence, lexicon.credit)
    return again


@pytest.mark.parametrize("format_", ["tsv", "csv", "xlsx", "jsonl"])
@settings(max_examples=25)
@given(senses=SENSES | USAS, label=NAMES)
@example(senses=[sense(word, [word]) for word in AWKWARD], label="x")
def test_tables_and_json_lines_hold_everything(folder, format_, senses, label):
    first = senses[0].features[0]
    # A row names the pole that it has, so a feature that is written only with poles comes back named by both.
    has_poles = first in POLES and polarity_of(first, senses[0].tag)
    lexicon = lexicon_of(senses, {first: "/".join(POLES[first]) if has_poles else label})
    again = read_back(lexicon, folder / f"own.{format_}", format_)
    assert (again.senses, again.features) == (lexicon.senses, lexicon.features)


@given(senses=USAS)
def test_a_usas_table_has_one_row_for_a_lemma_and_part_of_speech(folder, senses):
    # Phrases go to a file of templates, and a leading apostrophe reads as the guard of a formula.
    senses = [own for own in senses if " " not in own.word and own.word[0] != "'"]
    assume(senses)
    lexicon = lexicon_of(senses)
    again = read_back(lexicon, folder / "usas.tsv")

    def entry(sense):
        return sense.word, sense.prefix, sense.pos or ""

    assert sorted(again.senses, key=entry) == sorted(lexicon.senses, key=entry)
    with (folder / "usas.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len({(row["lemma"], row.get("pos")) for row in rows if row["semantic_tags"]}) == len(rows)


@given(senses=SENSES, label=NAMES)
def test_a_liwc_dictionary_merges_senses(folder, senses, label):
    def merged(lexicon):
        return {(s.word, s.prefix, lexicon.features[id_]) for s in lexicon.senses for id_ in s.features}

    lexicon = lexicon_of(senses, {senses[0].features[0]: f"{label} (noun)"})
    assert merged(read_back(lexicon, folder / "own.dic")) == merged(lexicon)


def test_formulas_stay_text(tmp_path):
    lexicon = lexicon_of([sense("=1+1", ["@x"])])
    for name in ("own.xlsx", "own.csv"):
        write_lexicon(lexicon, tmp_path / name)
    cell = openpyxl.load_workbook(tmp_path / "own.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert (tmp_path / "own.csv").read_text("utf-8").splitlines()[1].startswith("'=1+1,,,'@x,'@x,")


def test_an_edited_table_follows_its_features(tmp_path):
    path = tmp_path / "own.csv"
    write_lexicon(lexicon_of([usas_sense("hyvä", "A5.1+", None)]), path)
    path.write_text(path.read_text("utf-8").replace(",A5.1,", ",O4.2;E2,", 1) + "uusi,adj,,T3\n", "utf-8")
    assert load_lexicon(path).senses == [Sense("hyvä", ("O4.2", "E2"), "fi"), Sense("uusi", ("T3",), None, "ADJ")]


def test_bad_json_lines_are_reported(load, caplog):
    lines = [
        '{"word": "a", "features": ["x"]}',
        '{"word": 1, "features": ["x"]}',
        '{"word": "b", "features": "xy"}',
        "[",
        "7",
    ]
    assert load("\n".join(lines)).senses == [Sense("a", ("x",))]
    assert "left out 4 items (line 2" in caplog.text


@pytest.mark.parametrize(
    ("name", "format_", "message"),
    [("own.doc", None, "does not tell a format"), ("own.xlsx", "dic", "does not fit"), ("own.tsv", "usas", "not USAS")],
)
def test_an_unfitting_format_is_refused(tmp_path, name, format_, message):
    with pytest.raises(SememeError, match=message):
        write_lexicon(lexicon_of([sense("a", ["x"])]), tmp_path / name, format_)
    assert not list(tmp_path.iterdir())
