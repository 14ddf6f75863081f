import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import FastICA

import lingam_core as lc
from lingam_core.stats import ica


def edges(frame, **options):
    return set(lc.prune(lc.fit(frame, **options), "pac").to_networkx().edges)


def codes(fit):
    return {caveat.code for caveat in fit.caveats}


def test_weights_and_error_sds_match_the_authors_package(reference):
    fit = reference.own_fit
    # The default stops within 1e-4 radians of the fixed point.
    assert_allclose(fit.weights, reference.B, rtol=0, atol=2e-4)
    assert_allclose(fit.error_sd * fit.sample.sd, reference.error_sd, rtol=1e-4)


def test_the_published_steps_find_the_authors_order(reference):
    assert lc.fit(reference.frame, unit_free=False).sequence.tolist() == reference.order_0based


def test_components_match_scikit_learn():
    frame = lc.simulate(8, 3000, seed=5).frame
    fit = lc.fit(frame)
    theirs = FastICA(whiten="unit-variance", tol=1e-12, random_state=0).fit_transform(frame)
    ours = fit.sample.standardised @ fit.unmixing.T
    agreement = np.abs(np.corrcoef(ours.T, theirs.T)[:8, 8:]).max(axis=1)
    assert_allclose(agreement, 1, atol=1e-7)


@pytest.mark.parametrize("generator", ["2006", "2011"])
def test_units_and_column_order_change_none_of_30_graphs(generator):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        frame = lc.simulate(10, 1000, generator=generator, seed=seed).frame
        other = (frame * 10 ** rng.uniform(-6, 6, 10)).iloc[:, rng.permutation(10)]
        assert edges(other) == edges(frame), seed


def test_column_order_does_not_matter_with_few_rows_either():
    for seed in range(30):
        frame = lc.simulate(10, 100, seed=seed).frame
        assert edges(frame.iloc[:, ::-1]) == edges(frame), seed


def test_the_published_steps_do_depend_on_units():
    frames = [lc.simulate(10, 1000, seed=seed).frame for seed in range(10)]
    units = np.r_[100, np.ones(9)]
    changed = [edges(f * units, unit_free=False) != edges(f, unit_free=False) for f in frames]
    assert sum(changed) >= 4


def test_a_start_exactly_on_a_saddle_point_is_escaped():
    grid = np.linspace(-1, 1, 40)
    sources = np.array([np.repeat(grid, 40), np.tile(grid, 40)]) / grid.std()
    white = (np.array([[1, 1], [-1, 1]]) @ sources / np.sqrt(2)).astype(np.float32)
    rotation = ica.find_rotation([white])
    assert rotation.saddles == 1
    assert_allclose(np.abs(rotation.matrix), np.sqrt(0.5), atol=1e-3)


def test_easy_pairs_are_always_oriented():
    for seed in range(100):
        simulation = lc.simulate(2, 1000, density=1, noise="uniform", seed=seed)
        assert lc.fit(simulation.frame).order == simulation.order, seed


def test_it_converges_where_plain_fastica_oscillates():
    fits = [lc.fit(lc.simulate(10, 100, seed=seed).frame) for seed in range(30)]
    assert sum(fit.steps.rotation.converged for fit in fits) >= 29


def test_a_run_that_does_not_converge_says_so(monkeypatch):
    monkeypatch.setattr(ica, "MAX_ITERATIONS", 8)
    assert "no-convergence" in codes(lc.fit(lc.simulate(10, 100, noise="gaussian").frame))


def test_a_wrong_given_order_is_imposed_and_fails_the_diagnostic():
    simulation = lc.simulate(5, 2000, generator="2011", noise="laplace", density=3, seed=2)
    right, wrong = lc.fit(simulation.frame), lc.fit(simulation.frame, order=simulation.order[::-1])
    assert wrong.order == simulation.order[::-1]
    assert_allclose(wrong.unmixing, right.unmixing)
    assert "not-triangular" in codes(wrong) - codes(right)


def test_too_few_rows_for_the_variables_is_a_caveat():
    assert "few-rows" in codes(lc.fit(lc.simulate(20, 500).frame))
    assert "few-rows" not in codes(lc.fit(lc.simulate(20, 1000).frame))


@pytest.mark.parametrize("order", [["x1", "x2"], ["x1", "x2", "x2"], ["x1", "x2", "y"]])
def test_an_order_must_name_each_column_once(order):
    with pytest.raises(lc.InputError, match=r"x3|'y'"):
        lc.fit(lc.simulate(3, 200).frame, order=order)
