"""Every reader gives a well-formed result or the package's own error, in linear time, whatever it is given."""

import gc
import io
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from sememe.errors import SememeError
from sememe.lexicon.dictionary import read_dictionary
from sememe.lexicon.load import load_lexicon
from sememe.lexicon.usas import read_templates
from sememe.lexicon.wordlists import read_words
from sememe.tagging.documents import read_passages


def lexicon(path):
    loaded = load_lexicon(path)
    assert all(sense.word and sense.features and all(sense.features) for sense in loaded.senses)
    assert {feature for sense in loaded.senses for feature in sense.features} <= loaded.features.keys()
    return [sense.word for sense in loaded.senses]


def dictionary(path):
    pairs = read_dictionary(path).pairs
    assert all(left and right for left, right in pairs)
    return [word for pair in pairs for word in pair]


def templates(path):
    found = read_templates(path)
    assert all(template.parts and template.tags for template in found)
    return [template.parts[0][0] for template in found]


def words(path):
    found = [term.word for term in read_words(path)]
    assert all(found)
    return found


def texts(path):
    found = [passage.text for passage in read_passages([path])]
    "".join(found).encode()  # No lone surrogate.
    return found


READERS = lexicon, dictionary, templates, words, texts
# A sound start of each format, in which its reader must find `dog`, and how a further row opens.
STARTS = [
    (words, "dog\ncat\n", ""),
    (words, "dog 5\ncat 3\n", "a"),
    (words, "word,pos,lang,gloss\ndog,n,en,\ncat,n,en,\n", "a,n,en,"),
    (lexicon, "word,pos,features\ndog,n,pet\ncat,n,pet\n", "a,n,"),
    (lexicon, "category,words\npet,dog\nwild,fox\n", "a,"),
    (lexicon, "pet: dog, cat\nwild: fox\n", "a: "),
    (lexicon, "Pet,Wild\ndog,fox\ncat,wolf\n", None),
    (lexicon, "lemma\tsemantic_tags\ndog\tL2\n", "a\t"),
    (lexicon, "DicTerm,a,b\ndog,X,\ncat,,X\n", "a,"),
    (lexicon, "%\n1\ta\n%\ndog\t1\n", "a\t"),
    (lexicon, "a 1\n%\ndog 1\n", "a "),
    (lexicon, "NO.=1\nW_E=dog\nDEF={a|甲}\n", "W_E=a\nDEF="),
    (lexicon, "dog\tb\tc\td\t1\tu\tN\tpet\ncat\tb\tc\td\t2\tu\tN\tpet\n", "a\tb\tc\td\t3\tu\tN\t"),
    (dictionary, "狗 狗 [gou3] /dog/\n貓 猫 [mao1] /cat/\n", "字 字 [zi4] /"),
    (dictionary, "dog\tkutya\ncat\tmacska\n", "a\t"),
    (templates, "mwe_template\tsemantic_tags\ndog_* a_*\tL2\n", "a_* "),
    (texts, "id\ttext\n1\tdog\n", "2\t"),
    (texts, '{"text": "dog"}\n', '{"text": "'),
    (texts, "<html><p>dog</p>", "<p>"),
    (texts, "1\tdog" + "\t_" * 8 + "\n\n", "#"),
]
PIECES = [
    *'\t\t\t\n\n\n\r ,;"{}()[]<>|/*%#=_&-1aX字\xa0\x1f\\',
    "A1.1",
    "a|甲",
    "word",
    "text",
    "NOUN",
    "en",
    "DEF=",
    "nan",
]
HARMLESS = [piece for piece in PIECES if piece not in '\t\n\r",\\']


def survives(read, path):
    try:
        read(path)
    except SememeError as error:
        assert path.name in str(error) and len(str(error)) < 1000


@settings(max_examples=150)
@given(st.sampled_from([start for start in STARTS if start[2] is not None]), st.lists(st.sampled_from(HARMLESS)))
def test_an_odd_row_costs_no_other(tmp_path_factory, start, pieces):
    """A reader that refused everything would fail here."""
    read, sound, opening = start
    ending = '"}' * opening.endswith('"')
    row = opening + "".join(pieces).replace("\x1f", "") + ending + " 1" * (sound == "dog 5\ncat 3\n")
    (path := tmp_path_factory.getbasetemp() / "odd.txt").write_text(f"{sound}{row}\n", "utf-8")
    assert "dog" in read(path)


@settings(max_examples=150)
@given(
    st.sampled_from(["", '<?xml version="1.0"?><CmSemanticDomain>', "%\n", *(start[1] for start in STARTS)]),
    st.lists(st.sampled_from(PIECES), max_size=40),
    st.sampled_from([".txt", ".csv"]),
)
def test_any_text(tmp_path_factory, opening, pieces, suffix):
    (path := tmp_path_factory.getbasetemp() / f"any{suffix}").write_bytes((opening + "".join(pieces)).encode())
    for read in READERS:
        survives(read, path)


@given(st.sampled_from([b"", b"\x1f\x8b", b"PK\3\4", b"\xff\xfe", b"BZh", b"\xd0\xcf\x11\xe0", b"%PDF-"]), st.binary())
def test_any_bytes(tmp_path_factory, signature, content):
    (path := tmp_path_factory.getbasetemp() / "any").write_bytes(signature + content)
    for read in READERS:
        survives(read, path)


@pytest.fixture(scope="module")
def workbook():
    with Workbook(content := io.BytesIO()) as book:
        book.add_worksheet().write_column(0, 0, ["word", "dog"])
    return content.getvalue()


@given(st.integers(0, 5000), st.binary(min_size=1, max_size=3))
def test_any_damage_to_a_workbook(tmp_path_factory, workbook, start, damage):
    (path := tmp_path_factory.getbasetemp() / "any.xlsx").write_bytes(workbook)
    assert words(path) == ["dog"]
    path.write_bytes(workbook[:start] + damage + workbook[start + len(damage) :])
    survives(words, path)


@pytest.mark.parametrize(("read", "sound", "opening"), STARTS, ids=range(len(STARTS)))
def test_time_grows_with_the_length_and_no_faster(tmp_path, read, sound, opening):
    """Sixteen times the input may take 64 times as long. Quadratic work would take 256 times."""

    def seconds(run, count):
        (path := tmp_path / "long.txt").write_text(f"{sound}{opening or ''}{run * count}(x\n", "utf-8")
        gc.disable()  # A collection takes as long as the other tests' heap is large.
        try:
            start = time.thread_time()
            survives(read, path)
            return time.thread_time() - start
        finally:
            gc.enable()

    seconds("", 0)  # Imports.
    for run in " ", "(", "{a|", "1,", "1 ", '"\t"a\n':
        assert seconds(run, 16_000) < 64 * seconds(run, 1000) + 0.1, run
