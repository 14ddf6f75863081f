"""What pruners keep as α moves. Only the levels computed so far are drawn."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lingam_core.analysis.scores import score
from lingam_core.figures import theme
from lingam_core.figures.text import tick_labels
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.model.path import PruningPath
from lingam_core.pruners import PRUNERS

# Not blue and orange, which mean the sign of an edge.
COLOURS = (theme.VIOLET, theme.GREEN, theme.YELLOW)
MOST_EDGES = 60


def _ready(path: PruningPath) -> dict[float, PrunedGraph]:
    return {alpha: graph for alpha in path.alphas if (graph := path.ready(alpha)) is not None}


def _marker(alpha: float | None) -> list[dict[str, Any]]:
    line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"color": theme.GREY}}
    return [] if alpha is None else [line | {"x0": alpha, "x1": alpha}]


def against_alpha(
    paths: Sequence[PruningPath],
    measure: Callable[[PrunedGraph], float],
    title: str,
    alpha: float | None = None,
) -> go.Figure:
    """One line a pruner, with the current α marked."""
    traces = [
        {
            "x": list(graphs := _ready(path)),
            "y": [measure(graph) for graph in graphs.values()],
            "name": PRUNERS[path.pruner].label,
            "mode": "lines" if len(graphs) > 1 else "markers",
            "line": {"color": colour, "width": 3, "shape": "hvh", "dash": dash},
        }
        for path, colour, dash in zip(paths, COLOURS, ("solid", "dash", "dot"), strict=False)
    ]
    return theme.figure(
        traces,
        height=320,
        xaxis=theme.alpha_axis(),
        yaxis={"title": title},
        shapes=_marker(alpha),
        hovermode="x unified",
        showlegend=True,
    )


def edge_counts(
    paths: Sequence[PruningPath], alpha: float | None = None, truth: Graph | None = None
) -> go.Figure:
    drawn = against_alpha(paths, lambda graph: graph.n_edges, "edges kept", alpha)
    if truth is not None and paths:
        line = {"color": theme.GREY, "dash": "dot"}
        ends = [paths[0].alphas[0], paths[0].alphas[-1]]
        drawn.add_scatter(x=ends, y=[truth.n_edges] * 2, mode="lines", line=line, name="true")
    return drawn


def f1_scores(paths: Sequence[PruningPath], truth: Graph, alpha: float | None = None) -> go.Figure:
    return against_alpha(paths, lambda graph: score(graph, truth).f1, "F1", alpha)


def survival(paths: Sequence[PruningPath], alpha: float | None = None) -> go.Figure:
    """For each edge, the ranges of α over which each pruner keeps it. A range can have holes."""
    names, alphas = tick_labels(paths[0].fit.names, 16), np.array(paths[0].alphas)
    kept = np.zeros((len(paths), len(alphas), len(names), len(names)), dtype=bool)
    for side, path in enumerate(paths):
        for level, graph in _ready(path).items():
            kept[side, path.alphas.index(level)] = graph.adjacency
    lifetime = kept.sum(axis=(0, 1))
    ranked = np.argsort(-lifetime, axis=None, kind="stable")[: np.count_nonzero(lifetime)]
    title = ""
    if len(ranked) > MOST_EDGES:
        title = (
            f"{MOST_EDGES} of {len(ranked):,} edges, evenly spaced from longest- to shortest-lived"
        )
        ranked = ranked[np.linspace(0, len(ranked) - 1, MOST_EDGES).round().astype(int)]
    effects, causes = np.unravel_index(ranked, lifetime.shape)
    bounds = np.concatenate(
        [alphas[:1] / 1.06, np.sqrt(alphas[1:] * alphas[:-1]), alphas[-1:] * 1.06]
    )
    traces = []
    for side, path in enumerate(paths):
        change = np.diff(kept[side][:, effects, causes].T, prepend=False, append=False)
        rows, levels = (index.reshape(-1, 2) for index in np.nonzero(change))
        gap = np.full((len(rows), 1), np.nan)
        traces.append(
            {
                "x": np.hstack([bounds[levels], gap]).ravel(),
                "y": np.hstack([rows + 0.36 * (side - (len(paths) - 1) / 2), gap]).ravel(),
                "mode": "lines",
                "line": {"color": COLOURS[side], "width": 6},
                "name": PRUNERS[path.pruner].label,
                "hovertemplate": "α ≈ %{x:.2g}",
            }
        )
    labels = [f"{names[c]} → {names[e]}" for e, c in zip(effects, causes, strict=True)]
    rows_axis = {"tickvals": list(range(len(labels))), "ticktext": labels, "zeroline": False}
    return theme.figure(
        traces,
        height=130 + 21 * len(labels),
        xaxis=theme.alpha_axis() | {"side": "top"},
        yaxis=rows_axis | {"range": [len(labels) - 0.4, -0.6], "showgrid": False},
        legend={"y": 1, "yref": "container", "yanchor": "top"},
        title={"text": title, "x": 1, "xanchor": "right", "font": {"size": 13, "weight": 400}},
        margin={"t": 80},
        shapes=_marker(alpha),
        showlegend=True,
    )
