"""What a server works on. Requests run in threads, and each part serves one at a time."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Lock

from sememe.errors import SememeError
from sememe.model import Model
from sememe.progress import working
from sememe.review.exploring import Explorer
from sememe.review.project import Project
from sememe.review.session import ReviewSession
from sememe.review.texts import TextTagger
from sememe.web.corpora import Corpora


class Workspace(ExitStack):
    """Reviewing, exploring and tagging each have their own connection to the project, so none waits for another.

    `load_model` takes arguments of `sememe.load` that are to differ from the server's own.
    """

    def __init__(
        self, load_model: Callable[..., Model], project: Path | None = None, corpora: Corpora | None = None
    ) -> None:
        super().__init__()
        self.project, self.corpora, self.load_model = project, corpora or Corpora(), load_model
        self._session = ReviewSession(self.enter_context(Project.open(project))) if project else None
        self._session_lock, self._loading = Lock(), Lock()
        self._loaded: tuple[Model, Explorer, TextTagger] | None = None
        self.callback(self.corpora.close)

    @contextmanager
    def session(self) -> Iterator[ReviewSession]:
        if self._session is None:
            raise SememeError("No project is open. Make one with `sememe draft`, and run `sememe serve PROJECT`.")
        with self._session_lock:
            yield self._session

    @property
    def model(self) -> Model:
        """It is loaded on first use, which is quick. It learns its lexicon only when a word needs that."""
        return self._load()[0]

    @property
    def explorer(self) -> Explorer:
        return self._load()[1]

    @property
    def tagger(self) -> TextTagger:
        return self._load()[2]

    def _load(self) -> tuple[Model, Explorer, TextTagger]:
        with self._loading:
            if self._loaded is None:
                with working("Reading the lexicon"):
                    model = self.load_model()
                first, second = (
                    self.enter_context(Project.open(self.project)) if self.project else None for _ in range(2)
                )
                self._loaded = model, Explorer(model, first), TextTagger(model, second)
            return self._loaded
