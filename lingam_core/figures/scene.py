"""A graph as plain shapes and text, with its legend and notes, for the SVG and PNG files.

Units are pixels, with y downwards. Text is plain: whoever renders it escapes it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lingam_core.figures import theme
from lingam_core.figures.curves import HEAD_LENGTH, HEAD_WIDTH, Curves, label_places
from lingam_core.figures.dag import Arrow, curves_of
from lingam_core.figures.layout import FONT, LETTER, LINE, RADIUS, Layout
from lingam_core.figures.text import shorten, text_width, wrap
from lingam_core.stats.arrays import FloatArray

INK, PAPER, NODE, WARNING = "#1c2330", "#ffffff", "#eff0f2", "#9a4a00"
LABEL_SIZE, PADDING = 12, 12
LONGEST_NOTE = 1200  # letters; only very long names make a note longer
_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Shape(NamedTuple):
    """A chain of cubic Béziers: its start, then three points a segment. A filled one is closed."""

    points: FloatArray
    colour: str
    width: float
    dash: str = "solid"
    fill: str | None = None


class Text(NamedTuple):
    x: float  # of the middle, or if not `centred` of the left end
    y: float  # of the middle
    text: str
    size: float
    colour: str = INK
    centred: bool = True


class Group(NamedTuple):
    """The marks that make up one thing, such as an edge or a node."""

    kind: str
    marks: Sequence[Shape | Text]
    title: str = ""
    data: Mapping[str, str] = {}


class Scene(NamedTuple):
    width: float
    height: float
    groups: Sequence[Group]  # from the bottom up
    title: str
    notes: Sequence[str]


def printable(text: str) -> str:
    """Replace the characters that XML and C strings cannot hold."""
    return _UNPRINTABLE.sub("\ufffd", text)


def scene_of(
    layout: Layout, arrows: Sequence[Arrow], *, title: str = "", notes: Sequence[str] = ()
) -> Scene:
    """Arrows on a layout, with a legend, a title and warning notes underneath."""
    curves = curves_of(layout, arrows)
    width, top = layout.size
    # The footer grows with a large drawing, so that it stays legible when all is scaled to fit.
    size = 12 * max(width / 800, 1)
    legend, top = _legend(arrows, top + size, width, size)
    lines = [
        (line, colour)
        for text, colour in [(title, INK), *((note, WARNING) for note in notes)]
        for line in wrap(shorten(text, LONGEST_NOTE), (width - 2 * PADDING) / _letter(size))
        if line
    ]
    footer = [
        Text(PADDING, top + 1.4 * size * row, line, size, colour, centred=False)
        for row, (line, colour) in enumerate(lines)
    ]
    groups = [
        *_edges(layout.names, arrows, curves),
        *_labels(layout, arrows, curves),
        *_nodes(layout),
        Group("legend", legend),
        Group("notes", footer),
    ]
    return Scene(width, top + 1.4 * size * len(lines), groups, title, notes)


def _edges(names: Sequence[str], arrows: Sequence[Arrow], curves: Curves) -> Iterator[Group]:
    for arrow, start, control, end, head in zip(arrows, *curves, strict=True):
        end = end if arrow.head else head[0]
        cubic = np.array([start, (start + 2 * control) / 3, (end + 2 * control) / 3, end])
        cause, effect = names[arrow.cause], names[arrow.effect]
        about = [f"{cause} {'→' if arrow.head else '—'} {effect}", arrow.hover, arrow.legend]
        data = {"cause": cause, "effect": effect, "directed": str(arrow.head).lower()}
        yield Group("edge", _arrow(arrow, cubic, head), "\n".join(filter(None, about)), data)


def _arrow(arrow: Arrow, line: FloatArray, head: FloatArray) -> list[Shape]:
    marks = [Shape(line, arrow.colour, arrow.width, arrow.dash)]
    if arrow.head:
        marks.append(Shape(_straight(head[[0, 1, 2, 0]]), arrow.colour, 0, fill=arrow.colour))
    return marks


def _labels(layout: Layout, arrows: Sequence[Arrow], curves: Curves) -> Iterator[Group]:
    widths = [text_width(arrow.label) * _letter(LABEL_SIZE) for arrow in arrows]
    halves = np.array([(width and width / 2 + 4, 8) for width in widths]).reshape(-1, 2)
    for arrow, half, place in zip(
        arrows, halves, label_places(layout, curves, halves), strict=True
    ):
        if arrow.label:
            # The rim tells whose label it is where two edges cross.
            tag = Shape(_box(place, half, 6), arrow.colour, 0.8, fill=PAPER)
            yield Group("label", [tag, Text(place[0], place[1], arrow.label, LABEL_SIZE)])


def _nodes(layout: Layout) -> Iterator[Group]:
    for name, lines, centre, half in zip(
        layout.names, layout.labels, layout.centres, layout.halves, strict=True
    ):
        top = centre[1] - LINE * (len(lines) - 1) / 2
        words = [Text(centre[0], top + LINE * at, line, FONT - 2) for at, line in enumerate(lines)]
        outline = Shape(_box(centre, half, RADIUS), theme.GREY, 1.5, fill=NODE)
        yield Group("node", [outline, *words], name, {"name": name})
    captions = [Text(x, layout.size[1] - FONT, text, FONT - 2) for x, text in layout.captions]
    yield Group("captions", captions)


def _legend(
    arrows: Sequence[Arrow], top: float, width: float, size: float
) -> tuple[list[Shape | Text], float]:
    """One sample of each kind of arrow, and where the space below them starts."""
    marks: list[Shape | Text] = []
    x, y, zoom = float(PADDING), top, size / 12
    head = np.array([[HEAD_LENGTH, 0], [0, HEAD_WIDTH / 2], [0, -HEAD_WIDTH / 2]]) * zoom * 0.8
    for name, arrow in sorted({arrow.legend: arrow for arrow in arrows if arrow.legend}.items()):
        length = 50 * zoom + text_width(name) * _letter(size)
        if x + length > width:
            x, y = PADDING, y + 1.6 * size
        line = np.array([[x, y], [x + (22 if arrow.head else 30) * zoom, y]])
        sample = Arrow(0, 0, arrow.colour, 2.5 * zoom, arrow.dash, arrow.head)
        marks += _arrow(sample, _straight(line), line[1] + head)
        marks.append(Text(x + 37 * zoom, y, name, size, centred=False))
        x += length
    return marks, y + 1.8 * size if marks else top


def _letter(size: float) -> float:
    """The mean width of a letter, with room for the widest of the usual sans-serif fonts."""
    return 1.05 * LETTER * size / FONT


def _straight(corners: FloatArray) -> FloatArray:
    return np.repeat(corners, 3, axis=0)[1:-1]


def _box(centre: FloatArray, half: FloatArray, radius: float) -> FloatArray:
    # A quarter circle as a cubic, between the ends of two straight sides.
    arc = radius * np.array([[1, 0], [1, 0], [1, 0.5523], [0.5523, 1], [0, 1], [0, 1]])
    quarter = half - radius + arc
    ring = [quarter, quarter[::-1] * [-1, 1], -quarter, quarter[::-1] * [1, -1], quarter[:2]]
    return centre + np.concatenate(ring)[1:]
