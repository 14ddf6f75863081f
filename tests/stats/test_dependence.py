import numpy as np
import pytest
from statsmodels.stats.multitest import multipletests

from lingam_core.analysis.checks.errors import Errors
from lingam_core.model.sample import Sample
from lingam_core.simulate import simulate
from lingam_core.stats.dependence import waves
from lingam_core.stats.multiple import holm
from lingam_core.stats.serial import drift_basis, serial_tests


def errors_of(values):
    size = values.shape[1]
    return Errors(Sample.of(values, tuple(map(str, range(size)))), np.arange(size))


@pytest.mark.parametrize("noise", ["uniform", "exponential", "student-t", "bimodal", "gaussian"])
def test_single_tests_hold_their_level_although_the_weights_are_estimated(noise):
    simulations = [simulate(8, 600, noise=noise, seed=seed) for seed in range(40)]
    found = [errors_of(s.frame[s.order].to_numpy()) for s in simulations]
    for kind in ("dependence", "curves"):
        p_values = np.array([getattr(e, kind).p_value[np.tril_indices(8, -1)] for e in found])
        assert 0.02 < (p_values < 0.05).mean() < 0.075, kind


def test_a_curves_share_is_what_its_waves_add_to_a_regression():
    rng = np.random.default_rng(0)
    values = rng.uniform(-1, 1, (500, 3)) @ np.triu(np.ones((3, 3)))
    values[:, 2] += values[:, 1] ** 2
    errors = errors_of(values)
    x = errors.sample.standardised
    wider = np.column_stack([x[:, :2], waves(x.T)[0][1].T])
    straight, curved = (np.linalg.lstsq(design, x[:, 2])[1][0] for design in (x[:, :2], wider))
    assert errors.curves.share[2, 1] == pytest.approx(1 - curved / straight, abs=0.01)


def test_a_changing_spread_is_dependence_but_no_curve():
    cause, noise = np.random.default_rng(0).uniform(-1, 1, (2, 2000))
    errors = errors_of(np.column_stack([cause, cause + noise * (1.2 + cause)]))
    assert errors.dependence.p_value[1, 0] < 1e-10
    assert errors.curves.p_value[1, 0] > 0.01


def test_a_binary_cause_has_no_curve_to_test():
    rng = np.random.default_rng(0)
    cause = rng.integers(2, size=500)
    errors = errors_of(np.column_stack([cause, cause + rng.laplace(size=500)]))
    assert errors.curves.p_value[1, 0] == pytest.approx(1)
    assert errors.dependence.p_value[1, 0] > 0.01


@pytest.mark.parametrize("n_rows", [60, 1000])
@pytest.mark.parametrize("is_sorted", [False, True])
def test_the_serial_test_holds_its_level(n_rows, is_sorted):
    rng = np.random.default_rng(0)
    drift = drift_basis(np.sort(rng.laplace(size=n_rows))) if is_sorted else None
    p_values = serial_tests(rng.standard_t(3, (2000, n_rows)), drift).p_value
    assert 0.025 < (p_values < 0.05).mean() < 0.07


def test_holm_matches_statsmodels():
    p_values = np.random.default_rng(0).random(40) ** 4
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])
