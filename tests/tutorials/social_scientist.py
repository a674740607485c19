"""The files of docs/tutorials/social-scientist.md, with paragraphs of Hungarian novels for documents."""

import lzma
import shutil

from sememe.files.sheets import write_sheet


def prepare(folder, data, size=4000):
    shutil.copyfile(data / "samples/mfd2.0.dic", folder / "mfd2.0.dic")
    with lzma.open(data / "corpora/novels.hu.xz", "rt", encoding="utf-8") as corpus:
        rows = [(f"s{number}", "AB"[number % 2], text.strip()) for number, text in enumerate(corpus.readlines(size))]
    write_sheet(folder / "speeches.csv", [("id", "party", "text"), *rows])
