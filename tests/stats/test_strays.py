import numpy as np
import pytest

import lingam_core as lc
from lingam_core.stats.strays import far_rows, stray_rows


def strays_of(simulation):
    table = lc.fit(simulation.frame, "direct", order=simulation.order).sample.standardised
    order = np.array([simulation.frame.columns.get_loc(name) for name in simulation.order])
    return set(np.flatnonzero(stray_rows(table, far_rows(table), order)))


@pytest.mark.parametrize("noise", ["2006", "2011", "student-t", "exponential"])
def test_heavy_tails_are_seldom_taken_for_mistakes(noise):
    alarms = [bool(strays_of(lc.simulate(10, 500, noise=noise, seed=seed))) for seed in range(40)]
    assert sum(alarms) <= 3


def test_misrecorded_rows_are_found():
    found = right = spoiled = 0
    for seed in range(10):
        simulation = lc.simulate(10, 1000, density=3, outliers=True, seed=seed)
        strays = strays_of(simulation)
        found, spoiled = found + len(strays), spoiled + len(simulation.outlier_rows)
        right += len(strays & set(simulation.outlier_rows))
    # A wrong value in a variable with no effects breaks one equation only, and is let through.
    assert right > 0.6 * spoiled
    assert right > 0.75 * found


def test_rows_are_kept_if_a_column_would_be_constant_without_them():
    table = np.random.default_rng(0).normal(size=(500, 3))
    table[:, 0] = np.arange(500) < 3
    assert not far_rows(table)[:3].all()
