"""A fit before pruning: every edge that its order allows."""

import numpy as np
import plotly.graph_objects as go

from lingam_core.figures.dag import arrows_of, draw
from lingam_core.figures.layout import layout_of
from lingam_core.figures.matrix import triangle_figure
from lingam_core.model.fit import Fit
from lingam_core.model.graph import Graph
from lingam_core.stats.arrays import reorder

MOST_ARROWS = 120


def ordered_weights(fit: Fit, height: int) -> go.Figure:
    return triangle_figure(reorder(fit.coefficients, fit.sequence), fit.order, height)


def full_graph(fit: Fit, height: int) -> go.Figure:
    """Every allowed edge, or the strongest `MOST_ARROWS` of them."""
    size = np.abs(fit.coefficients) * fit.allowed
    shown = fit.allowed & (size >= np.sort(size, axis=None)[-min(MOST_ARROWS, size.size)])
    graph = Graph(names=fit.names, adjacency=shown, matrix=fit.coefficients)
    return draw(layout_of(fit), arrows_of(graph), height=height)
