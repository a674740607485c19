"""The files of docs/tutorials/linguist.md: a few paragraphs of each corpus of novels, as two books each.

A third English book is about animals, so that the comparison has a known answer.
"""

import csv
import lzma
from pathlib import Path

from openpyxl import load_workbook


def prepare(folder, data, size=2500):
    for name, lang in (("hungarian", "hu"), ("english", "en")):
        (folder / name).mkdir()
        with lzma.open(data / f"corpora/novels.{lang}.xz") as corpus:
            for book in ("book1.txt", "book2.txt"):
                (folder / name / book).write_bytes(b"".join(corpus.readlines(size)))
    (folder / "english/book3.txt").write_text("The person walked to the wolf, the fox and the tiger.\n" * 40)


def check(answers):
    rows = csv.DictReader(Path("book1.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    tags = {row["text"]: row["features"] for row in rows}
    right = {"fiam": "S4", "ajakkal": "B1", "holnap": "T1", "folyóirat": "Q4", "ágy": "H5", "sárga": "O4.3"}
    assert sum(tags[word].startswith(tag) for word, tag in right.items()) >= 5
    animals = next(line for line in answers["keyness"][0].splitlines()[:6] if line.startswith("L2"))
    assert "wolf" in animals and Path("keyness.png").stat().st_size
    assert "L2" in "".join(answers["frequencies"][0].splitlines()[:6])
    assert answers["collocates"][0].splitlines()[2].split()[0] in ("person", "walk", "wolf", "fox", "tiger")
    kin, beasts, _ = answers["search"]
    assert "[unokám]" in kin and "[tiger]" in beasts and "[walked]" not in beasts
    assert sum("person walked" in row for row in load_workbook("motion.xlsx").active.values) == 40
