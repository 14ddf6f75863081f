from dataclasses import replace

import numpy as np
import pytest

import lingam_core as lc
from lingam_core.experiments import EXPERIMENTS, experiment, hao_sizes, run, stream, sweep
from lingam_core.figures.experiment_tables import readable_table
from lingam_core.figures.experiments import experiment_figure


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_first_result_can_be_shown_and_has_no_verdict_yet(name):
    results = next(stream(experiment(name, full=True), workers=1))
    assert results.done == 1
    assert set(results.summary.trials) <= {0, 1}
    assert experiment_figure(results).data
    assert set(results.verdicts.verdict) <= {"too close to call"}


def test_weights_close_in_on_the_truth_as_rows_grow():
    study = experiment("2006-figure-2")
    results = run(replace(study, points=study.points[:9]), workers=1)
    errors = results.summary.pivot(index="rows", columns="variables", values="rms_error")
    assert (errors.loc[5000] < errors.loc[200] / 3).all()
    large = results.records.query("rows == 5000")
    assert np.corrcoef(large.true, large.estimated)[0, 1] > 0.99


def test_the_2006_rates_are_near_the_published_ones():
    results = run(experiment("2006-table-1", trials=100), workers=1)
    summary = results.summary
    for rate in results.study.measures:
        # 1.5 margins are three standard errors of this small run.
        miss = (summary[rate] - summary[f"{rate}_published"]).abs()
        assert (miss < 1.5 * summary[f"{rate}_margin"]).all()
    assert readable_table(results).iloc[0, 3] == "90.5%"


def test_verdicts_on_figure_1_go_both_ways():
    results = run(experiment("hao-figure-1", trials=15), workers=1)
    verdicts = results.verdicts.set_index("claim").verdict
    assert verdicts["The PC algorithm, used as a pruner, cuts too many true edges."] == "holds"
    assert verdicts["Adaptive lasso is poor on sparse graphs."] == "does not hold"


def test_a_pruner_that_cannot_run_is_shown_as_such():
    results = run(hao_sizes.study(1, variables=10, rows=(40, 200)), workers=1)
    assert set(results.refusals.method) == {"MODELFIT", "Resampling"}
    assert set(results.refusals.rows) == {40}
    assert list(readable_table(results).MODELFIT == "cannot run") == [True, False] * 4
    notes = experiment_figure(results).layout.annotations
    assert sum(note.hovertext == "MODELFIT cannot run here" for note in notes) == 4


def test_a_step_that_would_take_too_long_is_left_out():
    study = sweep("variables", [50], rows=2000, trials=1, limited=True)
    results = run(study, workers=1)
    assert list(results.summary.trials) == [0, 1]
    assert "would take about" in results.refusals.reason[0]


def test_a_sweep_over_alpha_trades_precision_for_recall():
    study = sweep("alpha", [0.0001, 0.3], pruners=["pac", "adaptive-lasso"], trials=8, rows=300)
    summary = run(study, workers=1).summary.set_index(["method", "alpha"])
    strict, loose = summary.loc["PaC", 0.0001], summary.loc["PaC", 0.3]
    assert strict.precision > loose.precision
    assert strict.recall < loose.recall
    assert summary.f1["Adaptive lasso"].nunique() == 1


def test_a_sweep_compares_every_estimator():
    study = sweep(
        "noise",
        ["uniform", "gaussian"],
        estimators=list(lc.ESTIMATORS),
        pruners=["pac"],
        trials=5,
        variables=5,
    )
    f1 = run(study, workers=1).summary.pivot(index="noise", columns="method", values="f1")
    assert f1.shape == (2, len(lc.ESTIMATORS))
    assert (f1.loc["uniform"] > f1.loc["gaussian"] + 0.1).all()


@pytest.mark.parametrize(
    ("vary", "values", "options", "message"),
    [
        ("colour", [1], {}, "no setting 'colour'"),
        ("rows", [], {}, "0 values"),
        ("rows", [100], {"pruners": []}, "0 methods"),
        ("rows", [100], {"pruners": ["shears"]}, "no pruner 'shears'"),
        ("rows", [100.5], {}, "whole numbers"),
        ("rows", [5], {}, "at least 10 rows"),
        ("alpha", [2], {}, "between 0 and 1"),
        ("noise", ["pink"], {}, "no noise 'pink'"),
        ("variables", [1], {}, "from 2 to"),
        ("rows", [100], {"trials": 201, "limited": True}, "up to 200 trials"),
        ("rows", range(100, 109), {"limited": True}, "up to 8 values"),
        ("rows", [100_001], {"limited": True}, "1,000,000 cells"),
        ("variables", [101], {"limited": True}, "up to 100 variables"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_runs(vary, values, options, message):
    with pytest.raises(lc.InputError, match=message):
        sweep(vary, values, **options)
