"""Where a graph's nodes go. One layout serves every pruner and level, so nodes never move.

Graphviz's `dot` ranks the nodes and orders each rank. The ranks are then spread over a canvas of
a fixed shape, which grows until no two nodes touch. Units are pixels, with y downwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from lingam_core.figures.text import short_names, text_width, wrap
from lingam_core.model.fit import Fit
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.pruners import prune
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray

CANVAS = np.array([600.0, 380.0])
FONT, LINE, LETTER = 16, 18, 8.4  # a label's size, line height and mean letter width
RADIUS = 19  # of the smallest node
RANK_GAP, NODE_GAP, MARGIN = 26, 12, 8
# `dot` takes seconds on a dense graph, holds the interpreter lock, and draws it as a column.
EDGES_PER_NODE = 2.5

_dot_lock = Lock()  # Graphviz keeps global state
_layouts: WeakKeyDictionary[Fit, "Layout"] = WeakKeyDictionary()


@dataclass(frozen=True, kw_only=True, eq=False)
class Layout:
    """Nodes are boxes with corners rounded to `RADIUS`, so the smallest are circles."""

    names: tuple[str, ...]
    labels: tuple[tuple[str, ...], ...]  # the lines written in each node, as plain text
    centres: FloatArray  # (n_variables, 2)
    halves: FloatArray  # half the width and half the height of each node
    size: tuple[float, float]
    captions: tuple[tuple[float, str], ...] = ()  # (x, text), written along the bottom


def layout_of(result: Fit | Graph) -> Layout:
    """The layout of a known graph, or the one that all graphs pruned from a fit share."""
    if isinstance(result, PrunedGraph):
        result = result.fit
    if isinstance(result, Graph):
        return arrange(result.names, result.adjacency, result.strength)
    if result not in _layouts:
        ordinary = prune(result, "pac", 0.05 if len(result.names) <= 20 else 0.005)
        _layouts[result] = arrange(result.names, ordinary.adjacency, ordinary.strength)
    return _layouts[result]


def arrange(names: Sequence[str], adjacency: BoolArray, strength: FloatArray) -> Layout:
    """Lay a DAG out with causes above their effects, or to their left where that fits better."""
    labels, halves = _boxes(names)
    across, rank = _dot(halves, adjacency, strength)
    down = _spread(across, rank, halves, CANVAS)
    right = _spread(across, rank, halves[:, ::-1], CANVAS[::-1])
    deep = rank.max() + 1 > np.bincount(rank).max()
    if right[1] < down[1] or (right[1] == down[1] and deep):
        centres, zoom = right[0][:, ::-1], right[1]
    else:
        centres, zoom = down
    return Layout(
        names=tuple(names), labels=labels, centres=centres, halves=halves, size=tuple(CANVAS * zoom)
    )


def on_grid(
    names: Sequence[str],
    places: Sequence[tuple[float, float]],
    *,
    labels: Sequence[str] | None = None,
    captions: Sequence[str] = (),
    canvas: ArrayLike = CANVAS,
) -> Layout:
    """Put nodes at given (column, row) places, such as along a time axis.

    `labels` are written instead of the names, and `captions` under the columns.
    """
    lines, halves = _boxes(names)
    if labels is not None:
        distinct = list(dict.fromkeys(labels))
        chosen, (lines, halves) = [distinct.index(label) for label in labels], _boxes(distinct)
        lines, halves = tuple(lines[at] for at in chosen), halves[chosen]
    grid = np.array(places, dtype=float)
    grid -= grid.min(axis=0)
    cells, footer = grid.max(axis=0) + 1, np.array([0, LINE + MARGIN if captions else 0])
    area = np.maximum(cells * (2 * halves.max(axis=0) + RANK_GAP), canvas - footer)
    return Layout(
        names=tuple(names),
        labels=lines,
        centres=(grid + 0.5) / cells * area,
        halves=halves,
        size=tuple(area + footer),
        captions=tuple(((at + 0.5) / cells[0] * area[0], text) for at, text in enumerate(captions)),
    )


def _boxes(names: Sequence[str]) -> tuple[tuple[tuple[str, ...], ...], FloatArray]:
    # The fewer the nodes, the more of each name there is room for.
    whole, line = (64, 18) if len(names) <= 10 else (34 if len(names) <= 20 else 22, 14)
    labels = tuple(wrap(name, line) for name in short_names(names, whole))
    halves = np.array(
        [
            (max(map(text_width, lines)) * LETTER / 2 + 6, len(lines) * LINE / 2 + 5)
            for lines in labels
        ]
    )
    return labels, np.maximum(halves, RADIUS)


def _dot(
    halves: FloatArray, adjacency: BoolArray, strength: FloatArray
) -> tuple[FloatArray, IntArray]:
    """Each node's place across the page, from 0 to 1, and its rank."""
    import pygraphviz

    effects, causes = np.nonzero(adjacency)
    strongest = np.argsort(-np.abs(strength[effects, causes]), kind="stable")
    chosen = np.sort(strongest[: int(EDGES_PER_NODE * len(halves))])
    with _dot_lock:
        graph = pygraphviz.AGraph(directed=True, splines="none", nslimit=4, nodesep=0.45)
        for node, half_width in enumerate(halves[:, 0]):
            graph.add_node(node, label="", shape="box", width=half_width / 36, fixedsize=True)
        graph.add_edges_from(zip(causes[chosen].tolist(), effects[chosen].tolist(), strict=True))
        graph.layout("dot")
        places = [graph.get_node(node).attr["pos"].split(",") for node in range(len(halves))]
        graph.close()
    x, y = np.array(places, dtype=float).T
    across = (x - x.min()) / np.ptp(x) if np.ptp(x) > 2 else np.full(len(x), 0.5)
    return across, np.unique(-y, return_inverse=True)[1]


