from dataclasses import replace

import pytest

from lingam_core.experiments import EXPERIMENTS, stream
from tests.pages.harness import open_page, rerun, words


def opened(name, **more):
    state = {f"experiments.{key}": value for key, value in {"name": name, **more}.items()}
    return open_page("experiments", state=state)


@pytest.mark.parametrize("name", [*EXPERIMENTS, "sweep"])
def test_nothing_is_shown_until_it_is_asked_for(name):
    app = opened(name)
    assert not app.get("plotly_chart")
    assert app.button(key="experiments.run").label == "Run"
    assert ("does not reproduce" in words(app)) == name.startswith("hao")


def test_a_run_gives_a_chart_verdicts_and_downloads_for_its_own_seed_only(monkeypatch):
    entry = EXPERIMENTS["hao-figure-1"]
    small = entry._replace(quick=replace(entry.quick, trials=4))
    monkeypatch.setitem(EXPERIMENTS, "hao-figure-1", small)
    app = rerun(opened("hao-figure-1").button(key="experiments.run").click())
    assert "Finished 24 tables" in words(app)
    assert "PaC minus PC, in recall" in words(app)
    assert len(app.get("plotly_chart")) == 1
    assert len(app.get("download_button")) == 2
    assert not rerun(app.number_input(key="experiments.seed").set_value(1)).get("plotly_chart")


def test_a_stopped_run_keeps_its_results_and_can_go_on(monkeypatch):
    entry = EXPERIMENTS["2006-table-1"]
    study = replace(entry.quick, trials=2)
    monkeypatch.setitem(EXPERIMENTS, "2006-table-1", entry._replace(quick=study))
    begun = repr({"full": False}), next(stream(study, workers=1))
    app = opened("2006-table-1", latest={"2006-table-1": begun})
    assert "Stopped after 1 of 12" in words(app)
    assert app.button(key="experiments.run").label == "Continue"
    assert "Finished 12 tables" in words(rerun(app.button(key="experiments.run").click()))


@pytest.mark.parametrize("vary", ["rows", "density", "alpha", "noise", "generator", "broken"])
def test_a_sweep_runs(vary):
    app = rerun(opened("sweep", vary=vary, trials=2).button(key="experiments.run").click())
    assert list(app.dataframe[0].value) == [vary, "PaC", "MODELFIT", "Adaptive lasso"]


def test_a_sweep_past_its_limits_is_refused():
    app = opened("sweep", vary="variables", rows=100_000)
    assert "at most 1,000,000 cells" in words(app)
    assert not app.button
