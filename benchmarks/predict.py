"""The speed and memory of `sememe predict`, beside a sentence-transformers script.

predict.py [--peer PYTHON] [peer] [latency] [million]

PYTHON is an interpreter that has sentence-transformers; by default, this one.
"""

import argparse
import random
import sys
import tempfile
from pathlib import Path

import numpy as np
import wordfreq
from measure import SEMEME, print_table, run

import sememe

PREDICT = [*SEMEME, "predict", "--lexicon", "hownet"]


def unseen_words(count):
    """English, Hungarian and Finnish words of any frequency. HowNet lists none of them."""
    words = sorted({w for lang in ("en", "hu", "fi") for w in wordfreq.top_n_list(lang, 40_000) if w.isalpha()})
    return random.Random(0).sample(words, count)


def write_words(path, words):
    path.write_text("\n".join(words) + "\n", "utf-8")
    return path


def peer(folder, python):
    words = write_words(folder / "words.txt", unseen_words(10_000))
    anchors = sememe.load("hownet").anchors
    starts, columns, _ = anchors.incidence
    ids = [feature.id for feature in anchors.features]
    np.savez(folder / "lexicon.npz", vectors=anchors.vectors, starts=starts, columns=columns, ids=ids)
    ours = [*PREDICT, "--input", words, "--format", "jsonl", "--method"]
    costs = {method: run([*ours, method]) for method in ("neighbours", "blend")}
    costs["blend, with a language cue"] = run([*ours, "blend", "--lang", "hu"])
    theirs = run([python, Path(__file__).with_name("peer_predict.py"), words, folder / "lexicon.npz"])
    costs["sentence-transformers and NumPy"] = theirs
    rows = [
        (n, f"{c.seconds:.1f}", f"{c.megabytes:.0f}", f"{theirs.seconds / c.seconds:.1f}") for n, c in costs.items()
    ]
    print_table(["10,000 unseen words", "seconds", "MB", "times as fast"], rows)


def latency(folder, python):
    commands = {"--help": [*SEMEME, "--help"], "one word, roget": [*SEMEME, "predict", "zongorista"]}
    commands |= {f"one word, hownet, {m}": [*PREDICT, "--method", m, "zongorista"] for m in ("neighbours", "blend")}
    medians = {name: sorted(run(command) for _ in range(3))[1] for name, command in commands.items()}
    print_table(["Median of three", "seconds", "MB"], [(n, f"{s:.2f}", f"{m:.0f}") for n, (s, m) in medians.items()])


def million(folder, python):
    """Words repeat as they do in text. Distinct ones would take the encoder half an hour."""
    vocabulary, rows = unseen_words(30_000), []
    for count in (100_000, 1_000_000):
        words = random.Random(0).choices(vocabulary, 1 / np.arange(1, len(vocabulary) + 1) ** 1.2, k=count)
        cost = run([*PREDICT, "--input", write_words(folder / "words.txt", words), "--format", "jsonl"])
        rows.append((f"{count:,}", f"{len(set(words)):,}", f"{cost.seconds:.0f}", f"{cost.megabytes:.0f}"))
    print_table(["Words", "distinct", "seconds", "MB"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peer, latency, million)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--peer", default=sys.executable)
    parser.add_argument("parts", nargs="*")
    arguments = parser.parse_args()
    for method in ("neighbours", "blend"):
        run([*PREDICT, "--method", method, "--lang", "hu", "warm-up"])
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.parts or parts:
            parts[name](Path(scratch), arguments.peer)
