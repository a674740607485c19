import bz2
import gzip
import lzma
import os
import subprocess
import sys
import threading
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sememe.errors import SememeError
from sememe.files.encodings import legacy_encoding
from sememe.files.sources import open_source
from sememe.files.text import CHUNK, open_bytes, open_text

TEXT = "tűz\nkenyér\n\n独木舟\n"
COMPRESSORS = {".gz": gzip.compress, ".xz": lzma.compress, ".bz2": bz2.compress}


@pytest.fixture
def read(tmp_path):
    def read(content, name="words.txt"):
        (tmp_path / name).write_bytes(content)
        with open_text(tmp_path / name) as text:
            return text.read()

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_unicode_encodings_and_line_endings(read, encoding, ending):
    assert read(TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("tűz\nkenyér\nsör\nidő\n", "cp1250"),
        ("crème\nété\ngarçon\nfenêtre\nforêt\nélève\n", "mac-roman"),
        ("I don’t know – “really”.\n", "cp1252"),
        ("pöytä\nkäsi\ntyttö\n", "cp1252"),
        ("We met at the café on Monday and talked about the government.\n", "cp1252"),
        ("kőműves", "cp1250"),
        ("хлеб", "cp1251"),
        ("独木舟\n苹果\n手铐\n", "gbk"),
        ("獨木舟\n蘋果\n", "big5"),
        ("хлеб\nмолоко\nсобака\nкошка\nдерево\nгород\n", "cp1251"),
    ],
)
def test_a_code_page_is_read_and_named(read, caplog, text, encoding):
    caplog.set_level("INFO", "sememe")
    assert read(text.encode(encoding)) == text
    assert "is not UTF-8" in caplog.text


def test_an_unsure_code_page_needs_its_name_or_its_language(read, tmp_path):
    text, encoding, lang = "ağaç\nışık\nşeker\nköpek\nİstanbul\n", "cp1254", "tr"
    with pytest.raises(SememeError, match=f"could be .*{encoding}.* --encoding"):
        read(text.encode(encoding))
    with open_source(tmp_path / "words.txt", lang=lang) as source:
        assert "".join(source.lines) == text
    with legacy_encoding(encoding):
        assert read(text.encode(encoding)) == read(text.encode()) == read(text.encode("utf-16")) == text


def test_the_option_names_the_encoding(cli, toy, tmp_path):
    (path := tmp_path / "words.txt").write_bytes("ışık\n".encode("cp857"))
    command = "predict", "--input", path, "--lexicon", toy[0], "--space", toy[1], "--format", "jsonl", "--encoding"
    assert '"ışık"' in cli(*command, "cp857").out
    assert "'rot13' is not an encoding" in cli(*command, "rot13").err


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_a_long_start_in_ascii_does_not_decide_the_encoding(read, encoding):
    text = "kutya\n" * CHUNK + "tűz\nkenyér\nsör\nidő\n"
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("shift", range(4))
def test_a_character_may_straddle_the_sample(read, shift):
    text = "é" + "a" * (3 * CHUNK - 5 + shift) + "独木舟"
    assert read(text.encode()) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff")))
def test_valid_utf8_is_never_misread(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(text.encode())
    with open_text(path) as stream:
        assert stream.read() == text


def test_joined_files_lose_every_byte_order_mark(read):
    assert read(2 * TEXT.encode("utf-8-sig")) == 2 * TEXT


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_compression_is_recognised_by_name_or_content(read, suffix):
    packed = COMPRESSORS[suffix](TEXT.encode("utf-16"))
    assert read(packed, f"words{suffix}") == read(packed, "words") == TEXT


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_a_truncated_archive_is_an_error(read, suffix):
    with pytest.raises(SememeError, match="damaged or cut short"):
        read(COMPRESSORS[suffix](TEXT.encode() * 50)[:-12], f"words{suffix}")


@pytest.mark.parametrize("damage", [b"t\xfbz\n", "舟".encode()[:2]])
def test_a_bad_byte_in_utf8_names_its_line(read, damage):
    with pytest.raises(SememeError, match=r"words\.txt, line 9: byte 0x"):
        read(2 * TEXT.encode() + damage)


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), bytes(500)])
def test_binary_data_is_an_error(read, content):
    with pytest.raises(SememeError, match="binary data"):
        read(content)


@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_an_unreadable_path_is_an_error(tmp_path, name):
    with pytest.raises(SememeError, match="Cannot read"):
        open_text(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_is_read_once(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=pipe.write_bytes, args=[gzip.compress(TEXT.encode())])
    writer.start()
    with open_text(pipe) as text:
        assert text.read() == TEXT
    writer.join()


def test_a_dash_is_standard_input():
    code = "import pathlib, sememe.files.text as f; print(ascii(f.open_text(pathlib.Path('-')).read()))"
    result = subprocess.run([sys.executable, "-c", code], input=TEXT.encode("utf-16"), capture_output=True, check=True)
    assert result.stdout.decode().strip() == ascii(TEXT)


def test_memory_does_not_grow_with_the_file(tmp_path):
    (path := tmp_path / "corpus.gz").write_bytes(gzip.compress(("szó " * 250 + "\n").encode() * 30_000, 1))
    tracemalloc.start()
    with open_text(path) as text:
        assert sum(1 for _ in text) == 30_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * 2**20


def test_the_limit_counts_decompressed_bytes(tmp_path):
    (path := tmp_path / "bomb.gz").write_bytes(gzip.compress(b"a" * 2**22))
    with pytest.raises(SememeError, match="more than 1 MB"), open_bytes(path, 2**20) as content:
        content.read()
