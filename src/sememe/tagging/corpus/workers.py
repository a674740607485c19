"""Where the work of indexing is done: in this process, or by the same functions on a cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sememe.errors import SememeError
from sememe.tagging.tagger import Tagger

Task = Callable[..., Any]  # Its first argument is the tagger.


class Workers:
    """Does tasks in this process. A `Cluster` does them elsewhere."""

    width = 1  # How many tasks keep all the workers busy.
    are_elsewhere = False

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger

    def map(self, task: Task, arguments: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
        """The results, in order."""
        return (task(self._tagger, *each) for each in arguments)


@contextmanager
def workers_at(address: str | None, tagger: Tagger) -> Iterator[Workers]:
    if address is None:
        yield Workers(tagger)
        return
    try:
        from sememe.tagging.corpus.cluster import cluster
    except ImportError as error:
        raise SememeError(f"A cluster needs Dask ({error}). Install sememe with its extra `cluster`.") from error
    with cluster(address, tagger) as workers:
        yield workers
