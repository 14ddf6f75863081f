from base64 import b64decode

import numpy as np
import pytest

import lingam_core as lc
from lingam_core.figures.curves import route
from lingam_core.figures.dag import graph_figure
from lingam_core.figures.layout import arrange, layout_of, on_grid
from lingam_core.figures.live import FLAGS, film
from lingam_core.figures.text import markdown_text, short_names

NAMES = {
    "short": lambda at: f"x{at}",
    "long": lambda at: f"a very long name for measurement number {at} of the survey",
    "mixed": lambda at: ["温度", "pH", "total sulfur dioxide"][at % 3] + str(at),
}


def through_nodes(layout, adjacency):
    effects, causes = np.nonzero(adjacency)
    points = route(layout, effects, causes).points(60)[:, :, None]
    return (np.abs(points - layout.centres) < 0.7 * layout.halves).all(axis=3).any(axis=(1, 2))


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize(("size", "density"), [(2, 1), (10, 2), (12, 12), (30, 0), (100, 2)])
def test_nodes_stay_on_the_canvas_and_never_touch(names, size, density):
    graph = lc.simulate(size, 10, density=density).graph
    layout = arrange([NAMES[names](at) for at in range(size)], graph.adjacency, graph.matrix)
    assert (layout.centres - layout.halves >= 0).all()
    assert (layout.centres + layout.halves <= layout.size).all()
    apart = (
        np.abs(layout.centres[:, None] - layout.centres) > layout.halves[:, None] + layout.halves
    )
    assert (apart.any(axis=2) | np.eye(size, dtype=bool)).all()
    assert len(set(layout.labels)) == size


@pytest.mark.parametrize("seed", range(10))
def test_no_edge_of_an_ordinary_graph_runs_through_a_node(seed):
    graph = lc.simulate(10, 10, seed=seed).graph
    assert not through_nodes(layout_of(graph), graph.adjacency).any()


def test_edges_arc_round_nodes_that_stand_in_a_line():
    layout = on_grid(list("abcde"), [(at, 0) for at in range(5)])
    assert not through_nodes(layout, np.tri(5, k=-1, dtype=bool)).any()


def test_arrowheads_point_at_the_effect():
    layout = on_grid(["effect", "cause"], [(0, 0), (1, 0)])
    tip = route(layout, np.array([0]), np.array([1])).heads[0, 0]
    assert np.linalg.norm(layout.centres - tip, axis=1).argmin() == 0


def test_names_that_shorten_alike_stay_distinct():
    assert len(set(short_names([f"{'a' * 30}{at}{'z' * 30}" for at in range(3)]))) == 3


def test_a_long_name_has_the_same_label_wherever_it_stands():
    names = [
        f"temperature at the {side} inlet of the plant, on floor {floor} of the old building"
        for side in ("north", "south")
        for floor in (1, 2)
    ]
    labels = short_names(names)
    assert len(set(labels)) == 4
    assert ["north" in label for label in labels] == [True, True, False, False]
    assert short_names(["x", *names[::-1]])[1:] == labels[::-1]


def test_an_arrow_between_right_to_left_names_is_anchored():
    assert "\u200e→" in markdown_text("גשם → יבול")
    hover = graph_figure(lc.Graph.from_edges([("גשם", "יבול", 1.0)])).data[2].hovertext[0]
    assert "גשם\u200e → " in hover
    assert markdown_text("rain → crop") == "rain → crop"


def test_names_are_escaped_in_figures():
    text = graph_figure(lc.Graph.from_edges([("<b>a</b>", "$x$", 1.0)])).to_plotly_json()
    assert "<b>" not in str(text)
    assert "$x$" not in str(text)
    assert "&lt;b&gt;a" in str(text)


def test_the_film_holds_each_levels_graph_and_its_marks():
    simulation = lc.simulate(10, 300, seed=1)
    path = lc.pruning_path(lc.fit(simulation.frame), "modelfit")
    graphs = [path.at(alpha) for alpha in path.alphas]
    scene, (frames,) = film(layout_of(path.fit), [graphs], simulation.graph)
    causes, effects = np.array([edge[:2] for edge in scene["edges"]]).T
    for graph, frame in zip(graphs, frames, strict=True):
        flags = np.frombuffer(b64decode(frame["states"]), np.uint8)[::2]
        assert ((flags & FLAGS["kept"] > 0) == graph.adjacency[effects, causes]).all()
        assert np.count_nonzero(flags & FLAGS["kept"]) == frame["edges"] == graph.n_edges
        wrong = flags & (FLAGS["false"] | FLAGS["reversed"] | FLAGS["missed"])
        assert np.count_nonzero(wrong) == lc.score(graph, simulation.graph).shd
