"""The indexes that a server offers: those named when it started, and those that its page has made."""

import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.files.storage import check_writable
from sememe.tagging.corpus.store import MANIFEST, Corpus
from sememe.term import normalise
from sememe.web.uploads import Indexing

SUFFIX = ".index"
_NAME = re.compile(r'[^.\x00-\x1f<>:"/\\|?*][^\x00-\x1f<>:"/\\|?*]{0,59}')  # What any file system takes.


class Corpora:
    """An index is opened anew for each request, so it may be made again while the server runs.

    Uploads are indexed into `folder`, one at a time. A request gives a corpus's name, and never a path.
    """

    def __init__(self, given: Sequence[Path] = (), folder: Path | None = None) -> None:
        self.folder = folder
        self.indexing: Indexing | None = None  # The latest, running or not.
        self._starting = Lock()
        self._given: dict[str, Path] = {}
        for path in map(Path.resolve, given):
            self._given[str(path) if path.name in self._given else path.name] = path

    def paths(self) -> dict[str, Path]:
        """Each corpus's folder, by its name."""
        made = sorted(file.parent for file in self.folder.glob(f"*{SUFFIX}/{MANIFEST}")) if self.folder else []
        others = (path for path in made if path.resolve() not in self._given.values())
        return self._given | {path.stem: path for path in others if path.stem not in self._given}

    def is_removable(self, name: str) -> bool:
        return name not in self._given

    def open(self, name: str | None = None) -> Corpus:
        """The corpus of that name, or the first."""
        return Corpus.open(self._path(name))

    def add(self, name: str, start: Callable[[str, Path], Indexing]) -> Indexing:
        """Check that a new corpus can have this name, and `start` to index it in its folder."""
        if self.folder is None:
            raise SememeError("This server has no folder for uploads. Start it with --corpora FOLDER.")
        if not _NAME.fullmatch(name := normalise(name)):
            raise SememeError(f"{excerpt(name)} can't name a corpus. Use up to 60 letters, digits and spaces.")
        path = self.folder / f"{name}{SUFFIX}"
        if name in self._given or (path / MANIFEST).exists():
            raise SememeError(f"There is a corpus named {excerpt(name)} already. Remove it, or choose another name.")
        check_writable(path)
        with self._starting:
            if self.indexing and self.indexing.is_running:
                raise SememeError(f"{self.indexing.name} is being indexed. Wait for it, or stop it.")
            self.indexing = start(name, path)
            return self.indexing

    def remove(self, name: str) -> None:
        """Stop the indexing of a corpus, or delete the index of one that was uploaded."""
        latest = self.indexing if self.indexing and self.indexing.name == name else None
        if latest and latest.is_running:
            latest.stop()
        elif not (name and self.is_removable(name)):
            raise SememeError(
                f"{excerpt(name)} was not made by this page. Delete its folder yourself if you want it gone."
            )
        else:
            shutil.rmtree(self._path(name))
            self.indexing = None if latest else self.indexing

    def close(self) -> None:
        if self.indexing:
            self.indexing.stop()

    def _path(self, name: str | None) -> Path:
        if not (paths := self.paths()):
            raise SememeError(
                "No corpus is open. Add your files in the Corpus view, or run `sememe serve --corpus FOLDER`."
            )
        if name and name not in paths:
            raise SememeError(f"There is no corpus {excerpt(name)}. Choose one of {', '.join(paths)}.")
        return paths[name or next(iter(paths))]
