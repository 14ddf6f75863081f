"""Visitors' pages take turns on the server."""

import time
from threading import Event, Thread

import pytest

from pages._ui import turns

NEVER = 60  # seconds; only a broken queue waits this long


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", NEVER)
    monkeypatch.setattr(turns, "TURN_SECONDS", -1)
    # A new thread's real CPU time varies by more than the gaps between these arrivals.
    monkeypatch.setattr(turns, "thread_time", lambda: 0.0)
    return turns.Turns()


def arrive(queue, page):
    """Start a page, and return once it has queued or finished."""

    def visit():
        with queue.taken():
            page()

    thread = Thread(target=visit, daemon=True)
    thread.start()
    while thread.is_alive() and thread.ident not in queue._waiting:
        time.sleep(0.001)
    return thread


def test_pages_run_one_at_a_time_in_order_of_arrival(queue):
    log = []
    with queue.taken():
        threads = [arrive(queue, lambda n=n: log.append(n)) for n in range(5)]
        assert not log
    for thread in threads:
        thread.join(NEVER)
    assert log == [0, 1, 2, 3, 4]


def test_slow_work_lets_later_pages_pass_and_then_goes_on(queue, monkeypatch):
    log = []
    with queue.taken():
        for n in range(3):
            arrive(queue, lambda n=n: log.append(n))
        monkeypatch.setattr(turns, "thread_time", lambda: 30.0)
        queue.give_way()
        log.append("slow")
    assert log == [0, 1, 2, "slow"]


def test_a_page_that_never_gives_way_does_not_hold_up_the_rest(queue, monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.01)
    shown = Event()
    with queue.taken():
        arrive(queue, shown.set)
        assert shown.wait(NEVER)


def test_a_page_that_is_stopped_gives_up_its_turn(queue):
    shown = Event()
    with pytest.raises(KeyboardInterrupt), queue.taken():
        raise KeyboardInterrupt
    arrive(queue, shown.set)
    assert shown.wait(NEVER / 2)
