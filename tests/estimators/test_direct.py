import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lingam_core as lc

STORED = json.loads((Path(__file__).parents[1] / "reference" / "lingam_direct.json").read_text())


def negentropy(values):
    u = (values - values.mean()) / values.std()
    even = np.mean(np.logaddexp(u, -u) - np.log(2))
    return 79.047 * (even - 0.37457) ** 2 + 7.4129 * np.mean(u * np.exp(-(u**2) / 2)) ** 2


def plain_ratios(columns):
    def one_way(x, y):
        return negentropy(x) + negentropy(y - np.polyfit(x, y, 1)[0] * x)

    size = len(columns)
    gains = np.zeros((size, size))
    for i, j in np.argwhere(~np.eye(size, dtype=bool)):
        gains[i, j] = one_way(columns[i], columns[j])
    return gains - gains.T


@pytest.mark.parametrize(("recipe", "order"), STORED, ids=[str(recipe) for recipe, _ in STORED])
def test_the_order_is_that_of_the_lingam_package(recipe, order):
    assert lc.fit(lc.simulate(**recipe).frame, "direct").sequence.tolist() == order


def test_the_first_round_follows_the_formula():
    frame = lc.simulate(5, 400, seed=1).frame
    turn = lc.fit(frame, "direct").steps.round(0)
    # Single precision, on values of up to 0.3.
    assert_allclose(np.nan_to_num(turn.ratios), plain_ratios(frame.to_numpy().T), atol=5e-6)


def test_skipping_pairs_never_changes_the_winner():
    frame = lc.simulate(20, 2000, generator="2011", seed=5).frame
    fit = lc.fit(frame, "direct", knowledge=lc.Knowledge(tiers=[["x3", "x4"], ["x1", "x2"]]))
    for place in range(19):
        turn = fit.steps.round(place)
        assert np.where(turn.candidates, turn.against, np.inf).argmin() == turn.winner


def test_a_value_that_overflows_cosh_is_handled():
    values = lc.simulate(3, 20_000, seed=2).frame.to_numpy().copy()
    values[0, 0] = 1e5
    fit = lc.fit(values, "direct")
    assert np.abs(fit.sample.standardised).max() > 100
    assert_allclose(np.nan_to_num(fit.steps.round(0).ratios), plain_ratios(values.T), atol=1e-4)
