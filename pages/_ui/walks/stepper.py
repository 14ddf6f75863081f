"""Show a method one step at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.figures.full_graph import MOST_ARROWS, full_graph, ordered_weights
from pages._ui import messages

PICTURE_HEIGHT = 380


@dataclass(frozen=True)
class Step:
    title: str
    formula: str  # LaTeX
    text: str  # two plain sentences, which may hold users' names
    pictures: Callable[[], dict[str, Any]]  # plain caption -> figure; drawn only when shown


def full_graph_pictures(fit: lc.Fit) -> dict[str, Any]:
    """Where every estimator ends."""
    crowded = fit.allowed.sum() > MOST_ARROWS
    caption = f"The strongest {MOST_ARROWS} edges" if crowded else "The full graph"
    return {
        "B in causal order": ordered_weights(fit, PICTURE_HEIGHT),
        caption: full_graph(fit, PICTURE_HEIGHT),
    }


def walk(steps: Sequence[Step], *, key: str) -> None:
    """A row of named steps, and the chosen one."""
    chosen = st.segmented_control(
        "Step",
        range(len(steps)),
        default=0,
        required=True,
        format_func=lambda at: f"{at + 1} · {steps[at].title}",
        key=key,
        label_visibility="collapsed",
        persist_state="session",
    )
    show(steps[chosen])


def position(count: int, noun: str, *, key: str, start: int = 0) -> int:
    """Back, next and a slider, for walks with many steps of one kind. Counts from 0."""
    st.session_state[key] = at = min(st.session_state.get(key, start + 1), count)

    def move(by: int) -> None:
        st.session_state[key] += by

    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        st.button("Back", on_click=move, args=(-1,), disabled=at == 1, key=f"{key}.back")
        st.button(
            "Next", f"{key}.next", type="primary", on_click=move, args=(1,), disabled=at == count
        )
        if count > 1:
            words = f"{noun} %d of {count}"
            st.slider(noun, 1, count, format=words, key=key, label_visibility="collapsed")
    return at - 1


def show(step: Step) -> None:
    words, formula = st.columns([3, 2], vertical_alignment="center")
    with words:
        messages.say(step.text)
    formula.latex(step.formula)
    pictures = step.pictures()
    for column, (caption, figure) in zip(st.columns(len(pictures)), pictures.items(), strict=True):
        with column.container(gap=None):
            st.text(caption)
            messages.chart(figure, key=f"steps.{step.title}.{caption}")
