"""Pick an example, and read its story."""

import streamlit as st

from lingam_core.data import EXAMPLES
from lingam_core.figures.text import markdown_text
from pages._ui import messages
from pages._ui.data import origin, views, widgets
from pages._ui.datasets import from_recipe


def show() -> None:
    key = (origin.current().base.recipe or {}).get("example")
    widgets.bound(
        st.pills,
        "Examples",
        "example",
        key,
        _open,
        options=EXAMPLES,
        format_func=lambda key: EXAMPLES[key].title,
        label_visibility="collapsed",
    )
    if key is None:
        messages.note("Each example has a known graph, so you can see what LiNGAM gets right.")
        return
    messages.say(EXAMPLES[key].story)
    st.caption(markdown_text(EXAMPLES[key].credit))


def _open(key: str | None) -> None:
    if key:
        origin.use_simulated(from_recipe({"example": key}))
        views.open_graph()
