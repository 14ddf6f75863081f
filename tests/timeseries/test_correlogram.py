import numpy as np
import pytest
from numpy.testing import assert_allclose

import lingam_core as lc


@pytest.mark.filterwarnings("ignore:acf currently returns")
@pytest.mark.parametrize("seed", range(3))
def test_matches_statsmodels(seed):
    from statsmodels.tsa.stattools import acf, pacf

    values = 5 + lc.simulate_ar([0.6, -0.3], 400, seed=seed).series.to_numpy()
    found = lc.correlogram(values, 30, band="bartlett")
    theirs, interval = acf(values, nlags=30, alpha=0.05)[:2]
    assert_allclose(found.acf, theirs, atol=1e-12)
    assert_allclose(found.pacf, pacf(values, 30, method="ywm"), atol=1e-10)
    assert_allclose(found.acf_band[1:], (interval[:, 1] - theirs)[1:], atol=1e-12)


@pytest.mark.parametrize("gaps", [0, 0.3])
@pytest.mark.parametrize("shape", [np.cos, np.square, np.sqrt, lambda t: (-1.0) ** t])
def test_pacf_stays_within_one(shape, gaps):
    values = shape(np.arange(120.0))
    values[np.random.default_rng(0).random(120) < gaps] = np.nan
    found = lc.correlogram(values, 40)
    assert np.nanmax(np.abs(found.pacf)) <= 1
    assert np.isfinite(found.pacf).all() or "no-pacf" in [doubt.code for doubt in found.caveats]


@pytest.mark.parametrize("gaps", [0, 0.3])
def test_white_noise_leaves_the_band_at_the_stated_rate(gaps):
    rng = np.random.default_rng(0)
    values = np.where(rng.random((200, 500)) < gaps, np.nan, rng.laplace(size=(200, 500)))
    rate = np.mean([lc.correlogram(row, 10).acf_significant[1:] for row in values])
    assert rate == pytest.approx(0.05, abs=0.015)  # three standard errors


def test_gaps_neither_shrink_the_acf_nor_raise_the_order():
    values = lc.simulate_ar([0.8], 20_000).series.to_numpy().copy()
    values[np.random.default_rng(1).random(values.size) < 0.3] = np.nan
    found = lc.correlogram(values, 5)
    assert_allclose(found.acf, 0.8 ** np.arange(6), atol=0.03)
    assert found.order == 1


@pytest.mark.parametrize("weights", [[], [0.5], [0.5, 0.3], [0, 0.5], [0.3, 0, -0.4]])
def test_the_suggested_order_is_the_true_one(weights):
    orders = [lc.correlogram(lc.simulate_ar(weights, seed=seed).series).order for seed in range(20)]
    assert orders.count(len(weights)) >= 19


def test_a_short_series_caps_the_lags_and_says_so():
    found = lc.correlogram(lc.simulate_ar([0.5], 20).series, 24)
    assert found.lags == 9
    assert "lags stop at 9, not 24" in found.caveats[0].text


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_units_do_not_matter(scale):
    series = lc.simulate_ar([0.5], 200).series
    assert_allclose(lc.correlogram(series * scale).pacf, lc.correlogram(series).pacf, atol=1e-10)


@pytest.mark.parametrize(
    ("series", "options", "message"),
    [
        ([3.0] * 50, {}, "must vary"),
        ([1, 2, 3], {}, "at least 10 values"),
        ([], {}, "needs a column of numbers"),
        (["a"] * 20, {}, "table of numbers"),
        (np.ones((20, 2)), {}, "one series"),
        (range(50), {"lags": 0}, "number of lags is 0"),
        (range(50), {"band": "wide"}, "no band"),
    ],
)
def test_bad_input_is_refused(series, options, message):
    with pytest.raises(lc.InputError, match=message):
        lc.correlogram(series, **options)
