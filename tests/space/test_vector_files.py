import gzip
import lzma
import struct
import unicodedata
from contextlib import suppress

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from sememe.errors import SememeError
from sememe.space import tables_open
from sememe.space.protocol import unit_rows
from sememe.space.table import VectorTable
from sememe.space.tables_open import open_tables
from sememe.space.vector_files import read_vectors, write_vectors
from sememe.term import Term

WORDS = ["tűz", "nan", "66", "#tag"]
VECTORS = np.array([[1, -0.5, 0.25], [0, 2e-5, 1], [3, 2, 1], [-1, 0, 0]], np.float32)
GLOVE = "tűz 1.0 -0.5 0.25\nnan 0 2E-05 1\n66 3 2 1\n#tag -1.0 0.0 0.0\n"
TEXT = "4 3\n" + GLOVE
reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def binary(keys, vectors, end=b"\n", height=None):
    rows = (key + b" " + row.tobytes() + end for key, row in zip(keys, vectors, strict=True))
    return b"%d %d\n" % (height or len(keys), vectors.shape[1]) + b"".join(rows)


KEYS = [word.encode() for word in WORDS]
FORMS = {
    "text": TEXT.encode(),
    "glove": GLOVE.encode(),
    "trailing spaces": TEXT.replace("\n", " \n").encode(),
    "tabs": GLOVE.replace(" ", "\t").encode(),
    "doubled spaces": TEXT.replace(" ", "  ").encode(),
    "bom and crlf": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": TEXT.replace("\n", "\r").encode(),
    "blank lines": ("\n" + TEXT.replace("\n", "\n\n")).encode(),
    "no last newline": TEXT.rstrip().encode(),
    "utf-16": TEXT.encode("utf-16"),
    "nfd": unicodedata.normalize("NFD", TEXT).encode(),
    "gzip": gzip.compress(TEXT.encode()),
    "binary": binary(KEYS, VECTORS),
    "binary without newlines": binary(KEYS, VECTORS, end=b""),
    "binary in xz": lzma.compress(binary(KEYS, VECTORS)),
}


@pytest.fixture
def read(tmp_path):
    def read(content, limit=None):
        (tmp_path / "vectors").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_vectors(tmp_path / "vectors", limit)

    return read


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("limit", [None, 2, 9])
def test_every_form_reads_as_its_clean_twin(read, form, limit):
    table = read(FORMS[form], limit)
    assert table.words == WORDS[:limit]
    assert np.array_equal(table.vectors, VECTORS[:limit])


def test_keys_may_hold_spaces_and_end_in_numbers(read):
    keys = ["route 66", "dog", ". . .", "New\u00a0York", "\u00a0", "à"]
    table = read("".join(f"{key} 0.5 {row}.0\n" for row, key in enumerate(keys)))
    assert table.words == keys
    assert [table.find(word) for word in ("Route 66", "new york")] == [0, 3]


def test_keys_in_a_code_page(read):
    words = ["café", "naïve", "déjà", "français", "être", "où", "élève", "garçon", "très", "frère"]
    assert read("".join(f"{word} 1 2\n" for word in words).encode("cp1252")).words == words


@pytest.mark.parametrize("content", [b"2 1\nt\xc5\xb1z 1\nk\xc5 2\n", binary([KEYS[0], b"k\xc5"], VECTORS[:2])])
def test_a_key_cut_inside_a_character_spoils_no_other(read, content, caplog):
    assert read(content).words == ["tűz", "k"]
    assert "1 keys end inside a character" in caplog.text


def test_zero_and_nan_rows_place_no_word(read, tmp_path, caplog):
    read("a 0 0\nb nan 1\nc -inf 1\nd 3 4\n")
    assert "3 words have a zero or NaN vector" in caplog.text
    space = open_tables(tmp_path / "vectors")
    assert space.embed(list(map(Term, "abcd"))) == pytest.approx(np.array([[0, 0]] * 3 + [[0.6, 0.8]]))
    assert "zero or NaN" in space.why_unplaced(Term("b"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("5 3\n" + GLOVE, "promises 5 vectors, but the file holds 4"),
        ("3 3\n" + GLOVE, "promises 3 vectors, but the file holds 4"),
        (binary(KEYS, VECTORS, height=10**11), "promises 100,000,000,000 vectors, but the file holds 4"),
        (binary(KEYS, VECTORS)[:-5], "promises 4 vectors, but the file holds 3"),
        (binary(KEYS, VECTORS, height=3), "more follows the 3 vectors"),
        (binary(KEYS, VECTORS, end=b"").replace(b"nan ", b"nan \0word"), "keys that are not text"),
        ("2 3\na 1 2 3\nb 1 2\n", "line 3 has 2 values, where 3"),
        ("2 2\na 0.1 0.2\nb 0.1 0.2 0.3\n", "line 3 has 3 values, where 2"),
        ("2 2\na 1 2\nb 1 x\n", "line 3 has 'x'"),
        ("a 0,5 1,5\n", "line 1 has '0,5'"),
        ("just some words\n", "line 1 is not a word and its numbers"),
        ("", "holds no vectors"),
        ("0 300\n", "holds no vectors"),
        pytest.param("a" * 2**21, "line 1 is over a megabyte", id="endless line"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-12], "cut short"),
        (struct.pack("<i", 793712314), "cut short"),
    ],
)
def test_a_bad_file_is_refused_with_the_place(read, content, message):
    with pytest.raises(SememeError, match=message):
        read(content)


