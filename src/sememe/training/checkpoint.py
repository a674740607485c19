"""Long training as numbered steps, which an interrupted run takes up where it left them."""

import errno
import glob
import shutil
import time
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sememe.errors import SememeError
from sememe.files.outputs import sole_writer
from sememe.files.storage import atomic
from sememe.progress import log, progress

Arrays = Mapping[str, NDArray[Any]]
Advance = Callable[[int], object]

VERSION = 2  # Raise it when a step comes to mean other work.
STATE = "state.npz"
IDS = ("source.ids", "target.ids")
LOCK = "lock"
SHORTEST_WAIT = 10.0  # Seconds between checkpoints.
SAVING_SHARE = 0.02  # Of the running time, at most.
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, None)  # NumPy reports a short write with no number.


@contextmanager
def work_folder(output: Path) -> Iterator[Path]:
    """`OUTPUT.checkpoint`, for the encoded corpora and the checkpoint. Only an unfinished run leaves it behind.

    It lies beside the output because the system's temporary folder is often small, or held in memory.
    """
    place = output.resolve()
    folder = place.with_name(f"{place.name}.checkpoint")
    folder.mkdir(parents=True, exist_ok=True)
    lock = sole_writer(folder / LOCK, output)
    try:
        with lock:
            for path in (folder / STATE, place):
                for abandoned in path.parent.glob(f".{glob.escape(path.name)}.{'?' * 8}.partial"):
                    shutil.rmtree(abandoned)
            yield folder
            (folder / STATE).unlink(missing_ok=True)
    except KeyboardInterrupt:
        if (folder / STATE).exists():
            log.info(f"\n{folder} holds a checkpoint. Run the same command to resume.")
        raise
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise SememeError(
            f"Cannot write {output}: {error.strerror or error}. Make room on its disk, and run the same command again."
        ) from error
    finally:
        for name in (*IDS, LOCK):
            (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # It still holds a checkpoint.
            folder.rmdir()


def run_steps(
    step: Callable[[int, Advance], None], steps: int, state: Arrays, *, words: int, folder: Path | None, key: str
) -> None:
    """Calls `step(number, advance)`, which changes the arrays of `state` in place and reports the words it reads.

    Between steps, `state` is saved in `folder`. `key` names the inputs and settings, which a checkpoint must share.
    """
    path, key = folder and folder / STATE, f"{VERSION} {key}"
    first = _restore(path, state, key) if path and path.exists() else 0
    if first:
        log.info(f"Resuming from the checkpoint in {folder}, at {first / steps:.0%}.")
    due = time.monotonic() + SHORTEST_WAIT
    with progress("Training", total=words * (steps - first) // steps) as bar:
        for number in range(first, steps):
            step(number, bar.update)
            now = time.monotonic()
            if now >= due or number + 1 == steps:
                _check_finite(state, path)
            if path and now >= due and number + 1 < steps:
                with atomic(path) as draft:
                    np.savez(draft, allow_pickle=False, key=key, steps=number + 1, **state)
                due = now + max(SHORTEST_WAIT, (time.monotonic() - now) / SAVING_SHARE)


def _restore(path: Path, state: Arrays, key: str) -> int:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            if saved["key"] != key:
                raise SememeError(
                    f"{path.parent} holds an unfinished run with other inputs or settings. Repeat that command to "
                    "finish it, name another output, or remove the folder to start anew."
                )
            for name, array in state.items():
                array[...] = saved[name]
            return int(saved["steps"])
    except (zipfile.BadZipFile, EOFError, KeyError, ValueError) as error:
        raise SememeError(f"The checkpoint {path} is damaged ({error}). Remove it to start anew.") from error


def _check_finite(state: Arrays, path: Path | None) -> None:
    if not all(np.isfinite(array).all() for array in state.values()):
        if path:
            path.unlink(missing_ok=True)  # It leads only here, and would block a run with a better rate.
        raise SememeError("Training diverged: some vectors are no longer finite. Lower --learning-rate.")
