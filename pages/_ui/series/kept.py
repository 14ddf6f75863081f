"""Controls that keep their value across tabs and pages, and show it in the address."""

from collections.abc import Mapping
from typing import Any, TypeVar

import streamlit as st

from pages._ui import link

T = TypeVar("T")


def number(label: str, key: str, low: int, high: int, default: int, **options: Any) -> int:
    link.bound(key, range(low, high + 1), default)
    options = {"width": 130} | options
    return st.number_input(label, low, high, key=key, persist_state="session", **options)


def menu(label: str, key: str, labels: Mapping[T, str], **options: Any) -> T:
    """The first choice is the default."""
    link.bound(key, list(labels))
    return st.selectbox(
        label, labels, format_func=labels.__getitem__, key=key, persist_state="session", **options
    )


def switch(label: str, key: str, **options: Any) -> bool:
    link.bound(key, [False, True])
    return st.checkbox(label, key=key, persist_state="session", **options)
