import numpy as np
import pytest
from numpy.testing import assert_allclose

import lingam_core as lc
from lingam_core.timeseries.arrow import explain_arrow
from lingam_core.timeseries.autoregression import beside_coefficients
from lingam_core.timeseries.confounding import weights_by_length


def verdict(series, window=3, pruner="pac", **options):
    return lc.arrow_of_time(lc.prune(lc.fit_windows(series, window, **options), pruner))


@pytest.mark.parametrize("seed", range(10))
def test_the_rows_are_exactly_the_windows_with_no_gap(seed):
    rng = np.random.default_rng(seed)
    values = np.where(rng.random(80) < 0.1, np.nan, rng.normal(size=80))
    window, stride = rng.integers(2, 6), rng.integers(1, 5)
    every = [values[start : start + window] for start in range(0, 81 - window, stride)]
    expected = [row for row in every if not np.isnan(row).any()]
    assert_allclose(lc.embed(values, window, stride), expected)


@pytest.mark.parametrize("noise", ["uniform", "laplace", "exponential", "2006"])
def test_non_gaussian_ar1_comes_out_forward(noise):
    weights = np.linspace(0.2, 0.95, 20)
    found = [
        verdict(lc.simulate_ar([weight], noise=noise, seed=seed).series)
        for seed, weight in enumerate(weights)
    ]
    assert found.count("forward") >= 19


@pytest.mark.parametrize("method", lc.ESTIMATORS)
@pytest.mark.parametrize("pruner", lc.PRUNERS)
def test_every_method_follows_the_values_and_not_the_column_order(method, pruner):
    values = lc.simulate_ar([0.6], 1500, noise="uniform").series.to_numpy()
    assert verdict(values, 4, pruner, method=method) == "forward"
    assert verdict(values[::-1], 4, pruner, method=method) == "reversed"


@pytest.mark.parametrize(("weight", "noise"), [(1.0, "laplace"), (0.6, "gaussian")])
def test_walks_and_gaussian_series_go_either_way_and_are_called_unreliable(weight, noise):
    series = [lc.simulate_ar([weight], noise=noise, seed=seed).series for seed in range(20)]
    found = list(map(verdict, series))
    assert min(found.count("forward"), found.count("reversed")) >= 3
    words = [explain_arrow("forward", lc.diagnose(one), 3) for one in series]
    assert sum(text.startswith("Do not rely") for text in words) >= 17


def test_the_other_two_verdicts():
    names = ["t-2", "t-1", "t"]
    fork = lc.Graph.from_edges([("t-1", "t-2", 1), ("t-1", "t", 1)], names)
    assert lc.arrow_of_time(fork) == "inconsistent"
    assert lc.arrow_of_time(lc.Graph.from_edges([], names)) == "no edges"


def test_stability_tells_a_firm_verdict_from_a_coin_toss():
    def shares(noise, seed):
        fit = lc.fit_windows(lc.simulate_ar([0.6], 1500, noise=noise, seed=seed).series)
        return lc.arrow_stability(lc.prune(fit), resamples=30).shares

    assert shares("uniform", 0)["forward"] == 1
    assert np.mean([shares("gaussian", seed).max() for seed in range(4)]) < 0.8


def test_only_the_early_weight_of_ar2_stays_biased_as_the_series_grows():
    model = lc.confounding([0.4, 0.5], 3)
    assert model.hidden == ("t-4", "t-3")
    assert np.argwhere(model.biased).tolist() == [[1, 0]]
    late = weights_by_length(model).query("length > 20_000")
    assert_allclose(late.query("biased")["weight"], 0.4 / (1 - 0.5), atol=0.02)
    assert_allclose(late.query("~biased")["weight"], late.query("~biased")["true"], atol=0.02)


@pytest.mark.parametrize("weights", [[0.7], [0.4, 0.5], [0.3, -0.3, 0.4]])
def test_lingam_weights_tend_to_the_stated_limit(weights):
    series = lc.simulate_ar(weights, 40_000, noise="uniform").series
    graph, model = lc.prune(lc.fit_windows(series, 4)), lc.confounding(weights, 4)
    assert_allclose(graph.matrix, model.limit, atol=0.03)
    table = beside_coefficients(graph, np.array(weights))
    assert ((table["weight"] - table["coefficient"]).abs() > 0.03).equals(table["confounded"])


def test_a_window_shorter_than_the_memory_biases_the_last_column_too():
    assert "Even the last column" in lc.confounding([0.4, 0.5], 2).summary


def test_the_ar_fit_matches_statsmodels():
    from statsmodels.tsa.ar_model import AutoReg

    values = 7 + lc.simulate_ar([0.5, -0.2], 500).series.to_numpy()
    assert_allclose(lc.fit_ar(values, 3).coefficients, AutoReg(values, 3).fit().params[1:])


@pytest.mark.parametrize(
    ("make", "right"),
    [
        (lambda seed: lc.simulate_ar([0.8], 1000, seed=seed).series, {"stationary"}),
        (lambda seed: lc.simulate_ar([1], 1000, seed=seed).series, {"wandering", "doubtful"}),
        (
            lambda seed: lc.simulate_ar([0.5], 500, seed=seed).series + np.arange(500) / 99,
            {"trend"},
        ),
        (lambda seed: lc.simulate_seasonal(seed=seed).series, {"trend", "wandering"}),
    ],
)
def test_stationarity_verdicts(make, right):
    assert sum(lc.diagnose(make(seed)).stationarity.code in right for seed in range(20)) >= 18


def test_innovations_are_judged_and_not_the_values():
    # Summing makes the values of a persistent series nearly Gaussian.
    series = lc.simulate_ar([0.95], 1000, noise="uniform").series
    assert lc.diagnose(series).non_gaussianity.code == "non-gaussian"


def test_a_series_without_noise_is_refused():
    wave = np.sin(np.arange(200) / 3)
    assert lc.diagnose(wave).non_gaussianity.code == "untested"
    with pytest.raises(lc.InputError, match="needs some noise"):
        lc.fit_windows(wave, 4)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"window": 1}, "length is 1"), ({"stride": 0}, "stride is 0"), ({"stride": 9}, "gives 5")],
)
def test_bad_windows_are_refused(options, message):
    with pytest.raises(lc.InputError, match=message):
        lc.fit_windows(lc.simulate_ar([0.5], 40).series, **options)
