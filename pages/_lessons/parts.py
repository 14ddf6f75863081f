"""What a lesson is made of, and the controls that lessons share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

import lingam_core as lc
from lingam_core.figures.text import markdown_text
from pages._ui import assets, link, messages
from pages._ui.datasets import Dataset

T = TypeVar("T")
HEIGHT = 380  # of a picture, so that a lesson fits one screen

_flipbook = st.components.v2.component(
    "flipbook",
    html='<div class="flipbook"></div>',
    css=assets.text("flipbook.css"),
    js=assets.text("flipbook.js"),
)


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...]
    answer: int
    because: str


@dataclass(frozen=True)
class Handover:
    """The data on screen, and the settings with which Explore shows the same thing."""

    dataset: Callable[[], Dataset]
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """All text is Markdown. Each claim in it is tested over many seeds."""

    title: str
    predict: Question  # its `because` is the lesson's explanation
    task: str  # how to find out
    formulas: str
    check: Question
    play: Callable[[int], Handover]  # draws the controls and the picture for a seed


def handover(name: str, simulation: lc.Simulation, **settings: Any) -> Handover:
    return Handover(
        lambda: Dataset(name=name, frame=simulation.frame, truth=simulation.graph), settings
    )


def choice(label: str, key: str, options: Mapping[T, str], **more: Any) -> T:
    """A row of buttons whose value the address keeps. The first is the default."""
    link.bound(key, list(options))
    st.segmented_control(
        label,
        options,
        format_func=options.__getitem__,
        required=True,
        key=key,
        persist_state="session",
        **more,
    )
    return st.session_state[key]


def amount(label: str, key: str, stops: Sequence[int], default: int) -> int:
    """A slider whose value the address keeps."""
    link.bound(key, stops, default)
    return st.select_slider(
        label, stops, format_func="{:,}".format, key=key, persist_state="session"
    )


def flipbook(book: Mapping[str, Any], key: str, default: int = 0) -> int:
    """A slider whose plots follow it during the drag. Returns the stop where it was let go."""
    stop = link.bound(key, range(len(book["frames"])), default)

    def adopt() -> None:
        st.session_state[key] = st.session_state[f"{key}.book"]["stop"]

    _flipbook(key=f"{key}.book", data={"book": book, "stop": stop}, on_stop_change=adopt)
    return stop


def finding(text: str) -> None:
    """What the result on screen says, in the library's own words."""
    with st.container(key="finding"):
        messages.prose(markdown_text(text))
