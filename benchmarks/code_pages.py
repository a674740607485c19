"""Reads short texts in legacy code pages, and in UTF-8 with a stray byte, by chardet alone and as sememe does."""

import logging
import random
from collections import Counter
from pathlib import Path

import chardet
import wordfreq
from measure import print_table

from sememe.errors import SememeError
from sememe.files.encodings import encoding_of

PAGES = """fr:cp1252 fr:mac-roman fr:cp850 de:cp1252 de:mac-roman es:cp1252 pt:cp1252 fi:cp1252 hu:cp1250 hu:iso8859-2
pl:cp1250 cs:cp1250 tr:cp1254 lt:cp1257 ru:cp1251 ru:koi8-r el:cp1253 he:cp1255 ar:cp1256 zh:gbk ja:cp932 ko:cp949"""
READERS = {
    "chardet alone": lambda content: chardet.detect(content)["encoding"] or "ascii",
    "sememe": lambda content: encoding_of(content, Path(), None),
}


def files():
    """Each file's kind, its content, and the text that it must be read as, if any."""
    chance = random.Random(0)
    for lang, page in (pair.split(":") for pair in PAGES.split()):
        for size in (5, 20, 200) * 5:
            text = "\n".join(chance.sample(wordfreq.top_n_list(lang, 5000), size)) + "\n"
            if not (content := text.encode(page, "ignore")).isascii():
                yield "A code page", content, content.decode(page)
            if len(text.encode()) - len(text) > 8:
                yield "UTF-8 with a stray byte", text.encode() + b"caf\xe9 au lait\n", None


def outcome(reader, content, text):
    try:
        return "right" if content.decode(reader(content)) == text else "misread"
    except (SememeError, UnicodeDecodeError):
        return "refused"


if __name__ == "__main__":
    logging.getLogger("sememe").setLevel("WARNING")
    counts = Counter((kind, name, outcome(read, *file)) for kind, *file in files() for name, read in READERS.items())
    outcomes, rows = ("right", "refused", "misread"), dict.fromkeys(key[:2] for key in counts)
    print_table(["Files", "Reader", *outcomes], [[*row, *(counts[*row, each] for each in outcomes)] for row in rows])
