"""The address bar holds the example or simulation and the settings, but never a user's data."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields
from math import inf
from typing import Any, TypeVar

import streamlit as st

import lingam_core as lc
from lingam_core.figures.text import markdown_text, shorten
from lingam_core.model.path import nearest_level
from lingam_core.model.screening import require_sample
from lingam_core.model.settings import Settings
from lingam_core.simulate.graphs import GENERATORS
from lingam_core.simulate.noise import NOISES
from pages._ui import state
from pages._ui.datasets import OPENING, from_recipe

T = TypeVar("T")
Reader = Callable[[str], Any]


def _one_of(choices: Collection[str]) -> Reader:
    return lambda text: {choice: choice for choice in choices}[text]


def _between(kind: type, low: float, high: float) -> Reader:
    def read(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise ValueError(text)
        return value

    return read


def _alpha(text: str) -> float:
    return lc.ALPHAS[nearest_level(_between(float, lc.ALPHAS[0], lc.ALPHAS[-1])(text))]


_switch: Reader = {"0": False, "1": True}.__getitem__
_RECIPE: dict[str, Reader] = {
    "example": str,
    "variables": int,
    "rows": int,
    "generator": _one_of(GENERATORS),
    "density": _between(float, 0, inf),
    "noise": _one_of(NOISES),
    "hidden_cause": _switch,
    "nonlinear": _switch,
    "outliers": _switch,
    "seed": _between(int, 0, 2**53),
}
_SETTINGS: dict[str, Reader] = {
    "method": _one_of(lc.ESTIMATORS),
    "unit_free": _switch,
    "left": _one_of(lc.PRUNERS),
    "right": _one_of(lc.PRUNERS),
    "follow": _one_of(["left", "right"]),
    "alpha": _alpha,
    "show_truth": _switch,
}
_OWN_DATA = {"data": "own"}
_DAMAGED = "This link is damaged, so the defaults are shown."
_NOT_HELD = (
    "Links never hold your own data or a lesson's, so this is the example. "
    "Load it again on Data or Learn."
)


def parse(query: Mapping[str, str]) -> tuple[dict[str, Any], Settings]:
    """The recipe and the settings in an address. Keys that are not ours are left alone."""
    values = {}
    for key, read in (_RECIPE | _SETTINGS).items():
        try:
            if key in query:
                values[key] = read(query[key])
        except (KeyError, ValueError):
            raise lc.InputError(_complaint(key, query[key])) from None
    recipe = {key: value for key, value in values.items() if key in _RECIPE}
    return recipe or OPENING, Settings(**{k: v for k, v in values.items() if k in _SETTINGS})


def query_of(recipe: Mapping[str, Any] | None, settings: Settings) -> dict[str, str]:
    """The shortest query that `parse` reads back."""
    values = dict(_OWN_DATA if recipe is None else {} if recipe == OPENING else recipe)
    for field in fields(settings):
        if field.name in _SETTINGS and (value := getattr(settings, field.name)) != field.default:
            values[field.name] = value
    return {
        key: str(int(value) if isinstance(value, bool) else value)
        for key, value in values.items()
        if value is not None
    }


def bound(key: str, choices: Sequence[T], default: T | None = None) -> T:
    """Keep a page's own `st.session_state[key]` in the address, while that page is shown.

    It can only ever be one of `choices`, so that no link starts a job past the limits.
    """
    default = choices[0] if default is None else default
    if key not in st.session_state:
        text = st.session_state["link.arrived"].get(key)
        found = default if text is None else next((c for c in choices if str(c) == text), None)
        st.session_state[key] = default if found is None else found
        if found is None:
            st.session_state["link.notice"] = f"{_DAMAGED} {_complaint(key, text)}"
    st.session_state["link.defaults"][key] = default
    return st.session_state[key]


@contextmanager
def following() -> Iterator[None]:
    """Round a page: open what the first address names, and from then on keep the address true."""
    if "link.arrived" not in st.session_state:
        st.session_state["link.arrived"] = query = st.query_params.to_dict()
        st.session_state["link.notice"] = _open(query)
    before = st.session_state.get("link.defaults", {})
    defaults: dict[str, Any] = {}
    st.session_state["link.defaults"] = defaults
    notices = st.container(key="link-notices")
    _publish({}, ())  # now as well, in case the page stops early
    yield
    if state.dataset().recipe != OPENING and st.session_state["link.notice"] == _NOT_HELD:
        st.session_state["link.notice"] = ""
    values = {key: st.session_state[key] for key in defaults}
    _publish({k: str(v) for k, v in values.items() if v != defaults[k]}, before | defaults)
    if notice := st.session_state["link.notice"]:
        with notices.container(horizontal=True, vertical_alignment="center"):
            st.warning(markdown_text(notice), icon=":material/link_off:")
            st.button("OK", on_click=st.session_state.update, args=({"link.notice": ""},))


def _publish(page_query: dict[str, str], page_keys: Collection[str]) -> None:
    current = st.query_params.to_dict()
    wanted = page_query | query_of(state.dataset().recipe, state.settings())
    for key in current.keys() & {*_RECIPE, *_SETTINGS, *_OWN_DATA, *page_keys} - wanted.keys():
        del st.query_params[key]
    if changed := {key: text for key, text in wanted.items() if current.get(key) != text}:
        st.query_params.update(changed)


def _complaint(key: str, text: str) -> str:
    return f"Its {key!r} cannot be {shorten(text, 30)!r}."


def _open(query: Mapping[str, str]) -> str:
    if not query:
        return ""
    try:
        recipe, settings = parse(query)
        dataset = from_recipe(recipe)
        require_sample(dataset.frame)
    except lc.InputError as error:
        return f"{_DAMAGED} {error}"
    state.set_dataset(dataset)
    state.set_settings(settings)
    return _NOT_HELD if "data" in query else ""
