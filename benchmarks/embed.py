"""Times `sememe embed` against gensim's fastest mode, as whole commands at equal settings, and scores their vectors.

python benchmarks/embed.py [--avx2] [--seeds 1] [--epochs N] [--threads 2] [--models skipgram cbow] [--tools sememe]

One seed takes two or three minutes, nearly all of it gensim's.
"""

import argparse
import json
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from measure import DATA, SEMEME, print_table, run

SETS = [DATA / "similarity" / name for name in ("wordsim-353.txt", "SimLex-999.txt")]
TOOLS = ("sememe", "gensim")
RATES = {"skipgram": 0.025, "cbow": 0.05}
EPOCHS = {"skipgram": 2, "cbow": 3}  # Few, because gensim is slow.
AVX2 = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma,+bmi,+bmi2,+f16c,+lzcnt,+movbe,+popcnt,+sse4.2",
    "OPENBLAS_CORETYPE": "Haswell",
}
GENSIM = """
import json, sys
from gensim.models import Word2Vec
Word2Vec(corpus_file=sys.argv[1], **json.loads(sys.argv[3])).wv.save_word2vec_format(sys.argv[2])
"""


def commands(corpus, output, model, seed, epochs, threads):
    alike = {"window": 5, "negative": 5, "sample": 1e-4, "min_count": 5, "epochs": epochs, "seed": seed}
    ours = alike | {"dim": 200, "learning_rate": RATES[model], "threads": threads, "model": model, "output": output}
    theirs = alike | {"vector_size": 200, "alpha": RATES[model], "workers": threads, "sg": int(model == "skipgram")}
    options = [f"--{name.replace('_', '-')}={value}" for name, value in ours.items()]
    return {
        "sememe": [*SEMEME, "embed", corpus, "--force", *options],
        "gensim": [sys.executable, "-c", GENSIM, corpus, output, json.dumps(theirs)],
    }


def correlations(vectors):
    lines = subprocess.check_output([*SEMEME, "evaluate", "similarity", *SETS, "--space", vectors, "--format", "jsonl"])
    return [json.loads(line)["spearman"] for line in lines.splitlines()]


def compare(corpus, model, options):
    """Yields a row of the table for each tool, with means over the seeds."""
    epochs = options.epochs or EPOCHS[model]
    output, results = corpus.with_name("vectors.txt"), {}
    for seed in range(1, options.seeds + 1):
        for tool in options.tools:
            command = commands(corpus, output, model, seed, epochs, options.threads)[tool]
            results.setdefault(tool, []).append([*run(command), *correlations(output)])
            print(model, tool, seed, results[tool][-1], file=sys.stderr, flush=True)
    means = {tool: [fmean(column) for column in zip(*rows, strict=True)] for tool, rows in results.items()}
    for tool, (seconds, megabytes, *scores) in means.items():
        ratio = f"{means['gensim'][0] / seconds:.1f}" if "gensim" in means else ""
        costs = f"{seconds:.1f}", ratio, f"{megabytes:.0f}"
        yield [model, epochs, tool, *costs, *(f"{score:.3f}" for score in [*scores, fmean(scores)])]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--avx2", action="store_true", help="hold both tools to the instructions of a common laptop")
    for name, default in (("epochs", None), ("seeds", 1), ("threads", 2)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--models", nargs="+", choices=RATES, default=list(RATES))
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    options = parser.parse_args()
    if options.avx2:
        os.environ.update(AVX2)
    with tempfile.TemporaryDirectory() as scratch:
        corpus, small = Path(scratch, "news.en"), Path(scratch, "small.en")
        with lzma.open(DATA / "corpora/news.en.xz") as packed, corpus.open("wb") as plain:
            shutil.copyfileobj(packed, plain)  # gensim's corpus_file mode reads only plain text.
        small.write_text("the kernels are compiled once and cached\n" * 9)
        run([*SEMEME, "embed", small, "--output", small.with_suffix(".vec")])
        rows = [row for model in options.models for row in compare(corpus, model, options)]
    costs = "Seconds", "Times gensim's speed", "MB"
    print_table(["Model", "Epochs", "Tool", *costs, "WordSim-353", "SimLex-999", "Mean"], rows)


if __name__ == "__main__":
    main()
