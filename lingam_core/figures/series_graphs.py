"""Graphs on a time axis: a window's steps, its hidden causes, and several series unrolled."""

from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lingam_core.figures import theme
from lingam_core.figures.dag import Arrow, arrows_of, draw
from lingam_core.figures.layout import Layout, on_grid
from lingam_core.model.graph import Graph
from lingam_core.timeseries.arrow import ArrowStability
from lingam_core.timeseries.confounding import Confounding
from lingam_core.timeseries.unrolled import VarGraph, unrolled_names
from lingam_core.timeseries.var import VarFit
from lingam_core.timeseries.windows import window_names

VERDICT_COLOURS = {
    "forward": theme.BLUE,
    "reversed": theme.ORANGE,
    "no edges": theme.GREY,
    "inconsistent": theme.PINK,
}
WARM = (theme.ORANGE, theme.PINK, theme.YELLOW, theme.BROWN)
COOL = (theme.BLUE, theme.GREEN, theme.SKY, theme.VIOLET)


def window_layout(window: int) -> Layout:
    """A window's steps on a line, oldest on the left."""
    captions = ["earlier", *[""] * (window - 2), "later"]
    places, canvas = [(step, 0) for step in range(window)], (600, min(140 + 20 * window, 380))
    return on_grid(window_names(window), places, captions=captions, canvas=canvas)


def unrolled_layout(series: tuple[str, ...], lags: int) -> Layout:
    """One row a series and one column a step, with the present on the right."""
    places = [(step, row) for step in range(lags + 1) for row in range(len(series))]
    names, captions = unrolled_names(series, lags), window_names(lags + 1)
    canvas = 600, 40 + 75 * len(series) + 10 * lags
    return on_grid(names, places, labels=series * (lags + 1), captions=captions, canvas=canvas)


def window_figure(graph: Graph, *, truth: Graph | None = None, height: int = 340) -> go.Figure:
    """The graph of a series' windows, on a time axis."""
    return draw(window_layout(len(graph.names)), _labelled(graph, truth), height=height)


def var_figure(graph: VarGraph, *, truth: Graph | None = None, height: int = 460) -> go.Figure:
    """Instantaneous and lagged effects, as a graph unrolled in time."""
    layout = unrolled_layout(graph.series, len(graph.effects) - 1)
    return draw(layout, _labelled(graph, truth), height=height)


def _labelled(graph: Graph, truth: Graph | None) -> list[Arrow]:
    return [
        replace(arrow, label=f"{weight:.2g}")
        if (weight := graph.matrix[arrow.effect, arrow.cause]) and graph.n_edges <= 12
        else arrow
        for arrow in arrows_of(graph, truth)
    ]


def confounding_figure(model: Confounding, *, height: int = 340) -> go.Figure:
    """The window, the hidden values before it, and the weights that they bias."""
    graph, before = model.graph, len(model.hidden)
    biased, limit = np.pad(model.biased, (before, 0)), np.pad(model.limit, (before, 0))
    cells = np.argwhere(graph.adjacency | biased).tolist()
    arrows = []
    for effect, cause in cells:
        true = graph.matrix[effect, cause]
        if cause < before:
            arrow = Arrow(effect, cause, dash="dot", legend="hidden cause")
        elif biased[effect, cause]:
            label = f"{limit[effect, cause]:.2f}, not {true:.2g}"
            arrow = Arrow(effect, cause, theme.ORANGE, 4, legend="biased", label=label)
        else:
            arrow = Arrow(effect, cause, theme.BLUE, 3, legend="right", label=f"{true:.2g}")
        hover = f"true weight {true:.3g}"
        hover += f", estimated as {limit[effect, cause]:.3g}" if cause >= before else ""
        arrows.append(replace(arrow, hover=hover, label=arrow.label if len(cells) <= 12 else ""))
    # A zigzag keeps each step's two kinds of arrow, and their labels, apart.
    places = [(step, step % 2 if before > 1 else 0) for step in range(len(graph.names))]
    captions = ["hidden"] * before + ["seen"] * model.window
    layout = on_grid(graph.names, places, captions=captions, canvas=(560, 260))
    return draw(layout, arrows, hidden=model.hidden, height=height)


def growth_figure(weights: pd.DataFrame, *, height: int = 340) -> go.Figure:
    """Each weight of `weights_by_length` as the series grows, beside its true value.

    A crowded window shows its most biased weights, and those of the last column.
    """
    edges = weights.drop_duplicates(["cause", "effect"])
    edges = edges.assign(bias=(edges["limit"] - edges["true"]).abs())
    biased = edges[edges["biased"]].nlargest(len(WARM), "bias")
    last = edges[(edges["effect"] == "t") & ~edges["biased"]].tail(len(COOL))
    traces = []
    for group, colours in ((biased, WARM), (last, COOL)):
        for edge, colour in zip(group.itertuples(), colours, strict=False):
            rows = weights[(weights["cause"] == edge.cause) & (weights["effect"] == edge.effect)]
            name = f"{edge.cause} → {edge.effect}" + (" (biased)" if edge.biased else "")
            shared = {"x": rows["length"], "name": name, "legendgroup": name, "mode": "lines"}
            dashes = {"color": colour, "dash": "6px,6px" if edge.biased else "2px,4px", "width": 2}
            traces += [
                shared | {"y": rows["weight"], "line": {"color": colour, "width": 3}},
                shared | {"y": rows["true"], "line": dashes, "showlegend": False},
            ]
    ticks = {"tickvals": [100, 1000, 10_000, 100_000], "tickformat": ","}
    return theme.figure(
        traces,
        height=height,
        xaxis={"type": "log", "title": "length of the series"} | ticks,
        yaxis={"title": "weight (dashed: the truth)"},
        showlegend=True,
    )


def verdicts_figure(stability: ArrowStability, *, height: int = 190) -> go.Figure:
    """How often each verdict came out among the resamples."""
    shares = stability.shares
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": shares.to_numpy(),
        "y": list(shares.index),
        "marker": {"color": [VERDICT_COLOURS[verdict] for verdict in shares.index]},
        "texttemplate": "%{x:.0%}",
        "textposition": "outside",
        "hoverinfo": "skip",
    }
    return theme.figure(
        [bars],
        height=height,
        margin={"t": 6},
        xaxis={"range": [0, 1.15], "visible": False},
        yaxis={"autorange": "reversed"},
    )


def bic_figure(fitted: VarFit, *, height: int = 240) -> go.Figure:
    """BIC against the number of lags, with the order in use marked."""
    bic, used = fitted.bic, {"color": theme.ORANGE, "size": 14, "symbol": "diamond"}
    traces = [
        {"x": bic.index, "y": bic.to_numpy(), "mode": "lines+markers", "name": "BIC"},
        {
            "x": [fitted.lags],
            "y": [bic[fitted.lags]],
            "mode": "markers",
            "marker": used,
            "name": "in use",
        },
    ]
    return theme.figure(
        traces, height=height, xaxis={"title": "lags", "dtick": 1}, yaxis={"title": "BIC"}
    )
