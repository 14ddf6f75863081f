"""What every pruner promises, after every estimator."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lingam_core as lc
from lingam_core.stats.arrays import earlier

SIMULATION = lc.simulate(6, 600, seed=3)
FRAME = SIMULATION.frame

pytestmark = [
    pytest.mark.parametrize("pruner", list(lc.PRUNERS)),
    pytest.mark.parametrize("method", list(lc.ESTIMATORS)),
]


class Stop(Exception):
    pass


@cache
def fitted(method):
    return lc.fit(FRAME, method)


def edge_set(graph):
    return set(zip(graph.edges.cause, graph.edges.effect, strict=True))


def test_strong_edges_are_found(method, pruner):
    simulation = lc.simulate(6, 3000, generator="2011", noise="laplace", seed=1)
    graph = lc.prune(lc.fit(simulation.frame, method), pruner, 0.001)
    assert lc.score(graph, simulation.graph).f1 > 0.75


def test_a_given_order_is_followed_even_if_it_is_wrong(method, pruner):
    order = SIMULATION.order[::-1]
    graph = lc.prune(lc.fit(FRAME, method, order=order), pruner)
    assert graph.fit.order == order
    assert not (graph.adjacency & ~earlier(graph.fit.sequence)).any()


def test_knowledge_is_obeyed_at_every_level(method, pruner):
    evidence = lc.prune(fitted(method), "pac").evidence.sort_values("p_value")
    strongest, *_, weakest = zip(evidence.cause, evidence.effect, strict=True)
    knowledge = lc.Knowledge(forbidden=[strongest], required=[weakest])
    path = lc.pruning_path(lc.fit(FRAME, method, knowledge=knowledge), pruner, alphas=[1e-4, 0.5])
    for alpha in path.alphas:
        assert weakest in edge_set(path.at(alpha))
        assert strongest not in edge_set(path.at(alpha))
        assert path.at(alpha).why(*weakest).test == "knowledge"


def test_knowledge_may_leave_nothing_to_test(method, pruner):
    knowledge = lc.Knowledge(roots=list(FRAME.columns))
    assert lc.prune(lc.fit(FRAME, method, knowledge=knowledge), pruner).n_edges == 0


def test_the_path_equals_pruning_at_each_level(method, pruner):
    shares = []
    path = lc.pruning_path(fitted(method), pruner, progress=shares.append)
    for alpha in path.alphas[::-9]:
        alone = lc.prune(fitted(method), pruner, alpha)
        assert_array_equal(path.at(alpha).adjacency, alone.adjacency)
        assert_array_equal(path.at(alpha).matrix, alone.matrix)
        assert alone.alpha == (alpha if lc.PRUNERS[pruner].has_alpha else None)
    assert min(shares) >= 0
    assert max(shares) == shares[-1] == 1


@pytest.mark.parametrize("alpha", [0.001, 0.2])
def test_every_edge_has_evidence_that_agrees_with_the_graph(method, pruner, alpha):
    graph = lc.prune(fitted(method), pruner, alpha)
    evidence = graph.evidence
    assert len(evidence) == 15
    assert list(evidence.reason.str.startswith("Kept")) == list(evidence.kept)
    assert list(evidence.reason.str.startswith("Cut")) == list(~evidence.kept)
    assert np.isfinite(evidence.statistic).all()
    for edge in evidence.itertuples():
        assert set(edge.given) <= set(FRAME.columns) - {edge.cause, edge.effect}
    if lc.PRUNERS[pruner].has_alpha:
        assert evidence.p_value.between(0, 1).all()
        assert (evidence.p_value[evidence.kept] <= alpha).all()
    else:
        assert evidence.reason.str.contains("no α").all()


def test_units_and_column_order_change_nothing(method, pruner):
    scale = np.array([1e-6, -3, 1e6, 1, 0.02, 500])
    changed = ((FRAME + 7) * scale).iloc[:, [3, 0, 5, 1, 4, 2]]
    before, after = lc.prune(fitted(method), pruner), lc.prune(lc.fit(changed, method), pruner)
    assert edge_set(after) == edge_set(before)
    weights = after.weights.loc[FRAME.columns, FRAME.columns]
    assert_allclose(weights, before.weights * scale[:, None] / scale, rtol=1e-6)


def test_two_variables(method, pruner):
    simulation = lc.simulate(2, 1000, density=1, noise="uniform", seed=0)
    graph = lc.prune(lc.fit(simulation.frame, method), pruner)
    assert edge_set(graph) == edge_set(simulation.graph)


def test_the_fewest_rows_give_a_graph_or_a_refusal_with_the_number_needed(method, pruner):
    frame = lc.simulate(8, 200, seed=0).frame
    try:
        graph = lc.prune(lc.fit(frame[:11], method), pruner)
    except lc.InputError as refusal:
        needed = int(str(refusal).split("at least ")[1].split()[0].strip(",."))
        with pytest.raises(lc.InputError, match="this table has"):
            lc.prune(lc.fit(frame[: needed - 1], method), pruner)
        graph = lc.prune(lc.fit(frame[:needed], method), pruner)
    assert np.isfinite(graph.evidence.statistic).all()


def test_progress_can_stop_it_and_it_can_go_on(method, pruner):
    def stop(done):
        raise Stop

    path = lc.pruners.open_path(fitted(method), pruner)
    with pytest.raises(Stop):
        path.at(0.05, stop)
    assert path.ready(0.05) is None
    assert_array_equal(path.at(0.05).adjacency, lc.prune(fitted(method), pruner, 0.05).adjacency)