@reusing_files
@given(st.sampled_from(list(FORMS.values())), st.integers(0, 90), st.integers(0, 4), st.binary(max_size=6))
def test_any_damage_gives_a_table_or_a_message(read, content, at, dropped, added):
    try:
        table = read(content[:at] + added + content[at + dropped :])
    except SememeError as error:
        assert "vectors" in str(error)
    else:
        assert np.isfinite(table.vectors).all()


@reusing_files
@given(
    st.lists(st.text("aZ9.é独\u00a0", min_size=1, max_size=4), min_size=3, max_size=3, unique=True),
    arrays(np.float32, (3, 8), elements=st.floats(2**-20, 2**20, width=32) | st.floats(-9, -1, width=32)),
    st.sampled_from(["a.vec", "a.bin", "a.txt.gz", "a.bin.gz"]),
)
def test_what_is_written_reads_back_exactly_here_and_in_gensim(tmp_path, words, vectors, name):
    write_vectors(VectorTable(words, vectors), tmp_path / name)
    ours = read_vectors(tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=".bin" in name)
    assert ours.words == theirs.index_to_key == words
    assert np.array_equal(ours.vectors, vectors)
    assert np.array_equal(theirs.vectors, vectors)


def test_a_phrase_is_written_as_one_key(tmp_path):
    write_vectors(VectorTable(["New York|纽约"], VECTORS[:1]), tmp_path / "a.vec")
    assert (tmp_path / "a.vec").read_text("utf-8") == "1 3\nNew_York|纽约 1.0 -0.5 0.25\n"


@pytest.fixture
def model(tmp_path):
    model = FastText([["tűzoltó", "kutya", "独木舟", "a"]], vector_size=6, min_count=1, bucket=97, min_n=1, max_n=4)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    return model


@reusing_files
@given(
    st.integers(0, 300),
    st.sampled_from([b"\0", b"\xff" * 4, b"\xff\xff\x7f\x7f", b"\x01\0\x80\x7f"]) | st.binary(max_size=4),
)
def test_any_damage_to_a_fasttext_model_gives_vectors_or_a_message(tmp_path, model, at, damage):
    content = (tmp_path / "model.bin").read_bytes()
    (tmp_path / "damaged.bin").write_bytes(content[:at] + damage + content[at + len(damage) :])
    with suppress(SememeError):
        assert np.isfinite(open_tables(tmp_path / "damaged.bin").embed([Term("kutya"), Term("kutyáknak")])).all()


@pytest.mark.parametrize("large", [0, 2**30])
def test_a_fasttext_model_places_words_as_gensim_does(tmp_path, model, monkeypatch, large):
    monkeypatch.setattr(tables_open, "LARGE", large)
    words = ["tűzoltó", "a", "独木舟", "kutyáknak", "木舟"]
    vectors = open_tables(tmp_path / "model.bin").embed(list(map(Term, words)))
    assert vectors == pytest.approx(unit_rows(model.wv[words]), abs=1e-5)


def test_a_large_file_is_parsed_once_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(tables_open, "LARGE", 0)
    path = tmp_path / "large.vec"
    path.write_text(TEXT, "utf-8")
    first = open_tables(path)
    with monkeypatch.context() as patch:
        patch.delattr(tables_open, "read_vectors")
        second = open_tables(path)
    assert second.fingerprint == first.fingerprint
    assert isinstance(second.vocabulary.table.vectors.base, np.memmap)
    path.write_text("dog 1 2 3\n")
    assert open_tables(path).vocabulary.table.words == ["dog"]
    assert open_tables(path).fingerprint != first.fingerprint
