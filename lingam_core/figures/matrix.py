"""Matrices as labelled heat maps."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lingam_core.figures import theme
from lingam_core.figures.text import tick_labels
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.stats.arrays import BoolArray, FloatArray, reorder

LARGEST_WRITTEN = 12  # above this, the numbers would not fit in their cells


def matrix_figure(
    values: FloatArray,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    row_title: str = "",
    column_title: str = "",
    outlined: BoolArray | None = None,
    limit: float | None = None,
    height: int = 420,
) -> go.Figure:
    """Blue for positive and orange for negative, at full colour from `limit` on."""
    limit = limit or float(np.nanmax(np.abs(values), initial=1e-12))
    small = max(values.shape) <= LARGEST_WRITTEN
    row_names, column_names = tick_labels(rows, 40), tick_labels(columns, 40)
    heat = {
        "type": "heatmap",
        "z": values.astype(np.float32),
        "zmin": -limit,
        "zmax": limit,
        "colorscale": theme.DIVERGING,
        "showscale": not small,
        "colorbar": {"thickness": 12},
        "xgap": int(len(rows) <= 40),
        "ygap": int(len(rows) <= 40),
        "text": np.array([[f"row {r}, column {c}" for c in column_names] for r in row_names]),
        "hovertemplate": "%{text}: %{z:.3g}<extra></extra>",
    }
    marks = {"mode": "text", "hoverinfo": "skip", "showlegend": False}
    traces = [heat]
    if small:
        y, x = np.nonzero(np.nan_to_num(values))
        text = [f"{value:z.2f}" if abs(value) < 10 else f"{value:.3g}" for value in values[y, x]]
        traces.append(
            marks
            | {"x": x, "y": y, "text": text, "textfont": {"size": 15 if len(columns) <= 6 else 12}}
        )
    if outlined is not None:
        y, x = np.nonzero(outlined)
        around = np.array([[-1, 1, 1, -1, -1, np.nan], [-1, -1, 1, 1, -1, np.nan]]) * 0.46
        box = {"x": (x[:, None] + around[0]).ravel(), "y": (y[:, None] + around[1]).ravel()}
        line = {"color": theme.YELLOW, "width": 3 if small else 1}
        traces.append(marks | box | {"mode": "lines", "line": line})
    return theme.figure(
        traces,
        height=height,
        xaxis=theme.named_axis(columns, title=column_title, range=[-0.5, len(columns) - 0.5]),
        yaxis=theme.named_axis(rows, title=row_title, range=[len(rows) - 0.5, -0.5]),
        margin={"t": 24},
    )


def diagonal_figure(
    values: FloatArray, rows: Sequence[str], names: Sequence[str], height: int, row_title: str = ""
) -> go.Figure:
    """An unmixing matrix with its diagonal outlined."""
    diagonal = np.eye(len(names), dtype=bool)
    titles: dict[str, Any] = {"row_title": row_title, "column_title": "variable"}
    return matrix_figure(values, rows, names, outlined=diagonal, height=height, **titles)


def triangle_figure(effects: FloatArray, names: Sequence[str], height: int) -> go.Figure:
    """A matrix of effects, with a line above which nothing may stand in a causal order."""
    titles: dict[str, Any] = {"row_title": "effect", "column_title": "cause"}
    stairs = np.arange(len(names) + 1) - 0.5
    line = {"color": theme.YELLOW, "width": 3, "shape": "vh"}
    return matrix_figure(effects, names, names, height=height, **titles).add_scatter(
        x=stairs, y=stairs, mode="lines", line=line, showlegend=False, hoverinfo="skip"
    )


def graph_matrix(graph: Graph, *, height: int = 460) -> go.Figure:
    """A graph's standardised weights, in causal order where it has one."""
    order = graph.fit.sequence if isinstance(graph, PrunedGraph) else np.arange(len(graph.names))
    names = [graph.names[column] for column in order]
    values = reorder(np.nan_to_num(graph.strength, nan=1), order)
    return matrix_figure(
        values, names, names, row_title="effect", column_title="cause", limit=1, height=height
    )
