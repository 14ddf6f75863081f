"""Each lesson's text, claim by claim, over many seeds."""

from itertools import permutations

import numpy as np
import pytest

from lingam_core.analysis.scores import score
from lingam_core.demonstrations import (
    breaking,
    direction,
    doing,
    duel,
    real_data,
    rotation,
    time_arrow,
    trade_off,
    unmixing,
)

SEEDS = range(20)


def nearly_always(outcomes):
    outcomes = list(outcomes)
    return sum(map(bool, outcomes)) >= 0.9 * len(outcomes)


@pytest.mark.parametrize(
    ("shape", "related"),
    [
        ("chain", (True, False, True)),
        ("fork", (True, False, False)),
        ("collider", (False, True, False)),
    ],
)
def test_watching_holding_and_setting(shape, related):
    for action, expected in zip(doing.ACTIONS, related, strict=True):
        results = [doing.see_or_do(shape, action, seed) for seed in SEEDS]
        assert nearly_always(result.related == expected for result in results), action
        assert all(("goes with" in result.finding) == result.related for result in results)


def test_the_residuals_give_the_direction_unless_the_noise_is_gaussian():
    runs = [direction.both_ways(seed) for seed in SEEDS]
    for stop in (0, 4, 26, -1):
        assert nearly_always("says x → y" in run[stop].finding for run in runs), stop
    assert nearly_always("cannot tell" in run[direction.GAUSSIAN_STOP].finding for run in runs)
    assert not any("says y → x" in result.finding for run in runs for result in run)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_peak_unmixes_the_errors_and_fastica_reaches_it(seed):
    result = rotation.turning(seed)
    cause = result.simulation.frame["x"]
    assert np.abs(np.corrcoef(cause, result.clouds[result.peak])[0, 1:]).max() > 0.99
    assert all(abs(np.corrcoef(cloud)[0, 1]) < 1e-9 for cloud in result.clouds[::10])
    assert result.contrast[0] < 0.7, "the lesson must not open on its answer"
    angle = 0
    for _ in range(6):
        angle = result.fastica[angle]
    assert "This is the peak" in result.finding(angle)


@pytest.mark.parametrize("seed", range(10))
def test_each_puzzle_has_one_solution_which_is_the_truth(seed):
    game, orders = unmixing.puzzle(seed), list(permutations(range(4)))
    (rows,) = (order for order in orders if "Solved" in game.rows_finding(order))
    (order,) = (order for order in orders if "Solved" in game.order_finding(order))
    assert rows == max(orders, key=lambda rows: np.abs(game.unmixing(rows).diagonal()).min())
    assert [unmixing.TRUTH.names[column] for column in order] == ["sun", "heat", "thirst", "sales"]
    assert orders[0] not in (rows, order)


def test_units_change_the_published_graph_alone():
    games = [unmixing.puzzle(seed).simulation for seed in SEEDS]
    pairs = [[unmixing.change_units(game, factor) for factor in (1, 10_000)] for game in games]
    assert all(score(a.unit_free, b.unit_free).shd == 0 for a, b in pairs)
    assert nearly_always(score(a.published, b.published).shd for a, b in pairs)


@pytest.mark.parametrize("seed", range(5))
def test_rows_cure_missed_edges_and_variables_add_false_ones(seed):
    sizes = (10, 200), (10, 10_000), (30, 200)
    few, many, wide = (trade_off.trade_off(*size, seed) for size in sizes)
    usual = trade_off.LEVELS.index(0.05)
    assert many.missed[usual] < 0.5 * few.missed[usual]
    assert many.false[usual] > 0.3 * few.false[usual]
    assert wide.false[usual] > 4 * few.false[usual]
    assert max(many.best_alpha, wide.best_alpha) < 0.05


@pytest.mark.parametrize("seed", range(0, 100, duel.TABLES))
def test_each_pruner_wins_its_case(seed):
    sparse, drowned = duel.duel("sparse", seed), duel.duel("drowned", seed)
    assert sparse.pac_wins > 2 * sparse.modelfit_wins
    assert drowned.modelfit_wins > 2 * drowned.pac_wins


@pytest.mark.parametrize("what", ["gaussian", "hidden", "curve"])
def test_each_break_is_noticed_by_its_check(what):
    results = [breaking.break_it(what, seed) for seed in SEEDS]
    assert nearly_always(not result.checks[result.concerned].passed for result in results)
    if what == "hidden":
        assert nearly_always(result.errors for result in results)
    if what == "gaussian":
        assert nearly_always(result.checks.graph.undecided.any() for result in results)


def test_few_rows_give_wrong_graphs_that_the_checks_on_pairs_miss():
    results = [breaking.break_it("few", seed) for seed in SEEDS]
    assert nearly_always(result.errors for result in results)
    assert nearly_always(result.checks["independence"].passed for result in results)
    assert np.mean([breaking.break_it("nothing", seed).errors for seed in SEEDS]) < 0.3


@pytest.mark.parametrize("seed", range(0, 60, time_arrow.SERIES))
def test_which_series_come_out_forward(seed):
    results = {name: time_arrow.time_arrow(name, 3000, seed) for name in time_arrow.PROCESSES}
    assert results["ar1"].forward >= 19
    assert results["gaussian"].forward <= 14
    assert results["walk"].forward <= 16
    long = time_arrow.time_arrow("ar2", 30_000, seed).graph.matrix
    assert (long[1, 0], *long[2, :2]) == pytest.approx((0.4 / 0.6, 0.4, 0.4), abs=0.03)


@pytest.mark.parametrize("seed", range(3))
def test_the_real_success_and_the_failures(seed):
    success, unstable, stable = (real_data.audit(case, seed) for case in real_data.CASES)
    assert success.finding.startswith("All 3 known edges")
    assert success.stable == 3
    assert unstable.stable_but_wrong == 0 < score(unstable.checks.graph, unstable.truth).shd
    assert stable.stable_but_wrong >= 1
    assert success.checks.failed
    assert stable.checks.failed
