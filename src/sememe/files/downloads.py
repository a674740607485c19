"""Pinned files, found in SEMEME_DATA or downloaded once into the cache."""

import hashlib
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sememe.errors import SememeError
from sememe.files.storage import atomic, cache_folder
from sememe.progress import log, progress

TIMEOUT = 15  # Seconds without an answer.
OPTIONAL_TIMEOUT = 5  # The same, for files that the work can do without.
PAUSE = 900  # Seconds after a failure during which optional files are not tried again.
CONNECTIONS = 6
LARGEST = 2**27  # Bytes of a file whose size is not stated.


class Download(NamedTuple):
    """Where a file is published, and how to tell that it arrived whole. A size of 0 is unknown."""

    url: str
    sha256: str
    size: int = 0


def local_copy(name: str) -> Path | None:
    """The file from SEMEME_DATA or from an earlier download. This never uses the network."""
    data = os.environ.get("SEMEME_DATA")
    folders = [Path(data).expanduser(), _folder()] if data else [_folder()]
    return next((folder / name for folder in folders if (folder / name).is_file()), None)


def download(files: Mapping[str, Download], what: str, timeout: float = TIMEOUT) -> list[Path]:
    """The paths of the named files, after downloading those that have no local copy.

    Only a whole, verified download is kept. The first failure ends the work with a `SememeError`.
    """
    if missing := {name: file for name, file in files.items() if not local_copy(name)}:
        if is_offline():
            raise _failure(*next(iter(missing.items())), "SEMEME_OFFLINE is set")
        _download_all(missing, what, timeout)
    return [local_copy(name) or _folder() / name for name in files]


def try_download(files: Mapping[str, Download], what: str) -> bool:
    """Download files that the work can do without, and tell whether all are now at hand.

    After a failure, no command waits for the network again until `PAUSE` has passed.
    """
    if all(map(local_copy, files)):
        return True
    marker = cache_folder() / "download-failed"
    if is_offline() or (marker.exists() and 0 <= time.time() - marker.stat().st_mtime < PAUSE):
        return False
    try:
        download(files, what, OPTIONAL_TIMEOUT)
    except SememeError:
        with suppress(OSError):
            marker.touch()
        return False
    return True


def is_offline() -> bool:
    """Whether the user has forbidden downloads, by setting SEMEME_OFFLINE."""
    return os.environ.get("SEMEME_OFFLINE", "") not in ("", "0")


def _download_all(files: Mapping[str, Download], what: str, timeout: float) -> None:
    from concurrent.futures import ThreadPoolExecutor

    import requests

    def get(name: str) -> None:
        file, content = files[name], bytearray()
        try:
            with requests.get(file.url, stream=True, timeout=timeout) as response:
                response.raise_for_status()
                for chunk in response.iter_content(2**16):
                    content += chunk
                    bar.update(len(chunk))
                    if len(content) > (file.size or LARGEST):
                        break
        except OSError as error:
            raise _failure(name, file, type(error).__name__) from error
        if hashlib.sha256(content).hexdigest() != file.sha256:
            raise _failure(name, file, "what arrived has the wrong checksum")
        with atomic(_folder() / name) as draft:
            draft.write_bytes(content)

    total = sum(file.size for file in files.values())
    log.info("Downloading %s%s, once.", what, f" ({total / 1e6:.1f} MB)" if total >= 1e5 else "")
    _folder().mkdir(parents=True, exist_ok=True)
    first, *others = sorted(files, key=lambda name: files[name].size)
    with progress("Downloading", total=total or None, unit="bytes") as bar, ThreadPoolExecutor(CONNECTIONS) as pool:
        get(first)  # The smallest goes alone, so that a machine with no network waits only once.
        list(pool.map(get, others))


def _failure(name: str, file: Download, cause: str) -> SememeError:
    return SememeError(
        f"Could not download {name} ({cause}). Try again, or get {file.url} another way and save it as "
        f"{_folder() / name}, or as {name} in a folder that SEMEME_DATA names."
    )


def _folder() -> Path:
    return cache_folder() / "downloads"
