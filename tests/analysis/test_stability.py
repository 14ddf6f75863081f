import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

import lingam_core as lc
from lingam_core.analysis.resampling import resample_rows

SIMULATION = lc.simulate(4, 1000, generator="2011", noise="uniform", density=2.5, seed=1)
FRAME = SIMULATION.frame


def test_strong_edges_are_stable_and_their_intervals_match_least_squares():
    graph = lc.Graph.from_edges([("a", "b", 2)])
    frame = lc.simulate_from(graph, noise="uniform").frame * [10, 1]
    edge = lc.bootstrap(frame, resamples=400).edges.iloc[0]
    (slope, _), covariance = np.polyfit(frame.a, frame.b, 1, cov=True)
    margin = 1.96 * covariance[0, 0] ** 0.5
    assert (edge.cause, edge.effect, edge.share) == ("a", "b", 1)
    assert [edge.low, edge.high] == pytest.approx([slope - margin, slope + margin], abs=margin / 4)


def test_gaussian_edges_flip_and_the_three_shares_add_up():
    result = lc.bootstrap(lc.simulate(4, noise="gaussian").frame, resamples=50)
    edges, positions = result.edges, result.positions
    assert (edges.share + edges.reversed + edges.absent).to_numpy() == pytest.approx(1)
    assert edges[edges.in_graph].reversed.mean() > 0.15
    assert (positions.high - positions.low).min() >= 2
    assert result.place_shares.sum(axis=0) == pytest.approx(1)


def test_it_is_seeded_and_leaves_the_graph_untouched():
    graph = lc.prune(lc.fit(FRAME))
    before = graph.edges, graph.fit.sample.frame
    first, again, other = (lc.bootstrap(graph, resamples=20, seed=seed) for seed in (1, 1, 2))
    pd.testing.assert_frame_equal(first.edges, again.edges)
    assert not np.array_equal(first.weights, other.weights)
    pd.testing.assert_frame_equal(graph.edges, before[0])
    pd.testing.assert_frame_equal(graph.fit.sample.frame, before[1])


@pytest.mark.parametrize("method", lc.ESTIMATORS)
def test_every_resample_obeys_knowledge_and_a_given_order(method):
    edge = SIMULATION.graph.edges.iloc[0]
    knowledge = lc.Knowledge(required=[(edge.effect, edge.cause)])
    edges = lc.bootstrap(FRAME, method, knowledge=knowledge, resamples=10).edges
    assert edges.set_index(["cause", "effect"]).share[edge.effect, edge.cause] == 1
    imposed = lc.prune(lc.fit(FRAME, method, order=SIMULATION.order[::-1]))
    assert (lc.bootstrap(imposed, resamples=10).orders == imposed.fit.sequence).all()


@pytest.mark.parametrize("pruner", lc.PRUNERS)
def test_every_pruner_can_be_resampled(pruner):
    result = lc.bootstrap(FRAME, pruner=pruner, resamples=10)
    assert result.resamples == 10
    assert result.share[SIMULATION.graph.adjacency].mean() > 0.8


def test_blocks_are_runs_and_favour_no_row():
    rng = np.random.default_rng(0)
    draws = np.array([resample_rows(rng, 23, 5) for _ in range(2000)])
    assert (np.diff(draws[:, :5]) % 23 == 1).all()
    assert np.bincount(draws.ravel()) / 2000 == pytest.approx(1, abs=0.1)


def test_a_time_series_is_resampled_in_blocks_and_a_sorted_table_is_not():
    series = lfilter([1], [1, -0.8], FRAME, axis=0)
    chosen, single = (lc.bootstrap(series, resamples=60, block=block) for block in (None, 1))
    widths = [np.std(r.weights, axis=0)[SIMULATION.graph.adjacency] for r in (chosen, single)]
    assert chosen.block > 10
    assert np.median(widths[0] / widths[1]) > 1
    assert lc.bootstrap(FRAME.sort_values("x1"), resamples=10).block == 1


@pytest.mark.filterwarnings("error")
def test_resamples_with_a_constant_column_are_counted_and_left_out():
    result = lc.bootstrap(FRAME.assign(rare=1.0 * (FRAME.index == 7)), resamples=40)
    assert 10 < result.resamples < 40
    assert f"{40 - result.resamples} of 40" in result.caveats[-1].text


def test_a_table_too_small_to_resample_is_refused():
    with pytest.raises(lc.InputError, match="Add rows"):
        lc.bootstrap(lc.simulate(12, 15).frame, resamples=20)


def test_progress_rises_to_one_and_can_stop_the_job():
    seen = []
    lc.bootstrap(FRAME, resamples=10, progress=seen.append)
    assert seen == sorted(seen)
    assert seen[-1] == 1
    with pytest.raises(ZeroDivisionError):
        lc.bootstrap(FRAME, progress=lambda done: 1 / 0)


@pytest.mark.parametrize(
    "options",
    [
        {"resamples": 0},
        {"resamples": 10**9},
        {"block": 0},
        {"block": 2.5},
        {"level": 95},
        {"seed": -1},
    ],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(lc.InputError):
        lc.bootstrap(FRAME, **options)
