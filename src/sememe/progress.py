"""Progress and notes. Both go to standard error, which keeps standard output for results.

Another thread can also watch them, as the web page does, and can stop the work at its next step.
"""

import logging
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from threading import Event, RLock, get_ident
from typing import Any
from weakref import WeakKeyDictionary

from tqdm import tqdm

DELAY = 2  # Seconds before a bar appears.

_OPTION = re.compile(r"`[^`]*`|(?:\ba )?(?<!\S)--([a-z][a-z-]*)(?: N\b)?")  # One in a quoted command stays as it is.
# The options whose arguments in Python have another name.
_ARGUMENTS = {
    "all-words": "content=False",
    "dictionary": "dictionaries",
    "encoding": "sememe.legacy_encoding",
    "feature": "features",
    "in": "in_lang",
    "input": "words",
    "negator": "negators",
    "word-list": "corpus=False",
}


def _as_argument(option: re.Match[str]) -> str:
    return f"`{_ARGUMENTS.get(option[1], option[1].replace('-', '_'))}`" if option[1] else option[0]


class _PythonNotes(logging.Handler):
    """Shows notes to a Python program that has not set up logging. The command line has a handler of its own."""

    last = ""

    def emit(self, record: logging.LogRecord) -> None:
        note = _OPTION.sub(_as_argument, record.getMessage())
        if note != self.last and not logging.getLogger().handlers:  # A call in a loop would repeat its note.
            print(note, file=sys.stderr)
        self.last = note


log = logging.getLogger("sememe")
if not log.handlers:
    log.addHandler(_PythonNotes())
    log.setLevel(log.level or logging.INFO)


@dataclass(eq=False)
class Step:
    """A piece of work that is under way. Without a `total`, its length is unknown."""

    description: str
    done: float = 0
    total: float | None = None
    unit: str = ""


class StoppedError(Exception):
    """The work was asked to stop."""


class Watch(logging.Handler):
    """Follows the thread that enters it: its steps and its notes. Setting `stop` makes its next step raise."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[str] = []
        self.stop = Event()
        self.thread = 0

    def __enter__(self) -> "Watch":
        self.thread = get_ident()
        _watches[self.thread] = self
        log.addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        log.removeHandler(self)
        del _watches[self.thread]
        self.thread = 0

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self.thread:
            self.notes.append(record.getMessage())


_steps: WeakKeyDictionary[Step, int] = WeakKeyDictionary()  # Each with its thread, in the order in which they began.
_watches: dict[int, Watch] = {}
_lock = RLock()  # The garbage collector may close a bar while this is held.


def steps(watch: Watch | None = None) -> list[Step]:
    """What a watched thread is doing now or, without one, what the threads that nobody watches are."""
    with _lock:
        running = list(_steps.items())
    return [replace(step) for step, thread in running if _watches.get(thread) is watch]


@contextmanager
def working(description: str) -> Iterator[None]:
    """Tell watchers of work that can't be measured. It prints nothing."""
    step = _begun(Step(description))
    try:
        yield
    finally:
        _end(step)


def progress(
    description: str, items: Iterable[Any] | None = None, *, total: float | None = None, unit: str = "words"
) -> "tqdm[Any]":
    """A bar that appears only once the work has lasted two seconds, and seldom writes to a log file."""
    return _Bar(description, items, total, unit)


class _Bar(tqdm):  # type: ignore[type-arg]
    def __init__(self, description: str, items: Iterable[Any] | None, total: float | None, unit: str) -> None:
        self._step = Step(description, unit=unit)
        is_log = not sys.stderr.isatty()  # A log can't erase a bar or move between two, so each ends at its count.
        interval = 10 if is_log else 0.2
        super().__init__(
            items,
            description,
            total,
            is_log,
            unit=f" {unit}",
            unit_scale=True,
            delay=DELAY,
            mininterval=interval,
            position=0 if is_log else None,
        )
        if unit != "bytes":  # tqdm would write one word as 1.00.
            count = "{l_bar}{bar}| {n:,.0f}/{total:,.0f} [{elapsed}<{remaining}"
            self.bar_format = (count if self.total else "{desc}: {n:,.0f}{unit} [{elapsed}") + ", {rate_fmt}]"
        _begun(self._step).total = self.total

    def __iter__(self) -> Iterator[Any]:
        """tqdm's own loop counts in a local variable, which no watcher sees."""
        with self:
            for item in self.iterable:
                yield item
                self.update()

    def update(self, n: float | None = 1) -> bool | None:
        self._step.done += n or 0
        stop_if_asked()
        return super().update(n or 0)

    def close(self) -> None:
        _end(self._step)
        super().close()


def _begun(step: Step) -> Step:
    stop_if_asked()
    with _lock:
        _steps[step] = get_ident()
    return step


def _end(step: Step) -> None:
    with _lock:
        _steps.pop(step, None)


def stop_if_asked() -> None:
    """Raises in a watched thread that was asked to stop. Every step does so too."""
    if _watches and (watch := _watches.get(get_ident())) and watch.stop.is_set():
        raise StoppedError
