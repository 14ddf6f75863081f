import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import lingam_core as lc
from lingam_core.stats.stepwise import Stepwise

NONE = np.zeros((7, 7), dtype=bool)


def table(seed):
    return lc.simulate(7, 60, density=3, seed=seed).frame.to_numpy()


def stepwise_on(values, alpha=0.05, required=NONE, forbidden=NONE):
    correlation = np.corrcoef(values.T)
    return Stepwise(correlation, correlation, len(values), alpha, required, forbidden)


def ols(values, parents):
    return sm.OLS(values[:, 0], sm.add_constant(values[:, list(parents)])).fit()


def test_t_statistics_and_rivals_are_those_of_ordinary_least_squares():
    values, parents, others = table(0), np.array([2, 5]), [1, 3, 4, 6]
    stepwise = stepwise_on(values)
    t = stepwise.t_statistics(0, parents)
    larger = np.array([ols(values, [*parents, other]).tvalues[1:] for other in others])
    assert_allclose(t[parents], ols(values, parents).tvalues[1:])
    assert_allclose(t[others], larger[:, -1])
    weakest = np.minimum(np.abs(larger[:, :2]).min(axis=0), np.abs(t[parents]))
    # With no rival that lowers it, a t loses only one degree of freedom.
    assert_allclose(stepwise.rivals(0, parents)[1], weakest, rtol=0.01)


@pytest.mark.parametrize("seed", range(10))
def test_every_parent_passes_and_no_other_variable_would(seed):
    values = table(seed)
    parents = stepwise_on(values).refine(0, 0).parents
    assert (ols(values, parents).pvalues[1:] < 0.05).all()
    for other in set(range(1, 7)) - set(parents):
        assert ols(values, [*parents, other]).pvalues[-1] > 0.05


def test_required_parents_stay_and_forbidden_ones_never_enter():
    values, required, forbidden = table(1), NONE.copy(), NONE.copy()
    free = stepwise_on(values).refine(0, 0).parents
    unwanted = min(set(range(1, 7)) - set(free))
    required[0, unwanted] = forbidden[0, free[0]] = True
    parents = stepwise_on(values, 0.05, required, forbidden).refine(0, 0).parents
    assert unwanted in parents
    assert free[0] not in parents


def test_two_causes_that_cancel_are_found_from_the_far_end():
    values = np.random.default_rng(0).normal(size=(200, 7))
    values[:, 2] = values[:, 1] + 0.02 * values[:, 2]
    values[:, 0] += 50 * (values[:, 1] - values[:, 2])
    stepwise = stepwise_on(values, 0.001)
    assert stepwise.settle(0, 0).parents.size == 0
    assert stepwise.from_both_ends(0).parents.tolist() == [1, 2]
