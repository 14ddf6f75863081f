"""How often resamples agree on each edge, and on each variable's place in the order."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from lingam_core.analysis.effects import Interval, amount
from lingam_core.analysis.stability import Stability
from lingam_core.figures import theme
from lingam_core.figures.dag import Arrow, draw
from lingam_core.figures.layout import layout_of
from lingam_core.figures.text import tick_labels

FIRM = 0.9
MOST_LABELS = 25  # edges; in a larger graph, shares are shown on hover alone


def stability_figure(
    stability: Stability, threshold: float = 0.5, *, height: int = 460
) -> go.Figure:
    """The edges of at least this share of resamples. The graph's other edges are drawn faintly."""
    edges = stability.edges
    edges = edges[(edges.share >= threshold) | edges.in_graph]
    arrows = [
        _arrow(stability, edge, threshold, labelled=len(edges) <= MOST_LABELS)
        for edge in edges.itertuples()
    ]
    return draw(layout_of(stability.graph), arrows, height=height)


def _arrow(stability: Stability, edge: Any, threshold: float, *, labelled: bool) -> Arrow:
    effect, cause = stability.names.index(edge.effect), stability.names.index(edge.cause)
    is_undecided = stability.undecided[effect, cause]
    if edge.share < threshold:
        colour, legend = theme.GREY, f"under {threshold:.0%}"
    elif is_undecided:
        colour, legend = theme.VIOLET, "direction undecided"
    elif not edge.in_graph:
        colour, legend = theme.PINK, "not in the graph"
    elif edge.share < FIRM:
        colour, legend = theme.ORANGE, f"under {FIRM:.0%}"
    else:
        colour, legend = theme.BLUE, f"{FIRM:.0%} or more"
    return Arrow(
        effect,
        cause,
        colour=colour,
        width=1 + 3 * edge.share**2,
        dash="dot" if edge.share < threshold else "dash" if is_undecided else "solid",
        head=not is_undecided,
        legend=legend,
        label=f"{edge.share:.0%}" if labelled and threshold <= edge.share < 0.995 else "",
        hover=(
            f"present {edge.share:.0%}, reversed {edge.reversed:.0%}, absent {edge.absent:.0%}; "
            f"weight {amount(edge.weight)} ({Interval(edge.low, edge.high)})"
        ),
    )


def positions_figure(stability: Stability, *, height: int = 460) -> go.Figure:
    """Where resamples put each variable: shading for each place, and a bar over its range."""
    table, size = stability.positions, len(stability.names)
    rows, gaps = np.arange(size), np.full(size, np.nan)
    shading = {
        "type": "heatmap",
        "x": rows + 1,
        "z": stability.place_shares[stability.graph.fit.sequence].astype(np.float32),
        "zmin": -1,
        "zmax": 1,
        "colorscale": theme.DIVERGING,
        "showscale": False,
        "hovertemplate": "place %{x} in %{z:.0%} of resamples<extra></extra>",
    }
    ranges = {
        "x": np.column_stack([table.low, table.high, gaps]).ravel(),
        "y": np.repeat(rows, 3),
        "mode": "lines",
        "line": {"color": theme.GREY, "width": 2},
        "name": f"{stability.level:.0%} range",
        "hoverinfo": "skip",
    }
    own = {
        "x": table.position,
        "y": rows,
        "mode": "markers",
        "marker": {"color": theme.YELLOW, "size": 10 if size <= 30 else 4},
        "name": "in the graph",
        "text": tick_labels(list(table.variable), 60),
        "hovertemplate": "%{text}: place %{x}<extra></extra>",
    }
    places = {"range": [0.5, size + 0.5], "dtick": -(-size // 12), "tick0": 1, "showgrid": False}
    return theme.figure(
        [shading, ranges, own],
        height=height,
        xaxis=places | {"title": "Place in the causal order"},
        yaxis=theme.named_axis(list(table.variable), range=[size - 0.5, -0.5]),
    )
