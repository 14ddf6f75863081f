"""Each single test rejects a true null about as often as it says."""

import numpy as np
import pytest

import lingam_core as lc
from benchmarks.levels import TESTS, null_p_values


@pytest.fixture(scope="module")
def p_values():
    return null_p_values(variables=5, rows=2000, trials=300)


@pytest.mark.parametrize("test", TESTS)
@pytest.mark.parametrize("alpha", [0.05, 0.2])
def test_a_true_null_is_rejected_at_the_stated_rate(p_values, test, alpha):
    # Three standard errors, counting each of the 300 tables as one trial.
    margin = 3 * np.sqrt(alpha * (1 - alpha) / 300)
    assert np.mean(p_values[test] <= alpha) == pytest.approx(alpha, abs=margin)


@pytest.mark.parametrize("pruner", ["wald-bonferroni", "wald-hochberg"])
def test_a_correction_bounds_the_chance_of_any_false_edge(pruner):
    tables = (lc.simulate(5, 2000, density=0, noise="uniform", seed=seed) for seed in range(300))
    fits = (lc.fit(table.frame, order=table.order) for table in tables)
    assert 0.01 < np.mean([lc.prune(fit, pruner, 0.05).n_edges > 0 for fit in fits]) < 0.09
