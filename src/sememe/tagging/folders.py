"""The files of a corpus that lies in folders."""

import os
from collections.abc import Container
from pathlib import Path

from sememe.errors import SememeError
from sememe.progress import log
from sememe.tagging.results import INDEX_MARK


def corpus_files(path: Path, skipped: Container[Path]) -> list[Path]:
    """A file itself, or the files of a folder at any depth, less hidden ones, indexes and those `skipped`."""
    if not path.is_dir():
        return [path]
    if (path / INDEX_MARK).exists():
        raise SememeError(f"{path} is an index, whose text is tagged already. Give the files that it was made from.")
    files: list[Path] = []
    roots = [path.resolve()]
    for folder, folders, names in os.walk(path, followlinks=True):
        visible = (Path(folder, name) for name in sorted(folders) if not name.startswith((".", "__MACOSX")))
        folders[:] = [inner.name for inner in visible if not (inner / INDEX_MARK).exists() and _is_new(inner, roots)]
        files += (Path(folder, name) for name in names if not name.startswith((".", "~$")))
    if files := sorted(file for file in files if file.resolve() not in skipped):
        return files
    raise SememeError(f"The folder {path} holds no files. Give a folder of texts.")


def _is_new(folder: Path, roots: list[Path]) -> bool:
    """A link is followed unless its files would be read twice. `roots` are the folders being read, and gain it."""
    if not folder.is_symlink():
        return True
    target = folder.resolve()
    if any(target.is_relative_to(root) or root.is_relative_to(target) for root in roots):
        log.warning("The linked folder %s is left out, because it leads to files that are read already.", folder)
        return False
    log.info("The linked folder %s is read too.", folder)
    roots.append(target)
    return True
