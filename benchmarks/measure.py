"""What the benchmarks share: the data folder, a timer for whole commands, the scorer and Markdown tables."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SHARED = Path(__file__).parents[2] / "shared"
DATA = SHARED / "data"
SEMEME = [sys.executable, "-m", "sememe"]
os.environ.setdefault("SEMEME_DATA", str(DATA / "lexicons"))
# A child's peak memory starts at its parent's, so a small process stands between.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[2:], stdout=open(sys.argv[1], "wb"))
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command, output=None):
    """Wall time and peak resident memory of a command, whose standard output goes to the file `output`."""
    report = subprocess.check_output([sys.executable, "-S", "-c", LAUNCHER, output or os.devnull, *map(str, command)])
    seconds, peak = map(float, report.split())
    return Cost(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def score(gold, output):
    """The figures of the independent scorer."""
    return json.loads(subprocess.check_output([sys.executable, SHARED / "tools/score.py", gold, output]))


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
