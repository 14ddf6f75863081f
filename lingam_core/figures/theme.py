"""One look for every figure. The colours are safe for colour-blind readers, on light and dark."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from lingam_core.figures.text import tick_labels

BLUE, ORANGE, GREEN, PINK = "#2b83d6", "#e36a12", "#0fa37f", "#cc6fae"
YELLOW, SKY, VIOLET, BROWN = "#e0ac00", "#56b4e9", "#8a7be8", "#a6761d"
GREY = "#8a909c"
FAINT = "rgba(138, 144, 156, 0.18)"
SERIES = (BLUE, ORANGE, GREEN, PINK, YELLOW, SKY, VIOLET, BROWN, GREY, "#d64550", "#7fa93a")

POSITIVE, NEGATIVE = BLUE, ORANGE
MARKS = {"right": BLUE, "false": ORANGE, "reversed": PINK, "missed": GREY}
# Transparent in the middle, so that zero takes the colour of the page.
DIVERGING = [
    [0, "rgba(227,106,18,0.8)"],
    [0.5, "rgba(138,144,156,0.06)"],
    [1, "rgba(43,131,214,0.8)"],
]

FONT_SIZE = 14
_AXIS = {"automargin": True, "gridcolor": FAINT, "zerolinecolor": FAINT}
_TEMPLATE = {"layout": {"colorway": SERIES, "xaxis": _AXIS, "yaxis": _AXIS}}
# Outside the template, which Streamlit's theme overrides.
_LAYOUT: dict[str, Any] = {
    "template": _TEMPLATE,
    "margin": {"l": 10, "r": 10, "t": 36, "b": 10},
    "font": {"size": FONT_SIZE},
    "hoverlabel": {"font": {"size": FONT_SIZE}},
    "legend": {
        "orientation": "h",
        "x": 0,
        "y": 1,
        "yanchor": "bottom",
        "font": {"size": FONT_SIZE},
    },
    "paper_bgcolor": "rgba(0,0,0,0)",
    "plot_bgcolor": "rgba(0,0,0,0)",
}


def translucent(colour: str, opacity: float) -> str:
    """A hex colour that lets the page show through.

    >>> translucent("#ff0000", 0.5)
    'rgba(255, 0, 0, 0.5)'
    """
    return f"rgba{(*bytes.fromhex(colour[1:]), opacity)}"


def figure(traces: Sequence[Any] = (), *, height: int = 360, **layout: Any) -> go.Figure:
    """A figure in the house style. Traces may be plain dicts, which is the fastest way."""
    return go.Figure(list(traces), _layout(height, layout))


def styled(drawn: go.Figure, *, height: int = 360, **layout: Any) -> go.Figure:
    """Give the house style to a figure made elsewhere, such as by `make_subplots`."""
    drawn.layout.template = {}
    return drawn.update_layout(_layout(height, layout))


def _layout(height: int, changes: dict[str, Any]) -> dict[str, Any]:
    # Merging here takes a third of the time of plotly's `update_layout`.
    merged = {
        key: _LAYOUT[key] | value if isinstance(_LAYOUT.get(key), dict) else value
        for key, value in changes.items()
    }
    return _LAYOUT | merged | {"height": height}


def named_axis(names: Sequence[str], **more: Any) -> dict[str, Any]:
    """An axis whose places 0, 1, … carry names, so that "2020" is never read as a number."""
    every = -(-len(names) // 40)
    ticks = {"tickvals": list(range(len(names)))[::every], "ticktext": tick_labels(names)[::every]}
    # By default, plotly drops slanted names that it would need a wider margin for.
    return ticks | {"showgrid": False, "zeroline": False, "ticklabeloverflow": "allow"} | more


def alpha_axis() -> dict[str, Any]:
    """The slider's logarithmic scale."""
    ticks = [0.0001, 0.001, 0.01, 0.05, 0.1, 0.5]
    return {"type": "log", "title": "α", "tickvals": ticks, "ticktext": [f"{a:g}" for a in ticks]}
