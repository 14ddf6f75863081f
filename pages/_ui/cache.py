"""Results that a visitor has already waited for.

The cache lives in the visitor's session, so nobody else can reach it and it ends with the visit.
`st.cache_data` would not do: it hashes only a sample of a large table.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from hashlib import sha256
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

T = TypeVar("T")
MOST_RESULTS = 48


def remember(key: Hashable, make: Callable[[], T]) -> T:
    """Call `make` once for this key. Results such as a Fit or a Graph can be part of a key."""
    results = _results()
    value: T = results.pop(key) if key in results else make()
    results[key] = value
    while len(results) > MOST_RESULTS:
        results.popitem(last=False)
    return value


def known(key: Hashable) -> bool:
    """Whether a result is there. Asking counts as using it, which keeps it there."""
    results = _results()
    if found := key in results:
        results.move_to_end(key)
    return found


def clear() -> None:
    # A run that is being stopped may still write to the old dictionary.
    st.session_state["cache"] = OrderedDict()


def fingerprint(frame: pd.DataFrame) -> str:
    """A hash of every name and value of a numeric table."""
    digest = sha256(repr((list(frame.columns), frame.shape)).encode())
    for _, column in frame.items():
        digest.update(np.ascontiguousarray(column.to_numpy(dtype=float)).data)
    return digest.hexdigest()


def _results() -> OrderedDict[Hashable, Any]:
    return st.session_state.setdefault("cache", OrderedDict())
