import numpy as np
import plotly.graph_objects as go
import pytest

import lingam_core as lc
from lingam_core import experiments
from lingam_core.figures.plot import FIGURES

NAME = "<b>$a$</b>"


@pytest.fixture(scope="module")
def results():
    simulation = lc.simulate_from(lc.Graph.from_edges([(NAME, "b", 1), ("b", "c", -1)]), 400)
    fit = lc.fit(simulation.frame)
    graph = lc.prune(fit)
    checks, series = lc.check(graph), lc.simulate_ar([0.5], 300)
    var = lc.fit_var(simulation.frame, max_lags=1)
    found = [
        *(simulation, simulation.graph, lc.prepare(simulation.frame), lc.EXAMPLES["galton"].load()),
        *(fit, lc.pruning_path(fit), lc.score(graph, simulation.graph), lc.compare_pruners(fit)),
        *(lc.Knowledge(roots=[NAME]), checks, checks["gaussian"], lc.total_effects(graph)),
        *(lc.bootstrap(graph, resamples=20), lc.effect_intervals(graph, resamples=50)),
        *(lc.effect(graph, NAME, "c", intervals=False), lc.what_if(graph, NAME, 1)),
        *(series, series.series, lc.in_time_order(series.frame), lc.correlogram(series.series)),
        *(lc.fit_ar(series.series), lc.diagnose(series.series), lc.confounding([0.5, 0.2])),
        lc.arrow_stability(lc.prune(lc.fit_windows(series.series)), resamples=20),
        *(var, var.prune()),
        experiments.run(experiments.experiment("hao-figure-1", trials=1), workers=1),
    ]
    return {type(result).__name__: result for result in found}


@pytest.mark.parametrize("kind", FIGURES)
def test_each_result_has_a_figure_in_which_names_stay_text(results, kind):
    figure = lc.plot(results[kind])
    assert isinstance(figure, go.Figure)
    assert figure.data
    assert NAME not in str(figure.to_dict())


@pytest.mark.parametrize("kind", sorted(FIGURES.keys() - {"Series", "Knowledge", "Observations"}))
def test_each_result_shows_in_a_notebook_with_names_as_text(results, kind):
    html = results[kind]._repr_html_()
    assert "<table" in html
    assert NAME not in html


def test_options_reach_the_figure(results):
    figure = lc.plot(lc.prune(results["Fit"]), truth=results["Graph"], height=222)
    assert figure.layout.height == 222
    assert "right" in [trace.name for trace in figure.data]


def test_a_table_as_read_is_drawn_despite_gaps_text_and_constants():
    table = lc.read_table("a,b,c,d\n1,x,5,\n,y,5,\n3,z,5,\n4,z,5,\n")
    bars = [trace for trace in lc.plot(table).data if trace.type == "bar"]
    assert [sum(trace.y) for trace in bars] == [3, 3]
    assert all(np.isfinite(trace.x).all() for trace in bars)


def test_anything_else_is_refused():
    with pytest.raises(lc.InputError, match="no figure for a str"):
        lc.plot("graph")
