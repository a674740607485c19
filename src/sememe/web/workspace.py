"""What a server works on. Requests run in threads, and each part serves one at a time."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from threading import Lock

from sememe.errors import SememeError
from sememe.model import Model
from sememe.review.exploring import Explorer
from sememe.review.project import Project
from sememe.review.session import ReviewSession
from sememe.review.texts import TextTagger
from sememe.tagging.corpus.store import Corpus


class Workspace(ExitStack):
    """Reviewing needs no model, and has a connection and a lock of its own, so it never waits for one."""

    def __init__(
        self, load_model: Callable[[], Model], project: Path | None = None, corpus: Corpus | None = None
    ) -> None:
        super().__init__()
        self.project, self.corpus = project, corpus
        self._load_model = load_model
        self._session = ReviewSession(self.enter_context(Project.open(project))) if project else None
        self._session_lock, self._model_lock = Lock(), Lock()

    @contextmanager
    def session(self) -> Iterator[ReviewSession]:
        if self._session is None:
            raise SememeError("No project is open. Make one with `sememe draft`, and run `sememe serve PROJECT`.")
        with self._session_lock:
            yield self._session

    @contextmanager
    def explorer(self) -> Iterator[Explorer]:
        with self._model_lock:
            yield self._with_model[0]

    @contextmanager
    def tagger(self) -> Iterator[TextTagger]:
        with self._model_lock:
            yield self._with_model[1]

    @cached_property
    def _with_model(self) -> tuple[Explorer, TextTagger]:
        model = self._load_model()
        project = self.enter_context(Project.open(self.project)) if self.project else None
        return Explorer(model, project), TextTagger(model, project)
