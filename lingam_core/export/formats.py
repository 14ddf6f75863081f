"""A graph in other programs' formats. Every edge runs from its cause to its effect."""

import io
import re
import textwrap
from collections.abc import Callable, Iterator
from math import isnan
from typing import NamedTuple

import numpy as np

from lingam_core.export.finding import Finding
from lingam_core.export.spreadsheet import to_csv
from lingam_core.figures import theme
from lingam_core.figures.curves import line_width
from lingam_core.figures.layout import layout_of
from lingam_core.figures.png import dot_label, scene_png
from lingam_core.figures.scene import printable
from lingam_core.figures.svg import scene_svg
from lingam_core.model.graph import Graph
from lingam_core.model.table import distinct_names

LONGEST_DOT_NAME = 2000  # Graphviz reads no unbroken string of over 16,384 bytes


class _Edge(NamedTuple):
    cause: int
    effect: int
    weight: float
    strength: float
    undecided: bool


def to_svg(finding: Finding) -> bytes:
    return scene_svg(finding.scene()).encode()


def to_png(finding: Finding) -> bytes:
    return scene_png(finding.scene())


def to_dot(finding: Finding) -> bytes:
    """Graphviz's language. The weight is `coefficient`, because `weight` steers the layout."""
    graph = finding.graph
    names = [name[:LONGEST_DOT_NAME] for name in graph.names]
    nodes = list(map(_quoted, distinct_names(list(map(_dot_name, names)))))
    notes = [line for text in [finding.title, *finding.caveats] for line in textwrap.wrap(text, 90)]
    caption = dot_label("\n".join(notes))
    lines = [f"graph [label={caption}, fontsize=10]", "node [shape=box, style=rounded]"]
    lines += [f"{node} [label={dot_label(name)}]" for node, name in zip(nodes, names, strict=True)]
    for edge in _edges(graph):
        marks = [f"penwidth={line_width(edge.strength):.1f}"]
        if not isnan(edge.weight):
            colour = theme.POSITIVE if edge.weight >= 0 else theme.NEGATIVE
            marks += [f'coefficient="{edge.weight!r}", label="{edge.weight:.3g}", color="{colour}"']
        if edge.undecided:
            marks += ["dir=none, style=dashed"]
        lines.append(f"{nodes[edge.cause]} -> {nodes[edge.effect]} [{', '.join(marks)}]")
    return _block("digraph", [f"  {line};" for line in lines])


def to_graphml(finding: Finding) -> bytes:
    import networkx as nx

    graph, file = finding.graph, io.BytesIO()
    nodes = distinct_names(list(map(printable, graph.names)))
    network = nx.DiGraph(method=finding.title, caveats=printable("\n".join(finding.caveats)))
    network.add_nodes_from((node, {"label": node}) for node in nodes)
    for edge in _edges(graph):
        known = {} if isnan(edge.weight) else {"weight": edge.weight}
        network.add_edge(nodes[edge.cause], nodes[edge.effect], undecided=edge.undecided, **known)
    nx.write_graphml_xml(network, file, named_key_ids=True)
    return file.getvalue()


def to_dagitty(finding: Finding) -> bytes:
    """DAGitty's model code. With an undecided edge, written `--`, the graph is a `pdag`."""
    graph = finding.graph
    # DAGitty refuses two names, which are keywords.
    names = [f"{name}_" if name in ("graph", "node") else _one_line(name) for name in graph.names]
    nodes = list(map(_quoted, distinct_names(names)))
    # The language has no comments, but passes over options that it does not know.
    caveats = _one_line(" ".join(finding.caveats))
    lines = [f"caveats={_quoted(caveats)}"] if caveats else []
    places = layout_of(graph).centres / 100
    lines += [f'{node} [pos="{x:.3f},{y:.3f}"]' for node, (x, y) in zip(nodes, places, strict=True)]
    for edge in _edges(graph):
        line = f"{nodes[edge.cause]} {'--' if edge.undecided else '->'} {nodes[edge.effect]}"
        lines.append(line if isnan(edge.weight) else f'{line} [beta="{edge.weight!r}"]')
    return _block("pdag" if graph.undecided.any() else "dag", lines)


def to_edge_list(finding: Finding) -> bytes:
    """One row an edge. Each row has the caveats, so that no sort or filter can lose them."""
    edges = finding.graph.edges
    if "given" in edges:
        edges["given"] = edges["given"].map(", ".join)
    return to_csv(edges.assign(caveats=" ".join(finding.caveats)))


class Format(NamedTuple):
    label: str
    mime: str
    write: Callable[[Finding], bytes]
    use: str


FORMATS = {  # by the ending of the file's name
    "svg": Format("SVG", "image/svg+xml", to_svg, "A picture that stays sharp and editable."),
    "png": Format("PNG", "image/png", to_png, "A picture for slides and documents."),
    "csv": Format("Edge list", "text/csv", to_edge_list, "Each edge with its weight and test."),
    "dot": Format("DOT", "text/vnd.graphviz", to_dot, "For Graphviz."),
    "graphml": Format("GraphML", "application/xml", to_graphml, "For Gephi, yEd and networkx."),
    "dagitty": Format("DAGitty", "text/plain", to_dagitty, "Model code for DAGitty, web or R."),
}


def _edges(graph: Graph) -> Iterator[_Edge]:
    causes, effects = np.nonzero(graph.adjacency.T)
    details = (
        matrix[effects, causes] for matrix in (graph.matrix, graph.strength, graph.undecided)
    )
    return map(_Edge, *(column.tolist() for column in (causes, effects, *details)))


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '\\"'))


def _dot_name(name: str) -> str:
    """The nearest name that DOT can hold; the node's label has the true one."""
    # A lone backslash cannot stand before a quote, a line break or the end.
    name = re.sub(r'(?<!\\)((?:\\\\)*\\)(?=["\n]|\Z)', r"\1\\", printable(name))
    # Graphviz forgets a name that starts with %.
    return f" {name}" if name.startswith("%") else name


def _one_line(text: str) -> str:
    """DAGitty's strings hold no line breaks, and a last backslash would escape the quote."""
    return re.sub(r"[\t\n\r]|(?<=\\)\Z", " ", printable(text))


def _block(keyword: str, lines: list[str]) -> bytes:
    return "\n".join([f"{keyword} {{", *lines, "}\n"]).encode()
