"""A first look at a table: a histogram of each column, and each pair as a scatter plot."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lingam_core.figures import theme
from lingam_core.figures.text import tick_labels
from lingam_core.stats.arrays import FloatArray

MOST_HISTOGRAMS = 12
MOST_SCATTERED = 6
MOST_POINTS = 1000
BINS = 36


def histograms(frame: pd.DataFrame) -> go.Figure:
    """Every row of the first columns, each beside the Gaussian with its mean and sd."""
    frame = frame.iloc[:, :MOST_HISTOGRAMS]
    size = frame.shape[1]
    across = 4 if size > 9 else 2 if size == 4 else min(size, 3)
    down = -(-size // across)
    labels = tick_labels(list(map(str, frame.columns)), 72 // across)
    traces, titles = [], []
    axes: dict[str, Any] = {}
    for at, label in enumerate(labels):
        x, y = _span(at % across, across, 0.04), _span(down - 1 - at // across, down, 0.5 / down)
        traces += [trace | _on(at) for trace in _bars(frame.iloc[:, at].to_numpy(float), at == 0)]
        axes |= _axes(at, {"domain": x, "showgrid": False}, {"domain": y, "visible": False})
        titles.append(_title(label, sum(x) / 2, y[1], yanchor="bottom"))
    legend = {"y": 0, "yref": "container", "yanchor": "bottom"}
    return theme.figure(
        traces,
        height=max(300, 70 + 135 * down),
        annotations=titles,
        legend=legend,
        bargap=0.05,
        **axes,
    )


def scatter_matrix(frame: pd.DataFrame, *, height: int = 460) -> go.Figure:
    """Each pair of the first columns, on a seeded sample of at most `MOST_POINTS` rows."""
    frame = frame.iloc[:, :MOST_SCATTERED]
    if len(frame) > MOST_POINTS:
        frame = frame.iloc[np.random.default_rng(0).choice(len(frame), MOST_POINTS, replace=False)]
    values, size = frame.to_numpy(float), frame.shape[1]
    labels = tick_labels(list(map(str, frame.columns)), 80 // size)
    marker = {"size": 3 if size > 3 else 4, "color": theme.BLUE, "opacity": 0.5}
    spans = [_span(at, size, 0.025) for at in range(size)]
    traces: list[dict[str, Any]] = []
    axes: dict[str, Any] = {}
    for at, (row, column) in enumerate(zip(*np.tril_indices(size, -1), strict=True)):
        hover = f"{labels[column]}: %{{x:.4g}}<br>{labels[row]}: %{{y:.4g}}<extra></extra>"
        points = {"type": "scatter", "mode": "markers", "x": values[:, column], "y": values[:, row]}
        traces.append(points | {"marker": marker, "hovertemplate": hover} | _on(at))
        x = {"domain": spans[column], "showticklabels": bool(row == size - 1)}
        y = {"domain": spans[size - 1 - row], "showticklabels": bool(column == 0)}
        axes |= _axes(at, x, y)
    # On the diagonal, a name heads the column under it and labels the row to its left.
    names = [
        _title(label, sum(spans[at]) / 2, sum(spans[size - 1 - at]) / 2, yanchor="middle")
        for at, label in enumerate(labels)
    ]
    return theme.figure(
        traces, height=height, annotations=names, showlegend=False, margin={"t": 5}, **axes
    )


def _bars(values: FloatArray, in_legend: bool) -> list[dict[str, Any]]:
    low, high = values.min(), values.max()
    if (values == values.round()).all() and high - low < 1e9:
        # Bins of equally many whole numbers avoid a comb.
        step = np.ceil((high - low + 1) / BINS)
        edges = np.arange(low - 0.5, high + step, step)
    else:
        edges = np.linspace(low, high, BINS + 1)
    counts, _ = np.histogram(values, edges)
    x, sd = np.linspace(edges[0], edges[-1], 80), values.std() or 1
    peak = len(values) * (edges[1] - edges[0]) / (sd * np.sqrt(2 * np.pi))
    return [
        {
            "type": "bar",
            "x": (edges[1:] + edges[:-1]) / 2,
            "y": counts,
            "marker": {"color": theme.BLUE, "line": {"width": 0}},
            "hovertemplate": "%{y:,} rows near %{x:.4g}<extra></extra>",
            "showlegend": False,
        },
        {
            "type": "scatter",
            "mode": "lines",
            "x": x,
            "y": peak * np.exp(-(((x - values.mean()) / sd) ** 2) / 2),
            "line": {"color": theme.ORANGE, "width": 1.5},
            "name": "Gaussian with the same mean and standard deviation",
            "legendgroup": "gaussian",
            "showlegend": in_legend,
            "hoverinfo": "skip",
        },
    ]


def _span(at: int, count: int, gap: float) -> list[float]:
    width = (1 - gap * (count - 1)) / count
    return [at * (width + gap), min(1, at * (width + gap) + width)]


def _on(at: int) -> dict[str, str]:
    return {"xaxis": f"x{at + 1}", "yaxis": f"y{at + 1}"}


def _axes(at: int, x: dict[str, Any], y: dict[str, Any]) -> dict[str, Any]:
    common = {"nticks": 4, "tickangle": 0, "zeroline": False, "tickfont": {"size": 12}}
    return {
        f"xaxis{at + 1}": common | x | {"anchor": f"y{at + 1}"},
        f"yaxis{at + 1}": common | y | {"anchor": f"x{at + 1}"},
    }


def _title(text: str, x: float, y: float, **more: Any) -> dict[str, Any]:
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper", "xanchor": "center"}
    return {"text": text, "showarrow": False} | place | more
