import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from sememe import parallel
from sememe.parallel import beside, in_rounds, on_all_cores, out_of_turn, overlapped


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)


@pytest.mark.parametrize("count", [0, 1, 2, 20])
def test_results_come_in_order_and_the_first_from_the_callers_thread(count):
    results = list(overlapped(lambda item: (item, threading.get_ident()), range(count)))
    assert [item for item, _ in results] == list(range(count))
    assert [thread == threading.get_ident() for _, thread in results] == [item == 0 for item in range(count)]


def test_an_item_is_worked_on_while_another_waits():
    done = threading.Event()

    def work(item):
        if item == 1:
            with out_of_turn():
                return done.wait(60)
        return item == 2 and done.set()

    assert list(overlapped(work, range(3)))[1] is True


def test_a_thread_that_waits_with_a_lock_is_not_kept_from_its_turn_for_ever(monkeypatch):
    monkeypatch.setattr(parallel, "PATIENCE", 0.01)
    lock, is_held, is_wanted = threading.Lock(), threading.Event(), threading.Event()

    def work(item):
        if item == 1:
            with lock, out_of_turn():
                is_held.set()
                is_wanted.wait(60)
        elif item == 2:
            with out_of_turn():
                is_held.wait(60)
            is_wanted.set()
            with lock:
                pass
        return item

    assert list(overlapped(work, range(6))) == list(range(6))


def test_an_error_ends_the_work_and_few_items_are_read_ahead():
    items = iter(range(1000))
    with pytest.raises(ZeroDivisionError):
        list(overlapped(lambda item: 1 / (item - 3), items))
    assert next(items) < 10


def test_work_beside_this_thread_leaves_it_a_core_until_it_is_done():
    def helpers():
        return set(in_rounds(lambda _: threading.get_ident(), range(4), 2)) - {threading.get_ident()}

    def work():
        found = helpers()
        done.set()
        return found

    done = threading.Event()
    assert beside(work, lambda: done.wait(60), threading.Event()) == set()
    assert helpers()


def test_an_error_meanwhile_stops_the_work_and_waits_for_it():
    stop, ends = threading.Event(), []
    with pytest.raises(ZeroDivisionError):
        beside(lambda: ends.append(stop.wait(60)), lambda: 1 / 0, stop)
    assert ends == [True]


def test_blas_gets_its_threads_back():
    def threads(_=None):
        return {each["filepath"]: each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    before = threads(np.eye(2) @ np.eye(2))
    list(overlapped(lambda _: on_all_cores(threads, [1, 2], 2), range(6)))
    assert threads() == before
