"""Controls that several pages share. Each reads and writes the visitor's settings."""

from collections.abc import Callable
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.figures.text import markdown_text, shorten
from pages._ui import glossary, state


def setting(widget: Callable[..., Any], label: str, name: str, **options: Any) -> Any:
    """A widget that shows and changes one field of the settings, on whichever page it stands."""
    key = f"setting.{name}"
    st.session_state[key] = getattr(state.settings(), name)
    return widget(
        label, key=key, on_change=lambda: state.update(**{name: st.session_state[key]}), **options
    )


def heading(title: str, *, data: bool = True) -> None:
    """A page's title, and the name of the data that it is about."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.header(title, anchor=False, width="content")
        if data:
            data_in_use()


def data_in_use() -> None:
    dataset = state.dataset()
    rows, variables = dataset.frame.shape
    name = markdown_text(shorten(dataset.name, 30))
    settings = state.settings()
    extras = " · prior knowledge" * bool(settings.knowledge)
    extras += " · published steps" * (settings.method == "ica" and not settings.unit_free)
    st.page_link(
        "pages/data.py",
        label=f"**{name}** · {variables} variables × {rows:,} rows{extras}",
        icon=":material/table:",
        help="The data in use. Click to change it.",
    )


def estimator(**options: Any) -> str:
    labels = {name: entry.label for name, entry in lc.ESTIMATORS.items()}
    options = {"help": glossary.meaning("estimator"), "width": 190} | options
    return setting(
        st.selectbox, "Estimator", "method", options=labels, format_func=labels.get, **options
    )


def unit_free() -> bool:
    help_text = (
        "On, ICA-LiNGAM gives the same graph in any units. Off, it follows the published steps, "
        "whose row matching and order depend on the columns' units."
    )
    return setting(st.toggle, "Unit-free steps", "unit_free", help=help_text)


def pruner(side: str, *, label: str = "", prefix: str = "", **options: Any) -> str:
    """The pruner of the "left" or the "right" panel."""
    labels = {name: prefix + entry.label for name, entry in lc.PRUNERS.items()}
    options = {"help": glossary.meaning("pruner"), "width": 190} | options
    label = label or f"{side.title()} pruner"
    return setting(st.selectbox, label, side, options=labels, format_func=labels.get, **options)


def alpha(**options: Any) -> float:
    """α, for pages without the live panel."""
    options = {"help": glossary.meaning("α"), "format_func": "{:g}".format} | options
    stops = sorted({*lc.ALPHAS, state.settings().alpha})
    return setting(st.select_slider, "Significance level α", "alpha", options=stops, **options)


def followed_side(label: str = "Graph", **options: Any) -> str:
    """Which of Explore's two graphs the rest of the app is about."""
    settings = state.settings()
    labels = {side: lc.PRUNERS[getattr(settings, side)].label for side in ("left", "right")}
    if settings.left == settings.right:
        labels = {side: f"{label} ({side})" for side, label in labels.items()}
    options = {"help": "Which of the two graphs on Explore to use."} | options
    return setting(
        st.segmented_control,
        label,
        "follow",
        options=labels,
        format_func=labels.get,
        required=True,
        **options,
    )


def graph_choice() -> None:
    """One row that says, and can change, which graph a page is about."""
    with st.container(horizontal=True, vertical_alignment="top", gap="medium"):
        estimator()
        followed_side()
        alpha(width=320, disabled=not lc.PRUNERS[state.settings().pruner].has_alpha)
