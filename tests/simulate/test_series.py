import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lingam_core as lc


def test_an_autoregression_obeys_its_equation():
    x = lc.simulate_ar([0.5, -0.3], 5000, noise="uniform").series.to_numpy()
    shocks = x[2:] - 0.5 * x[1:-1] + 0.3 * x[:-2]
    assert np.abs(shocks).max() == pytest.approx(np.sqrt(3), abs=0.01)


@pytest.mark.parametrize("seed", range(5))
def test_a_var_obeys_its_equation_and_is_stationary(seed):
    made = lc.simulate_var(5, 3000, lags=3, noise="uniform", seed=seed)
    x = made.frame.to_numpy()
    shocks = x[3:] - sum(x[3 - lag : len(x) - lag] @ b.T for lag, b in enumerate(made.effects))
    assert_allclose(np.abs(shocks).max(axis=0), np.sqrt(3), atol=0.02)
    assert_allclose(x[:1500].std(axis=0), x[1500:].std(axis=0), rtol=0.25)


def test_a_longer_series_continues_a_shorter_one():
    short, long = (lc.simulate_ar([0.5], points, seed=4).series for points in (100, 500))
    assert_array_equal(short, long[:100])


@pytest.mark.parametrize("weights", [[1.1], [0.8, 0.5], [np.nan]])
def test_explosive_coefficients_are_refused(weights):
    with pytest.raises(lc.InputError, match="explodes"):
        lc.simulate_ar(weights)
