"""Edges as arcs that steer round the nodes. An edge's arc depends on the layout alone."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lingam_core.figures.layout import RADIUS, Layout
from lingam_core.stats.arrays import FloatArray, IntArray

# How far the control point leaves the chord, as a share of the chord's length.
BENDS = np.array([0, 0.1, -0.1, 0.2, -0.2, 0.32, -0.32, 0.45, -0.45, 0.6, -0.6, 0.8, -0.8])
CLEARANCE = 11
HEAD_LENGTH, HEAD_WIDTH = 12, 11
_LABEL_STOPS = sorted(range(24, 105, 4), key=lambda stop: abs(stop - 64))  # of 129 along an edge


class Curves(NamedTuple):
    """Quadratic Béziers and their arrowheads, one a row."""

    start: FloatArray  # (n_edges, 2), like `control` and `end`
    control: FloatArray
    end: FloatArray  # the base of the arrowhead
    heads: FloatArray  # (n_edges, 3, 2)

    def points(self, count: int) -> FloatArray:
        """Points along each curve, with shape (n_edges, count, 2)."""
        return _bezier(self.start, self.control, self.end, count)

    def svg_paths(self) -> list[tuple[str, str]]:
        """The path data of each edge's line and of its arrowhead."""
        lines = np.hstack([self.start, self.control, self.end]).round(1).tolist()
        heads = self.heads.reshape(-1, 6).round(1).tolist()
        return [
            ("M{} {}Q{} {} {} {}".format(*line), "M{} {}L{} {}L{} {}Z".format(*head))
            for line, head in zip(lines, heads, strict=True)
        ]


def line_width(strength: ArrayLike) -> FloatArray:
    """Pixels of line for a standardised weight; an unknown weight gets a middling line."""
    return 1.2 + 4 * np.minimum(np.abs(np.nan_to_num(strength, nan=0.3)), 1.2)


def route(layout: Layout, effects: IntArray, causes: IntArray) -> Curves:
    """Give each edge the gentlest bend that clears the other nodes and stays on the canvas."""
    tail, tip = layout.centres[causes], layout.centres[effects]
    middle, normal = (tail + tip) / 2, (tip - tail)[:, ::-1] * [-1, 1]
    # Of two equal bends the outward one comes first, which keeps the centre clear.
    normal *= np.where(np.vecdot(normal, middle - np.array(layout.size) / 2) < 0, -1, 1)[:, None]
    # In a large graph some node is always in the way, and arcs only add to the tangle.
    bends = BENDS if len(layout.names) <= 40 else BENDS[1:2]
    control, least = middle + bends[0] * normal, np.full(len(tail), np.inf)
    for bend in bends if len(bends) > 1 else ():
        blocked = np.flatnonzero(least > abs(bend))
        trial = middle[blocked] + bend * normal[blocked]
        cost = abs(bend) + _obstruction(layout, effects[blocked], causes[blocked], trial)
        better = cost < least[blocked]
        control[blocked[better]], least[blocked[better]] = trial[better], cost[better]

    start, _ = _leave(tail, layout.halves[causes], control)
    point, back = _leave(tip, layout.halves[effects], control)
    base, side = point + HEAD_LENGTH * back, back[:, ::-1] * [-HEAD_WIDTH / 2, HEAD_WIDTH / 2]
    return Curves(start, control, base - back, np.stack([point, base + side, base - side], axis=1))


def label_places(layout: Layout, curves: Curves, halves: FloatArray) -> FloatArray:
    """A place on each edge for a label of this half size: near the middle, clear of all else."""
    points, placed = curves.points(129), np.full((len(halves), 2), np.inf)
    for row in np.flatnonzero(halves[:, 0]):
        places = points[row, _LABEL_STOPS][:, None]
        to_edges = np.abs(places - np.delete(points, row, axis=0).reshape(-1, 2)) / halves[row]
        to_labels = np.abs(places - placed) / (halves[row] + halves)
        to_nodes = np.abs(places - layout.centres) / (halves[row] + layout.halves)
        # Covering a line is a lesser evil than covering words.
        gaps = np.hstack([0.8 + 0.3 * to_edges, to_labels, to_nodes]).max(axis=2)
        placed[row] = places[gaps.min(axis=1, initial=1.1).argmax(), 0]
    return np.where(np.isfinite(placed), placed, points[:, 64])


def _obstruction(
    layout: Layout, effects: IntArray, causes: IntArray, control: FloatArray
) -> FloatArray:
    points = _bezier(layout.centres[causes], control, layout.centres[effects], 24)
    distance = _distance(points[:, :, None] - layout.centres, layout.halves).min(axis=1)
    edges = np.arange(len(control))
    distance[edges, effects] = distance[edges, causes] = np.inf
    outside = np.maximum(2 - points, points - layout.size + 2).max(axis=(1, 2), initial=0)
    return (np.maximum(CLEARANCE - distance, 0).sum(axis=1) + 50 * outside) / 8


def _bezier(start: FloatArray, control: FloatArray, end: FloatArray, count: int) -> FloatArray:
    t = np.linspace(0, 1, count)[:, None]
    return (1 - t) ** 2 * start[:, None] + 2 * t * (1 - t) * control[:, None] + t**2 * end[:, None]


def _distance(offset: FloatArray, halves: FloatArray) -> FloatArray:
    """The distance to a node's outline from a point at this offset from its centre."""
    beyond = np.maximum(np.abs(offset) - halves + RADIUS, 0)
    return np.hypot(beyond[..., 0], beyond[..., 1]) - RADIUS


def _leave(
    centre: FloatArray, halves: FloatArray, towards: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Where a ray from a node's centre crosses its outline, and the ray's direction."""
    direction = towards - centre
    direction /= np.linalg.norm(direction, axis=1, keepdims=True)
    reach = np.linalg.norm(halves, axis=1)
    for _ in range(12):
        reach -= _distance(reach[:, None] * direction, halves) - 1.5
    return centre + reach[:, None] * direction, direction
