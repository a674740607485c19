"""Jobs that wait for the encoder, beside an earlier release: seconds, the encoder's tokens and peak memory.

earlier.py PYTHON

PYTHON is an interpreter in which the earlier release is installed. Each release starts with an empty cache of its own,
and the encoder must have been downloaded. The earlier one runs without `--fast`, which had another meaning.
"""

import lzma
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

from measure import DATA, print_table, run

from sememe.language.language import Language

LANG, WORD = "hu", "zongorista"
COUNTING = """
import atexit, runpy, sys
from sememe.space.encoder.pieces import Pieces
split, counts = Pieces.split, []
def counted(self, words):
    found = split(self, words)
    counts.extend(len(ids) for ids in found if ids)
    return found
Pieces.split = counted
report = open(sys.argv.pop(1), "w")
atexit.register(lambda: print(sum(counts), file=report, flush=True))
runpy.run_module("sememe", run_name="__main__")
"""


def inputs(folder):
    """Running text, the commonest words, and rarer ones."""
    lines, count = [], 0
    with lzma.open(DATA / f"corpora/novels.{LANG}.xz", "rt", encoding="utf-8") as corpus:
        while count < 20_000:
            lines.append(next(corpus).strip())
            count += len(lines[-1].split())
    words = Language.of(LANG).common_words(40_000)
    lists = {
        "line": lines[:1],
        "text": lines,
        "common": words[:10_000],
        "rare": random.Random(0).sample(words[10_000:], 10_000),
    }
    for name, items in lists.items():
        (folder / f"{name}.txt").write_text("\n".join(items) + "\n", "utf-8")
    return [folder / f"{name}.txt" for name in lists]


def jobs(folder, is_current):
    line, text, common, rare = inputs(folder)
    predict, tag = (["predict", "--format", "jsonl"], ["tag", "--lang", LANG, "--format", "jsonl"])
    listed = [*predict, "--lang", LANG, "--input"]
    return {
        "First prediction, of an English word, with an empty cache": [*predict, "handcuffs"],
        "First prediction, of a Hungarian word, with an empty cache": [*predict, "--lang", LANG, WORD + "féle"],
        "First use of `usas`": [*predict, "--lexicon", "usas", "selfies"],
        "First use of `semdom`": [*predict, "--lexicon", "semdom", "selfies"],
        "First tagging, of one paragraph": [*tag, line],
        "Tagging 20,000 tokens, with an empty word cache": [*tag, text],
        "The same with `--fast`": [*tag, text, *["--fast"] * is_current],
        "`predict --fast`, the 10,000 commonest words": [*listed, common, *["--fast"] * is_current],
        "`predict`, 10,000 rarer words": [*listed, rare],
    }


def costs(python, folder, is_current):
    os.environ["SEMEME_CACHE"] = str(cache := folder / f"cache-{is_current}")
    os.environ["NUMBA_CACHE_DIR"] = str(cache / "kernels")  # So each release compiles its own, in its first tagging.
    found = {}
    for name, arguments in jobs(folder, is_current).items():
        shutil.rmtree(cache if name.endswith("an empty cache") else cache / "tagging", ignore_errors=True)
        cost = run([python, "-c", COUNTING, folder / "tokens", *arguments])
        found[name] = *cost, f"{int((folder / 'tokens').read_text()):,}"
    one = [python, "-m", "sememe", "predict", "--lang", LANG, WORD]
    return found | {"One word, all cached (median of five)": (*sorted(run(one) for _ in range(5))[2], "")}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        then, now = costs(sys.argv[1], Path(scratch), False), costs(sys.executable, Path(scratch), True)
    rows = [
        [name, f"{a[0]:.1f}", f"{b[0]:.1f}", f"{a[0] / b[0]:.1f}", a[2], b[2], f"{b[1]:.0f}"]
        for (name, a), b in zip(then.items(), now.values(), strict=True)
    ]
    print_table(["Job", "Earlier, s", "Now, s", "Times as fast", "Earlier, tokens", "Now, tokens", "Now, MB"], rows)
