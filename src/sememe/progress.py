"""Progress and notes. Both go to standard error, which keeps standard output for results."""

import logging
import re
import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

_OPTION = re.compile(r"`[^`]*`|(?<= )--([a-z][a-z-]*)")  # It is shown as an argument, unless it is in a quoted command.


class _PythonNotes(logging.Handler):
    """Shows notes to a Python program that has not set up logging. The command line has a handler of its own."""

    last = ""

    def emit(self, record: logging.LogRecord) -> None:
        note = _OPTION.sub(lambda m: f"`{m[1].replace('-', '_')}`" if m[1] else m[0], record.getMessage())
        if note != self.last and not logging.getLogger().handlers:  # A call in a loop would repeat its note.
            print(note, file=sys.stderr)
        self.last = note


log = logging.getLogger("sememe")
if not log.handlers:
    log.addHandler(_PythonNotes())
    log.setLevel(log.level or logging.INFO)


def progress(
    description: str, items: Iterable[Any] | None = None, *, total: float | None = None, unit: str = "words"
) -> "tqdm[Any]":
    """A bar that appears only once the work has lasted two seconds, and seldom writes to a log file."""
    return tqdm(
        items,
        desc=description,
        total=total,
        unit=f" {unit}",
        unit_scale=True,
        delay=2,
        mininterval=0.2 if sys.stderr.isatty() else 10,
        leave=False,
    )
