import gzip
import lzma
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.training import corpus as corpus_module
from sememe.training.corpus import encode_files, encode_lines
from sememe.training.interning import LINE_END, Interner

TEXT = "a kenyér jó\n\njó a sör\na víz\n"
LINES = ["a kenyér jó", "jó a sör", "a víz"]


def lines_of(corpus):
    words = ["\n" if row == LINE_END else corpus.words[row] for row in corpus.read(0, corpus.length)]
    return [line.strip() for line in " ".join(words).split("\n") if line.strip()]


@pytest.fixture
def encode(tmp_path):
    def run(*contents, min_count=1, suffix=".txt", **options):
        files = [tmp_path / f"{number}{suffix}" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        return encode_files(files, tmp_path / "ids", min_count=min_count, **options)

    return run


def test_rare_words_are_dropped_and_the_commonest_come_first(encode):
    corpus = encode(TEXT, min_count=2)
    assert (corpus.words, corpus.counts.tolist(), corpus.tokens) == (["a", "jó"], [3, 2], 5)
    assert lines_of(corpus) == ["a jó", "jó a", "a"]


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        (TEXT.encode("utf-8-sig"), ".txt"),
        (TEXT.encode("utf-16"), ".txt"),
        (TEXT.replace("\n", "\r\n"), ".txt"),
        (TEXT.replace("\n", "\r"), ".txt"),
        (TEXT.replace("jó a", "jo\u0301\xa0a").rstrip(), ".txt"),
        (gzip.compress(TEXT.encode()), ".gz"),
        (lzma.compress(TEXT.encode()), ".xz"),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "nfd-nbsp", "gz", "xz"],
)
def test_saved_forms_read_alike(encode, content, suffix):
    corpus = encode(content, suffix=suffix)
    assert lines_of(corpus) == LINES
    assert len(corpus.words) == 5


def test_files_do_not_run_into_each_other(encode):
    assert lines_of(encode("one two", "three four")) == ["one two", "three four"]


def test_a_line_longer_than_a_block_stays_whole(encode, monkeypatch):
    monkeypatch.setattr(corpus_module, "BLOCK", 16)
    line = " ".join(f"szó{number % 13}" for number in range(200))
    assert lines_of(encode(line)) == [line]


@pytest.mark.parametrize(
    ("text", "pretokenized", "expected"),
    [
        ("Well, the F.B.I. came (at last).", None, "well the f.b.i. came at last"),
        ("Well , the U.S. and C++ came .", None, "Well , the U.S. and C++ came ."),
        ("我们喜欢音乐和电影", None, "我们 喜欢 音乐 和 电影"),
        ("我们喜欢 音乐 和 电影 。", None, "我们喜欢 音乐 和 电影 。"),
        ("Well, so", True, "Well, so"),
        ("Well , so", False, "well so"),
    ],
)
def test_raw_text_is_tokenised_and_split_text_is_left(encode, text, pretokenized, expected):
    assert lines_of(encode(text, pretokenized=pretokenized)) == [expected]


def test_forms_replace_each_token_by_any_number_of_words(encode):
    forms = {"dogs": ["dog", "#Pl"], "dog": ["dog"], "the": []}
    corpus = encode("the dogs\nthe dog", forms=forms.__getitem__)
    assert lines_of(corpus) == ["dog #Pl", "dog"]
    assert corpus.counts.tolist() == [2, 1]


def test_thai_is_segmented(encode):
    assert set(encode("ฉันชอบกินข้าว" * 9).words) == {"ฉัน", "ชอบ", "กิน", "ข้าว"}


def test_prepared_lines(tmp_path):
    assert lines_of(encode_lines((line.split() for line in LINES), tmp_path / "ids", min_count=1)) == LINES


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "holds no words"), (" \n\n", "holds no words"), (TEXT, "--min-count")],
)
def test_unusable_text_says_why(encode, text, message):
    with pytest.raises(SememeError, match=message) as error:
        encode(text, min_count=5)
    assert "0.txt" in str(error.value)


@given(st.lists(st.text("abé我 \n\t", max_size=60), max_size=6))
def test_interning_agrees_with_split(blocks):
    intern = Interner()
    for block in blocks:
        ids = intern(block).tolist()
        assert [intern.tokens[i] for i in ids if i != LINE_END] == block.split()
        assert ids.count(LINE_END) == block.count("\n")
    assert list(zip(intern.tokens, intern.counts, strict=True)) == list(Counter(" ".join(blocks).split()).items())
