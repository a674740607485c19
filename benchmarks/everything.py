"""Every command, API call and page at a tenth of the usual size, the usual size and ten times that.

everything.py [words] [text] [review] [training]

Each cell is seconds, and peak megabytes where the job has a process of its own. Lexicons are cached beforehand, and
so are the words of the texts: `predict` gives the cost of a new word.
"""

import lzma
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import chdir
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import orjson
from measure import DATA, SEMEME, Cost, print_table, run
from predict import unseen_words, write_words
from review import served

import sememe
from sememe.files.sheets import write_sheet

SCALES = (0.1, 1, 10)
WORDS, TOKENS, TRAINING_TOKENS, PASTED_TOKENS = 1000, 50_000, 300_000, 500
USAS = "--lexicon usas --lang en"


def commands(*lines):
    for line in lines:
        name, _, options = line.partition(": ")
        yield f"`{name}`", run([*SEMEME, *name.split(), *options.split()])


def timed(name, call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return name, Cost(time.perf_counter() - start, None)


def excerpt(corpus, tokens):
    lines = []
    with lzma.open(DATA / f"corpora/{corpus}.xz", "rt", encoding="utf-8") as text:
        while tokens > 0:
            lines.append(next(text).strip())
            tokens -= lines[-1].count(" ") + 1
    return lines


def words(scale):
    chosen = unseen_words(int(WORDS * scale))
    write_words(Path("words.txt"), chosen)
    write_sheet(Path("gold.tsv"), [(word, "F1") for word in chosen])
    yield from commands(
        "lexicons: gold.tsv",
        "predict: --lexicon usas --input words.txt --format jsonl",
        "predict --senses: --lexicon usas --input words.txt --output out.xlsx",
        "find: Food --lexicon usas --input words.txt",
        "evaluate: --lexicon usas --gold gold.tsv",
    )
    model = sememe.load("usas")
    model.predict("warm-up")
    yield timed("`Model.predict`", model.predict, chosen)
    yield timed("`Model.rank_words`", model.rank_words, "Food", chosen)


def documents(scale):
    lines = excerpt("novels.en", TOKENS * scale)
    write_sheet(Path("texts.csv"), [("id", "half", "text"), *((n, n % 2, line) for n, line in enumerate(lines))])
    run([*SEMEME, "index", "texts.csv", *USAS.split(), "--output", "texts.index"])
    return lines


def text(scale):
    lines = documents(scale)
    yield from commands(
        f"tag: texts.csv {USAS} --format jsonl",
        f"tag --fast: texts.csv {USAS} --format jsonl",
        f"index: texts.csv {USAS} --output again.index",
        "search: texts.index S2",
        "score: texts.index --output scores.csv",
        "keyness: texts.index --group half=1 --chart keys.png",
    )
    model = sememe.load("usas")
    model.tag("warm up", "en")
    yield timed("`Model.tag`", model.tag, "\n".join(lines), "en")


def review(scale):
    write_words(Path("words.txt"), unseen_words(int(WORDS * scale)))
    documents(scale)
    yield from commands(
        "draft: words.txt --lexicon usas --output words.sememe",
        "export: words.sememe --output words.xlsx --accept-above 0",
    )
    pasted = {"text": "\n".join(excerpt("novels.en", PASTED_TOKENS * scale)), "lang": "en"}
    start = time.perf_counter()
    with served("words.sememe", "--corpus", "texts.index") as address:

        def ask(path, body=None, **query):
            data, headers = body and orjson.dumps(body), {"Content-Type": "application/json"}
            with urlopen(Request(f"{address.rstrip('/')}/{path}?{urlencode(query)}", data, headers)) as answer:
                return answer.read()

        card = orjson.loads(ask("api/review/next", reviewer="A"))["card"]
        yield "`serve`, until the first word", Cost(time.perf_counter() - start, None)
        decision = {"word": card["id"], "revision": card["revision"], "reviewer": "A", "senses": []}
        yield timed("Page: a decision", ask, "api/review/decisions", decision)
        yield timed("Page: results", ask, "api/review/figures")
        ask("api/word", word="warm-up"), ask("api/tag", {"text": "warm up", "lang": "en"})
        yield timed("Page: explore a word", lambda: ask("api/word", word="zongorista"))
        yield timed("Page: explore a feature", lambda: ask("api/feature", id="F1"))
        yield timed("Page: colour a text", ask, "api/tag", pasted)
        yield timed("Page: search", lambda: ask("api/search", query="S2"))


def training(scale):
    for lang in ("zh", "en"):
        write_words(Path(f"{lang}.txt"), excerpt(f"news.{lang}", TRAINING_TOKENS * scale))
    Path("seeds.tsv").symlink_to(DATA / "dictionaries/zh-en-seed.tsv")
    Path("pairs.txt").symlink_to(DATA / "similarity/wordsim-353.txt")
    sides = "--source-lang zh --target-lang en --dictionary seeds.tsv"
    train = f"--source zh.txt --target en.txt {sides} --lexicon hownet --epochs 2"
    yield from commands(
        "prepare: en.txt --lang en --output lemmas.txt",
        "embed: en.txt --output en.vec",
        "embed --model cbow: zh.txt --output zh.vec",
        "vectors: en.vec --output en.bin",
        f"align: --source zh.vec --target en.vec {sides} --output aligned",
        *(f"train --method {method}: {train} --output {method}" for method in ("clsp-se", "clsp-wr", "mapped")),
        "evaluate induction: --space clsp-se --dictionary seeds.tsv",
        "evaluate similarity: pairs.txt --space clsp-se",
        "evaluate case-study: people --space clsp-se --lexicon hownet",
        "evaluate sanity: --space clsp-se --lexicon hownet",
    )


def measure(part):
    cells = defaultdict(list)
    for scale in SCALES:
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            for name, (seconds, megabytes) in part(scale):
                cells[name].append(f"{seconds:.2f} s" + (f", {megabytes:.0f} MB" if megabytes else ""))
    print_table([part.__name__.title(), "Small", "Usual", "Ten times"], [[name, *row] for name, row in cells.items()])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (words, text, review, training)}
    if len(sys.argv) == 2:
        run([*SEMEME, "predict", "--lexicon", "usas", "warm-up"])
        measure(parts[sys.argv[1]])
    else:
        for name in sys.argv[1:] or parts:
            subprocess.run([sys.executable, __file__, name], check=True)
