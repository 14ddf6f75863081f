"""Real series, and the ways to get those of the paper that are not on this computer."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from lingam_core.figures.text import markdown_text
from lingam_core.timeseries import downloads
from lingam_core.timeseries.downloads import NotDownloadedError
from lingam_core.timeseries.examples import REAL_SERIES, load_series
from lingam_core.timeseries.paper import PAPER_FILES, REPORTED, recognise
from lingam_core.timeseries.timeline import Timeline
from pages._ui import cache, messages
from pages._ui.series import simulated
from pages._ui.series.subject import Subject


def available(key: str) -> Subject | None:
    """A real series, unless it has yet to be downloaded or uploaded."""
    try:
        return cache.remember(("ts real", key), lambda: _subject(key))
    except NotDownloadedError:
        return None


def choose(key: str) -> Subject:
    """The real series or, if the visitor asks, its stand-in. Otherwise offer both, and stop."""
    if subject := available(key):
        return subject
    file = PAPER_FILES[key]
    if st.session_state.get("ts.stand_in") == key:
        st.button("Get the real series", on_click=st.session_state.pop, args=("ts.stand_in", None))
        about = f"This is not the real series, but {file.kind}."
        make = partial(simulated.subject_of, file.stand_in, about, "laplace")
        return cache.remember(("ts stand-in", key), make)
    messages.say(
        f"{REAL_SERIES[key].story} The file, {file.remote.name}, is not distributed with this app. "
        "It can be downloaded once from Hyndman's Time Series Data Library on GitHub, checked by "
        "its hash, and kept."
    )
    offer([key], stand_in=lambda: st.session_state.update({"ts.stand_in": key}))
    st.stop()


def offer(keys: list[str], stand_in: Callable[[], None] | None = None) -> None:
    """Buttons to download these files, and a place to upload them."""
    names = ", ".join(PAPER_FILES[key].remote.name for key in keys)
    with st.container(horizontal=True):
        asked = st.button(f"Download {names}", icon=":material/download:", type="primary")
        if stand_in:
            st.button("Use a simulated series of the same kind", on_click=stand_in)
    if asked:
        with messages.input_errors(stop=False), st.spinner("Downloading"):
            for key in keys:
                load_series(key, download=True)
            st.rerun()
    for upload in st.file_uploader(f"Or upload {names}", accept_multiple_files=True, width=620):
        if (found := recognise(upload.getvalue())) is None:
            text = f"{upload.name} is not one of the paper's files: its hash differs."
            st.error(markdown_text(f"{text} For any other series, choose Upload a file."))
        elif keep(found, upload.getvalue()):
            st.rerun()
    messages.note(
        "With no connection, put the files in a folder and start the app with "
        f"`{downloads.FOLDER_VARIABLE}` set to it."
    )


def keep(key: str, content: bytes) -> bool:
    """Remember an upload of one of the paper's files. True if it is new."""
    kept = st.session_state.setdefault("ts.paper_files", {})
    is_new, kept[key] = key not in kept, content
    return is_new


def _subject(key: str) -> Subject:
    example, uploaded = REAL_SERIES[key], st.session_state.get("ts.paper_files", {})
    timeline: Timeline = PAPER_FILES[key].read(uploaded[key]) if key in uploaded else example.load()
    about = f"{example.story} Source: {example.credit}."
    return Subject(timeline=timeline, about=about, paper=key if key in REPORTED else None)
