"""Other views of the two graphs: along α, as a table, and as a figure to read."""

from collections.abc import Sequence

import streamlit as st

import lingam_core as lc
from lingam_core.analysis.comparison import edge_table
from lingam_core.export.spreadsheet import to_csv
from lingam_core.figures import paths as along
from lingam_core.figures.dag import graph_figure
from lingam_core.figures.matrix import graph_matrix
from pages._ui import controls, messages, state
from pages._ui.live import Side

LARGEST_DRAWN = 30


def _paths(sides: Sequence[Side]) -> list[lc.PruningPath]:
    return list(dict.fromkeys(side.path for side in sides if side.path))


def curves(sides: Sequence[Side], truth: lc.Graph | None) -> None:
    paths, alpha = _paths(sides), state.settings().alpha
    columns = st.columns(1 if truth is None else 2)
    with columns[0]:
        messages.chart(along.edge_counts(paths, alpha, truth), key="explore.counts")
    if truth is not None:
        with columns[1]:
            messages.chart(along.f1_scores(paths, truth, alpha), key="explore.f1")
    messages.note(
        "The grey line is the current α. It is the level of each single test, not the share of "
        "false edges that survive."
    )


def lifetimes(sides: Sequence[Side]) -> None:
    if paths := _paths(sides):
        messages.note(
            "A bar covers the levels at which a pruner keeps the edge. Bars can have holes: in "
            "MODELFIT and PaC, each decision depends on the ones before it."
        )
        messages.chart(along.survival(paths, state.settings().alpha))


def table(sides: Sequence[Side], truth: lc.Graph | None) -> None:
    graphs = {side.title: graph for side in sides if (graph := side.ready(state.settings().alpha))}
    if not graphs:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        cut_too = st.toggle("Include edges that both cut", key="explore.cut_too")
        edges = edge_table(graphs, truth, cut_too=cut_too)
        st.space("stretch")
        st.download_button("Download CSV", lambda: to_csv(edges), "edges.csv", on_click="ignore")
    numbers = st.column_config.NumberColumn(format="%.3g")
    config = dict.fromkeys(edges.select_dtypes(float), numbers)
    st.dataframe(edges, hide_index=True, column_config=config, placeholder="")
    messages.note("Weights are least squares refits on the kept parents, in the table's own units.")


def figure(sides: Sequence[Side], truth: lc.Graph | None) -> None:
    settings, names = state.settings(), sides[0].fit.names
    with st.container(horizontal=True, gap="medium"):
        side = sides[controls.followed_side() == "right"]
        first = "Matrix" if len(names) > LARGEST_DRAWN else "Arrows"
        view = st.segmented_control("View", ["Arrows", "Matrix"], default=first, required=True)
        around = st.selectbox(
            "Only the neighbourhood of",
            names,
            index=None,
            placeholder="All variables",
            disabled=view == "Matrix",
            width=280,
        )
    if (graph := side.ready(settings.alpha)) is None:
        messages.say(side.refusal or f"{side.title} has not been computed at this α yet.")
    elif view == "Matrix":
        messages.chart(graph_matrix(graph, height=580))
        messages.note("Standardised weights, with the variables in causal order.")
    else:
        marks = truth if settings.show_truth else None
        messages.chart(graph_figure(graph, truth=marks, around=around, height=580))
        st.caption("Drag to zoom, double-click to zoom out, and hover on an edge for its weight.")
