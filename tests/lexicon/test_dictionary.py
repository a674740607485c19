import pytest

from sememe.errors import SememeError
from sememe.lexicon.dictionary import Dictionary, read_dictionary

PAIRS = [("dog", "kutya"), ("dog", "eb"), ("fire", "tűz"), ("nan", "nagyi")]


@pytest.mark.parametrize(
    "text",
    [
        "dog\tkutya\ndog\teb\nfire\ttűz\nnan\tnagyi\ndog\teb\n",
        "dog kutya\rdog  eb\r\rfire tu\u030bz\rnan nagyi",
        "# Our pairs\ndog\tkutya / eb\nfire\ttűz\nnan\tnagyi\n",
        "dog\tkutya\t0.9\ndog\teb\t0.1\nfire\ttűz\t1\nnan\tnagyi\t1\n",
        "dog kutya 0.9\ndog eb 1e-3\nfire tűz 1\nnan nagyi 1\n",
        "dog\tkutya, eb\nfire\ttűz\nnan\tnagyi\n",
        "dog,kutya; eb\nfire,tűz\nnan,nagyi\n",
        "Field notes\n\nid,Yoruba,Welsh\n1,dog,kutya/eb\n2,fire,tűz\n3,nan,nagyi\n",
        "w1\tdog\tkutya/eb\nw2\tfire\ttűz\nw3\tnan\tnagyi\n",
        "dog kutya, eb\nfire tűz\nnan nagyi\n",
        "dog kutya, eb\nfire tűz,\nnan nagyi\n",
        "1 dog kutya/eb\n2 fire tűz\n3 nan nagyi\n",
        "English;Hungarian\ndog;kutya/eb\nfire;tűz\nnan;nagyi\n",
        'Seeds\n\nscore,target,source\n1,"kutya/eb",dog\n1,tűz,fire\n1,nagyi,nan\n',
    ],
)
def test_forms_of_one_dictionary(write, text):
    assert read_dictionary(write(text)).pairs == PAIRS


def test_phrases_and_slashes_that_belong_to_words(write):
    pairs = [("ice cream", "fagylalt"), ("km/h", "km/óra"), ("24/7", "éjjel-nappal"), ("to date", "eddig")]
    pairs += [("yes, sir", "igen, uram"), ("thousand", "1,000"), ("sziget", "land, with water all around it")]
    assert read_dictionary(write("\n".join(map("\t".join, pairs)))).pairs == pairs


def test_a_dictionary_of_infinitives_gives_bare_verbs(write):
    text = "".join(f"ige{n}\tto verb{n}\n" for n in range(30))
    assert read_dictionary(write(text)).pairs[0] == ("ige0", "verb0")


def test_unusable_lines_are_reported(write, caplog):
    assert read_dictionary(write("dog kutya\nice cream fagylalt\nfire\n")).pairs == [("dog", "kutya")]
    assert "left out 2 items (line 2: 'ice cream fagylalt' is not two words" in caplog.text
    with pytest.raises(SememeError, match="has no word pairs"):
        read_dictionary(write("dog\ncat\n"))


def test_cedict_glosses_become_words(write):
    text = """# A comment
貓 猫 [mao1] /cat/CL:隻|只[zhi1]/(coll.) to hide (from sb); to lurk/
王 王 [Wang2] /surname Wang/
丼 丼 [jing3] /old variant of 井[jing3]/see 井[jing3]/
巴黎 巴黎 [Ba1 li2] /Paris, capital of France/
匹 匹 [pi3] /classifier for horses/to match sth/a long explanation of what the word means/
"""
    assert read_dictionary(write(text)).pairs == [
        ("猫", "cat"),
        ("猫", "hide"),
        ("猫", "lurk"),
        ("巴黎", "Paris"),
        ("匹", "match"),
    ]


def test_round_trip_keeps_first_translations_that_lead_back():
    dictionary = Dictionary([("dog", "kutya"), ("dog", "eb"), ("hound", "kutya"), ("fire", "tűz")])
    assert dictionary.round_trip().pairs == [("dog", "kutya"), ("fire", "tűz")]


@pytest.mark.parametrize(("left", "right"), [({"dog", "tűz"}, {"eb"}), ({"dog"}, None), (None, {"tűz"})])
def test_either_column_order_is_oriented(left, right):
    dictionary = Dictionary(PAIRS)
    assert dictionary.oriented(left, right) == dictionary.swapped().oriented(left, right) == dictionary


def test_a_dictionary_of_other_languages_is_an_error():
    with pytest.raises(SememeError, match=r"None of the 4 pairs in seeds\.tsv, such as 'dog' and 'kutya', matches"):
        Dictionary(PAIRS, "seeds.tsv").oriented({"dog"}, {"koira"})


@pytest.mark.parametrize(
    ("name", "size", "pair"),
    [
        ("zh-en-seed.tsv", 6_752, ("肝", "liver")),
        ("cc-cedict.txt", 150_000, ("狗", "dog")),
        ("en-hu.tsv", 240_000, ("run", "fut")),
    ],
)
def test_real_dictionaries(data, caplog, name, size, pair):
    pairs = read_dictionary(data / "dictionaries" / name).pairs
    assert len(pairs) >= size
    assert pair in pairs
    assert not caplog.text
