"""Work in batches and in threads."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from itertools import islice
from threading import Event, Lock, local
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PATIENCE = 5  # Seconds after which a thread goes on out of turn, since another may be waiting for a lock that it has.
TAKING_TURNS = 3  # With two, both would often wait at once.
_THREAD = local()
_BUSY: set[Event] = set()  # One for each thread that is doing its `meanwhile`.


def cores() -> int:
    """Those that this process may use, which in a container or a batch job is fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item], most: int) -> list[Result]:
    """An item a core, for array code that releases the GIL. Within `overlapped`, a core is left for the others."""
    most = min(most, len(items), cores() - hasattr(_THREAD, "turn"))
    if most < 2:
        return list(map(work, items))
    with _ONE_BLAS_THREAD, ThreadPoolExecutor(most) as pool:
        return list(pool.map(work, items))


def in_rounds(work: Callable[[Item], Result], items: Iterable[Item], most: int) -> Iterator[Result]:
    """As `on_all_cores`, but it holds few results at a time, and leaves a core to each thread that works `beside`."""
    remaining = iter(items)
    while some := list(islice(remaining, max(1, min(most, cores() - len(_BUSY))))):
        yield from on_all_cores(work, some, most)


def beside(work: Callable[[], Result], meanwhile: Callable[[], object], stop: Event) -> Result:
    """The result of array code, which runs in another thread while this one does `meanwhile`.

    After an error or Ctrl-C, `stop` is set and that thread is waited for.
    """
    with _ONE_BLAS_THREAD, ThreadPoolExecutor(1) as pool:
        try:
            _BUSY.add(stop)
            future = pool.submit(work)
            meanwhile()
            _BUSY.remove(stop)
            return future.result()
        finally:
            _BUSY.discard(stop)
            stop.set()


def overlapped(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """The results in order. A few threads take turns: one works while the others wait in `out_of_turn`.

    The first item is done alone and in the caller's thread, because it opens or builds what the others share.
    """

    def in_turn(item: Item) -> Result:
        turn.acquire()
        _THREAD.turn = turn
        try:
            with _ONE_BLAS_THREAD:
                return work(item)
        finally:
            if _THREAD.turn:
                turn.release()

    remaining, pending, turn = iter(items), deque[Future[Result]](), Lock()
    yield from map(work, islice(remaining, 1))
    pool = ThreadPoolExecutor(TAKING_TURNS if cores() > 1 else 1)
    try:
        for item in remaining:
            pending.append(pool.submit(in_turn, item))
            if len(pending) > TAKING_TURNS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def out_of_turn() -> Iterator[None]:
    """Lets another thread of `overlapped` work during a wait. Sharing the GIL all along, all would wait at once."""
    if turn := getattr(_THREAD, "turn", None):
        _THREAD.turn = None
        turn.release()
    yield
    if turn and turn.acquire(timeout=PATIENCE):
        _THREAD.turn = turn


class _OneBlasThread:
    """BLAS's own threads would only compete with ours. The limit is the whole process's, so the last user lifts it."""

    def __init__(self) -> None:
        self._lock, self._users, self._limit = Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.close()


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


_ONE_BLAS_THREAD = _OneBlasThread()
