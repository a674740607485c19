"""Indexes uploaded files in the background. They lie in a temporary folder until that is done."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from filecmp import cmp
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import BinaryIO

from sememe.errors import SememeError
from sememe.files.problems import excerpt
from sememe.progress import Step, StoppedError, Watch, log, progress, steps, working
from sememe.tagging.corpus.indexing import build_index, discard_unfinished
from sememe.tagging.documents import Layout, read_passages
from sememe.tagging.results import Passage
from sememe.tagging.tagger import Tagger

LARGEST_UPLOAD = 200 * 2**20  # Bytes, of all the files together.
MOST_FILES = 10_000
Upload = tuple[str, BinaryIO]  # The name that the browser gives, which may have folders, and the content.


class UploadedFiles:
    """Texts, and perhaps a table about them, saved under their own names."""

    def __init__(self, texts: Iterable[Upload], metadata: Upload | None) -> None:
        self._scratch = TemporaryDirectory(prefix="sememe-")
        self._root = Path(self._scratch.name)
        try:
            saved = [self._save("texts", upload) for upload in texts]
            table = self._metadata = self._save("table", metadata) if metadata else None
            copies = [file for file in saved if table and file.name == table.name and cmp(file, table, shallow=False)]
            for copy in copies:  # The table often lies in the folder that it describes.
                copy.unlink()
            self.count = len(saved) - len(copies)
            if not self.count:
                raise SememeError("No files were chosen. Choose some texts, or a folder of them.")
        except SememeError:
            self.delete()
            raise

    def passages(self, layout: Layout) -> Iterator[Passage]:
        """The passages, whose documents are named as the user knows them."""
        with progress("Reading", total=self.count, unit="files") as bar:
            file = None
            for passage in read_passages([self._root / "texts"], replace(layout, metadata=self._metadata)):
                bar.update(file != (file := passage.metadata.get("file", "")))
                metadata = dict(passage.metadata)
                if self.count > 1 and "file" in metadata:
                    metadata["file"] = self.unplaced(metadata["file"])
                    if "/" not in metadata["file"] and metadata.get("folder") == "texts":
                        del metadata["folder"]
                yield replace(passage, document=self.unplaced(passage.document), metadata=metadata)

    def unplaced(self, text: str) -> str:
        """The text without the temporary folder's path."""
        for root in (str(self._root), self._root.as_posix()):
            text = re.sub(rf"{re.escape(root)}.(?:texts|table)[/\\]?", "", text) if root in text else text
        return text

    def delete(self) -> None:
        self._scratch.cleanup()

    def _save(self, folder: str, upload: Upload) -> Path:
        name, content = upload
        pieces = [re.sub(r'[\x00-\x1f<>:"|?*]', "_", piece) for piece in re.split(r"[/\\]", name) if piece.strip(". ")]
        path = self._root.joinpath(folder, *pieces or ["text"])
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                shutil.copyfileobj(content, file)
        except FileExistsError:
            raise SememeError(f"Two of the files are named {excerpt(name)}. Rename one.") from None
        except OSError as error:
            raise SememeError(
                f"Can't store {excerpt(name)} ({error.strerror}). Rename it, or free some space."
            ) from None
        return path


class Indexing:
    """The indexing of one upload, which starts at once in a thread of its own."""

    def __init__(
        self, name: str, path: Path, files: UploadedFiles, layout: Layout, make_tagger: Callable[[], Tagger]
    ) -> None:
        self.name, self.is_running = name, True
        self.error: str | None = None
        self._files, self._watch = files, Watch()
        Thread(target=self._run, args=(path, layout, make_tagger), daemon=True).start()

    @property
    def steps(self) -> list[Step]:
        return [Step("Stopping")] if self.is_running and self._watch.stop.is_set() else steps(self._watch)

    @property
    def notes(self) -> list[str]:
        return list(map(self._files.unplaced, self._watch.notes))

    def stop(self) -> None:
        self._watch.stop.set()

    def _run(self, path: Path, layout: Layout, make_tagger: Callable[[], Tagger]) -> None:
        try:
            with self._watch:
                with working("Reading the lexicon"):
                    tagger = make_tagger()
                build_index(tagger, self._files.passages(layout), path)
        except StoppedError:
            self.error = "The indexing was stopped. The words that it had analysed are remembered."
        except (SememeError, OSError) as error:
            self.error = self._files.unplaced(str(error))
        except Exception:
            log.exception("Indexing failed.")
            self.error = "The indexing failed. The server's terminal says why."
        finally:
            with suppress(OSError):
                self._files.delete()
                discard_unfinished(path)
            self.is_running = False
