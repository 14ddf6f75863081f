import pickle

import pytest

import lingam_core as lc


@pytest.fixture(scope="module")
def graph():
    truth = lc.Graph.from_edges([("rain", "mud", 2.0)], names=["mud", "rain", "sun"])
    return lc.prune(lc.fit(lc.simulate_from(truth, 3000, noise="uniform").frame), "pac", 0.001)


def test_every_view_has_the_edge_from_cause_to_effect(graph):
    assert graph.edges[["cause", "effect"]].to_numpy().tolist() == [["rain", "mud"]]
    assert graph.weights.loc["mud", "rain"] == pytest.approx(2, abs=0.1)
    assert list(graph.weights.columns) == ["mud", "rain", "sun"]
    assert list(graph.to_networkx().edges) == [("rain", "mud")]
    assert len(graph.to_networkx()) == 3


def test_any_pair_has_a_reason(graph):
    assert graph.why("rain", "mud").reason.startswith("Kept")
    assert graph.why("mud", "rain").test == "order"
    assert list(graph.evidence.kept).count(False) == 2
    with pytest.raises(lc.InputError, match="no variable 'snow'"):
        graph.why("snow", "mud")


def test_results_cannot_be_changed_but_can_be_pickled(graph):
    with pytest.raises(ValueError, match="read-only"):
        graph.adjacency[0, 0] = True
    assert pickle.loads(pickle.dumps(graph)).edges.equals(graph.edges)


def test_a_cycle_is_refused_and_shown():
    with pytest.raises(lc.InputError, match="b → a → b"):
        lc.Graph.from_edges([("a", "b", 1), ("b", "a", 1)])


@pytest.mark.parametrize("alpha", [0, 1, -0.1, float("nan")])
def test_alpha_must_be_a_probability(graph, alpha):
    with pytest.raises(lc.InputError, match="between 0 and 1"):
        lc.prune(graph.fit, "pac", alpha)


def test_the_slider_has_the_usual_levels():
    assert len(lc.ALPHAS) >= 60
    assert (lc.ALPHAS[0], lc.ALPHAS[-1]) == (0.0001, 0.5)
    assert {0.01, 0.05, 0.1} <= set(lc.ALPHAS)
