"""A series over time, and its correlogram."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lingam_core.figures import theme
from lingam_core.figures.text import plotly_text, shorten
from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.timeseries.correlogram import BANDS, PACF_HYPOTHESIS, Correlogram
from lingam_core.timeseries.timeline import Timeline

MOST_POINTS = 4000
MOST_PANELS = 8
# Always room for a legend of two lines, so that an ACF and a PACF side by side are level.
_STACKED: dict[str, Any] = {"legend": {"orientation": "v"}, "margin": {"t": 60}}


def series_figure(data: Timeline | pd.DataFrame | pd.Series, *, height: int = 240) -> go.Figure:
    """Each series in a panel of its own. Gaps stay open."""
    frame = pd.DataFrame(data.frame if isinstance(data, Timeline) else data).iloc[:, :MOST_PANELS]
    count, traces, axes = frame.shape[1], [], {}
    for place, (name, series) in enumerate(frame.items()):
        shown, axis = _outline(series), place + 1 if place else ""
        traces.append(
            {
                "x": shown.index,
                "y": shown.to_numpy(),
                "yaxis": f"y{axis}",
                "name": plotly_text(shorten(str(name), 30)),
                # A value between two gaps has no line to be seen by.
                "mode": "lines+markers" if shown.isna().mean() > 0.1 else "lines",
                "marker": {"size": 3},
                "line": {"width": 1.3, "color": theme.SERIES[place]},
            }
        )
        top = 1 - place / count
        axes[f"yaxis{axis}"] = {"domain": [max(top - 0.88 / count, 0), top], "nticks": 5}
    title = plotly_text(shorten(str(frame.index.name or "step"), 40))
    return theme.figure(
        traces,
        height=max(height, 70 * count + 90),
        xaxis={"title": {"text": title, "standoff": 6}, "anchor": traces[-1]["yaxis"]},
        showlegend=True,
        **axes,
    )


def _outline(series: pd.Series) -> pd.Series:
    """Of a long series, the least and the greatest value of each short stretch."""
    if len(series) <= MOST_POINTS:
        return series
    size = -(-2 * len(series) // MOST_POINTS)
    rows = np.pad(series.to_numpy(float), (0, -len(series) % size), "edge").reshape(-1, size)
    gap = np.isnan(rows)
    ends = np.where(gap, np.inf, rows).argmin(axis=1), np.where(gap, -np.inf, rows).argmax(axis=1)
    return series.iloc[np.unique(np.array(ends) + size * np.arange(len(rows)))]


def acf_figure(found: Correlogram, *, height: int = 260) -> go.Figure:
    """The ACF, with a band that names its hypothesis."""
    traces = _stems(
        found.acf, found.acf_band, found.acf_significant, _band(found, BANDS[found.band])
    )
    return theme.figure(
        traces, height=height, xaxis=_lag_axis(found), yaxis={"title": "ACF"}, **_STACKED
    )


def pacf_figure(found: Correlogram, *, height: int = 260) -> go.Figure:
    """The PACF, with a line after the suggested order."""
    band = _band(found, PACF_HYPOTHESIS)
    traces = _stems(found.pacf, found.pacf_band, found.pacf_significant, band)
    drawn = theme.figure(
        traces, height=height, xaxis=_lag_axis(found), yaxis={"title": "PACF"}, **_STACKED
    )
    return drawn.update_layout(_order_mark(found, "x", "y"))


def correlogram_figure(found: Correlogram, *, height: int = 480) -> go.Figure:
    """The ACF above the PACF."""
    lower = [
        trace.update(yaxis="y2", showlegend=trace.fill == "toself")
        for trace in pacf_figure(found).data
    ]
    return (
        acf_figure(found, height=height)
        .add_traces(lower)
        .update_layout(
            _order_mark(found, "x", "y2"),
            xaxis={"anchor": "y2"},
            yaxis={"domain": [0.54, 1]},
            yaxis2={"domain": [0, 0.46], "title": "PACF"},
        )
    )


def _band(found: Correlogram, hypothesis: str) -> str:
    return f"{100 * (1 - found.alpha):g}% band if {hypothesis}"


def _lag_axis(found: Correlogram) -> dict[str, Any]:
    axis = {"title": {"text": "lag", "standoff": 6}, "range": [0.4, found.lags + 0.6]}
    return axis | {"showgrid": False} | ({"dtick": 1} if found.lags <= 12 else {})


def _order_mark(found: Correlogram, x: str, y: str) -> dict[str, Any]:
    at, refs = found.order + 0.5, {"xref": x, "yref": f"{y} domain"}
    line = {"color": theme.GREY, "dash": "dot", "width": 1.5}
    label = {"text": f"suggested order {found.order}", "showarrow": False, "yanchor": "top"}
    side = "left" if found.order < 0.6 * found.lags else "right"
    return {
        "shapes": [refs | {"type": "line", "x0": at, "x1": at, "y0": 0, "y1": 1, "line": line}],
        "annotations": [refs | label | {"x": at, "y": 1, "xanchor": side, "borderpad": 5}],
    }


def _stems(
    values: FloatArray, band: FloatArray, significant: BoolArray, legend: str
) -> list[dict[str, Any]]:
    """Lag 0 is always 1, and would only flatten the rest."""
    lags = np.arange(1, len(values))
    edges, widths = (lags[:, None] + [-0.5, 0.5]).ravel(), np.minimum(band[1:], 1).repeat(2)
    traces: list[dict[str, Any]] = [
        {
            "x": np.append(edges, edges[::-1]),
            "y": np.append(widths, -widths[::-1]),
            "mode": "none",
            "fill": "toself",
            "fillcolor": "rgba(138, 144, 156, 0.25)",
            "hoverinfo": "skip",
            "name": legend,
        }
    ]
    for is_outside, colour in ((False, theme.GREY), (True, theme.ORANGE)):
        at = lags[significant[1:] == is_outside]
        stems = np.column_stack([np.zeros(at.size), values[at], np.full(at.size, np.nan)])
        line = {"mode": "lines", "line": {"color": colour, "width": 2}, "hoverinfo": "skip"}
        marker = {"color": colour, "size": 8 if lags.size <= 60 else 4}
        traces += [
            {"x": at.repeat(3), "y": stems.ravel(), "showlegend": False} | line,
            {
                "x": at,
                "y": values[at],
                "mode": "markers",
                "marker": marker | {"symbol": "diamond" if is_outside else "circle"},
                "name": "significant" if is_outside else "within the band",
                "showlegend": is_outside,
                "hovertemplate": "lag %{x}: %{y:.3f}",
            },
        ]
    return traces
