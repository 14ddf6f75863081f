"""Graphs on a time axis: a window's steps, its hidden causes, and several series unrolled."""

from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lingam_core.figures import theme
from lingam_core.figures.dag import Arrow, arrows_of, draw
from lingam_core.figures.layout import Layout, on_grid
from lingam_core.figures.text import text_width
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
MOST_HIDDEN = 3
WARM = (theme.ORANGE, theme.PINK, theme.YELLOW, theme.BROWN)
COOL = (theme.BLUE, theme.GREEN, theme.SKY, theme.VIOLET)


def window_layout(window: int) -> Layout:
    """A window's steps on a line, oldest on the left."""
    captions = ["earlier", *[""] * (window - 2), "later"]
    places, canvas = [(step, 0) for step in range(window)], (600, min(130 + 16 * window, 380))
    return on_grid(window_names(window), places, captions=captions, canvas=canvas)


def unrolled_layout(series: tuple[str, ...], lags: int) -> Layout:
    """One row a series and one column a step, with the present on the right."""
    places = [(step, row) for step in range(lags + 1) for row in range(len(series))]
    names, captions = unrolled_names(series, lags), window_names(lags + 1)
    canvas = 600, 40 + 75 * len(series)
    # Long names would leave no room for the arrows, so a row then has its name at its end.
    steps = tuple(step for step in captions[:-1] for _ in series)
    labels = (series * lags if max(map(text_width, series)) <= 4 else steps) + series
    grid = on_grid(names, places, labels=labels, captions=captions, canvas=canvas)
    room = 10 * (lags - 1)  # for the arcs over the top row and under the bottom one
    size = grid.size[0], grid.size[1] + 2 * room
    return replace(grid, centres=grid.centres + np.array([0, room]), size=size)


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
    """The window, the hidden values before it, and the weights that they bias.

    Of many hidden values, the oldest share one node.
    """
    graph, before = model.graph, min(len(model.hidden), MOST_HIDDEN)
    merged = len(model.hidden) - before
    names = ["older" if merged else graph.names[0], *graph.names[merged + 1 :]]
    acts = graph.adjacency[merged:, merged:].copy()
    acts[:, 0] = graph.adjacency[merged:, : merged + 1].any(axis=1)
    arrows = [
        Arrow(effect, cause, dash="dot", legend="hidden cause")
        for effect, cause in np.argwhere(acts[:, :before]).tolist()
    ]
    # A zigzag keeps each step's two kinds of arrow, and their labels, apart.
    places = [(step, step % 2 if before > 1 else 0) for step in range(len(names))]
    layout = on_grid(names, places, canvas=(560, 260))
    return draw(layout, arrows + _seen_arrows(model, before), hidden=names[:before], height=height)


def _seen_arrows(model: Confounding, first_node: int) -> list[Arrow]:
    true, biased, arrows = model.true, model.biased, []
    cells = np.argwhere(biased | (true != 0)).tolist()
    for effect, cause in cells:
        weight, limit = true[effect, cause], model.limit[effect, cause]
        arrow = Arrow(effect + first_node, cause + first_node, theme.BLUE, 3, legend="right")
        label = f"{weight:.2f}"
        if biased[effect, cause]:
            arrow = replace(arrow, colour=theme.ORANGE, width=4, legend="biased")
            label = f"{limit:.2f}, not {label}"
        hover = f"true weight {weight:.3g}, estimated as {limit:.3g}"
        arrows.append(replace(arrow, hover=hover, label=label if len(cells) <= 7 else ""))
    return arrows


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
