import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import rc_context
from matplotlib.figure import Figure

from sememe.errors import SememeError
from sememe.tagging.documents import read_passages

TEXTS = ["Crème brûlée is sweet & rich.", "Two lines"]
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def docx():
    body = (
        '<w:p><w:r><w:t>Crème brû</w:t></w:r><w:ins><w:r><w:t xml:space="preserve">lée is sweet </w:t></w:r></w:ins>'
        "<w:del><w:r><w:delText>sour</w:delText></w:r></w:del><w:r><w:t>&amp; rich.</w:t></w:r></w:p>"
        "<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Two</w:t><w:br/><w:t>lines</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
        archive.writestr(zipfile.ZipInfo("word/document.xml"), document)
    return content.getvalue()


def pdf(*texts):
    from matplotlib.backends.backend_pdf import PdfPages

    content = io.BytesIO()
    with rc_context({"pdf.use14corefonts": True}), PdfPages(content, metadata={"CreationDate": None}) as pages:
        for text in texts:
            figure = Figure()
            figure.text(0.1, 0.5, text, weight="medium")
            pages.savefig(figure)
    return content.getvalue()


HTML = """<!DOCTYPE html><html><head><title>Menu</title><style>p {}</style></head><body><nav>Home</nav>
<p>Crème br<b>û</b>lée
is sweet &amp; rich.<script>let x</script><!-- a note --><div>Two<br>lines</div>"""
TEI = """<?xml version="1.0" encoding="{}"?><TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><title>Menu</title></teiHeader><text><body><p>Crème <hi>brû</hi>-
<lb break="no"/>lée is <choice><sic>sweat</sic><corr>sweet</corr></choice><note>Two<lb/>lines</note> &amp; <del>sour
</del>rich.</p></body></text></TEI>""".format
FILES = {
    "a.docx": docx(),
    "a.pdf": pdf(TEXTS[0], "Two\nlines"),
    "a.html": HTML.encode(),
    "b.html": HTML.encode("cp1252"),
    "a.xml": TEI("utf-8").encode(),
    "b.xml": TEI("utf-16").encode("utf-16"),
}


def read(path):
    return [passage.text for passage in read_passages([path])]


@pytest.mark.parametrize("name", FILES)
def test_a_document_gives_its_text_whatever_it_is_named(tmp_path, name):
    for path in tmp_path / name, tmp_path / "file":
        path.write_bytes(FILES[name])
        assert read(path) == TEXTS
    assert read(tmp_path) == TEXTS * 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf(""), "only pictures"),
        ("cut.pdf", FILES["a.pdf"][:200], "not readable as PDF"),
        ("old.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "save it as .docx"),
        ("a.rtf", rb"{\rtf1 text}", "RTF format"),
        ("a.xml", b"<lift><entry/></lift>", "but not TEI"),
        ("a.xml", b"<TEI><p></TEI>", "not readable as XML"),
        ("a.xml", b'<!DOCTYPE TEI [<!ENTITY e SYSTEM "ok.txt">]><TEI><p>&e;</p></TEI>', "not readable as XML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_document_is_refused_and_in_a_folder_named(tmp_path, caplog, monkeypatch, name, content, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(content)
    (tmp_path / "ok.txt").write_text("ok")
    with pytest.raises(SememeError, match=cause):
        read(tmp_path / name)
    assert read(tmp_path) == ["ok"]
    assert cause in caplog.text


@given(st.sampled_from(list(FILES)), st.integers(0, 2000), st.integers(0, 30), st.binary(max_size=5))
def test_a_damaged_document_gives_text_or_a_message(tmp_path_factory, name, start, length, filling):
    content = FILES[name]
    start %= len(content)
    (path := tmp_path_factory.getbasetemp() / name).write_bytes(content[:start] + filling + content[start + length :])
    with suppress(SememeError):
        assert "".join(read(path)).encode().count(b"\0") == 0
