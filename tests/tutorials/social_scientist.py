"""The files of docs/tutorials/social-scientist.md, with paragraphs of Hungarian novels for documents.

Party A also has short sentences about harm, and party B about nothing moral. Only these are coded.
"""

import csv
import lzma
import shutil
from pathlib import Path

import sememe
from sememe.files.sheets import write_sheet

HARMFUL = ["A gyilkosság és az erőszak.", "Nagy a fájdalom és a szenvedés.", "A támadás áldozata meghalt."]
PLAIN = ["Az asztal az ablak mellett áll.", "Holnap reggel esik az eső.", "A vonat kedden érkezik."]


def prepare(folder, data, size=4000):
    shutil.copyfile(data / "samples/mfd2.0.dic", folder / "mfd2.0.dic")
    with lzma.open(data / "corpora/novels.hu.xz", "rt", encoding="utf-8") as corpus:
        rows = [
            (f"s{number}", "AB"[number % 2], "", text.strip()) for number, text in enumerate(corpus.readlines(size))
        ]
    for party, code, texts in (("A", "yes", HARMFUL), ("B", "no", PLAIN)):
        rows += [(f"{party}{number}", party, code, text) for number, text in enumerate(texts * 10)]
    write_sheet(folder / "speeches.csv", [("id", "party", "harm", "text"), *rows])


def check(answers):
    found = {(sense.word, id_) for sense in sememe.load_lexicon("mfd-hu.xlsx").senses for id_ in sense.features}
    assert len(found & {("erőszak", "care.vice"), ("szent", "sanctity.virtue"), ("család", "loyalty.virtue")}) >= 2
    assert {word for word, _ in found}.isdisjoint(["asztal", "ablak", "reggel"])
    for name in ("scores.csv", "scores-wide.csv"):
        harm = {
            row["id"]: int(row["care.vice"]) for row in csv.DictReader(Path(name).read_text("utf-8-sig").splitlines())
        }
        assert sum(harm[f"A{n}"] for n in range(3)) >= 3 and not any(harm[f"B{n}"] for n in range(3))
    f1 = next(row for row in map(str.split, answers["validate"][0].splitlines()) if "f1" in row)
    assert float(f1[2]) >= 0.8 and f1[-1] == "60"
    assert "care.vice" in answers["keyness"][0].splitlines()[2]
