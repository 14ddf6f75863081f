import pytest

import lingam_core as lc
from lingam_core.figures.checks import check_figure, checks_figure
from lingam_core.figures.effects import (
    effect_figure,
    intervals_figure,
    intervention_figure,
    what_if_figure,
)
from lingam_core.figures.stability import positions_figure, stability_figure

TRIANGLE = lc.Graph.from_edges([("a", "b", 1), ("b", "c", 3), ("a", "c", 1), ("d", "c", 1)])


def labels(figure):
    return [tag.text for tag in figure.layout.annotations]


def test_names_stay_text_in_every_figure():
    frame = lc.simulate(3, generator="2011", density=2).frame.add_prefix("<i>")
    graph = lc.prune(lc.fit(frame))
    checks, stability = lc.check(graph), lc.bootstrap(graph, resamples=10)
    first, *_, last = graph.fit.order
    figures = [
        *map(check_figure, checks),
        checks_figure(checks),
        stability_figure(stability),
        positions_figure(stability),
        effect_figure(lc.effect(graph, first, last, intervals=False)),
        intervention_figure(graph, first),
        what_if_figure(lc.what_if(graph, first, 1)),
        intervals_figure(lc.effect_intervals(graph, resamples=10)),
    ]
    for figure in figures:
        text = str(figure.to_dict())
        assert "&lt;i&gt;x" in text
        assert "<i>" not in text


def test_lit_edges_carry_their_shares():
    shown = labels(effect_figure(lc.effect(TRIANGLE, "a", "c")))
    assert sorted(text for text in shown if "%" in text) == ["25%", "75%", "75%"]


@pytest.mark.parametrize("threshold", [0.1, 0.9])
def test_the_threshold_chooses_the_edges_drawn(threshold):
    stability = lc.bootstrap(lc.simulate(5, 200).frame, resamples=30)
    edges, figure = stability.edges, stability_figure(stability, threshold)
    drawn = [t for trace in figure.data for t in trace.hovertext or () if "present" in t]
    assert len(drawn) == ((edges.share >= threshold) | edges.in_graph).sum()
