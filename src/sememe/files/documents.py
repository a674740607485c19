"""The paragraphs of Word, PDF, HTML and TEI files, without their markup."""

import io
import re
from collections.abc import Iterator
from typing import Any

from sememe.files.encodings import NotTextError
from sememe.files.sources import OpenFile

MAX_CHARACTERS = 2**26  # Of markup, whose tree is held in memory.
_BREAK = "\u2029"
_HTML_BLOCKS = (
    *("address", "article", "aside", "blockquote", "button", "caption", "dd", "div", "dt", "figcaption", "footer"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "p", "pre", "section", "td", "th"),
)
_HTML_NO_TEXT = ("head", "nav", "noscript", "script", "select", "style", "svg", "template")
_TEI_BLOCKS = (
    *("ab", "byline", "castItem", "cell", "closer", "dateline", "div", "docAuthor", "head", "item", "label", "lg"),
    *("note", "opener", "p", "s", "salute", "signed", "sp", "speaker", "stage", "titlePart", "trailer", "u"),
)
_TEI_NO_TEXT = ("teiHeader", "facsimile", "standOff", "fw", "del", "rdg", "figDesc", "desc")


def paragraphs(source: OpenFile) -> Iterator[str]:
    """The text of a file that has a `format`, in order: its paragraphs, or the pages of a PDF."""
    readers = {"Word": _word, "PDF": _pdf, "HTML": lambda source: _html(_markup(source)), "XML": _tei}
    if source.format not in readers:
        raise NotTextError(f"{source.path} is in {source.format} format, which is not read. Save it as .docx or text.")
    try:
        texts = [" ".join(text.split()) for text in readers[source.format](source)]
    except (NotTextError, MemoryError):
        raise
    except Exception as error:  # Each library passes on the errors of its own parsers.
        raise NotTextError(f"{source.path} is not readable as {source.format} ({error}). Save it again.") from error
    if source.format == "PDF" and not any(texts):
        raise NotTextError(f"{source.path} has only pictures of its pages. Have its text recognised (OCR) first.")
    return iter(texts) if source.format == "PDF" else filter(None, texts)


def _word(source: OpenFile) -> list[str]:
    import mammoth

    html = mammoth.convert_to_html(io.BytesIO(source.content), convert_image=lambda image: []).value
    # The marks of footnotes, and the links back to them, are no part of the text.
    return _html(re.sub(r'<a href="#(?:foot|end)note-[^<]*</a>', "", html).encode())


def _pdf(source: OpenFile) -> list[str]:
    import pypdfium2

    with pypdfium2.PdfDocument(source.content) as document:
        pages = [page.get_textpage().get_text_bounded() for page in document]
    return [re.sub("[\x02\ufffe]\\s*", "", page) for page in pages]  # PDFium's marks for a word broken by a line's end.


def _markup(source: OpenFile) -> bytes:
    return source.markup(MAX_CHARACTERS).encode()


def _html(markup: bytes) -> list[str]:
    from lxml import etree

    root = etree.fromstring(markup or b"<p/>", etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True))
    if root is None:
        return []
    etree.strip_elements(root, *_HTML_NO_TEXT, with_tail=False)
    return _split(root, _HTML_BLOCKS, ("br",))


def _tei(source: OpenFile) -> list[str]:
    from lxml import etree

    parser = etree.XMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, resolve_entities="internal")
    root = etree.fromstring(_markup(source), parser)
    for element in root.iter():
        element.tag = etree.QName(element).localname
    if root.tag not in ("TEI", "TEI.2", "teiCorpus", "text"):
        raise NotTextError(f"{source.path} is XML ({root.tag[:40]}), but not TEI. Save its text as plain text or CSV.")
    for choice in root.iter("choice"):  # Of two readings, the editor's is kept.
        etree.strip_elements(choice, *(("sic", "orig", "abbr") if len(choice) > 1 else ()))
    etree.strip_elements(root, *_TEI_NO_TEXT, with_tail=False)
    for note in list(root.iter("note")):  # A note would cut the sentence in which it stands.
        note.tail, after = None, note.tail
        note.addprevious(gap := etree.Element("gap"))
        gap.tail = after
        root.append(note)
    for mark in root.xpath("//lb[@break='no'] | //pb[@break='no']"):
        mark.tag, mark.text = "seg", "\ue000"
    texts = _split(root, _TEI_BLOCKS, ("l", "lb", "pb", "cb", "w"))
    return [re.sub(r"-? ?\ue000 ?", "", " ".join(text.split())) for text in texts]


def _split(root: Any, blocks: tuple[str, ...], spaced: tuple[str, ...]) -> list[str]:
    """The text between the edges of blocks. A space stands before each element that is `spaced`."""
    for element in root.iter(*blocks):
        element.text, element.tail = _BREAK + (element.text or ""), _BREAK + (element.tail or "")
    for element in root.iter(*spaced):
        element.text = " " + (element.text or "")
    return "".join(root.itertext()).split(_BREAK)
