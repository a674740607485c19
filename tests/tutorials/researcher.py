"""The files of docs/tutorials/researcher.md, with the corpora cut short."""

import lzma
import shutil
from collections import Counter

COPIES = {
    "seeds.tsv": "dictionaries/zh-en-seed.tsv",
    "translations.txt": "dictionaries/en-zh-full.txt",
    "wordsim-240.txt": "similarity/wordsim-240.txt",
    "wordsim-353.txt": "similarity/wordsim-353.txt",
}


def prepare(folder, data, size=400_000):
    for lang in ("zh", "en"):
        with lzma.open(data / f"corpora/news.{lang}.xz") as corpus:
            (folder / f"news.{lang}").write_bytes(b"".join(corpus.readlines(size)))
    for name, source in COPIES.items():
        shutil.copyfile(data / source, folder / name)
    counts = Counter((folder / "news.en").read_text("utf-8").split())
    gold = (data / "gold/hownet-en-news.tsv").read_text("utf-8").splitlines(keepends=True)
    (folder / "gold.tsv").write_text("".join(line for line in gold if counts[line.split("\t")[0]] >= 5), "utf-8")
