"""Slow work: show its progress, let any click stop it, and ask before it takes long.

Work runs in the page's own thread. Streamlit ends that thread, at its next call, as soon as the
visitor changes something or leaves. So a stale job neither goes on nor shows its result.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

import streamlit as st

from lingam_core.model.messages import Progress
from pages._ui import cache
from pages._ui.turns import TURNS

T = TypeVar("T")
ASK_ABOVE_SECONDS = 30
_QUIET_SECONDS, _TICK_SECONDS = 0.4, 0.15


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """A progress callback for the library. Its bar appears only if the work turns out slow."""
    slot, due = st.empty(), monotonic() + _QUIET_SECONDS

    def report(done: float) -> None:
        nonlocal due
        TURNS.give_way()
        if monotonic() > due:
            slot.progress(min(max(float(done), 0.0), 1.0), label)
            due = monotonic() + _TICK_SECONDS

    try:
        yield report
    finally:
        slot.empty()


def run(key: Hashable, label: str, work: Callable[[Progress], T]) -> T:
    """Do `work(progress)` once for this key, with a progress bar."""
    with progress(label) as report:
        return cache.remember(key, lambda: work(report))


def agreed(key: Hashable, seconds: float, what: str, *, above: float = ASK_ABOVE_SECONDS) -> bool:
    """True if the work is quick or the visitor has asked for it; otherwise, offer a button."""
    if allowed(key, seconds, above=above):
        return True
    st.button(
        f"Run {what} (about {duration(seconds)})",
        icon=":material/hourglass_top:",
        key=f"ask.{hash(key)}",
        on_click=cache.remember,
        args=(("agreed", key), lambda: True),
    )
    return False


def allowed(key: Hashable, seconds: float, *, above: float = ASK_ABOVE_SECONDS) -> bool:
    return seconds <= above or cache.known(("agreed", key))


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.0f} hours"
