import numpy as np
import pytest

import lingam_core as lc


def in_true_order(*size, **recipe):
    simulation = lc.simulate(*size, **recipe)
    return lc.fit(simulation.frame, "direct", order=simulation.order), simulation.graph.adjacency


@pytest.mark.parametrize("noise", ["2006", "2011", "exponential", "student-t", "gaussian"])
def test_it_holds_its_level_with_100_rows(noise):
    alphas, kept, absent = np.array([0.01, 0.05, 0.2]), 0, 0
    for seed in range(40):
        fit, truth = in_true_order(10, 100, generator="2011", noise=noise, seed=seed)
        path = lc.pruning_path(fit, "efficient", alphas=alphas.tolist())
        kept += (path.kept & ~truth).sum(axis=(1, 2))
        absent += (fit.allowed & ~truth).sum()
    # Three binomial standard errors above α, and not so far below it that the test is idle.
    assert (kept / absent < alphas + 3 * np.sqrt(alphas / absent)).all()
    assert (kept / absent > alphas / 4).all()


@pytest.mark.parametrize(
    ("noise", "share"), [("exponential", 0.7), ("bimodal", 0.7), ("gaussian", 1.15)]
)
def test_it_misses_fewer_edges_than_least_squares_and_loses_little_on_gaussians(noise, share):
    missed = {"efficient": 0, "pac": 0}
    for seed in range(12):
        fit, truth = in_true_order(8, 400, density=3, noise=noise, seed=seed)
        for pruner in missed:
            missed[pruner] += (truth & ~lc.prune(fit, pruner, 0.01).adjacency).sum()
    assert missed["efficient"] < share * missed["pac"]


def test_the_default_level_is_a_slider_stop_and_stricter_for_sparse_graphs():
    default = lc.PRUNERS["efficient"].default_alpha
    sparse = default(in_true_order(30, 1000, generator="2011")[0])
    dense = default(in_true_order(10, 500, density=9)[0])
    assert {sparse, dense} <= set(lc.ALPHAS)
    assert sparse < 0.001 < 0.02 < dense


@pytest.mark.parametrize("alpha", [0.001, 0.05, 0.4])
def test_every_ruling_agrees_with_its_p_value(alpha):
    for seed in range(5):
        fit, _ = in_true_order(10, 100, density=3, seed=seed)
        evidence = lc.prune(fit, "efficient", alpha).evidence
        assert (evidence.kept == (evidence.p_value <= alpha)).all()
        assert (evidence.kept == evidence.reason.str.startswith("Kept")).all()


@pytest.mark.parametrize(("weight", "edges"), [(0.3, 0), (3, 1)])
def test_of_two_near_copies_one_is_kept_only_if_the_link_is_overwhelming(weight, edges):
    cause, blur, error = np.random.default_rng(0).normal(size=(3, 200))
    values = np.column_stack([cause, cause + 0.01 * blur, weight * cause + error])
    evidence = lc.prune(lc.fit(values, order=["x1", "x2", "x3"]), "efficient", 0.01).evidence
    into_last = evidence[evidence.effect == "x3"]
    assert into_last.kept.sum() == edges
    assert into_last.reason.str.contains("cannot tell it from").sum() == 1 - edges


@pytest.mark.parametrize("seed", range(6))
def test_units_signs_and_column_order_change_no_statistic(seed):
    rng, simulation = np.random.default_rng(seed), lc.simulate(8, 200, density=3, seed=seed)
    changed = (simulation.frame * rng.normal(size=8) ** 5).iloc[:, rng.permutation(8)]
    first, second = (
        lc.prune(lc.fit(frame, "direct", order=simulation.order), "efficient")
        .evidence.set_index(["cause", "effect"])
        .sort_index()
        for frame in (simulation.frame, changed)
    )
    assert first.kept.equals(second.kept)
    assert np.allclose(first.statistic.abs(), second.statistic.abs(), atol=1e-3)
