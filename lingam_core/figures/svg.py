"""A scene as SVG. Text stays text, and each edge and node is a group that names itself."""

from xml.etree.ElementTree import Element, SubElement, tostring

from lingam_core.figures.scene import PAPER, Scene, Shape, Text, printable

FONTS = "Helvetica, Arial, sans-serif"
_DASHES = {"dash": "7 5", "dot": "2 4"}


def scene_svg(scene: Scene) -> str:
    """A whole SVG document, which may also stand inside an HTML page."""
    size = {"width": f"{scene.width:.0f}", "height": f"{scene.height:.0f}"}
    root = Element("svg", size, xmlns="http://www.w3.org/2000/svg", role="img")
    root.attrib |= {"viewBox": "0 0 {width} {height}".format(**size), "font-family": FONTS}
    SubElement(root, "title").text = scene.title or "Causal graph"
    SubElement(root, "desc").text = "\n".join(scene.notes)
    SubElement(root, "rect", size, fill=PAPER)
    for group in filter(lambda group: group.marks, scene.groups):
        data = {f"data-{key}": value for key, value in group.data.items()}
        parent = SubElement(root, "g", {"class": group.kind} | data)
        parent.tail = "\n"
        if group.title:
            SubElement(parent, "title").text = group.title
        parent.extend(
            _text(mark) if isinstance(mark, Text) else _path(mark) for mark in group.marks
        )
    return printable(tostring(root, encoding="unicode"))


def _path(shape: Shape) -> Element:
    start, *rest = (f"{x:g} {y:g}" for x, y in shape.points.round(1).tolist())
    path = Element("path", d=f"M{start}C{' '.join(rest)}{'Z' if shape.fill else ''}")
    path.set("fill", shape.fill or "none")
    if shape.width:
        path.attrib |= {"stroke": shape.colour, "stroke-width": f"{shape.width:.1f}"}
    if shape.dash in _DASHES:
        path.set("stroke-dasharray", _DASHES[shape.dash])
    return path


def _text(text: Text) -> Element:
    # Office programs ignore `dominant-baseline`, so the baseline is placed here.
    element = Element("text", x=f"{text.x:.1f}", y=f"{text.y + 0.35 * text.size:.1f}")
    element.attrib |= {"font-size": f"{text.size:.3g}", "fill": text.colour}
    if text.centred:
        element.set("text-anchor", "middle")
    element.text = text.text
    return element
