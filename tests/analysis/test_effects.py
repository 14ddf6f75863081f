from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import lingam_core as lc
from lingam_core.analysis.effects import Interval, strongest_pair

FORK = lc.Graph.from_edges([("sun", "ice", 1), ("sun", "burns", 2), ("ice", "joy", 0.5)])


@pytest.mark.parametrize("seed", range(10))
def test_totals_paths_and_flows_match_a_full_enumeration(seed):
    simulation = lc.simulate(8, 10, density=4, seed=seed)
    graph, network = simulation.graph, simulation.graph.to_networkx()
    cause, outcome = simulation.order[0], simulation.order[-1]
    paths = {
        tuple(edges): np.prod([network.edges[edge]["weight"] for edge in edges])
        for edges in nx.all_simple_edge_paths(network, cause, outcome)
    }
    total, found = sum(paths.values()), lc.effect(graph, cause, outcome)

    assert lc.total_effects(graph).loc[outcome, cause] == pytest.approx(total)
    assert found.n_paths == len(paths)
    strongest = sorted(paths.values(), key=abs, reverse=True)[:10]
    assert found.paths.effect[:10].tolist() == pytest.approx(strongest)
    assert found.paths.share.sum() == pytest.approx(1)
    for start, end in network.edges:
        through = [value for edges, value in paths.items() if (start, end) in edges]
        cell = graph.names.index(end), graph.names.index(start)
        assert found.flow[cell] == pytest.approx(sum(through) / total)
        assert found.on_path[cell] == bool(through)


def test_a_full_graph_of_equal_paths_is_not_enumerated():
    graph = lc.Graph.from_edges((f"v{a}", f"v{b}", 1) for a, b in combinations(range(120), 2))
    found = lc.effect(graph, "v0", "v119")
    assert found.n_paths == 2**118
    assert found.total == pytest.approx(2.0**118)
    assert len(found.paths) == 11


def test_no_path_means_exactly_no_effect():
    found = lc.effect(FORK, "ice", "burns")
    assert (found.total, found.n_paths, len(found.paths)) == (0, 0, 0)
    assert found.sentence.startswith("No path leads from ice to burns")


@pytest.mark.filterwarnings("error")
def test_paths_that_cancel_have_no_shares():
    graph = lc.Graph.from_edges([("a", "b", 0.1), ("b", "c", 3), ("a", "c", -0.3)])
    assert lc.effect(graph, "a", "c").paths.share.isna().all()


def test_the_sentence_is_in_the_columns_units():
    graph = lc.Graph.from_edges([("dose (mg)", "pulse", -2)])
    frame = lc.simulate_from(graph, 5000, noise="uniform").frame * [3000, 3]
    found = lc.effect(lc.prune(lc.fit(frame)), "dose (mg)", "pulse")
    assert found.total == pytest.approx(-0.002, rel=0.03)
    low, high = -1000 * found.total_interval.high, -1000 * found.total_interval.low
    assert found.sentence == (
        f"Raising dose (mg) by 1,000 lowers pulse by {-1000 * found.total:.3g} on average "
        f"(95% interval: {low:.3g} to {high:.3g}), all of it directly."
    )


def test_an_interval_across_zero_is_worded_both_ways():
    found = replace(lc.effect(FORK, "ice", "joy"), total_interval=Interval(-0.2, 0.9), level=0.9)
    assert "(90% interval: from a fall of 0.2 to a rise of 0.9)" in found.sentence


def test_intervals_cover_true_effects_even_those_too_faint_to_keep():
    truth = lc.Graph.from_edges([("a", "b", 1), ("b", "c", 0.7), ("a", "c", 0.08)])
    covered, was_cut = [], []
    for seed in range(60):
        graph = lc.prune(lc.fit(lc.simulate_from(truth, 300, noise="uniform", seed=seed).frame))
        intervals = lc.effect_intervals(graph, resamples=60, level=0.9, seed=seed)
        found = lc.effect(graph, "a", "c", intervals=intervals)
        direct, total = found.direct_interval, found.total_interval
        covered.append([direct.low <= 0.08 <= direct.high, total.low <= 0.78 <= total.high])
        was_cut.append(found.direct == 0)
    assert np.mean(was_cut) > 0.5
    assert np.mean(covered, axis=0).min() >= 0.8  # 90% less 2.6 standard errors


def test_a_forbidden_edge_has_no_direct_effect_in_any_resample():
    knowledge = lc.Knowledge(forbidden=[("sun", "joy")])
    fit = lc.fit(lc.simulate_from(FORK).frame, knowledge=knowledge)
    row = lc.effect_intervals(fit, resamples=20).table.query("cause == 'sun' and effect == 'joy'")
    assert row[["direct_low", "direct_high"]].to_numpy().tolist() == [[0, 0]]
    assert row.total_low.item() > 0.3


def test_an_undecided_edge_casts_doubt_on_effects():
    graph = lc.prune(lc.fit(lc.simulate(2, generator="2011", noise="gaussian").frame))
    assert lc.effect(graph, "x1", "x2", intervals=False).caveats[0].code == "undecided-effect"
    assert lc.what_if(graph, "x1", 0).caveats[0].code == "undecided-effect"


def test_doing_and_seeing_match_the_truth_and_the_rows():
    frame = lc.simulate_from(FORK, 20_000, noise="uniform").frame + 10
    result = lc.what_if(lc.prune(lc.fit(frame), alpha=0.001), "ice", 12, truth=FORK)
    table = result.table.set_index("variable")
    assert table.doing.to_dict() == pytest.approx({"sun": 0, "burns": 0, "joy": 1}, abs=0.05)
    assert table.truth.tolist() == pytest.approx(table.doing.tolist(), abs=0.05)
    line = np.polyfit(frame.ice, frame.burns, 1)
    assert table.seeing["burns"] == pytest.approx(np.polyval(line, 12) - frame.burns.mean())
    assert "Merely seeing" in result.sentence
    assert not result.caveats
    plain = lc.what_if(FORK, "ice", 12, data=frame.iloc[:, ::-1]).table
    assert plain.seeing.tolist() == pytest.approx(table.seeing.tolist())
    assert lc.what_if(result.graph, "ice", 99).caveats[0].code == "extrapolation"


def test_a_truth_without_weights_is_left_out():
    unweighted = lc.Graph.from_edges([("sun", "ice", np.nan)])
    assert "truth" not in lc.what_if(FORK, "sun", 1, truth=unweighted).table
    with pytest.raises(lc.InputError, match="sun → ice has none"):
        lc.total_effects(unweighted)


def test_a_graph_with_no_edges_still_opens_on_two_variables():
    graph = lc.prune(lc.fit(lc.simulate(3, density=0).frame), alpha=1e-6)
    assert len(set(strongest_pair(graph))) == 2
    assert "moves nothing" in lc.what_if(graph, "x1", 0).sentence


def test_a_table_too_small_to_resample_still_gives_the_effect():
    found = lc.effect(lc.prune(lc.fit(lc.simulate(12, 15).frame)), "x1", "x2")
    assert found.total_interval is None
    assert found.caveats[-1].code == "no-intervals"


def test_bad_questions_are_refused():
    with pytest.raises(lc.InputError, match="both 'sun'"):
        lc.effect(FORK, "sun", "sun")
    with pytest.raises(lc.InputError, match="no variable 'moon'"):
        lc.effect(FORK, "moon", "sun")
    with pytest.raises(lc.InputError, match="finite"):
        lc.what_if(FORK, "sun", np.inf)
