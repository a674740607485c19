"""People edit the lexicons that are written for them. Only one that is still as written can be made again."""

import hashlib
from pathlib import Path

import click

from sememe.errors import SememeError
from sememe.files.storage import cache_folder

force_option = click.option("--force", is_flag=True, help="Replace the output even if it has been edited.")


def refuse_replacing(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not _receipt(path).exists():
        raise SememeError(f"{path} exists, and is not as sememe wrote it. Name another file, or add --force.")


def remember_written(path: Path) -> None:
    if path.is_file():
        receipt = _receipt(path)
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.touch()


def _receipt(path: Path) -> Path:
    with path.open("rb") as file:
        return cache_folder() / "exports" / hashlib.file_digest(file, "sha256").hexdigest()
