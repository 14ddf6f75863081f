import numpy as np
import pytest
from numpy.testing import assert_allclose

import lingam_core as lc
from lingam_core.model.sample import Sample
from lingam_core.stats.long_run import lagged_covariances, variance_inflation
from lingam_core.stats.misfit import product_rows, rows_per_independent_row
from lingam_core.timeseries.false_edges import false_edge_rates

SEASONAL = [0.0] * 11 + [0.7]


def sample_of(values):
    values = np.asarray(values, dtype=float)
    return Sample.of(values, tuple(map(str, range(values.shape[1]))))


@pytest.mark.parametrize("stride", [1, 2])
def test_overlapping_windows_are_recognised_however_they_arrive(stride):
    rain = lc.load_series("hveravellir").frame.iloc[:, 0].copy()
    rain.iloc[::40] = np.nan
    assert sample_of(lc.embed(rain, 4, stride).to_numpy()[:, [2, 0, 3, 1]]).serial


@pytest.mark.parametrize("seed", range(10))
def test_other_tables_are_not_taken_for_windows(seed):
    rng = np.random.default_rng(seed)
    coin, rare = rng.random(300) < 0.5, rng.random((300, 3)) < 0.03
    walks = rng.normal(size=(300, 2)).cumsum(axis=0)
    assert not sample_of(np.column_stack([coin, ~coin, rare, walks])).serial


def test_the_inflation_matches_theory():
    # For x(t) = φ x(t−2) + e, the lag-1 correlation has variance (1 + φ) / (1 − φ) / n.
    sample = sample_of(lc.embed(lc.simulate_ar([0, 0.6], 15_000).series, 3))
    inputs = lagged_covariances(sample.standardised), sample.correlation
    assert variance_inflation(*inputs, 1, np.array([0]), 15_000) == pytest.approx([4], rel=0.1)
    assert_allclose(variance_inflation(*inputs, 2, np.array([0, 1]), 15_000), 1, atol=0.1)


def test_product_rows_give_the_newey_west_covariance():
    from statsmodels.stats.sandwich_covariance import S_hac_simple

    rows = sample_of(lc.embed(lc.simulate_ar([0.5], 30_000, noise="uniform").series, 3))
    values, (first, second) = rows.standardised, np.triu_indices(3)
    root = product_rows(values, np.eye(3), 4, lambda done: None)[first, second, :-1]
    products = values[:, first] * values[:, second]
    theirs = S_hac_simple(products - products.mean(axis=0), nlags=3) / len(values)
    # They differ only in the few rows at the two ends.
    assert_allclose(root @ root.T * rows_per_independent_row(4), theirs, atol=0.005)


def test_every_pruner_is_no_worse_on_seasonal_windows_than_on_independent_rows():
    rates = false_edge_rates(SEASONAL, 4, rows=600, trials=40, method="direct")
    assert rates.loc["pac", "windows, uncorrected"] > 0.15
    assert (rates["windows"] < rates["independent rows"] + 0.07).all(), rates
    assert rates["windows"].mean() < 0.05


def test_modelfit_does_not_count_shifted_copies_of_a_test_twice():
    rates = false_edge_rates([0.5], 12, alpha=0.001, trials=60, pruners=["modelfit"]).iloc[0]
    assert rates["windows"] < 0.006 < rates["windows, uncorrected"]


def test_the_correction_says_what_it_cut_and_keeps_true_edges():
    tables = [lc.embed(lc.simulate_ar([0, 0.8], 1000, seed=seed).series, 3) for seed in range(20)]
    graphs = [lc.prune(lc.fit(table, order=table.columns)) for table in tables]
    assert all(graph.adjacency[2, 0] for graph in graphs)
    cut = [graph for graph in graphs if "overlap" in [caveat.code for caveat in graph.caveats]]
    assert cut
    assert all("windows are worth only" in graph.why("t-2", "t-1").reason for graph in cut)
