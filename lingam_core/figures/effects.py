"""An effect's paths on the graph, and the shifts that follow from setting a variable."""

from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lingam_core.analysis.effects import Effect, amount, responses
from lingam_core.analysis.intervals import EffectIntervals
from lingam_core.analysis.what_if import WhatIf
from lingam_core.figures import theme
from lingam_core.figures.dag import Arrow, arrows_of, draw
from lingam_core.figures.layout import layout_of
from lingam_core.figures.text import tick_labels
from lingam_core.model.graph import Graph

MOST_LABELS = 14
MOST_BARS = 12


def effect_figure(effect: Effect, *, height: int = 460) -> go.Figure:
    """The graph with the paths lit. Each edge shows the share of the total that passes along it."""
    sizes = np.sort(np.abs(np.nan_to_num(effect.flow[effect.on_path])))
    least_labelled = sizes[-MOST_LABELS:].min(initial=np.inf)
    arrows = []
    for arrow in arrows_of(effect.graph):
        share = effect.flow[arrow.effect, arrow.cause]
        if not effect.on_path[arrow.effect, arrow.cause]:
            arrow = _dimmed(arrow)
        elif not np.isnan(share):
            arrow = replace(
                arrow,
                width=1.5 + 4 * min(abs(share), 1),
                label=f"{share:.0%}" if abs(share) >= max(least_labelled, 0.005) else "",
                hover=f"{arrow.hover}; carries {share:.0%} of the total effect",
            )
        arrows.append(arrow)
    lit = {effect.cause: theme.YELLOW, effect.outcome: theme.GREEN}
    return draw(layout_of(effect.graph), arrows, lit=lit, height=height)


def intervention_figure(graph: Graph, variable: str, *, height: int = 460) -> go.Figure:
    """What setting a variable does to the graph: its causes are cut off, and its effects move."""
    column = graph.names.index(variable)
    moves = responses(graph)[:, column] != 0
    arrows = []
    for arrow in arrows_of(graph):
        if arrow.effect == column:
            arrow = replace(arrow, colour=theme.GREY, dash="dot", width=2, legend="cut off")
        elif not moves[arrow.cause]:
            arrow = _dimmed(arrow)
        arrows.append(arrow)
    lit = {graph.names[moved]: theme.GREEN for moved in np.flatnonzero(moves)}
    return draw(layout_of(graph), arrows, lit=lit | {variable: theme.YELLOW}, height=height)


def what_if_figure(result: WhatIf, *, height: int = 460) -> go.Figure:
    """Doing beside seeing, in standard deviations, for the variables that shift most."""
    table = result.table
    kinds = [kind for kind in ("doing", "seeing", "truth") if kind in table]
    scaled = table[kinds].div(table.sd, axis=0)
    shown = scaled.abs().max(axis=1).nlargest(MOST_BARS).index
    shown = scaled.doing[shown].abs().sort_values(ascending=False, kind="stable").index
    names, rows = list(table.variable[shown]), np.arange(len(shown))
    bar = {"type": "bar", "orientation": "h", "width": 0.36}
    styles: dict[str, dict[str, Any]] = {
        "doing": bar | {"name": "setting it", "marker": {"color": theme.BLUE}, "y": rows - 0.19},
        "seeing": bar | {"name": "seeing it", "marker": {"color": theme.GREY}, "y": rows + 0.19},
        "truth": {
            "name": "setting it, in truth",
            "mode": "markers",
            "marker": {"color": theme.YELLOW, "size": 11, "symbol": "diamond"},
            "y": rows - 0.19,
        },
    }
    traces = [
        styles[kind]
        | {
            "x": scaled[kind][shown],
            "hovertext": [
                f"{name} shifts by {amount(shift)}"
                for name, shift in zip(tick_labels(names, 60), table[kind][shown], strict=True)
            ],
            "hoverinfo": "text",
        }
        for kind in kinds
    ]
    return theme.figure(
        traces,
        height=height,
        barmode="overlay",
        xaxis={"title": "Shift of the mean, in standard deviations", "zerolinecolor": theme.GREY},
        yaxis=theme.named_axis(names, range=[len(names) - 0.5, -0.5]),
    )


def intervals_figure(intervals: EffectIntervals, *, height: int = 460) -> go.Figure:
    """The total effects that are furthest from 0, in standard deviations."""
    sample = intervals.fit.sample
    low, high = intervals.total * sample.sd / sample.sd[:, None]
    clearance = np.where(np.eye(len(low), dtype=bool), -np.inf, np.maximum(low, -high))
    count = min(2 * MOST_BARS, max(int((clearance > 0).sum()), 1))
    cells = np.unravel_index(np.argsort(-clearance, axis=None)[:count], low.shape)
    names = [f"{sample.names[c]} → {sample.names[e]}" for e, c in zip(*cells, strict=True)]
    bars = {"type": "bar", "orientation": "h", "base": low[cells], "x": (high - low)[cells]}
    return theme.figure(
        [bars | {"hoverinfo": "skip"}],
        height=height,
        xaxis={"title": f"Standardised total effect, {intervals.level:.0%} interval"},
        yaxis=theme.named_axis(names, range=[count - 0.5, -0.5]),
    )


def _dimmed(arrow: Arrow) -> Arrow:
    return replace(arrow, colour=theme.GREY, width=1.5, faded=True, legend="")
