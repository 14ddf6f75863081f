"""A graph as a zoomable plotly figure."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lingam_core.analysis.scores import aligned, mark_edges
from lingam_core.figures import theme
from lingam_core.figures.curves import Curves, label_places, line_width, route
from lingam_core.figures.layout import FONT, RADIUS, Layout, layout_of
from lingam_core.figures.text import plotly_text, shorten, text_width
from lingam_core.model.graph import Graph, column_of
from lingam_core.stats.arrays import FloatArray, reorder


@dataclass(frozen=True)
class Arrow:
    """How one edge is drawn. All text is plain, and is escaped here."""

    effect: int
    cause: int
    colour: str = theme.GREY
    width: float = 2
    dash: str = "solid"
    head: bool = True
    faded: bool = False
    legend: str = ""
    hover: str = ""
    label: str = ""  # written on the edge


def arrows_of(graph: Graph, truth: Graph | None = None) -> list[Arrow]:
    """A graph's edges, coloured by sign or, given the truth, by whether they are right."""
    arrows = {}
    for effect, cause in np.argwhere(graph.adjacency).tolist():
        weight, strength = graph.matrix[effect, cause], graph.strength[effect, cause]
        arrow = Arrow(effect, cause, width=float(line_width(strength)))
        if not np.isnan(weight):
            sign = ("positive", theme.POSITIVE) if weight >= 0 else ("negative", theme.NEGATIVE)
            hover = f"weight {weight:.3g}"
            hover += f", standardised {strength:.2f}" if strength != weight else ""
            arrow = replace(arrow, legend=sign[0], colour=sign[1], hover=hover)
        arrows[effect, cause] = arrow
    for effect, cause in np.argwhere(graph.undecided).tolist():
        arrow = arrows[effect, cause]
        legend = f"{arrow.legend}, direction undecided"
        arrows[effect, cause] = replace(arrow, head=False, dash="dash", legend=legend)
    if truth is not None:
        marks = mark_edges(graph.adjacency, aligned(truth, graph.names))
        for mark, mask in marks._asdict().items():
            for effect, cause in np.argwhere(mask).tolist():
                arrow = arrows.get((effect, cause), Arrow(effect, cause, dash="dot"))
                arrows[effect, cause] = replace(arrow, colour=theme.MARKS[mark], legend=mark)
    return list(arrows.values())


def graph_figure(
    graph: Graph,
    *,
    truth: Graph | None = None,
    around: str | None = None,
    weights: bool | None = None,
    height: int = 460,
) -> go.Figure:
    """Draw a graph, or only the neighbourhood `around` one variable.

    `weights` writes each weight on its edge; by default, only small graphs have that.
    """
    lit = {} if around is None else {around: theme.YELLOW}
    graph = graph if around is None else neighbourhood(graph, around)
    arrows = arrows_of(graph, truth)
    if graph.n_edges <= 12 if weights is None else weights:
        values = [graph.matrix[arrow.effect, arrow.cause] for arrow in arrows]
        arrows = [
            replace(arrow, label=f"{value:.2g}" if abs(value) > 0 else "")
            for arrow, value in zip(arrows, values, strict=True)
        ]
    return draw(layout_of(graph), arrows, lit=lit, height=height)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class _Part(Graph):
    """Some variables of a graph, drawn as they are in the whole."""

    part_strength: FloatArray
    part_undecided: Any

    @property
    def strength(self) -> FloatArray:
        return self.part_strength

    @property
    def undecided(self) -> Any:
        return self.part_undecided


def neighbourhood(graph: Graph, name: str) -> Graph:
    """A variable with its causes and effects, and the edges among them."""
    centre = column_of(graph.names, name)
    near = graph.adjacency[centre] | graph.adjacency[:, centre]
    members = np.union1d(np.flatnonzero(near), [centre])
    return _Part(
        names=tuple(graph.names[column] for column in members),
        adjacency=reorder(graph.adjacency, members),
        matrix=reorder(graph.matrix, members),
        part_strength=reorder(graph.strength, members),
        part_undecided=reorder(graph.undecided, members),
    )


def curves_of(layout: Layout, arrows: Sequence[Arrow]) -> Curves:
    ends = np.array([(arrow.effect, arrow.cause) for arrow in arrows], dtype=int).reshape(-1, 2)
    return route(layout, *ends.T)


def draw(
    layout: Layout,
    arrows: Sequence[Arrow],
    *,
    lit: Mapping[str, str] | None = None,
    hidden: Collection[str] = (),
    height: int = 460,
) -> go.Figure:
    """Draw any arrows on a layout. `lit` colours nodes by name; `hidden` ones are dotted."""
    scale = min((height - 46) / layout.size[1], 1.5)
    axis = {"visible": False, "constrain": "domain"}
    curves = curves_of(layout, arrows)
    edges = _edge_traces(layout, arrows, curves, scale)
    return theme.figure(
        edges + _node_traces(layout, lit or {}, hidden, scale),
        annotations=_labels(layout, arrows, curves, scale),
        height=height,
        xaxis=axis | {"range": [0, layout.size[0]]},
        yaxis=axis | {"range": [layout.size[1], 0], "scaleanchor": "x"},
        hovermode="closest",
        showlegend=True,
    )


