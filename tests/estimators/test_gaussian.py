import numpy as np
import pytest

import lingam_core as lc


def is_flagged(fit):
    return any(caveat.code == "gaussian" for caveat in fit.caveats)


@pytest.mark.parametrize("method", lc.ESTIMATORS)
@pytest.mark.parametrize(("variables", "trials"), [(2, 300), (6, 40)])
def test_gaussian_tables_are_flagged(method, variables, trials):
    tables = (lc.simulate(variables, noise="gaussian", seed=seed).frame for seed in range(trials))
    assert np.mean([is_flagged(lc.fit(table, method)) for table in tables]) >= 0.95


@pytest.mark.parametrize("noise", ["2006", "uniform", "student-t", "bimodal"])
def test_non_gaussian_tables_are_not(noise):
    tables = (lc.simulate(noise=noise, seed=seed).frame for seed in range(40))
    assert np.mean([is_flagged(lc.fit(table)) for table in tables]) <= 0.1


def test_one_gaussian_error_is_allowed():
    rng = np.random.default_rng(0)
    cause = rng.standard_normal(1000)
    graph = lc.prune(lc.fit(np.column_stack([cause, cause + rng.uniform(-1, 1, 1000)])))
    assert graph.fit.near_gaussian.tolist() == [True, False]
    assert not is_flagged(graph.fit)
    assert not graph.undecided.any()


@pytest.mark.parametrize("method", lc.ESTIMATORS)
def test_gaussian_tables_get_hardly_any_confident_arrow_that_is_reversed(method):
    wrong = edges = 0
    for seed in range(30):
        simulation = lc.simulate(8, noise="gaussian", seed=seed)
        graph = lc.prune(lc.fit(simulation.frame, method))
        wrong += (graph.adjacency & ~graph.undecided & simulation.graph.adjacency.T).sum()
        edges += graph.n_edges
    assert wrong / edges < 0.02


def test_a_given_order_decides_every_edge():
    simulation = lc.simulate(5, noise="gaussian")
    assert not lc.prune(lc.fit(simulation.frame, order=simulation.order)).undecided.any()
