"""Files that are too large, too deep or that lie about their size, read with little memory to spare."""

import gzip
import re
import struct
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")

MEGABYTE = 2**20
SPARE = 200 * MEGABYTE
DEPTH = 100_000


@contextmanager
def capped(spare=SPARE):
    import resource

    used = 1024 * int(re.search(r"VmData:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    before = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (used + spare, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


@pytest.fixture
def read(cli, toy, tmp_path):
    """Runs the command for a kind of file on `opening`, followed by so many megabytes of `filling`."""
    lexicon, vectors = toy
    model = "--lexicon", lexicon, "--space", vectors, "--method", "neighbours"
    sides = "--source", vectors, "--source-lang", "en", "--target", vectors, "--target-lang", "hu"
    commands = {
        "lexicon": ["lexicons"],
        "vectors": ["vectors"],
        "corpus": ["prepare"],
        "words": ["predict", *model, "--input"],
        "dictionary": ["align", *sides, "--output", tmp_path / "out", "--dictionary"],
    }

    def read(kind, opening, filling=b" ", megabytes=0, spare=SPARE):
        path = tmp_path / "file"
        path.write_bytes(b"dog\tpet\n")
        cli(*commands[kind], path)  # The libraries are loaded before the cap.
        block = gzip.compress(filling * (MEGABYTE // len(filling)))
        path.write_bytes(gzip.compress(opening) + block * megabytes)
        with capped(spare):
            return cli(*commands[kind], path)

    return read


def fasttext_header(words, dim, buckets):
    return struct.pack("<14id3i2q", 793712314, 12, dim, *[1] * 7, buckets, 3, 6, 1, 0.1, words, words, 0, 0, -1)


@pytest.mark.parametrize(
    ("kind", "opening", "filling", "message"),
    [
        ("lexicon", b"", b"a long word of a lexicon\tfeature\n", "more than 128 MB"),
        ("lexicon", b"%\n1\ta\n%\n", b"a\t1\n", "more than 8,388,608 lines"),
        ("lexicon", b"W_E=a\nDEF=", b"{", "more than 128 MB"),
        ("dictionary", b"", b"a long word\tits long translation\n", "more than 128 MB"),
        ("dictionary", b"", b"\r", "more than 8,388,608 lines"),
        ("words", b"", b"a", "line 1 is longer than 16,777,216 characters"),
        ("vectors", b"1 300\n", b"a 0.5", "line 2 is over a megabyte"),
        ("vectors", b"1 999999999999\na ", b"\0", "the limit is 262,144"),
        ("vectors", b"2 1\na \0\0\0\0", b"a", "a key runs on for over a megabyte"),
        ("vectors", b"999999999 4096\n", b"a " + bytes(4 * 4096), "does not fit in memory"),
        ("vectors", fasttext_header(1, 1, 1), b"a", "a key runs on for over a megabyte"),
        ("corpus", b"1\ta" + b"\t_" * 8 + b"\n", b"a", "line 2 is longer than"),
        ("corpus", b"", b"1\ta" + b"\t_" * 8 + b"\n", "line 131073: too long for a sentence"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_gigabyte_is_refused(read, kind, opening, filling, message):
    run = read(kind, opening, filling, 1024)
    assert run.code == 1 and message in run.err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"999999999999 300\na" + b" 0.5" * 300, "promises 999,999,999,999 vectors, but the file holds 1"),
        (b"1 999999999999\na 0.5 0.5 0.5", "line 2 has 3 values"),
        (fasttext_header(2**31 - 1, 300, 1), "cut short"),
        (fasttext_header(1, 300, 2**31 - 1) + b"a" + bytes(10) + struct.pack("<?2q", 0, 2**31, 300), "cut short"),
    ],
    ids=["rows", "dimensions", "fastText words", "fastText buckets"],
)
def test_a_header_reserves_no_memory(read, content, message):
    assert message in read("vectors", content, spare=50 * MEGABYTE).err


def test_a_workbook_is_measured_before_it_is_unpacked(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(257 * MEGABYTE))
    assert "more than 256 MB" in read("words", (tmp_path / "a.zip").read_bytes()).err


def test_xml_has_a_limit_and_no_entities(read):
    assert "over 32 MB" in read("lexicon", b"<?xml version='1.0'?>\n", b"<a>" * 1000 + b"\n", 120).err
    entities = b"".join(b'<!ENTITY e%d "%b">' % (n + 1, b"&e%d;" % n * 10) for n in range(12))
    bomb = b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e0 "ha">%b]><a>&e12;</a>' % entities
    assert "not usable XML" in read("lexicon", bomb).err


@pytest.mark.parametrize(
    "text",
    [
        "W_E=dog\nDEF=" + "{pet|宠物:host=" * DEPTH + "}" * DEPTH,
        "dog\tkutya\tcanis\tpies\t1\tu\tN\t" + "pet[" * DEPTH + "]" * DEPTH,
        "%\n1\tpet\n%\ndog\t1\t" + "(" * DEPTH + ")" * DEPTH,
        "<LangProject>" + "<a>" * DEPTH + "<CmSemanticDomain><Name><AUni>pet</AUni></Name><Questions><CmDomainQ>"
        "<ExampleWords><AUni>dog</AUni></ExampleWords></CmDomainQ></Questions></CmSemanticDomain>"
        f"{'</a>' * DEPTH}</LangProject>",
    ],
    ids=["HowNet", "4lang", "LIWC", "XML"],
)
def test_nesting_has_no_limit(read, text):
    run = read("lexicon", text.encode())
    assert run.code == 0 and re.search(r"pet +1 +dog", run.out)
