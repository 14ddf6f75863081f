"""Tab: VAR-LiNGAM, for effects within one step and across steps."""

import streamlit as st

import lingam_core as lc
from lingam_core.export.spreadsheet import to_csv
from lingam_core.figures.series import series_figure
from lingam_core.figures.series_graphs import bic_figure, unrolled_layout, var_figure
from lingam_core.figures.text import markdown_text
from lingam_core.timeseries.timeline import Timeline
from lingam_core.timeseries.unrolled import VarGraph, unrolled_graph
from lingam_core.timeseries.var import VarFit, fit_var
from pages._ui import compute, controls, glossary, jobs, live, messages, state
from pages._ui.series import kept
from pages._ui.series.subject import Subject

MOST_LAGS, MOST_SERIES, USUAL_SERIES = 12, 15, 6


def show(subject: Subject) -> None:
    names = list(subject.frame.columns)
    if len(names) < 2:
        messages.prose(
            "VAR-LiNGAM finds how several series drive each other, within one step and after a "
            "lag. It needs at least two. Upload a table of them, or:"
        )
        st.button(
            "Simulate several series",
            on_click=st.session_state.update,
            args=({"ts_series": "var"},),
        )
        return
    fitted, pruners = _controls(subject, names)
    effects = subject.effects if list(fitted.names) == names else None
    sides = [live.side(fitted.fit, pruner) for pruner in pruners]
    live.panel(
        sides,
        key="var",
        truth=None if effects is None else unrolled_graph(effects, fitted.names),
        layout=unrolled_layout(fitted.names, fitted.lags),
        hidden=fitted.hidden,
        height=f"{min(max(200 + 65 * len(fitted.names) + 15 * fitted.lags, 380), 700)}px",
    )
    best = int(fitted.bic.idxmin())
    choice = "chosen by BIC" if best == fitted.lags else f"fixed; BIC prefers {best}"
    order = markdown_text(", ".join(fitted.order))
    messages.prose(
        f"**Lag order {fitted.lags}**, {choice}. Time directs the arrows from the past. Within the "
        f"present step, LiNGAM finds the causal order {order}."
    )
    _details(subject, fitted, sides)


def _controls(subject: Subject, names: list[str]) -> tuple[VarFit, tuple[str, str]]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.popover("Columns").multiselect(
            "Series to use",
            names,
            names[:USUAL_SERIES],
            max_selections=MOST_SERIES,
            key=f"ts.columns.{hash(tuple(names))}",
            persist_state="session",
        )
        choices = {0: "by BIC"} | {lags: str(lags) for lags in range(1, MOST_LAGS + 1)}
        lags = kept.menu("Lags", "ts_var_lags", choices, help=glossary.meaning("BIC"), width=120)
        most = kept.number("Most tried", "ts_most", 1, MOST_LAGS, 6)
        method = controls.estimator()
        pruners = controls.pruner("left"), controls.pruner("right")
    if len(chosen) < 2:
        raise lc.InputError("VAR-LiNGAM needs at least two series. Add some under Columns.")
    if len(chosen) < len(names):
        messages.note(f"Using {len(chosen)} of the {len(names)} series: see Columns.")
    fitted = jobs.run(
        ("ts var", subject, tuple(chosen), lags, most, method),
        "Fitting VAR-LiNGAM",
        lambda progress: fit_var(
            Timeline(frame=subject.frame[chosen]),
            most,
            lags=lags or None,
            method=method,
            progress=progress,
        ),
    )
    return fitted, pruners


def _details(subject: Subject, fitted: VarFit, sides: list[live.Side]) -> None:
    graphs = filter(None, (side.ready(state.settings().alpha) for side in sides))
    messages.show_caveats(sum((graph.caveats for graph in graphs), fitted.caveats))
    left, right = st.columns([2, 1], gap="medium")
    with left:
        messages.chart(series_figure(subject.frame[list(fitted.names)], height=280))
    with right:
        messages.chart(bic_figure(fitted, height=280))
    controls.followed_side(help="Which of the two graphs above to list.")
    graph = fitted.view(compute.graph(state.settings().pruner, fitted.fit))
    _effects(graph)


def _effects(graph: VarGraph) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        messages.chart(var_figure(graph, height=400))
    edges = graph.edges
    right.dataframe(
        edges[["cause", "effect", "lag", "weight", "standardised", "p_value"]],
        column_config={
            name: st.column_config.NumberColumn(name.replace("_", "-"), format="%.3g")
            for name in ("weight", "standardised", "p_value")
        },
        hide_index=True,
    )
    right.download_button(
        "The effects, with their evidence",
        lambda: to_csv(edges),
        "var_effects.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
