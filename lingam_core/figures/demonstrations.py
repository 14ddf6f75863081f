"""Figures that only the lessons need."""

import numpy as np
import plotly.graph_objects as go

from lingam_core.demonstrations.doing import Doing
from lingam_core.demonstrations.trade_off import LEVELS, TradeOff
from lingam_core.figures import theme
from lingam_core.figures.dag import Arrow, draw
from lingam_core.figures.layout import on_grid
from lingam_core.figures.scatter import cloud


def doing_graph(result: Doing, height: int) -> go.Figure:
    first, middle, _ = names = result.graph.names
    arrows = [
        Arrow(effect, cause, theme.BLUE, 4)
        if result.graph.adjacency[effect, cause]
        else Arrow(effect, cause, dash="dot", label="cut")
        for effect, cause in np.argwhere(result.world.graph.adjacency).tolist()
    ]
    lit = {"hold": {middle: theme.GREEN}, "set": {first: theme.YELLOW}}.get(result.action)
    layout = on_grid(names, [(0, 1), (0.5, 0), (1, 1)], canvas=(330, 300))
    return draw(layout, arrows, lit=lit, height=height)


def doing_cloud(result: Doing, height: int) -> go.Figure:
    first, middle, last = result.graph.names
    held = f", given {middle}" if result.action == "hold" else ""
    ends = np.array([result.first.min(), result.first.max()])
    drawn = cloud(result.first, result.last, first + held, last + held, square=False, height=height)
    line = {"color": theme.ORANGE if result.related else theme.GREY, "width": 4}
    return drawn.add_scatter(
        x=ends, y=result.slope * ends, mode="lines", line=line, showlegend=False
    )


def trade_off_figure(result: TradeOff, height: int) -> go.Figure:
    lines = {
        "false edges": (result.false, theme.ORANGE, "solid"),
        "missed edges": (result.missed, theme.BLUE, "dash"),
        "both": (result.false + result.missed, theme.GREY, "dot"),
    }
    traces = [
        {
            "x": LEVELS,
            "y": counts,
            "name": name,
            "line": {"color": colour, "dash": dash, "width": 3},
        }
        for name, (counts, colour, dash) in lines.items()
    ]
    return theme.figure(
        traces,
        height=height,
        xaxis=theme.alpha_axis(),
        yaxis={"title": "edges, on average", "rangemode": "tozero"},
        hovermode="x unified",
    )
