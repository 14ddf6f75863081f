"""The estimators side by side, and the search as a second opinion on the graph."""

from collections.abc import Sequence

import streamlit as st

import lingam_core as lc
from lingam_core.analysis.comparison import estimator_table, reversed_edges
from lingam_core.figures.layout import layout_of
from lingam_core.figures.text import markdown_text, shorten
from lingam_core.model.messages import listed
from pages._ui import compute, controls, jobs, live, messages, state

UNASKED_SECONDS = 3
_ICA_FAILURES = {
    "no-convergence": "ICA did not converge",
    "not-triangular": "ICA doubts the order",
}


def side_by_side(fit: lc.Fit, truth: lc.Graph | None) -> None:
    controls.followed_side(label="Pruned by")
    settings = state.settings()
    sides = [
        live.side(compute.fit(method), settings.pruner, entry.label)
        for method, entry in lc.ESTIMATORS.items()
    ]
    live.panel(sides, key="estimators", truth=truth, layout=layout_of(fit), height="480px")
    graphs = {side.title: graph for side in sides if (graph := side.ready(settings.alpha))}
    if graphs:
        st.dataframe(estimator_table(graphs, truth), hide_index=True)
    messages.note("  \n".join(f"**{e.label}.** {e.summary}" for e in lc.ESTIMATORS.values()))


def second_opinion(fit: lc.Fit, graphs: Sequence[lc.PrunedGraph]) -> None:
    """Say if ICA fails its diagnostics or the search reverses a kept edge; offer the switch."""
    if fit.method == "search":
        return
    doubts = [_ICA_FAILURES[c.code] for c in fit.caveats if c.code in _ICA_FAILURES][:1]
    key, seconds = ("second opinion", fit), compute.fit_seconds("search")
    turned: list[str] = []
    if jobs.agreed(key, seconds, "a cross-check by the search", above=UNASKED_SECONDS):
        other = compute.own_graph("efficient", compute.fit("search", ask=False))
        edges = dict.fromkeys(edge for graph in graphs for edge in reversed_edges(graph, other))
        turned = [f"{shorten(cause, 14)} → {shorten(effect, 14)}" for cause, effect in edges]
    if turned:
        what = turned[0] if len(turned) == 1 else f"{len(turned)} edges"
        doubts.append(f"the search reverses {what}")
    if doubts:
        text = ", and ".join(doubts)
        st.markdown(
            f":orange[:material/warning:] {markdown_text(text[0].upper() + text[1:])}.",
            help=markdown_text(f"Reversed: {listed(turned, most=12)}.") if turned[1:] else None,
            width="content",
        )
        st.button("Use the search", on_click=state.update, kwargs={"method": "search"})
