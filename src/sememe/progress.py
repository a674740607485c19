"""Progress and notes. Both go to standard error, which keeps standard output for results."""

import logging
import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

log = logging.getLogger("sememe")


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
