"""Rows that a reader could not use, gathered into one short note."""

from pathlib import Path

from sememe.errors import SememeError
from sememe.progress import log

SHOWN = 3


class Problems:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.count = 0
        self._first: list[str] = []

    def add(self, line: int, value: str, fault: str) -> None:
        """`fault` completes a sentence about the value: "has no features"."""
        self.count += 1
        if self.count <= SHOWN:
            self._first.append(f"line {line}: {excerpt(value)} {fault}")

    def report(self) -> None:
        if self.count:
            log.warning("%s: left out %s", self.path, self)

    def nothing_usable(self, wanted: str, remedy: str) -> SememeError:
        cause = f": left out {self}" if self.count else "."
        return SememeError(f"{self.path} has no {wanted}{cause} {remedy}")

    def __str__(self) -> str:
        more = f"; and {self.count - SHOWN:,} more" if self.count > SHOWN else ""
        return f"{self.count:,} {'item' if self.count == 1 else 'items'} ({'; '.join(self._first)}{more})."


def excerpt(value: str) -> str:
    """A value as messages quote it: short, with control characters escaped."""
    return repr(value if len(value) <= 40 else value[:39] + "…")
