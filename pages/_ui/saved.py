"""Save the analysis on screen as one file, and open such a file again."""

import re
from pathlib import PureWindowsPath

import streamlit as st

import lingam_core as lc
from lingam_core.export.saved import MAX_BYTES, SUFFIX, Analysis, open_analysis
from lingam_core.figures.text import markdown_text, shorten
from pages._ui import state
from pages._ui.datasets import Dataset


def analysis() -> Analysis:
    data = state.dataset()
    return Analysis(
        name=data.name,
        frame=data.frame,
        truth=data.truth,
        notes=tuple(dict.fromkeys(filter(None, (data.credit, *data.notes)))),
        settings=state.settings(),
    )


def file_name(ending: str) -> str:
    """The name of a download: the data's, made safe for any system, then this ending."""
    stem = re.sub(r"\.[A-Za-z]{3,7}$", "", PureWindowsPath(state.dataset().name).name)
    return (re.sub(r"\W+", "-", stem).strip("-")[:50].lower() or "data") + ending


def save_control() -> None:
    st.download_button(
        "Save the analysis",
        analysis().to_bytes,
        file_name(f".{SUFFIX}"),
        "application/octet-stream",
        on_click="ignore",
        icon=":material/save:",
        key="saved.save",
    )


def open_control() -> None:
    """An upload for a saved analysis. A refused file changes nothing."""
    # A new key empties the upload, so that the same file can be opened twice.
    key = f"saved.file.{st.session_state.get('saved.uploads', 0)}"
    st.file_uploader(
        "Open a saved analysis",
        type=SUFFIX,
        key=key,
        on_change=_open,
        args=(key,),
        max_upload_size=-(-MAX_BYTES // 10**6),
    )
    opened, text = st.session_state.pop("saved.outcome", (False, ""))
    if text:
        (st.success if opened else st.error)(markdown_text(text))


def _open(key: str) -> None:
    if (file := st.session_state.get(key)) is None:
        return
    st.session_state["saved.uploads"] = st.session_state.get("saved.uploads", 0) + 1
    try:
        found = open_analysis(file.getvalue())
    except lc.InputError as error:
        st.session_state["saved.outcome"] = False, f"{shorten(file.name, 40)}: {error}"
        return
    # In this order, the new data meets only knowledge that is about it.
    state.set_settings(found.settings)
    state.set_dataset(
        Dataset(name=found.name, frame=found.frame, truth=found.truth, notes=found.notes)
    )
    st.session_state["saved.outcome"] = True, f"Opened {shorten(found.name, 40)} with its settings."
