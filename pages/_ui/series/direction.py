"""Tab: LiNGAM on the windows, and whether it finds the arrow of time."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

import lingam_core as lc
from lingam_core.figures.series_graphs import verdicts_figure, window_layout
from lingam_core.figures.text import markdown_text
from lingam_core.stats.arrays import FloatArray
from lingam_core.timeseries.arrow import VERDICTS, arrow_of_time, arrow_stability, explain_arrow
from lingam_core.timeseries.autoregression import beside_coefficients, window_graph
from lingam_core.timeseries.paper import REPORTED
from lingam_core.timeseries.timeline import Timeline
from pages._ui import compute, controls, jobs, live, messages
from pages._ui.series import subject as subjects
from pages._ui.series.subject import Subject

COLOURS = {"forward": "blue", "reversed": "orange", "no edges": "gray", "inconsistent": "violet"}
RESAMPLES = 100


def show(subject: Subject) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        series = subjects.column(subject)
        window, stride = subjects.window_and_stride()
        controls.estimator()
        pruners = controls.pruner("left"), controls.pruner("right")
    fit = subjects.windows_fit(series, window, stride)
    coefficients, origin = subjects.coefficients(subject, series)
    sides = [live.side(fit, pruner, remark=arrow_of_time) for pruner in pruners]
    truth = window_graph(coefficients, window) if origin == "true" else None
    height = f"{min(265 + 20 * window, 480)}px"
    live.panel(sides, key="windows", truth=truth, layout=window_layout(window), height=height)

    graphs = [compute.graph(side.pruner, fit) if side.path else None for side in sides]
    if not any(graphs):
        return
    _side_by_side(graphs, _verdict)
    _explain(subject, series, [graph for graph in graphs if graph])
    stable = st.expander("Is the verdict stable?", key="ts.stable", on_change="rerun")
    st.subheader(f"The weights, beside the {origin} AR coefficients", anchor=False)
    _side_by_side(graphs, partial(_weights, coefficients, origin))
    if stable.open:
        with stable:
            _side_by_side(list(dict.fromkeys(graphs)), _stability)


def _side_by_side(
    graphs: Sequence[lc.PrunedGraph | None], show_one: Callable[[lc.PrunedGraph], None]
) -> None:
    """Show something about each graph, under its panel."""
    for place, graph in zip(st.columns(2), graphs, strict=False):
        if graph:
            with place, messages.input_errors(stop=False):
                show_one(graph)


def _verdict(graph: lc.PrunedGraph) -> None:
    verdict = arrow_of_time(graph)
    st.markdown(f"Verdict: **:{COLOURS[verdict]}[{verdict}]**. {VERDICTS[verdict]}")


def _explain(subject: Subject, series: Timeline, graphs: list[lc.PrunedGraph]) -> None:
    verdicts = [arrow_of_time(graph) for graph in graphs]
    verdict = next((one for one in reversed(verdicts) if one != "no edges"), "no edges")
    messages.say(explain_arrow(verdict, subjects.diagnosis(series), len(graphs[0].names)))
    if subject.paper:
        reported, comment = REPORTED[subject.paper]
        messages.prose(f"**The 2006 paper reports: {reported}.** {markdown_text(comment)}")
    messages.show_caveats(caveat for graph in graphs for caveat in graph.caveats)
    messages.note(
        "Both pruners allow for windows not being independent rows, by a long-run variance. The "
        "Windows tab shows why."
    )


def _weights(coefficients: FloatArray, origin: str, graph: lc.PrunedGraph) -> None:
    table, label = beside_coefficients(graph, coefficients), lc.PRUNERS[graph.pruner].label
    if table.empty:
        messages.note(f"{label} keeps no edge, and the {origin} model has none.")
        return
    number = partial(st.column_config.NumberColumn, format="%.3f")
    hidden = "The effect has causes before the window, so this weight can be biased."
    columns = {
        "lag": st.column_config.NumberColumn(help="Negative if the edge runs against time."),
        "weight": number(label),
        "coefficient": number(f"{origin} AR"),
        "confounded": st.column_config.CheckboxColumn(help=hidden),
    }
    st.dataframe(table, column_config=columns, hide_index=True)


def _stability(graph: lc.PrunedGraph) -> None:
    fit, pruner = graph.fit, lc.PRUNERS[graph.pruner]
    one = lc.ESTIMATORS[fit.method].seconds(*fit.sample.standardised.shape) + pruner.seconds(fit)
    what = f"{RESAMPLES} resamples with {pruner.label}"
    if not jobs.agreed(("ts stability", fit, graph.pruner), RESAMPLES * one, what):
        return
    stability = jobs.run(
        ("ts stability", graph),
        what,
        lambda progress: arrow_stability(graph, resamples=RESAMPLES, progress=progress),
    )
    messages.chart(verdicts_figure(stability), key=f"ts.verdicts.{graph.pruner}")
    messages.show_caveats(stability.caveats)
    messages.note(
        f"{pruner.label} on {len(stability.verdicts)} resamples, each made of runs of "
        f"{stability.block} successive windows. A verdict can be stable and still wrong."
    )
