"""Keeps an output from replacing an input, stored work, or a file that someone has edited."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from sememe.errors import SememeError
from sememe.files.storage import cache_folder, check_writable, file_digest

# Stored work, known by what its folder holds.
STORES = {(".sememe-index",): "index", ("index.json", "parts"): "index", ("space.json", "source"): "trained space"}
STORE_DEPTH = 3


@contextmanager
def protecting(
    inputs: Iterable[object], output: str | Path | None, *, editable: bool = False, force: bool = False
) -> Iterator[None]:
    """Surrounds a job that writes `output`, and refuses to start it if that would lose anything.

    `inputs` are the job's arguments. Those that name a file or a folder count, also in lists and in `a+b`.
    In a folder that is read, or that holds stored work, only the job's own earlier output may be replaced.
    For an `editable` output, such as a lexicon, that holds everywhere, unless `force` is given.
    """
    if output is None:
        yield
        return
    output, paths = Path(output).expanduser(), list(_existing(inputs))
    if output.is_file() and (any(map(output.samefile, paths)) or _is_standard_input(output)):
        raise SememeError(f"{output} is both an input and the output. Name another output file.")
    check_writable(output)
    owner = _owner(output, paths)
    is_precious = owner or (editable and not force)
    if is_precious and output.is_file() and output.stat().st_size and not _receipt(output).exists():
        if owner:
            raise SememeError(f"{output} is part of {owner}, and would be lost. Name another output file.")
        raise SememeError(f"{output} exists, and is not as sememe wrote it. Name another file, or add --force.")
    yield
    if (owner or editable) and output.is_file():
        receipt = _receipt(output)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def check_output(path: Path) -> None:
    """Refuses an output that exists. Call it first, so that hours of work don't end in a refusal to write."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise SememeError(f"{path} already exists, and is never overwritten. Choose another name, or remove it.")
    check_writable(path)


def check_replaceable(path: Path, force: bool) -> None:
    """Refuses an output that exists, unless `force` is given."""
    if path.exists() and not force:
        raise SememeError(f"{path} already exists. Name a new file, or pass --force to replace it.")


def sole_writer(lock: Path, output: Path) -> AbstractContextManager[object]:
    """Takes the lock of an output, or refuses if another run has it. The `with` block gives it back."""
    from filelock import FileLock, Timeout

    try:
        return FileLock(lock).acquire(timeout=0)
    except Timeout:
        raise SememeError(f"Another run is writing {output}. Wait for it, or name another output.") from None


def _receipt(path: Path) -> Path:
    """A file in the cache that exists if sememe wrote exactly this content."""
    return cache_folder() / "exports" / file_digest(path).hex()


def _existing(values: Iterable[object]) -> Iterator[Path]:
    for value in values:
        if isinstance(value, list | tuple):
            yield from _existing(value)
        elif isinstance(value, str | os.PathLike):
            pieces = os.fspath(value).split("+")
            runs = ("+".join(pieces[start:end]).strip() for end in range(len(pieces) + 1) for start in range(end))
            yield from map(Path, filter(os.path.exists, map(os.path.expanduser, {os.fspath(value), *runs})))


def _is_standard_input(path: Path) -> bool:
    with suppress(OSError, ValueError, AttributeError):  # A notebook's standard input is no file.
        return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
    return False


def _owner(output: Path, inputs: list[Path]) -> str | None:
    """Describes the stored work, or the folder of inputs, that the output lies in."""
    folders = output.resolve().parents
    for folder in folders[:STORE_DEPTH]:
        for marks, kind in STORES.items():
            if all((folder / mark).exists() for mark in marks):
                return f"the {kind} {folder}"
    for folder in filter(Path.is_dir, inputs):
        is_linked = output.is_file() and any(link.resolve() == output.resolve() for link in _links(folder))
        if is_linked or folder.resolve() in folders:
            return f"the folder {folder}, which is being read"
    return None


def _links(folder: Path) -> Iterator[Path]:
    return filter(Path.is_symlink, folder.rglob("*"))
