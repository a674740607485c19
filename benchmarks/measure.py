"""What the benchmarks share: the data folder, a timer for whole commands, the scorer and Markdown tables."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

SHARED = Path(__file__).parents[2] / "shared"
DATA = SHARED / "data"
SEMEME = [sys.executable, "-m", "sememe"]
os.environ.setdefault("SEMEME_DATA", str(DATA / "lexicons"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command, output=None):
    """Wall time and peak resident memory of a command, whose standard output goes to the file `output`."""
    with ExitStack() as stack:
        stdout = stack.enter_context(Path(output).open("wb")) if output else subprocess.DEVNULL
        start = time.perf_counter()
        process = subprocess.Popen([str(part) for part in command], stdout=stdout)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def score(gold, output):
    """The figures of the independent scorer."""
    return json.loads(subprocess.check_output([sys.executable, SHARED / "tools/score.py", gold, output]))


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
