"""Which pruner keeps which edge."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from lingam_core.analysis.agreement import Agreement
from lingam_core.analysis.scores import mark_edges
from lingam_core.figures import theme
from lingam_core.figures.text import plotly_text, text_width, tick_labels, wrap
from lingam_core.pruners import PRUNERS
from lingam_core.stats.arrays import BoolArray, IntArray

MOST_EDGES = 50
SYMBOLS = {
    "kept": "circle",
    "right": "circle",
    "false": "x",
    "reversed": "diamond",
    "missed": "circle-open",
}


def agreement_figure(agreement: Agreement) -> go.Figure:
    """Pruners down the side and edges along the bottom, with each decision's reason on hover."""
    (effects, causes), title = _shown(agreement)
    names, graphs = agreement.fit.names, list(agreement.graphs.values())
    traces = []
    for mark, masks in _marks(agreement).items():
        rows, columns = np.nonzero(masks[:, effects, causes])
        reasons = (
            graphs[row].why(names[causes[column]], names[effects[column]]).reason
            for row, column in zip(rows, columns, strict=True)
        )
        hover = ["<br>".join(map(plotly_text, wrap(reason, 60))) for reason in reasons]
        traces.append({"x": columns, "y": rows, "hovertext": hover} | _style(mark))
    short = tick_labels(names, 12)
    edges = [
        f"{short[cause]} → {short[effect]}" for effect, cause in zip(effects, causes, strict=True)
    ]
    bottom = {"tickvals": list(range(len(edges))), "ticktext": edges, "tickangle": -60}
    labels = [PRUNERS[graph.pruner].label for graph in graphs]
    return theme.figure(
        traces,
        height=90 + 26 * len(graphs) + 6 * round(max(map(text_width, edges))),
        xaxis=bottom | {"range": [-0.6, len(edges) - 0.4], "zeroline": False, "title": title},
        yaxis=theme.named_axis(labels, range=[len(labels) - 0.4, -0.6]),
        showlegend=True,
    )


def _shown(agreement: Agreement) -> tuple[tuple[IntArray, IntArray], str]:
    effects, causes = agreement.ranked
    if effects.size <= MOST_EDGES:
        return (effects, causes), ""
    chosen = np.linspace(0, effects.size - 1, MOST_EDGES).round().astype(int)
    title = f"{MOST_EDGES} of {effects.size:,} edges, evenly spaced from most votes to fewest"
    return (effects[chosen], causes[chosen]), title


def _marks(agreement: Agreement) -> dict[str, BoolArray]:
    """[pruner, effect, cause] masks that between them cover every decision."""
    kept = np.array([graph.adjacency for graph in agreement.graphs.values()])
    if agreement.truth is None:
        return {"kept": kept, "cut": ~kept}
    each = [mark_edges(adjacency, agreement.true_edges)._asdict() for adjacency in kept]
    marks = {mark: np.array([masks[mark] for masks in each]) for mark in each[0]}
    return marks | {"cut": ~kept & ~marks["missed"]}


def _style(mark: str) -> dict[str, Any]:
    if mark == "cut":
        marker = {"size": 4, "color": theme.GREY}
    else:
        marker = {"size": 13, "symbol": SYMBOLS[mark], "color": theme.MARKS.get(mark, theme.BLUE)}
    return {"name": mark, "mode": "markers", "marker": marker, "hoverinfo": "text"}
