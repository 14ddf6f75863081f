from itertools import permutations

import numpy as np
import pandas as pd
import pytest

import lingam_core as lc
from lingam_core.estimators import search
from lingam_core.stats.likelihood import entropy_search


def errors(frame, truth, method="search", pruner="efficient"):
    return lc.score(lc.prune(lc.fit(frame, method), pruner), truth).shd


def totals(simulations, change=lambda frame: frame):
    """The errors of the search, and of DirectLiNGAM as the lingam package prunes it."""
    tables = [(change(simulation.frame), simulation.graph) for simulation in simulations]
    ours = sum(errors(*table) for table in tables)
    return ours, sum(errors(*table, "direct", "adaptive-lasso") for table in tables)


def test_it_beats_direct_lingam_on_each_generator_and_makes_under_half_its_errors_in_all():
    ours, theirs = np.transpose(
        [
            totals(lc.simulate(16, 200, generator=generator, seed=seed) for seed in range(8))
            for generator in ("2006", "2011", "hubs")
        ]
    )
    assert (ours < theirs).all()
    assert ours.sum() < 0.5 * theirs.sum()


@pytest.mark.parametrize("flaw", ["outliers", "nonlinear", "hidden_cause"])
def test_it_is_no_worse_than_direct_lingam_when_an_assumption_fails(flaw):
    ours, theirs = totals(lc.simulate(10, 500, seed=s, **{flaw: True}) for s in range(8))
    assert ours <= theirs


def test_it_is_no_worse_than_direct_lingam_on_rounded_values():
    simulations = (lc.simulate(10, 500, generator="2011", seed=s) for s in range(8))
    ours, theirs = totals(simulations, lambda frame: (3 * frame / frame.std()).round())
    assert ours <= theirs


@pytest.mark.parametrize(
    ("table", "edges"),
    [("light_tunnel_small", "light_tunnel_small_truth"), ("sachs_observational", "sachs_truth_17")],
)
def test_it_is_no_worse_than_direct_lingam_on_real_data(shared_data, table, edges):
    frame, known = (pd.read_csv(shared_data / "tables" / f"{name}.csv") for name in (table, edges))
    truth = lc.Graph.from_edges((cause, effect, 1) for cause, effect in known.to_numpy())
    assert errors(frame, truth) <= errors(frame, truth, "direct", "adaptive-lasso")


def test_sparsity_alone_usually_orients_colliders_with_gaussian_errors():
    truth = lc.Graph.from_edges([("a", "c", 1), ("b", "c", 1), ("c", "d", 1), ("e", "d", 1)])
    frames = [
        lc.simulate_from(truth, 1000, noise="gaussian", seed=seed).frame for seed in range(30)
    ]
    ours, theirs = (
        sum(errors(frame, truth, method) == 0 for frame in frames)
        for method in ("search", "direct")
    )
    assert ours >= 24 > 2 * theirs


@pytest.mark.parametrize("seed", range(5))
def test_no_order_of_five_variables_costs_less_than_the_one_found(seed):
    fit = lc.fit(lc.simulate(5, 100, density=3, seed=seed).frame, "direct")
    sample, order = fit.sample, fit.sequence.tolist()[::-1]
    searcher, start = entropy_search(
        sample.standardised.T, sample.correlation, fit.constraints, order, lambda: None
    )
    found = searcher.improve(start, np.random.default_rng(0), 50, 1e6, thorough=True).end
    least = min(searcher.start(list(one), [0] * 5).cost for one in permutations(range(5)))
    assert found.cost <= least + 1e-4


def test_the_record_adds_up():
    first = lc.fit(lc.simulate(20, 100, generator="hubs").frame, "search").steps.first
    saved = sum(slide.change for slide in first.slides)
    assert saved < 0
    assert first.start.cost + saved == pytest.approx(first.climbed.cost)
    assert first.end.cost <= min(first.climbed.cost, *first.shakes) + 1e-3


def test_a_misrecorded_value_is_named_and_does_no_harm():
    simulation = lc.simulate(6, 500, generator="2011", density=3, noise="uniform", seed=1)
    frame = simulation.frame.copy()
    frame.loc[41, simulation.order[1]] = 99999
    graph = lc.prune(lc.fit(frame, "search"), "efficient")
    assert lc.score(graph, simulation.graph).shd == 0
    [caveat] = [caveat for caveat in graph.caveats if caveat.code == "strays"]
    assert caveat.text.startswith("Row 42 ")


def test_a_tall_table_is_thinned_without_losing_a_rare_value(monkeypatch):
    monkeypatch.setattr(search, "ENTROPY_CELLS", 0)
    simulation = lc.simulate(5, 30_000, generator="2011", seed=3)
    assert errors(simulation.frame, simulation.graph) == 0
    with_flag = simulation.frame.assign(flag=np.arange(30_000) == 7)
    assert errors(with_flag, simulation.graph) <= 1


def test_running_out_of_effort_is_reported(monkeypatch):
    frame = lc.simulate(20, 50, generator="hubs").frame
    assert "no-convergence" not in [caveat.code for caveat in lc.fit(frame, "search").caveats]
    monkeypatch.setattr(search, "EFFORT", 0)
    assert "no-convergence" in [caveat.code for caveat in lc.fit(frame, "search").caveats]


@pytest.mark.parametrize("method", ["direct", "search"])
def test_a_given_order_needs_no_work(method):
    simulation, calls = lc.simulate(6, 100), []
    fit = lc.fit(simulation.frame, method, order=simulation.order, progress=calls.append)
    assert fit.order == simulation.order
    assert not calls
