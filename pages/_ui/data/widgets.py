"""Widgets that show a value kept elsewhere, and actions that may be refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.figures.text import markdown_text
from pages._ui import state


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    change: Callable[[Any], None],
    **options: Any,
) -> None:
    """A widget that always shows `value`, and calls `change` with the visitor's new one."""
    key = f"data.{key}"
    st.session_state[key] = value
    widget(label, key=key, on_change=lambda: change(st.session_state[key]), **options)


@contextmanager
def attempt(place: str) -> Iterator[None]:
    """Keep an InputError for `show_refusal(place)`, since a callback has nowhere to show it."""
    refusals = st.session_state.setdefault("data.refusals", {})
    refusals.pop(place, None)
    try:
        yield
    except lc.InputError as error:
        # Its traceback would keep a whole refused file in memory.
        error.__context__ = None
        refusals[place] = (error.with_traceback(None), state.dataset().key)


def refusal(place: str) -> lc.InputError | None:
    """The last refusal here, until other data is in use."""
    error, key = st.session_state.get("data.refusals", {}).get(place, (None, None))
    return error if key == state.dataset().key else None


def show_refusal(place: str) -> None:
    if error := refusal(place):
        st.error(markdown_text(f"{error} The data in use is unchanged."), icon=":material/error:")
