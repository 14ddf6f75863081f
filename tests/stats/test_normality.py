import numpy as np
import pytest
from scipy import stats

from lingam_core.simulate.noise import power_noise
from lingam_core.stats.normality import error_normality, normality_p


@pytest.mark.parametrize("size", [12, 50, 999, 5000])
def test_p_values_match_scipy(size):
    values = np.random.default_rng(size).standard_t(30, (5, size))
    assert normality_p(values) == pytest.approx(stats.shapiro(values, axis=1).pvalue, rel=1e-3)


@pytest.mark.parametrize(("size", "trials"), [(10, 2000), (12_001, 400)])
def test_the_level_holds_outside_the_published_range(size, trials):
    values = np.random.default_rng(0).standard_normal((trials, size))
    assert (normality_p(values) < 0.05).mean() == pytest.approx(0.05, abs=0.03)


def test_a_long_table_reveals_a_departure_too_slight_for_the_first_look():
    rng = np.random.default_rng(0)
    table = np.column_stack([power_noise(rng, 100_000, 1.04), rng.standard_normal(100_000)])
    slight, gaussian = error_normality(table, np.zeros((2, 2)))
    assert slight < 1e-4
    assert gaussian > 0.001


def test_the_values_are_left_as_they_were():
    values = np.arange(20.0)[::-1]
    normality_p(values)
    assert values.tolist() == list(range(19, -1, -1))
