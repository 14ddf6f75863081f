"""A window that slides over a series, leaving one row of a table at each stop."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from lingam_core.figures import theme
from lingam_core.stats.arrays import FloatArray, IntArray
from lingam_core.timeseries.timeline import SeriesLike, Timeline, one_series
from lingam_core.timeseries.windows import embed, window_names, window_starts

STOPS = 9
_JUMP = {"frame": {"duration": 0, "redraw": False}, "transition": {"duration": 0}}
_PLAY = {"frame": {"duration": 900, "redraw": False}, "transition": {"duration": 0}}


def sliding_figure(
    series: SeriesLike | Timeline, window: int = 3, stride: int = 1, *, height: int = 380
) -> go.Figure:
    """The first few windows beside the table that they make, with a play button and a slider."""
    ordered = one_series(series, fewest=2)
    table, values = embed(ordered, window, stride).to_numpy()[:STOPS], ordered.to_numpy()
    starts = window_starts(values, window, stride)[:STOPS]
    steps = np.arange(starts[0], min(starts[-1] + window + 2, len(values)))
    low, high = np.nanmin(values[steps]), np.nanmax(values[steps])
    span = low - 0.15 * (high - low or 1), high + 0.25 * (high - low or 1)
    stops = [_stop(table[: row + 1], start, span) for row, start in enumerate(starts)]
    line = {"x": steps + 1, "y": values[steps], "mode": "lines+markers", "hoverinfo": "x+y"}
    split, opening = max(0.62 - 0.035 * window, 0.3), min(2, len(stops) - 1)
    fixed = {"fixedrange": True, "showgrid": False, "zeroline": False}
    drawn = theme.figure(
        [line | {"line": {"color": theme.GREY}}, *stops[opening]],
        height=height,
        showlegend=False,
        xaxis=fixed | {"domain": [0, split], "range": [steps[0], steps[-1] + 2], "side": "top"},
        yaxis={"range": span, "fixedrange": True},
        xaxis2=theme.named_axis(window_names(window), side="top", anchor="y2", **fixed)
        | {"domain": [split + 0.09, 1], "range": [-0.5, window - 0.5]},
        yaxis2=theme.named_axis([f"row {row + 1}" for row in range(STOPS)], anchor="x2", **fixed)
        | {"range": [STOPS - 0.5, -0.5]},
        **_controls(starts, opening),
    )
    drawn.frames = [
        {"name": str(row), "data": traces, "traces": list(range(1, len(traces) + 1))}
        for row, traces in enumerate(stops)
    ]
    return drawn


def _stop(rows: FloatArray, start: int, span: tuple[float, float]) -> list[dict[str, Any]]:
    """The window over the series, and the table so far with that window as its last row."""
    (count, window), quiet = rows.shape, {"hoverinfo": "skip"}
    on_table = {"xaxis": "x2", "yaxis": "y2"}
    places = np.indices(rows.shape).reshape(2, -1)
    return [
        _box((start + 0.6, start + window + 0.4), span),
        quiet
        | {
            "x": start + 1 + np.arange(window),
            "y": rows[-1],
            "mode": "markers+text",
            "text": window_names(window) if window <= 8 else None,
            "textposition": "top center",
            "marker": {"color": theme.BLUE, "size": 11},
        },
        _box((-0.5, window - 0.5), (count - 1.5, count - 0.5)) | on_table,
        quiet
        | on_table
        | {
            "x": places[1],
            "y": places[0],
            "mode": "text",
            "text": [_cell(value) for value in rows.ravel().tolist()],
            "textfont": {"size": 14 if window <= 10 else 10},
        },
    ]


def _cell(value: float) -> str:
    return (
        f"{value:.2f}"
        if 0.01 <= abs(value) < 1000
        else f"{value:.4g}"
        if abs(value) > 1
        else f"{value:.2g}"
    )


def _box(x: tuple[float, float], y: tuple[float, float]) -> dict[str, Any]:
    return {
        "x": [x[0], x[1], x[1], x[0], x[0]],
        "y": [y[0], y[0], y[1], y[1], y[0]],
        "mode": "lines",
        "fill": "toself",
        "fillcolor": "rgba(43, 131, 214, 0.18)",
        "line": {"color": theme.BLUE, "width": 1},
        "hoverinfo": "skip",
    }


def _controls(starts: IntArray, opening: int) -> dict[str, Any]:
    below = {"y": 0, "yanchor": "top", "xanchor": "left", "pad": {"t": 14}}
    play = {"label": "▶ Slide", "method": "animate", "args": [None, _PLAY]}
    stops = [
        {
            "label": str(row + 1),
            "method": "animate",
            "args": [[str(row)], _JUMP | {"mode": "immediate"}],
        }
        for row in range(len(starts))
    ]
    button = {"type": "buttons", "showactive": False, "font": {"color": theme.BLUE}}
    slider = {"steps": stops, "active": opening, "currentvalue": {"visible": False}}
    return {
        "updatemenus": [below | button | {"x": 0, "buttons": [play]}],
        "sliders": [below | slider | {"x": 0.1, "len": 0.42}],
    }
