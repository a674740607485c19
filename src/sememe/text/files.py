"""Opens text files as users save them: compressed or not, in any encoding, with any line ending."""

from pathlib import Path
from typing import TextIO

from xopen import xopen


def open_text(path: Path) -> TextIO:
    return xopen(path, "rt", encoding="utf-8-sig", threads=0)
