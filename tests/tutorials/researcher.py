"""The files of docs/tutorials/researcher.md, with the corpora cut short."""

import lzma
import shutil
from collections import Counter
from pathlib import Path

from gensim.models import KeyedVectors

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


def check(answers):
    """So little text gives a poor space, so the figures need only be well above chance."""
    clsp, bilex, cases, induction, similarity = (
        [line.split() for line in table.splitlines()[2:]] for table in answers["evaluate"]
    )
    for whole, *quarters in (clsp, bilex):
        assert int(whole[1]) == sum(int(row[1]) for row in quarters) == len(Path("gold.tsv").read_bytes().splitlines())
        assert 3 < float(whole[3]) < float(whole[4])
    assert cases[0][:3] == ["weapons", "en", "predicted:"] and Path("cases.png").stat().st_size
    seeds, others = induction
    assert float(seeds[3]) > 0.15 and float(others[5]) > 0.02  # By chance, P@10 would be 0.005.
    assert [row[1] for row in similarity] == ["zh", "en"] and sum(float(row[2]) for row in similarity) > 0.3
    words, sememes = map(KeyedVectors.load_word2vec_format, ("en.vec", "sememes.vec"))
    assert "children" in words and "human|人" in sememes
