import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lingam_core as lc
from lingam_core.stats.regression import regress_in_order


def codes(graph):
    return {caveat.code for caveat in graph.caveats}


def test_the_graph_matches_the_authors_package_where_chance_cannot_decide(reference):
    graph = lc.prune(reference.fit, "olsboot", 0.05)
    path = lc.pruning_path(reference.fit, "olsboot", alphas=[0.025, 0.08])
    clear = path.kept[0] == path.kept[1]
    assert clear.mean() > 0.9
    assert_array_equal(
        graph.adjacency[clear], np.array(reference.pruned_olsboot_random)[clear] != 0
    )


def test_signs_match_a_plain_bootstrap():
    fit = lc.fit(lc.simulate(7, 600, density=3, seed=5).frame)
    rng, x = np.random.default_rng(1), fit.sample.standardised
    weights = [
        regress_in_order(np.cov(x[rng.integers(600, size=600)].T), fit.sequence)[0]
        for _ in range(4000)
    ]
    signs = lc.prune(fit, "olsboot", resamples=4000).ruling.trace
    # The difference of two shares of 4000 has a standard error of at most 0.011.
    assert_allclose(signs.negative / signs.usable, np.mean(np.less(weights, 0), axis=0), atol=0.035)


def test_a_level_that_the_resamples_cannot_resolve_says_how_many_would():
    fit = lc.fit(lc.simulate(3, 100, seed=0).frame)
    assert "few-resamples" not in codes(lc.prune(fit, "olsboot", 0.002))
    assert "needs 4,000 resamples" in lc.prune(fit, "olsboot", 0.0005).caveats[-1].text
    assert "few-resamples" not in codes(lc.prune(fit, "olsboot", 0.0005, resamples=4000))
    assert "another pruner" in lc.prune(fit, "olsboot", 5e-324).caveats[-1].text
    with pytest.raises(lc.InputError, match="from 100 to 100,000 resamples"):
        lc.prune(fit, "olsboot", resamples=0)


def test_the_fits_seed_chooses_the_resamples():
    frame = lc.simulate(5, 200, density=1, seed=0).frame
    first, again, other = (
        lc.prune(lc.fit(frame, seed=seed), "olsboot").ruling.trace.negative for seed in (1, 1, 2)
    )
    assert_array_equal(first, again)
    assert (first != other).any()


def test_resamples_that_miss_a_rare_value_are_left_out_and_counted():
    frame = lc.simulate(3, 200, seed=0).frame.assign(rare=(np.arange(200) < 2) * 1.0)
    graph = lc.prune(lc.fit(frame), "olsboot")
    assert "singular-resamples" in codes(graph)
    # Both rows are missed with probability e⁻².
    assert graph.ruling.trace.usable == pytest.approx(865, abs=35)