def _spread(
    across: FloatArray, rank: IntArray, halves: FloatArray, canvas: FloatArray
) -> tuple[FloatArray, float]:
    """Centres with ranks as rows, and how much the canvas had to grow to hold them."""
    zoom = 1.0
    while True:
        width, height = canvas * zoom - 2 * MARGIN
        rows = []
        for level in range(int(rank.max()) + 1):
            members = np.flatnonzero(rank == level)
            members = members[np.argsort(across[members])]
            # A rank that is too wide is dealt out over several rows.
            fit_in_a_row = max(int(width // (2 * halves[members, 0].max() + NODE_GAP)), 1)
            count = -(-len(members) // fit_in_a_row)
            rows += [members[first::count] for first in range(count)]
        heights = np.array([2 * halves[row, 1].max() for row in rows])
        if heights.sum() + RANK_GAP * (len(rows) - 1) <= height:
            break
        zoom *= 1.06
    gap = min((height - heights.sum()) / max(len(rows) - 1, 1), 130)
    middles = np.cumsum(heights + gap) - heights / 2 - gap
    middles += (height - heights.sum() - gap * (len(rows) - 1)) / 2
    used = min(width, 150 * max(map(len, rows)) + 25 * len(rows))
    centres = np.empty((len(across), 2))
    for row, middle in zip(rows, middles, strict=True):
        # `dot` leaves wide lanes for its own edges, so a full row is partly evened out.
        even = min(len(row) * 2 * RADIUS / width, 0.6)
        share = (1 - even) * across[row] + even * (np.arange(len(row)) + 0.5) / len(row)
        wanted = (width - used) / 2 + halves[row, 0] + share * (used - 2 * halves[row, 0])
        centres[row, 0], centres[row, 1] = _push_apart(wanted, halves[row, 0], width), middle
    return centres + MARGIN, zoom


def _push_apart(wanted: FloatArray, halves: FloatArray, width: float) -> FloatArray:
    """Move sorted centres a little, so that they keep a gap and stay within the width."""
    packed = np.cumsum(2 * halves + NODE_GAP) - halves - NODE_GAP
    slack = wanted - packed  # the nodes are apart exactly when this never falls
    slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return packed + np.clip(slack, 0, width - packed[-1] - halves[-1])
