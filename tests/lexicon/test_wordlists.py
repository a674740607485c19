import pytest
from hypothesis import given
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.language.pos import universal_pos
from sememe.lexicon.wordlists import read_words
from sememe.term import Term


@pytest.fixture
def read(tmp_path, caplog):
    caplog.set_level("INFO", "sememe")

    def read(text, name="words.txt"):
        (tmp_path / name).write_text(text, "utf-8")
        return list(read_words(tmp_path / name))

    return read


@pytest.mark.parametrize(
    "words",
    [
        ["nan", "null", "NA", "dog", "dog", "ice cream", "F.B.I.", "#tag", "1984"],
        ["word", "term", "dog"],
        ["dog", "route 66"],
        ["well, well", "yes, sir", "salt; pepper"],
        ["dog", "term, short", "word, meaning", "cat"],
        ['"unclosed', '"scare quotes"', '5"', "dog"],
        ["हिन्दी", "น้ำ", "ke\u0301z", "APPLES", "two  spaces"],
    ],
)
def test_a_plain_list_comes_back_verbatim(read, caplog, words):
    assert read("\n".join(words)) == [Term(word) for word in words]
    assert not caplog.text


@given(st.lists(st.text('bcé ,;"#*', min_size=1).map(lambda text: f"{text}z".strip())))
def test_any_punctuation_survives_a_plain_list(tmp_path_factory, words):
    (path := tmp_path_factory.getbasetemp() / "plain.txt").write_text("\n".join(words), "utf-8")
    assert [term.word for term in read_words(path)] == words


def test_padding_and_blank_lines_are_dropped(read):
    assert read("\n\tdog \n\n\tcat\t\n fox\n") == [Term("dog"), Term("cat"), Term("fox")]


@pytest.mark.parametrize("top", ["Word\n", "My list of words\nword\n", "Animals\n\nTERM\n", "sep=,\nword\n"])
def test_a_single_column_has_a_heading_only_in_a_spreadsheet(read, caplog, top):
    words = read(f'{top}"well, well"\nyes, sir\nno, sir\nword\n', "words.csv")
    assert [term.word for term in words] == ["well, well", "yes, sir", "no, sir", "word"]
    assert "is read as the header" in caplog.text


def test_a_later_word_is_not_a_heading(read):
    assert [term.word for term in read("dog\n\nword\n\ncat\n", "words.csv")] == ["dog", "word", "cat"]


@pytest.mark.parametrize("name", ["words.csv", "words.txt"])
def test_columns_in_any_order(read, name):
    text = 'No.;Gloss;Language;Lemma;Part of speech\n1;"fire; flame";hun;tűz;n.\n2;;;NA;\n3;;EN;run;*\n'
    assert read(text, name) == [Term("tűz", "hu", "NOUN", "fire; flame"), Term("NA"), Term("run", "en")]


@pytest.mark.parametrize("delimiter", ",\t")
def test_parts_of_speech_need_no_header(read, delimiter):
    assert read("dog,noun\nrun,VB\nfast\n".replace(",", delimiter)) == [
        Term("dog", pos="NOUN"),
        Term("run", pos="VERB"),
        Term("fast"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "wolf 500\nice cream 1,300\n",
        "    500 wolf\n    300 ice cream\n",
        "1. wolf\n2. ice cream\n",
        "wolf,500\nice cream,0.3\n",
        "rank word count\n1 wolf 500\n2 ice cream 300\n",
        "1\t500\twolf\n2\t300\tice cream\n",
        "Rank\tFreq\tType\n1\t500\twolf\n2\t300\tice cream\n",
    ],
)
@pytest.mark.parametrize("name", ["words.csv", "words.txt"])
def test_a_frequency_list_gives_its_words(read, text, name):
    assert read(text, name) == [Term("wolf"), Term("ice cream")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<?xml version="1.0"?>\n<lift version="0.13">\n</lift>\n', "is a LIFT dictionary"),
        ("<!DOCTYPE html>\n<p>dog\n", "in HTML format"),
        ("{\\rtf1 dog}\n", "in RTF format"),
        ("\\lx kutya\n\\ge dog\n", "is a Toolbox dictionary"),
    ],
)
def test_markup_is_no_word_list(read, text, cause):
    with pytest.raises(SememeError, match=cause):
        read(text)


def test_columns_that_are_not_read_are_mentioned(read, caplog):
    assert read("dog\t120\ncat\t80\n") == [Term("dog"), Term("cat")]
    assert "column 1 is read as the words" in caplog.text


@pytest.mark.parametrize("name", ["words.csv", "words.txt"])
@pytest.mark.parametrize(
    "top",
    ["No.,Word,English", "ID,Yoruba,Gloss", "Field notes\nID,Yorùbá,English gloss", "#,Lexeme Form,Gloss (en)"],
)
def test_glosses_are_found_under_a_lexicographers_headings(read, name, top):
    words = read(f"{top}\nw1,ajá,dog\nw2,ilé,?\nw3,omi,water\n", name)
    assert words == [Term("ajá", gloss="dog"), Term("ilé"), Term("omi", gloss="water")]


def test_a_column_that_may_hold_glosses_is_mentioned(read, caplog):
    assert read("word,count,français\najá,12,chien\n") == [Term("ajá")]
    assert "'français' is not read" in caplog.text


def test_unusable_cells_share_one_note(read, caplog):
    assert read("word,pos\ndog,főnév\n,NOUN\n") == [Term("dog")]
    [note] = caplog.messages
    assert "line 2: 'főnév' is not a known part of speech; line 3: 'NOUN' has no word" in note


def test_a_wrong_language_names_its_line(read):
    with pytest.raises(SememeError, match="line 3: 'Hungry' is not a language code"):
        read("word,lang\ndog,en\nkutya,Hungry\n")


@pytest.mark.parametrize("name", ["hownet-en", "hownet-en-news", "hownet-hu", "usas-fi"])
def test_real_lists_come_back_line_for_line(read, data, name):
    words = [line.split("\t")[0] for line in (data / "gold" / f"{name}.tsv").read_text("utf-8").splitlines()]
    assert [term.word for term in read("\n".join(words))] == words


@pytest.mark.parametrize(
    ("universal", "tags"),
    [
        ("NOUN", "NOUN noun N n. NN NNS NN1 NNT2 Nom sustantivo"),
        ("PROPN", "PROPN pnoun NNP NP1"),
        ("VERB", "verb v vt VBD VV0 VVZ Verbe"),
        ("ADJ", "Adj. adjective a JJ JJR"),
        ("ADV", "adv r RB RR Advérbio"),
        ("ADP", "prep IN II"),
        ("DET", "art DT AT1"),
        (None, "* _ null kutya"),
    ],
)
def test_tagsets(universal, tags):
    assert {universal_pos(tag) for tag in tags.split()} == {universal}
