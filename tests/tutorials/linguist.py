"""The files of docs/tutorials/linguist.md: a few paragraphs of each corpus of novels, as two books each."""

import lzma


def prepare(folder, data, size=2500):
    for name, lang in (("hungarian", "hu"), ("english", "en")):
        (folder / name).mkdir()
        with lzma.open(data / f"corpora/novels.{lang}.xz") as corpus:
            for book in ("book1.txt", "book2.txt"):
                (folder / name / book).write_bytes(b"".join(corpus.readlines(size)))
