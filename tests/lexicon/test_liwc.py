import base64

import pytest

from sememe.errors import SememeError
from sememe.lexicon.lexicon import Feature
from sememe.lexicon.load import load_lexicon

ENTRIES = [("nurtur*", ("care",)), ("kind of", ("care", "harm")), ("hurt", ("harm",))]


@pytest.mark.parametrize(
    "text",
    [
        "%\n1\tcare\n2\tharm\n%\nnurtur*\t1\nkind of\t1\t2\nhurt\t2\n",
        "%\r01    care\r02    harm\r%\rnurtur*   01\rkind of 1 02\r\rhurt  2",
        "Our dictionary\n%\t\n1\tcare\n\t2\tharm\n%\t\nnurtur*\t\t01\nkind of  \t1 2\t\nhurt\t2\n",
        "%\n1\tcare\n2\tharm\n%\nnurtur*\t1\nkind of\t1\nhurt\t2\nkind of\t2\t1\n",
        "%\ncare\t1\nharm\t2\n%\nnurtur*\t1\nkind of\t1\t2\nhurt\t2\n",
        "01 care\n02 harm\n%\nnurtur*\t01\nkind of\t01\t02\nhurt\t02\n",
        "DicTerm,care,harm\nnurtur*,X,\nkind of,x,X\nhurt,,X\n",
        "Entry;care;harm\nnurtur*;1;0\nkind of;1;1\nhurt;0;1\n",
        'Entry,care,harm,Remarks\nnurtur*,0.5,,new\nkind of,2,"1,5",\nhurt,,3,check this\n',
    ],
)
def test_forms_of_one_dictionary(entries, text):
    assert entries(text) == ENTRIES


def test_a_description_is_the_label(load):
    lexicon = load("%\n1\tposemo (Positive Emotions)\n2\tSocial life\n%\nparty\t2\t1\n")
    assert list(lexicon.features.values()) == [
        Feature("posemo", "Positive Emotions"),
        Feature("Social life", "Social life"),
    ]


def test_a_number_may_end_a_phrase(entries):
    assert entries("%\n1 trap\n%\ncatch 22 1\n") == [("catch 22", ("trap",))]


def test_a_conditional_entry_keeps_what_holds_otherwise(entries, caplog):
    text = "%\n2\tpronoun\n125\taffect\n464\tfiller\n253\ttime\n%\nlike\t(02 134)125/464\t253\nkind\t<of>464/125\n"
    assert entries(text) == [("like", ("filler", "time")), ("kind", ("affect",))]
    assert "line 7" in caplog.text
    assert "has a condition" in caplog.text


def test_unknown_categories_are_reported(entries, caplog):
    assert entries("%\n1\tcare\n%\nhug\t1\t9\nlonely\n") == [("hug", ("care",))]
    assert "line 4: '9' is not in the list of categories; line 5: 'lonely' has no category" in caplog.text


def test_a_repeated_number_names_both_categories(entries, caplog):
    assert entries("%\n1\tcare\n1\tharm\n%\nhelp\t1\n") == [("help", ("care", "harm"))]
    assert "line 3: the number 1 is repeated" in caplog.text


@pytest.mark.parametrize("options", [["--exact"], [], ["--method", "neighbours"], ["--lexicon-lang", "en"]])
def test_a_category_with_no_word_has_a_column_of_zeros(cli, toy, write, options):
    dic, texts = write("%\n1\tpet\n2\tharm\n3\ttool\n%\ndog\t1\nsaw\t3\n", "a.dic"), write("id,text\na,dog\n", "t.csv")
    run = cli("score", texts, "--lexicon", dic, "--space", toy[1], "--lang", "en", "--values", "counts", *options)
    assert run.out.split() == ["id,words,pet,harm,tool", "a,1,1,0,0"]


def test_the_second_fence_is_required(load):
    with pytest.raises(SememeError, match="list of categories never ends"):
        load("%\n1\tcare\nhug\t1\n")


def test_categories_may_be_named_like_other_columns(entries):
    assert entries("word,pos,neg\ngood,1,0\nbad,0,1\n") == [("good", ("pos",)), ("bad", ("neg",))]


@pytest.mark.parametrize("content", [bytes(range(256)), base64.b64encode(bytes(range(256)))])
def test_an_encrypted_dictionary_is_named_as_such(tmp_path, content):
    (tmp_path / "vendor.dicx").write_bytes(content)
    with pytest.raises(SememeError, match="encrypted"):
        load_lexicon(tmp_path / "vendor.dicx")


@pytest.mark.parametrize(("name", "words", "categories"), [("mfd.dic", 324, 11), ("mfd2.0.dic", 2040, 10)])
def test_real_dictionaries(data, caplog, name, words, categories):
    lexicon = load_lexicon(data / "samples" / name)
    assert (len(lexicon.senses), len(lexicon.features)) == (words, categories)
    assert not caplog.text
