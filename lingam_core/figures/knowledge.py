"""What prior knowledge implies, edge by edge."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from lingam_core.figures import theme
from lingam_core.figures.text import tick_labels
from lingam_core.model.knowledge import Knowledge
from lingam_core.stats.arrays import reorder


def knowledge_figure(knowledge: Knowledge, names: Sequence[str], height: int = 420) -> go.Figure:
    """A grid of every possible edge, with the forbidden and the required ones marked."""
    constraints = knowledge.constraints(names)
    order = np.argsort(constraints.after.sum(axis=1), kind="stable")
    ordered = [names[column] for column in order]
    labels = tick_labels(ordered, 30)
    left = ~(constraints.forbidden | constraints.required | np.eye(len(names), dtype=bool))
    kinds = {
        "left to the data": (left, theme.GREY, "circle-open"),
        "forbidden": (constraints.forbidden, theme.ORANGE, "x"),
        "required": (constraints.required, theme.BLUE, "square"),
    }
    traces = []
    for name, (mask, colour, symbol) in kinds.items():
        # Past 30 variables, marks for the open edges would bury the others.
        effects, causes = np.nonzero(reorder(mask, order) & (mask is not left or len(names) <= 30))
        traces.append(
            {
                "x": causes,
                "y": effects,
                "name": name,
                "mode": "markers",
                "marker": {"color": colour, "symbol": symbol, "size": min(16, 260 / len(names))},
                "hovertext": [f"{labels[j]} → {labels[i]}" for i, j in np.c_[effects, causes]],
                "hoverinfo": "text+name",
            }
        )
    return theme.figure(
        traces,
        height=height,
        xaxis=theme.named_axis(ordered, title="cause", range=[-0.5, len(names) - 0.5]),
        yaxis=theme.named_axis(ordered, title="effect", range=[len(names) - 0.5, -0.5]),
        legend={"itemsizing": "constant"},
        showlegend=True,
    )
