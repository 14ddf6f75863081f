import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lingam_core as lc
from lingam_core.timeseries.unrolled import unrolled_graph

PEER = json.loads((Path(__file__).parents[1] / "reference" / "lingam_var.json").read_text())


@pytest.mark.parametrize("method", lc.ESTIMATORS)
@pytest.mark.parametrize("pruner", lc.PRUNERS)
def test_every_method_recovers_a_simulated_var(method, pruner):
    made = lc.simulate_var(3, 3000, lags=2, noise="uniform", seed=3)
    fitted = lc.fit_var(made.frame, method=method)
    graph = fitted.prune(pruner, 0.001)
    assert fitted.lags == 2
    score = lc.score(graph, unrolled_graph(made.effects, fitted.names))
    assert score.false + score.reversed <= 1
    assert score.recall > (0.5 if pruner == "pc" else 0.85)  # PC is the over-pruning baseline
    assert not graph.adjacency[:-3].any()


@pytest.mark.parametrize("case", PEER["cases"], ids=lambda case: case["seed"])
def test_agrees_with_the_lingam_package(case):
    made = lc.simulate_var(case["variables"], case["points"], lags=case["lags"], seed=case["seed"])
    ours = lc.fit_var(made.frame, 4, method="direct").prune("adaptive-lasso").effects
    # Both refit by least squares, so they differ only where one keeps a weak edge.
    assert_allclose(ours, case["effects"], atol=0.12)
    assert np.mean((ours != 0) == (np.array(case["effects"]) != 0)) > 0.9


def test_bic_and_the_lagged_weights_match_statsmodels():
    from statsmodels.tsa.api import VAR

    frame = lc.simulate_var(3, 600, lags=2).frame * [1, 100, 0.01] + 5
    fitted, theirs = lc.fit_var(frame, 5), VAR(frame.to_numpy())
    assert_allclose(fitted.bic, theirs.select_order(5).ics["bic"][1:], atol=1e-9)
    expected = (np.eye(3) - fitted.effects[0]) @ theirs.fit(fitted.lags).coefs
    assert_allclose(fitted.effects[1:], expected, rtol=1e-6)


def test_the_result_depends_on_the_chosen_order_alone():
    frame = lc.simulate_var(4, 1000, lags=2, seed=1).frame
    first, *others = lc.fit_var(frame, 3), lc.fit_var(frame, 12), lc.fit_var(frame, 1, lags=2)
    for other in others:
        assert_array_equal(other.effects, first.effects)
        assert_array_equal(other.prune().effects, first.prune().effects)


def test_edges_name_the_series_and_the_lag():
    graph = lc.fit_var(lc.simulate_var(3, lags=2).frame).prune()
    assert len(graph.edges) == graph.n_edges
    for edge in graph.edges.itertuples():
        cell = edge.lag, graph.series.index(edge.effect), graph.series.index(edge.cause)
        assert graph.effects[cell] == edge.weight


def test_a_newest_first_table_with_gaps_gives_the_same_graph():
    made = lc.simulate_var(3, 3000, noise="uniform")
    table = made.frame.assign(date=pd.date_range("2000", periods=3000)).drop(range(0, 3000, 9))
    fitted = lc.fit_var(table[::-1])
    assert_allclose(fitted.prune("pac", 0.001).effects, made.effects, atol=0.06)
    assert {"newest-first", "gaps"} <= {caveat.code for caveat in fitted.caveats}


def test_knowledge_binds_the_present_step():
    made = lc.simulate_var(2, noise="uniform")
    effect, cause = made.frame.columns[np.argwhere(made.effects[0])[0]]
    fitted = lc.fit_var(made.frame, knowledge=lc.Knowledge(tiers=[[effect], [cause]]))
    assert fitted.order == [effect, cause]


def test_random_walks_carry_a_caveat():
    frame = lc.simulate_var(2, 500).frame
    assert not lc.fit_var(frame).caveats
    assert "not-stationary" in [caveat.code for caveat in lc.fit_var(frame.cumsum()).caveats]


@pytest.mark.parametrize("pruner", ["modelfit", "pac"])
def test_gas_rate_drives_co2_after_a_delay(shared_data, pruner):
    fitted = lc.fit_var(pd.read_csv(shared_data / "series" / "gas_furnace.csv"))
    across = fitted.prune(pruner).edges.query("cause != effect")
    assert fitted.names == ("gas_rate", "co2")
    assert set(across["cause"]) == {"gas_rate"}
    strongest = across.loc[across["weight"].abs().idxmax()]
    assert strongest["lag"] >= 3
    assert strongest["weight"] < 0


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda frame: frame[["x1"]], {}, "at least two series"),
        (lambda frame: frame.assign(x2=1.0), {}, "'x2' is constant"),
        (lambda frame: frame.assign(x2=frame["x1"].shift()), {}, "follows exactly"),
        (lambda frame: frame[:15], {}, "need 18 windows"),
        (lambda frame: frame, {"lags": 0}, "number of lags is 0"),
    ],
)
def test_bad_input_is_refused(change, options, message):
    with pytest.raises(lc.InputError, match=message):
        lc.fit_var(change(lc.simulate_var(3, 200).frame), **options)
