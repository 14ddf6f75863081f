"""The data in use, as a table, as pictures and beside its known graph."""

from collections.abc import Callable

import streamlit as st

from lingam_core.data import read_graph
from lingam_core.export.spreadsheet import to_csv
from lingam_core.figures import table as pictures
from lingam_core.figures.dag import graph_figure
from lingam_core.figures.matrix import graph_matrix
from lingam_core.figures.text import text_width
from lingam_core.model.table import counted
from pages._ui import cache, messages, state
from pages._ui.data import origin, tidy, widgets

PREVIEW_CELLS = 20_000
MOST_NODES = 30


def open_graph() -> None:
    st.session_state["data.view"] = "Known graph"


def open_table() -> None:
    st.session_state["data.view"] = "Table"


def show() -> None:
    views = {
        "Table": _table,
        "Histograms": _histograms,
        "Scatter matrix": _scatter,
        "Known graph": _known_graph,
        "Columns and logs": tidy.columns,
    }
    tabs = st.tabs(list(views), key="data.view", on_change="rerun")
    for tab, view in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                view()


def _table() -> None:
    dataset, base = state.dataset(), origin.current().base.frame
    preview, row = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with row:
        _download("Download data", "data.csv", lambda: to_csv(dataset.frame))
        if truth := dataset.truth:
            _download("Download known graph", "known_graph.csv", lambda: to_csv(truth.edges))
        as_read = base.shape != dataset.frame.shape and st.toggle("Show all as read")
    frame = base if as_read else dataset.frame
    shown = frame.iloc[: max(20, PREVIEW_CELLS // frame.shape[1]), :500]
    narrow = {name: st.column_config.Column(width=220) for name in shown if text_width(name) > 30}
    preview.dataframe(
        shown.set_axis(shown.index + 1), height=min(388, 38 + 35 * len(shown)), column_config=narrow
    )
    if shown.shape != frame.shape:
        preview.caption(
            f"The first {len(shown):,} of {counted(len(frame), 'row')}, in {shown.shape[1]:,} of "
            f"{counted(frame.shape[1], 'column')}."
        )


def _download(label: str, file_name: str, make: Callable[[], bytes]) -> None:
    st.download_button(
        label, make, file_name, "text/csv", icon=":material/download:", on_click="ignore"
    )


def _pick(most: int, usual: int) -> list[str]:
    names = list(state.dataset().frame.columns)
    if len(names) <= usual:
        return names
    return st.multiselect(
        "Columns to draw", names, names[:usual], max_selections=most, label_visibility="collapsed"
    )


def _histograms() -> None:
    dataset = state.dataset()
    if names := _pick(pictures.MOST_HISTOGRAMS, pictures.MOST_HISTOGRAMS):
        key = ("histograms", dataset.key, *names)
        messages.chart(cache.remember(key, lambda: pictures.histograms(dataset.frame[names])))
    messages.note(
        "LiNGAM needs non-Gaussian error terms. A column with many causes can look Gaussian even "
        "when its own error is not, so the Checks page tests the errors themselves."
    )


def _scatter() -> None:
    dataset = state.dataset()
    if len(names := _pick(pictures.MOST_SCATTERED, 5)) < 2:
        st.caption("Choose at least two columns.")
        return
    key = ("scatter", dataset.key, *names)
    messages.chart(cache.remember(key, lambda: pictures.scatter_matrix(dataset.frame[names])))
    if len(dataset.frame) > pictures.MOST_POINTS:
        st.caption(
            f"A random sample of {pictures.MOST_POINTS:,} of the {len(dataset.frame):,} rows."
        )


def _known_graph() -> None:
    if truth := state.dataset().truth:
        draw = graph_figure if len(truth.names) <= MOST_NODES else graph_matrix
        messages.chart(cache.remember(("known", truth), lambda: draw(truth, height=420)))
    else:
        messages.prose(
            "If you know the true graph, upload it, and Explore scores each pruner against it."
        )
    with st.expander("Upload a known graph", expanded=truth is None):
        st.file_uploader(
            "One edge a row, in two columns headed cause and effect",
            key="data.truth",
            on_change=_take_graph,
        )
        if truth:
            st.button("Forget the known graph", on_click=origin.set_truth, args=(None,))
    widgets.show_refusal("truth")


def _take_graph() -> None:
    if (chosen := st.session_state["data.truth"]) is None:
        return
    with widgets.attempt("truth"):
        # It may name columns that were set aside, whose edges are then not scored.
        origin.set_truth(read_graph(chosen.getvalue(), list(origin.current().base.frame.columns)))
