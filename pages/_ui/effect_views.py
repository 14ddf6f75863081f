"""The views of the Effects page."""

import numpy as np
import streamlit as st

import lingam_core as lc
from lingam_core.analysis.effects import (
    Effect,
    Interval,
    amount,
    effect,
    has_weights,
    standardised_totals,
    strongest_pair,
    total_effects,
)
from lingam_core.analysis.what_if import most_misleading, observed_range, what_if
from lingam_core.figures.effects import effect_figure, intervention_figure, what_if_figure
from lingam_core.figures.matrix import matrix_figure
from lingam_core.figures.text import left_to_right, markdown_text
from lingam_core.stats.arrays import reorder
from pages._ui import findings, glossary, messages

HEIGHT = 370
_NUMBER = st.column_config.NumberColumn(format="%.3g")


def show_effect(graph: lc.PrunedGraph, truth: lc.Graph | None) -> None:
    words, picture = st.columns([4, 5], gap="large")
    cause, outcome = strongest_pair(graph)
    with words:
        left, right = st.columns(2)
        with left:
            cause = _variable("Cause", graph, cause)
        with right:
            outcome = _variable("Effect", graph, outcome)
        result = effect(graph, cause, outcome, intervals=False)
    with picture:
        messages.chart(effect_figure(result, height=HEIGHT))
        messages.note(
            "Each lit edge shows the share of the total effect that passes along it. Where paths "
            "pull against each other, shares can be negative or above 100%."
        )
    with words:
        result = effect(graph, cause, outcome, intervals=findings.intervals(graph.fit) or False)
        messages.prose(f"**{markdown_text(result.sentence)}**")
        _show_sizes(result, truth)
        messages.show_caveats(result.caveats)
        if result.n_paths:
            formats = {
                "effect": _NUMBER,
                "share": st.column_config.NumberColumn(format="percent", step=0.001),
            }
            # The numbers come first, where no long path can push them out of sight.
            paths = result.paths[["share", "effect"]].round({"share": 3})
            paths["path"] = result.paths["path"].map(left_to_right)
            st.dataframe(paths, hide_index=True, column_config=formats)
        messages.note(
            "Units are those of the two columns. Intervals come from resamples that each find "
            "their own causal order, unpruned, so they allow for the graph being uncertain."
        )


def show_what_if(graph: lc.PrunedGraph, truth: lc.Graph | None) -> None:
    words, picture, shifts = st.columns([3, 4, 4], gap="medium")
    with words:
        variable = _variable("Variable", graph, most_misleading(graph))
        result = what_if(graph, variable, _value(graph, variable), truth=truth)
        messages.say(result.sentence)
        messages.show_caveats(result.caveats)
    with picture:
        messages.chart(intervention_figure(graph, variable, height=HEIGHT))
    with shifts:
        messages.chart(what_if_figure(result, height=HEIGHT))
    messages.note(
        "An intervention cuts a variable off from its causes, so only what lies downstream moves. "
        "Seeing a value also says something about those causes. Below are the shifts in each "
        "variable's own units."
    )
    formats = dict.fromkeys(result.table.columns[1:], _NUMBER)
    st.dataframe(result.table, hide_index=True, column_config=formats)


def show_all(graph: lc.PrunedGraph) -> None:
    order, names = graph.fit.sequence, graph.fit.order
    messages.note("Every total effect, in standard deviations. Outlined cells have an edge.")
    figure = matrix_figure(
        reorder(standardised_totals(graph), order),
        names,
        names,
        row_title="effect",
        column_title="cause",
        outlined=reorder(graph.adjacency, order),
        limit=1,
        height=HEIGHT,
    )
    messages.chart(figure)
    messages.note("The same in the columns' units: the change in each row per unit of each column.")
    st.dataframe(total_effects(graph).loc[names, names])


def _variable(label: str, graph: lc.PrunedGraph, opening: str) -> str:
    """A choice that outlives changes of graph, for as long as the table has that variable."""
    key, kept = f"effects.{label.lower()}", f"effects.chosen.{label.lower()}"
    chosen = st.session_state.get(kept)
    st.session_state[key] = chosen if chosen in graph.names else opening

    def keep() -> None:
        for end in ("cause", "effect", "variable"):
            if f"effects.{end}" in st.session_state:
                st.session_state[f"effects.chosen.{end}"] = st.session_state[f"effects.{end}"]

    return st.selectbox(label, graph.names, key=key, on_change=keep)


def _value(graph: lc.PrunedGraph, variable: str) -> float:
    """A slider over the values seen, in round steps, opening one sd above the mean."""
    sample, column = graph.fit.sample, graph.names.index(variable)
    low, high = observed_range(sample, column)
    step = 10 ** np.floor(np.log10((high - low) / 30))
    stops = (np.arange(np.ceil(low / step - 1e-6), high / step + 1e-6) * step + 0.0).tolist()
    target = sample.mean[column] + sample.sd[column]
    return st.select_slider(
        "Set it to",
        stops,
        min(stops, key=lambda stop: abs(stop - target)),
        format_func="{:.12g}".format,
        key=f"effects.value.{variable}.{low}.{high}",
        help=glossary.meaning("intervention"),
    )


def _show_sizes(result: Effect, truth: lc.Graph | None) -> None:
    pair = result.cause, result.outcome
    true = effect(truth, *pair) if truth and has_weights(truth, *pair) else None
    for kind, column in zip(("direct", "total"), st.columns(2), strict=True):
        interval: Interval | None = getattr(result, f"{kind}_interval")
        notes = [f"{result.level:.0%}: {interval}"] if interval else []
        notes += [f"truth {amount(getattr(true, kind))}"] if true else []
        column.metric(
            f"{kind.title()} effect",
            amount(getattr(result, kind)),
            " · ".join(notes) or None,
            delta_color="off",
            delta_arrow="off",
            help=glossary.meaning(f"{kind} effect"),
        )
