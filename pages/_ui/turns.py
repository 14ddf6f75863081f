"""Share the server: pages take turns, and quick ones go before slow ones.

Python runs one thread at a time, and changes thread at almost every call to NumPy. When a class
clicks at once, those changes cost more than the work. So one page runs, and the others queue.

Streamlit starts a thread for each click, so a thread's CPU time is the work since that click.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, get_ident
from time import monotonic, thread_time

TURN_SECONDS = 0.04
PATIENCE_SECONDS = 0.3  # for a page that does not give way, as while it waits for a file
# A page queues as if it had come later, by this many times its work so far, up to a limit.
DELAY_FACTOR, LONGEST_DELAY = 5, 2.0


class Turns:
    def __init__(self) -> None:
        self._changed = Condition()
        self._waiting: dict[int, float] = {}  # a thread, and when it counts as having come
        self._running: int | None = None
        self._since = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        """Round a page."""
        self._queue()
        try:
            yield
        finally:
            with self._changed:
                self._leave()

    def give_way(self) -> None:
        """Call this often during work that may be slow."""
        if self._running != get_ident() or monotonic() > self._since + TURN_SECONDS:
            self._queue()

    def _queue(self) -> None:
        me, waiting = get_ident(), self._waiting
        with self._changed:
            waiting[me] = monotonic() + min(DELAY_FACTOR * thread_time(), LONGEST_DELAY)
            self._leave()
            while True:
                left = self._since + PATIENCE_SECONDS - monotonic()
                if me != min(waiting, key=waiting.__getitem__):
                    self._changed.wait()
                elif self._running is not None and left > 0:
                    self._changed.wait(left)
                else:
                    break
            del waiting[me]
            self._running, self._since = me, monotonic()
            self._changed.notify_all()

    def _leave(self) -> None:
        if self._running == get_ident():
            self._running = None
            self._changed.notify_all()


TURNS = Turns()
