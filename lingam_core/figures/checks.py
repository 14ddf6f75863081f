"""The picture behind each check."""

from collections.abc import Callable
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from lingam_core.analysis.checks.result import Check, Checks, Picture
from lingam_core.figures import theme
from lingam_core.figures.text import plotly_text, shorten, tick_labels

Traces = list[dict[str, Any]]
PANELS_ACROSS = 5
_QUIET = {"showlegend": False, "hoverinfo": "skip"}
_REFERENCE = _QUIET | {"mode": "lines", "line": {"color": theme.GREY, "width": 2}}


def check_figure(check: Check, *, height: int = 360) -> go.Figure:
    """One check's picture. `check.picture` has its title and says how to read it."""
    picture = check.picture
    if check.code == "gaussian":
        return _histograms(picture, height)
    return theme.figure(
        _TRACES[check.code](check),
        height=height,
        xaxis={"title": _axis_title(picture.x_label)},
        yaxis={"title": _axis_title(picture.y_label)},
        margin={"t": 10},
    )


def checks_figure(checks: Checks, *, height: int = 900) -> go.Figure:
    """All the pictures at once, each titled with its check's outcome."""
    titles = [f"{check.title}: {check.status}" for check in checks]
    drawn = make_subplots(3, 2, subplot_titles=titles, horizontal_spacing=0.13)
    for number, check in enumerate(checks):
        place = {"row": number // 2 + 1, "col": number % 2 + 1}
        for trace in _TRACES[check.code](check):
            drawn.add_trace({"type": "scatter"} | trace, **place)
        drawn.update_xaxes(title=_axis_title(check.picture.x_label), **place)
        drawn.update_yaxes(title=_axis_title(check.picture.y_label), **place)
    return theme.styled(drawn, height=height)


def _histograms(picture: Picture, height: int) -> go.Figure:
    panels = list(picture.points.groupby("variable", sort=False))
    down = -(-len(panels) // PANELS_ACROSS)
    across = -(-len(panels) // down)
    titles = tick_labels([str(name) for name, _ in panels], 75 / across)
    drawn = make_subplots(
        down, across, subplot_titles=titles, horizontal_spacing=0.02, vertical_spacing=0.2
    )
    in_legend = set()
    for number, (_, bars) in enumerate(panels):
        place = {"row": number // across + 1, "col": number % across + 1}
        is_gaussian = bool(bars.near_gaussian.iloc[0])
        drawn.add_bar(
            x=bars.x,
            y=bars.y,
            marker={"color": theme.ORANGE if is_gaussian else theme.BLUE, "line": {"width": 0}},
            name="looks Gaussian" if is_gaussian else "not Gaussian",
            legendgroup=str(is_gaussian),
            showlegend=is_gaussian not in in_legend,
            hoverinfo="skip",
            **place,
        )
        drawn.add_scatter(x=picture.guide.x, y=picture.guide.y, **_REFERENCE, **place)
        in_legend.add(is_gaussian)
    drawn.update_xaxes(tickvals=[-2, 0, 2]).update_yaxes(visible=False)
    drawn.update_annotations(font_size=theme.FONT_SIZE)
    return theme.styled(drawn, height=height, bargap=0, legend={"y": -0.1, "yanchor": "top"})


def _outlines(check: Check) -> Traces:
    """The histograms as lines over each other, where there is room for one panel only."""
    picture = check.picture
    return [
        {
            "x": bars.x,
            "y": bars.y,
            "mode": "lines",
            "line": {"color": theme.ORANGE if bars.near_gaussian.iloc[0] else theme.BLUE},
            "opacity": 0.6,
            "showlegend": False,
            "hovertemplate": plotly_text(shorten(str(name), 60)) + "<extra></extra>",
        }
        for name, bars in picture.points.groupby("variable", sort=False)
    ] + [_REFERENCE | {"x": picture.guide.x, "y": picture.guide.y}]


def _cloud(check: Check) -> Traces:
    points, guide = check.picture.points, check.picture.guide
    colour, sd = _colour(check), guide.sd.fillna(0)
    dots = {"mode": "markers", "marker": {"color": theme.GREY, "size": 5, "opacity": 0.45}}
    band = {"mode": "none", "fill": "toself", "fillcolor": colour, "opacity": 0.22}
    around = {"x": np.r_[guide.x, guide.x[::-1]], "y": np.r_[guide.y + sd, (guide.y - sd)[::-1]]}
    mean = {"mode": "lines+markers", "line": {"color": colour, "width": 3}}
    return [
        _QUIET | dots | {"x": points.x, "y": points.y},
        _QUIET | band | around,
        _QUIET | mean | {"x": guide.x, "y": guide.y},
    ]


def _run(check: Check) -> Traces:
    points, guide = check.picture.points, check.picture.guide
    line = {"mode": "lines", "line": {"color": _colour(check), "width": 1.3}}
    return [
        _REFERENCE | {"x": guide.x, "y": guide.y},
        _QUIET | line | {"x": points.x, "y": points.y},
    ]


def _correlations(check: Check) -> Traces:
    points, guide = check.picture.points[::-1], check.picture.guide
    pairs = zip(points.earlier, points.later, strict=True)
    dots = {
        "x": points.x,
        "y": points.y,
        "mode": "markers",
        "marker": {
            "color": np.where(points.flagged, theme.ORANGE, theme.BLUE),
            "symbol": np.where(points.flagged, "diamond", "circle"),
            "size": 9,
        },
        "text": [plotly_text(f"{shorten(a, 40)} and {shorten(b, 40)}") for a, b in pairs],
        "hovertemplate": "%{text}<br>graph %{x:.2f}, table %{y:.2f}<extra></extra>",
        "showlegend": False,
    }
    return [_REFERENCE | {"x": guide.x, "y": guide.y}, dots]


def _colour(check: Check) -> str:
    return theme.BLUE if check.passed else theme.ORANGE


def _axis_title(text: str) -> str:
    return plotly_text(shorten(text, 42))


_TRACES: dict[str, Callable[[Check], Traces]] = {
    "gaussian": _outlines,
    "independence": _cloud,
    "linearity": _cloud,
    "rows": _run,
    "fit": _correlations,
}
