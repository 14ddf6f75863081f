import io
import re
from math import nan
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pygraphviz
import pytest
from PIL import Image

import lingam_core as lc
from lingam_core.export.finding import Finding
from lingam_core.export.formats import FORMATS
from lingam_core.figures import theme
from lingam_core.figures.scene import Text
from tests.export.names import ODD

STRING = r'"((?:\\"|[^"\n])*)"'


def from_svg(data):
    edges = ElementTree.fromstring(data).findall("*[@class='edge']")
    return {
        (edge.get("data-cause"), edge.get("data-effect")): edge.get("data-directed") == "true"
        for edge in edges
    }


def from_dot(data):
    graph = pygraphviz.AGraph(string=data.decode())
    assert graph.directed
    return {tuple(map(str, edge)): edge.attr["dir"] != "none" for edge in graph.edges()}


def from_graphml(data):
    graph = nx.read_graphml(io.BytesIO(data))
    assert graph.is_directed()
    return {(cause, effect): not flag for cause, effect, flag in graph.edges(data="undecided")}


def from_dagitty(data):
    edges = re.findall(rf"(?m)^{STRING} (->|--) {STRING}", data.decode())
    return {(a.replace('\\"', '"'), b.replace('\\"', '"')): kind == "->" for a, kind, b in edges}


def from_csv(data):
    edges = pd.read_csv(io.BytesIO(data))
    return {(edge.cause, edge.effect): not edge.undecided for edge in edges.itertuples()}


READERS = {
    "svg": from_svg,
    "dot": from_dot,
    "graphml": from_graphml,
    "dagitty": from_dagitty,
    "csv": from_csv,
}
RESPELT = {"dagitty": {"two\nlines": "two lines", "node": "node_"}, "csv": {"=1+1": "'=1+1"}}


def written(graph, ending, **more):
    return FORMATS[ending].write(Finding(graph, **more))


@pytest.mark.parametrize("ending", READERS)
def test_edges_come_back_from_cause_to_effect(ending):
    edges = [("rain", "mud", 0.8), ("mud", "falls", -0.6), ("age", "falls", 0.5)]
    frame = lc.simulate_from(lc.Graph.from_edges(edges), 3000, noise="uniform").frame
    graph = lc.prune(lc.fit(frame), "pac", 0.001)
    assert READERS[ending](written(graph, ending)) == {edge[:2]: True for edge in edges}


@pytest.mark.parametrize("ending", READERS)
def test_odd_names_come_back(odd_graph, ending):
    name = {name: name for name in ODD} | RESPELT.get(ending, {})
    expected = {(name[edge.cause], name[edge.effect]) for edge in odd_graph.edges.itertuples()}
    assert len({end for edge in expected for end in edge}) == len(ODD)
    assert set(READERS[ending](written(odd_graph, ending))) == expected


@pytest.mark.parametrize("ending", READERS)
def test_undecided_edges_and_caveats_travel(gaussian_graph, ending):
    data = written(gaussian_graph, ending, checks=(checks := lc.check(gaussian_graph)))
    assert list(READERS[ending](data).values()) == [False] * gaussian_graph.n_edges
    text = " ".join(data.decode().replace("\\n", " ").split())
    for doubt in (checks.summary, *(caveat.text for caveat in gaussian_graph.caveats)):
        assert doubt in text


def test_weights_come_back_exactly(odd_graph):
    weights = sorted(odd_graph.edges.weight)
    network = nx.read_graphml(io.BytesIO(written(odd_graph, "graphml")))
    assert sorted(weight for *_, weight in network.edges(data="weight")) == weights
    for ending, key in (("dot", "coefficient"), ("dagitty", "beta")):
        found = re.findall(f'{key}="(.+?)"', written(odd_graph, ending).decode())
        assert sorted(map(float, found)) == weights


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("ending", ["svg", "dot", "graphml", "dagitty"])
def test_no_name_breaks_a_file_or_merges_two_variables(ending, seed):
    rng = np.random.default_rng(seed)
    letters = [*'\\\\""\n\r\t\0\x01<>&%{}[];a ', "graph", "\uffff"]
    names = dict.fromkeys("".join(letters[at] for at in rng.integers(21, size=3)) for _ in range(9))
    chain = [(cause, effect, 1.0) for cause, effect in nx.utils.pairwise(names)]
    edges = READERS[ending](written(lc.Graph.from_edges(chain), ending))
    assert nx.is_isomorphic(nx.DiGraph(list(edges)), nx.path_graph(len(names), nx.DiGraph))


def test_dot_holds_huge_names_that_differ_only_at_the_end():
    graph = lc.Graph.from_edges([("温" * 9000 + "a", "温" * 9000 + "b", 1.0)])
    [(cause, effect)] = from_dot(written(graph, "dot"))
    assert cause != effect


def test_graphviz_draws_odd_names_as_they_are(odd_graph):
    drawn = pygraphviz.AGraph(string=written(odd_graph, "dot").decode()).draw(None, "svg", "dot")
    nodes = ElementTree.fromstring(drawn).findall(".//*[@class='node']")
    labels = [" ".join(text.text for text in node.findall("{*}text")) for node in nodes]
    assert sorted(label.split() for label in labels) == sorted(name.split() for name in ODD)


def painted(finding):
    """The PNG's pixels, and how many of them make one unit of the scene."""
    image = Image.open(io.BytesIO(FORMATS["png"].write(finding))).convert("RGB")
    return np.array(image), image.width / finding.scene().width


def test_the_png_has_its_arrowhead_at_the_effect():
    finding = Finding(lc.Graph.from_edges([("rain", "mud", -0.1)]))
    pixels, zoom = painted(finding)
    nodes = [group for group in finding.scene().groups if group.kind == "node"]
    orange = np.argwhere((pixels == list(bytes.fromhex(theme.NEGATIVE[1:]))).all(axis=2))[:, ::-1]
    ink = {}
    for node in nodes:
        distance = np.linalg.norm(orange / zoom - node.marks[1][:2], axis=1)
        ink[node.title] = np.sum(distance < distance.min() + 12)
    assert ink["mud"] > 2 * ink["rain"] > 0


def test_the_png_has_ink_wherever_the_scene_has_words(odd_graph):
    finding = Finding(odd_graph)
    pixels, zoom = painted(finding)
    marks = [mark for group in finding.scene().groups for mark in group.marks]
    for text in (mark for mark in marks if isinstance(mark, Text)):
        x, y = round(text.x * zoom), round(text.y * zoom)
        assert pixels[y - 15 : y + 15, x - 30 : x + 30, 2].min() < 100, text


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize("edges", [[], [("a", "b", nan)]])
def test_a_graph_without_edges_or_weights_is_written(tmp_path, ending, edges):
    lc.write_graph(
        lc.Graph.from_edges(edges, ["a", "b", "alone"]), path := tmp_path / f"g.{ending}"
    )
    data = path.read_bytes()
    if ending == "png":
        assert data.startswith(b"\x89PNG")
    else:
        assert b"nan" not in data
        assert (b"cause,effect" if ending == "csv" else b"alone") in data


def test_an_unknown_ending_is_refused_with_the_choices(tmp_path, odd_graph):
    with pytest.raises(lc.InputError, match=r"'pdf'.*svg, png"):
        lc.write_graph(odd_graph, tmp_path / "graph.pdf")