def _edge_traces(
    layout: Layout, arrows: Sequence[Arrow], curves: Curves, scale: float
) -> list[dict[str, Any]]:
    points = curves.points(17)
    # One trace a style, not one an edge, keeps large graphs quick.
    lines: dict[tuple[Any, ...], list[int]] = {}
    heads: dict[tuple[Any, ...], list[int]] = {}
    for row, arrow in enumerate(arrows):
        style = arrow.colour, arrow.legend, arrow.faded
        lines.setdefault((*style, arrow.dash, round(arrow.width * 1.5) / 1.5), []).append(row)
        if arrow.head:
            heads.setdefault(style, []).append(row)
    traces, in_legend = [], {""}
    for (colour, legend, faded, dash, width), rows in lines.items():
        line = {"color": colour, "width": width * min(scale, 1) ** 0.5, "dash": dash}
        traces.append(
            _shapes(points[rows], line=line, opacity=0.2 if faded else 1, legendgroup=legend)
            | {"name": plotly_text(legend), "showlegend": legend not in in_legend}
        )
        in_legend.add(legend)
    for (colour, legend, faded), rows in heads.items():
        fill = {"fill": "toself", "fillcolor": colour, "line": {"width": 0}, "legendgroup": legend}
        traces.append(_shapes(curves.heads[rows], opacity=0.2 if faded else 1, **fill))
    ends = [plotly_text(shorten(name, 60)) for name in layout.names]
    hover = [f"{ends[a.cause]} → {ends[a.effect]}<br>{plotly_text(a.hover)}" for a in arrows]
    return [*traces, _texts(points[:, 8], [""] * len(arrows), hover, FONT)]


def _labels(
    layout: Layout, arrows: Sequence[Arrow], curves: Curves, scale: float
) -> list[dict[str, Any]]:
    """Each on a white tag, which can be read over a line and in either theme."""
    size = min(max(12 * scale, 11), 14)
    halves = np.array([(0.29 * text_width(arrow.label), 0.75) for arrow in arrows]).reshape(-1, 2)
    places = label_places(layout, curves, halves * size / scale)
    style = {"showarrow": False, "bgcolor": "#fff", "font": {"size": size, "color": "#1c2330"}}
    return [
        style | {"x": x, "y": y, "text": plotly_text(arrow.label), "bordercolor": arrow.colour}
        for arrow, (x, y) in zip(arrows, places.tolist(), strict=True)
        if arrow.label
    ]


def _node_traces(
    layout: Layout, lit: Mapping[str, str], hidden: Collection[str], scale: float
) -> list[dict[str, Any]]:
    angles = (np.arange(4)[:, None] + np.linspace(0, 1, 7)).ravel() * np.pi / 2
    corners = np.repeat([[1, 1], [-1, 1], [-1, -1], [1, -1]], 7, axis=0)
    outlines = layout.centres[:, None] + corners * (layout.halves[:, None] - RADIUS)
    outlines += RADIUS * np.column_stack([np.cos(angles), np.sin(angles)])
    outlines = np.concatenate([outlines, outlines[:, :1]], axis=1)
    styles = [(lit.get(name), name in hidden) for name in layout.names]
    traces = [
        _shapes(
            outlines[[style == (colour, dashed) for style in styles]],
            fill="toself",
            fillcolor=theme.translucent(colour or theme.GREY, 0.4 if colour else 0.14),
            line={
                "color": colour or theme.GREY,
                "width": 1.5,
                "dash": "dot" if dashed else "solid",
                "simplify": False,  # which would skew the boxes
            },
        )
        for colour, dashed in dict.fromkeys(styles)
    ]
    labels = ["<br>".join(map(plotly_text, lines)) for lines in layout.labels]
    hover = [plotly_text(shorten(name, 120)) for name in layout.names]
    places = [*layout.centres, *((x, layout.size[1] - FONT) for x, _ in layout.captions)]
    labels += [plotly_text(text) for _, text in layout.captions]
    return [*traces, _texts(np.array(places), labels, hover, max(0.9 * FONT * scale, 8))]


def _shapes(points: FloatArray, **style: Any) -> dict[str, Any]:
    """Many polylines in one trace, parted by gaps."""
    gaps = np.full((len(points), 1, 2), np.nan)
    x, y = np.concatenate([points, gaps], axis=1).reshape(-1, 2).T.astype(np.float32)
    return {"x": x, "y": y, "mode": "lines", "hoverinfo": "skip", "showlegend": False} | style


def _texts(at: FloatArray, labels: list[str], hover: list[str], size: float) -> dict[str, Any]:
    return {
        "x": at[:, 0],
        "y": at[:, 1],
        "mode": "text",
        "text": labels,
        "textfont": {"size": size},
        "hovertext": hover,
        "hoverinfo": "text",
        "showlegend": False,
    }
