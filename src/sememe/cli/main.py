"""The `sememe` program. Each module that is imported here adds its commands to it."""

import atexit
import ctypes
import gc
import io
import logging
import sys

from sememe.cli import catalogues, corpora, evaluation, projects, recognizer, texts, training, words  # noqa: F401
from sememe.cli.program import program
from sememe.errors import SememeError

M_ARENA_MAX = -8  # The number of a setting of glibc's allocator.


def main(arguments: list[str] | None = None) -> None:
    """Runs a command. Notes go to standard error, and a mistake ends it with one message."""
    if arguments is None:  # The process is ours.
        _tune_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would write a pipe in a code page that lacks most scripts.
    notes = logging.getLogger("sememe")
    notes.handlers = [logging.StreamHandler()]
    notes.setLevel(logging.INFO)
    try:
        program(arguments, prog_name="sememe")
    except SememeError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: There is not enough memory for this. Close other programs, or give a smaller input.")
    except OSError as error:
        sys.unraisablehook = lambda _: None  # On a full disk, half-written files fail again as they are collected.
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}.")


def _tune_process() -> None:
    sys.setswitchinterval(0.001)  # The encoder's threads need the GIL after each layer, and would wait 5 ms for it.
    gc.set_threshold(1_000_000)  # It makes many small objects and few cycles, so it collects seldom.
    atexit.register(gc.freeze)
    # glibc gives threads heaps of their own, whose gaps no other thread fills. In a long job they grow to 500 MB.
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(M_ARENA_MAX, 1)
