import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

import lingam_core as lc

CHAIN = lc.Graph.from_edges([("a", "b", 0.8), ("b", "c", 0.8)])


def checked(frame, **options):
    return lc.check(lc.prune(lc.fit(frame, **options)))


def failures(checks):
    return [check.code for check in checks.failed]


@pytest.mark.parametrize(
    "design",
    [
        {"variables": 6, "rows": 1000},
        {"variables": 6, "rows": 500, "noise": "student-t"},
        {"variables": 12, "rows": 150, "noise": "exponential"},
    ],
)
def test_true_models_rarely_raise_an_alarm(design):
    found = [checked(lc.simulate(**design, seed=seed).frame) for seed in range(60)]
    for code in ("independence", "linearity", "rows"):
        # A true rate of 5% gives more than 8 of 60 three times in a thousand.
        assert sum(not checks[code].passed for checks in found) <= 8, code


def test_a_hidden_cause_is_found_and_placed():
    simulations = [lc.simulate(5, 4000, hidden_cause=True, seed=seed) for seed in range(15)]
    found = [checked(simulation.frame)["independence"] for simulation in simulations]
    named = [set(s.confounded) <= set(c.variables) for s, c in zip(simulations, found, strict=True)]
    assert sum(named) >= 12
    assert sum("missing from the table" in check.verdict for check in found) >= 12


def test_a_curve_is_found_whichever_way_the_estimator_ordered_its_ends():
    placed = 0
    for seed in range(15):
        simulation = lc.simulate(5, nonlinear=True, seed=seed)
        checks = checked(simulation.frame)
        placed += checks["linearity"].variables[:2] == simulation.curved
        assert not checks["linearity"].passed
    assert placed >= 12


def test_a_misrecorded_value_is_pointed_out():
    advice = checked(lc.simulate(5, outliers=True).frame)["independence"].advice
    assert advice.startswith("First look at the value")


def test_the_gaussian_check_agrees_with_the_caveat():
    checks = checked(lc.simulate_from(CHAIN, noise="gaussian").frame)
    assert failures(checks) == ["gaussian"]
    assert set(checks["gaussian"].variables) == {"a", "b", "c"}
    assert checks.summary == "1 of 5 checks fails: Gaussian errors."


@pytest.mark.parametrize(("p_value", "words"), [(0.03, "could be chance"), (0.001, "1 of 5")])
def test_a_lone_narrow_failure_is_called_borderline(p_value, words):
    checks = checked(lc.simulate_from(CHAIN, noise="uniform").frame)
    *others, last = checks
    failed = replace(last, status="failed", p_value=p_value)
    assert words in replace(checks, checks=(*others, failed)).summary


def test_a_missing_edge_is_blamed_on_the_graph_and_not_on_a_hidden_cause():
    frame = lc.simulate_from(CHAIN, noise="uniform").frame
    knowledge = lc.Knowledge(forbidden=[("a", "b"), ("b", "a")])
    checks = checked(frame, order=list("abc"), knowledge=knowledge)
    assert failures(checks) == ["fit"]
    assert checks["fit"].variables == ("a", "b")
    assert "Your knowledge forbids a → b" in checks["fit"].advice


def test_partial_correlations_match_those_of_residuals():
    frame = lc.simulate_from(CHAIN, noise="uniform").frame
    left = [frame[v] - np.polyval(np.polyfit(frame.b, frame[v], 1), frame.b) for v in "ac"]
    tests = checked(frame)["fit"].tests
    assert tests.partial_correlation.tolist() == pytest.approx([np.corrcoef(left)[0, 1]])


def test_a_full_graph_cannot_be_tested_for_fit():
    checks = checked(lc.simulate(2, generator="2011").frame)
    assert checks["fit"].status == "untested"
    assert checks["fit"].passed


def test_a_wrong_order_is_blamed_on_the_estimator():
    fit = lc.fit(lc.simulate_from(CHAIN, noise="uniform").frame)
    checks = lc.check(lc.prune(replace(fit, sequence=fit.sequence[::-1])))
    assert checks.passed
    assert checks.order_is_doubtful
    assert "rules out b → a and c → b" in checks.caveats[0].text
    assert "order fits the data better" in checks.summary


@pytest.mark.parametrize("memory", [[1, -0.3], [1, 0.3], [1, -1], [1, *[0] * 11, -0.5]])
def test_a_time_series_is_noticed(memory):
    frame = lc.simulate(4, 500).frame
    assert not checked(lfilter([1], memory, frame - frame.mean(), axis=0))["rows"].passed


def test_a_sorted_table_is_not_a_time_series():
    frames = [lc.simulate(5, seed=seed).frame for seed in range(30)]
    found = [checked(frame.sort_values("x2", ascending=False))["rows"] for frame in frames]
    assert sum(not check.passed for check in found) <= 5
    assert all("sorted by x2" in check.verdict for check in found)


def test_a_rising_column_does_not_excuse_a_time_series():
    steps = np.random.default_rng(0).exponential(size=(300, 2))
    frame = pd.DataFrame({"stock": steps[:, 0].cumsum(), "price": (steps[:, 1] - 1).cumsum()})
    assert "sorted by stock, but" in checked(frame)["rows"].verdict


def test_units_and_column_order_change_nothing():
    frame = lc.simulate(5, hidden_cause=True).frame
    before, after = checked(frame), checked((frame * [1e-6, 1, 1e6, 3, 7] + 5).iloc[:, ::-1])
    assert failures(before) == failures(after)
    assert before.table.p_value.tolist() == pytest.approx(
        after.table.p_value.tolist(), rel=0.01, nan_ok=True
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [10, 25, 30_000])
def test_awkward_tables_get_an_answer(rows):
    values = np.random.default_rng(rows).exponential(size=(rows, 6))
    values[:, 0] = np.arange(rows) == 3
    values[:, 1] = values[:, 1] > 1
    checks = checked(values)
    assert checks.table.p_value.dropna().between(0, 1).all()
    assert "nan" not in " ".join(checks.table.verdict)
    assert ("weak-checks" in [caveat.code for caveat in checks.caveats]) == (rows < 200)


def test_memory_is_no_worse_than_linear_in_the_rows():
    graph = lc.prune(lc.fit(lc.simulate(5, 400_000).frame))
    tracemalloc.start()
    lc.check(graph)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * graph.fit.sample.standardised.nbytes


def test_a_graph_without_data_is_refused():
    with pytest.raises(lc.InputError, match="graph with its data"):
        lc.check(CHAIN)


def test_the_airfoil_runs_are_curved_and_come_in_batches(shared_data):
    checks = checked(pd.read_csv(shared_data / "tables" / "airfoil.csv"))
    assert {"linearity", "rows"} <= set(failures(checks))
