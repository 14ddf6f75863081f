import pytest
from sklearn.metrics import precision_recall_fscore_support

import lingam_core as lc
from lingam_core.analysis.comparison import edge_table
from lingam_core.analysis.replay import pac_tests


@pytest.mark.parametrize("seed", range(10))
def test_scores_agree_with_scikit_learn_and_with_counting_pairs(seed):
    found, truth = (lc.simulate(8, 20, density=3, seed=seed + shift).graph for shift in (0, 100))
    score = lc.score(found, truth)
    expected = precision_recall_fscore_support(
        truth.adjacency.ravel(), found.adjacency.ravel(), average="binary"
    )
    assert (score.precision, score.recall, score.f1) == pytest.approx(expected[:3])
    differs = found.adjacency != truth.adjacency
    assert score.shd == (differs | differs.T).sum() / 2


def test_variables_are_matched_by_name_and_absent_ones_are_left_out():
    truth = lc.Graph.from_edges([("z", "a", 1), ("a", "b", 1)])
    assert lc.score(lc.Graph.from_edges([("a", "b", 1)], names=["b", "c", "a"]), truth).shd == 0


def test_the_edge_table_has_every_kept_or_true_edge():
    simulation = lc.simulate(10, 300, seed=1)
    graphs = {name: lc.prune(lc.fit(simulation.frame), name) for name in ("modelfit", "pac")}
    table = edge_table(graphs, simulation.graph)
    assert (table.truth == "edge").sum() == simulation.graph.n_edges
    for name, graph in graphs.items():
        assert list(table[f"{name}: weight"].dropna()) == list(graph.edges.weight)


def test_the_last_replayed_test_of_each_edge_is_its_evidence():
    graph = lc.prune(lc.fit(lc.simulate(8, 500, seed=2).frame), "pac")
    last = {(test.cause, test.effect): test for test in pac_tests(graph)}
    assert len(last) == 28
    for (cause, effect), test in last.items():
        evidence = graph.why(graph.names[cause], graph.names[effect])
        assert test.passed == graph.adjacency[effect, cause]
        assert test.p_value == pytest.approx(evidence.p_value)
        assert tuple(graph.names[j] for j in test.given(graph.ruling.trace)) == evidence.given
