"""Clouds of points."""

import numpy as np
import plotly.graph_objects as go

from lingam_core.figures import theme
from lingam_core.figures.text import plotly_text, shorten
from lingam_core.stats.arrays import FloatArray

MOST_POINTS = 2000


def spaced(n_rows: int) -> slice:
    """Evenly spaced rows, few enough to draw."""
    return slice(None, None, -(-n_rows // MOST_POINTS))


def cloud(
    x: FloatArray,
    y: FloatArray,
    x_title: str,
    y_title: str,
    *,
    square: bool = True,
    colour: str = theme.BLUE,
    height: int = 380,
) -> go.Figure:
    """A scatter plot. `square` gives both axes one scale, so that shapes are true."""
    rows = spaced(len(x))
    points = {
        "x": x[rows].astype(np.float32),
        "y": y[rows].astype(np.float32),
        "mode": "markers",
        "marker": {"size": 4, "color": colour, "opacity": 0.5},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    return theme.figure(
        [points],
        height=height,
        xaxis={"title": plotly_text(shorten(x_title, 50))},
        yaxis={"title": plotly_text(shorten(y_title, 36)), "scaleanchor": "x" if square else None},
        margin={"t": 10},
    )
