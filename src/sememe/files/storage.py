"""Atomic writes and the cache folder."""

import glob
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from sememe.errors import SememeError

IN_USE = ".in-use"
PATIENCE = 1  # Seconds that a run waits for another in silence.


def cache_folder() -> Path:
    return Path(os.environ.get("SEMEME_CACHE") or platformdirs.user_cache_dir("sememe")).expanduser()


def digest(*parts: str | bytes) -> str:
    """A name for cached content. Each part is hashed alone, so that moving a boundary changes the name."""
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part).digest() for part in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:24]


def file_digest(path: Path) -> bytes:
    """The SHA-256 of a file's content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def check_writable(path: Path) -> None:
    """Call it before long work whose result goes to `path`."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise SememeError(f"{path} is a device or a pipe. Name a file, or leave the output out to print it.")
    if _is_database(path):
        raise SememeError(f"{path} is a review project or another database, and would be lost. Name another file.")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise SememeError(f"Can't write {path}, as {folder} is not a writable folder. Choose another place.")


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yields a scratch path of the same name. The file or folder written there becomes `path` once it is whole.

    A file replaces an earlier one, and keeps its permissions. A folder never replaces one that holds anything.
    """
    from filelock import FileLock

    check_writable(path)
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(path)
    with (
        tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.", suffix=".partial") as scratch,
        FileLock(Path(scratch, IN_USE)),
    ):
        draft = Path(scratch, path.name)
        yield draft
        for file in filter(Path.is_file, [draft, *draft.rglob("*")]):
            with file.open("r+b") as handle:
                os.fsync(handle.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        if draft.is_dir() and path.is_dir():
            path.rmdir()  # Windows can't rename a folder over an empty one.
        draft.replace(path)


def _remove_abandoned(path: Path) -> None:
    """What killed runs left of `path`. A living run holds its lock."""
    from filelock import FileLock

    for lock in list(path.parent.glob(f".{glob.escape(path.name)}.*.partial/{IN_USE}")):
        with suppress(OSError), FileLock(lock, blocking=False):
            shutil.rmtree(lock.parent)


def cached(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The cache entry `kind/key`, a folder that `build` fills if no earlier or concurrent run has.

    A run that has to wait for another says so.
    """
    path = cache_folder() / kind / key
    if not path.exists():
        from filelock import FileLock, Timeout

        from sememe.progress import log, working

        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path.with_name(f".{key}.lock"))
        try:
            held = lock.acquire(timeout=PATIENCE)
        except Timeout:
            log.info("Waiting for another run of sememe, which is preparing what this one needs in %s.", path.parent)
            with working(f"Waiting for another job, which is preparing the {kind}"):
                held = lock.acquire()
        with held:
            if not path.exists():
                with working(f"Preparing the {kind}, once"), atomic(path) as draft:
                    draft.mkdir()
                    build(draft)
                _return_freed_memory()
    return path


def _return_freed_memory() -> None:
    """glibc keeps most of what a build has freed, and a first run has several builds before its real work."""
    import ctypes

    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
