"""Everything the live panel shows, worked out in advance, for its script to look up."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lingam_core.analysis.scores import aligned, mark_edges, score_adjacency
from lingam_core.figures import theme
from lingam_core.figures.curves import line_width, route
from lingam_core.figures.layout import FONT, LINE, RADIUS, Layout
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.model.path import ALPHAS
from lingam_core.stats.arrays import BoolArray, IntArray

# An edge's state at one level is two bytes: these flags, and its line width in tenths of a pixel.
FLAGS = {"kept": 1, "negative": 2, "undecided": 4, "false": 8, "reversed": 16, "missed": 32}


class Film(NamedTuple):
    """The panel's data, and which edges it holds."""

    scene: dict[str, Any]
    sides: list[list[dict[str, Any] | None]]  # [side][level]; None until that level is computed


def film(
    layout: Layout,
    sides: Sequence[Sequence[PrunedGraph | None]],
    truth: Graph | None = None,
    hidden: BoolArray | None = None,
) -> Film:
    """Draw every edge that any side keeps at any level, and list its state at each.

    Edges in `hidden` are neither drawn nor counted.
    """
    shown = np.ones((len(layout.names),) * 2, dtype=bool) if hidden is None else ~hidden
    true = None if truth is None else aligned(truth, layout.names) & shown
    drawn = np.zeros_like(shown) if true is None else true.copy()
    for graph in {graph for side in sides for graph in side if graph is not None}:
        drawn |= graph.adjacency & shown
    effects, causes = np.nonzero(drawn)
    paths = route(layout, effects, causes).svg_paths()
    nodes = zip(layout.names, layout.labels, layout.centres, layout.halves, strict=True)
    scene = {
        "alphas": ALPHAS,
        "size": [round(side) for side in layout.size],
        "style": {"font": FONT, "line": LINE, "radius": RADIUS},
        "flags": FLAGS,
        "colours": {"positive": theme.POSITIVE, "negative": theme.NEGATIVE} | theme.MARKS,
        "nodes": [
            {"name": name, "lines": lines, "box": np.r_[centre, half].round(1).tolist()}
            for name, lines, centre, half in nodes
        ],
        "captions": layout.captions,
        "edges": list(zip(causes.tolist(), effects.tolist(), paths, strict=True)),
        "hasTruth": true is not None,
    }
    frames = [
        [_frame(graph, shown, true, effects, causes) if graph else None for graph in side]
        for side in sides
    ]
    return Film(scene, frames)


def _frame(
    graph: PrunedGraph,
    shown: BoolArray,
    true: BoolArray | None,
    effects: IntArray,
    causes: IntArray,
) -> dict[str, Any]:
    kept = graph.adjacency & shown
    masks = {"kept": kept, "negative": graph.strength < 0, "undecided": graph.undecided}
    frame: dict[str, Any] = {"edges": int(kept.sum())}
    if graph.ruling.caveats:
        frame["note"] = graph.ruling.caveats[0].text.partition(". ")[0].rstrip(".") + "."
    if true is not None:
        masks |= mark_edges(kept, true)._asdict()
        score = score_adjacency(kept, true)
        frame["score"] = (
            f"precision {score.precision:.2f} · recall {score.recall:.2f} · "
            f"F1 {score.f1:.2f} · SHD {score.shd}"
        )
    flags = sum(bit * masks[name][effects, causes] for name, bit in FLAGS.items() if name in masks)
    widths = 4 * np.round(2.5 * line_width(graph.strength[effects, causes]))
    frame["states"] = b64encode(
        np.column_stack([flags, widths]).astype(np.uint8).tobytes()
    ).decode()
    return frame
