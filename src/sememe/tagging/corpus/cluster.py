"""A Dask cluster as workers. They hold nothing that can't be made again, so any of them may die at any time."""

import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from sememe.errors import SememeError
from sememe.prediction.predictor import Predictor
from sememe.progress import log
from sememe.space.load import load_space
from sememe.tagging.corpus.workers import Task, Workers
from sememe.tagging.tagger import Tagger

TIMEOUT = 10  # Seconds.
MOST_PARTS = 32  # In this process's memory at once.
_BUILDING = Lock()


class Recipe(WorkerPlugin):
    """What a worker needs to make the same tagger. The scheduler also hands it to workers that join later."""

    def __init__(self, tagger: Tagger) -> None:
        model, settings = tagger.predictor, tagger.options
        self.name = f"sememe-{uuid.uuid4().hex}"
        self._space = "+".join(str(Path(p).resolve()) if Path(p).exists() else p for p in model.space.name.split("+"))
        # A lexicon is copied, which leaves out the indexes that it has built.
        self._model = partial(Predictor, replace(model.lexicon), method=model.method, **model.arguments)
        self._settings = replace(
            settings,
            own_lexicon=settings.own_lexicon and replace(settings.own_lexicon),
            templates=tuple(path.resolve() for path in settings.templates),
            cache=False,
        )
        self._tagger: Tagger | None = None

    def tagger(self) -> Tagger:
        with _BUILDING:
            if self._tagger is None:
                self._tagger = Tagger(self._model(space=load_space(self._space)), self._settings)
        return self._tagger


class Cluster(Workers):
    """Has a scheduler's workers do the tasks."""

    are_elsewhere = True

    def __init__(self, client: Client, recipe: str) -> None:
        self._client, self._recipe = client, recipe
        self.width = min(MOST_PARTS, self._busy())

    def map(self, task: Task, arguments: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
        pending: deque[Any] = deque()
        most = self._busy()
        for each in arguments:
            pending.append(self._client.submit(_Call(self._recipe, task, each), pure=False))
            if len(pending) > most:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def _busy(self) -> int:
        return 2 * max(2, len(self._client.nthreads()))


class _Call:
    """Hides the arguments from Dask, which would search them all for futures."""

    def __init__(self, recipe: str, task: Task, arguments: tuple[Any, ...]) -> None:
        self.__name__ = task.__name__
        self._recipe, self._task, self._arguments = recipe, task, arguments

    def __call__(self) -> Any:
        worker = get_worker()
        try:
            return self._task(worker.plugins[self._recipe].tagger(), *self._arguments)  # type: ignore[attr-defined]
        except (SememeError, OSError) as error:
            raise SememeError(f"The worker {worker.address} failed. {error}") from None


@contextmanager
def cluster(address: str, tagger: Tagger) -> Iterator[Cluster]:
    recipe = Recipe(tagger)
    try:
        client = Client(address, timeout=TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SememeError(
            f"No Dask scheduler answers at {address} ({error}). Give its address, such as tcp://head:8786."
        ) from error
    with client:
        try:
            if not client.nthreads():
                log.info("The cluster at %s has no workers yet. Waiting for one.", address)
            client.register_plugin(recipe)
            yield Cluster(client, recipe.name)
        except (KilledWorker, CancelledError, ImportError) as error:
            raise SememeError(
                f"The cluster at {address} failed ({error}). Check that its workers have sememe and 2 GB of memory "
                "each, and run the same command to resume."
            ) from error
        finally:
            with suppress(Exception):  # The scheduler may be gone.
                client.unregister_worker_plugin(recipe.name)
