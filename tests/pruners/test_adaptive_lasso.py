import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LassoLarsIC, LinearRegression

import lingam_core as lc

STORED = Path(__file__).parents[1] / "reference" / "lingam_adaptive_lasso.json"


@pytest.mark.parametrize("case", json.loads(STORED.read_text())["cases"])
def test_it_keeps_the_edges_that_the_lingam_package_keeps(case):
    simulation = lc.simulate(**case["simulate"])
    graph = lc.prune(lc.fit(simulation.frame, order=simulation.order), "adaptive-lasso")
    assert [np.flatnonzero(row).tolist() for row in graph.adjacency] == case["parents"]


@pytest.mark.parametrize("seed", range(8))
def test_shrunk_weights_match_scikit_learn_on_the_allowed_predecessors(seed):
    simulation = lc.simulate(12, [30, 400][seed % 2], density=1 + seed, seed=seed)
    knowledge = lc.Knowledge(sinks=simulation.order[3 : 3 + seed % 3])
    fit = lc.fit(simulation.frame, knowledge=knowledge)
    lasso, x = lc.prune(fit, "adaptive-lasso").ruling.trace, fit.sample.standardised
    for effect in np.flatnonzero(fit.allowed.any(axis=1)):
        causes = x[:, fit.allowed[effect]]
        scale = np.abs(LinearRegression().fit(causes, x[:, effect]).coef_)
        expected = LassoLarsIC("bic").fit(causes * scale, x[:, effect]).coef_ * scale
        # scikit-learn stops at a penalty of 1e-7, not 0.
        assert_allclose(lasso.weights[effect, fit.allowed[effect]], expected, atol=1e-4)


def test_a_required_parent_is_not_shrunk():
    simulation = lc.simulate(8, 300, density=3, seed=2)
    required = [(cause, simulation.order[-1]) for cause in simulation.order[:3]]
    fit = lc.fit(simulation.frame, knowledge=lc.Knowledge(required=required))
    weights = lc.prune(fit, "adaptive-lasso").ruling.trace.weights
    # Without a penalty, a predictor is left uncorrelated with the residual.
    slope = fit.sample.correlation - weights @ fit.sample.correlation
    assert_allclose(slope[fit.constraints.required], 0, atol=1e-12)
