import numpy as np
import pandas as pd

import lingam_core as lc
from lingam_core.figures.series import pacf_figure, series_figure
from lingam_core.figures.series_graphs import confounding_figure, unrolled_layout, window_layout
from lingam_core.figures.series_sliding import sliding_figure


def test_a_long_series_is_thinned_but_keeps_its_spikes_and_gaps():
    values = np.random.default_rng(0).normal(size=300_001)
    values[123_457], values[200_000:210_000] = 40, np.nan
    drawn = np.asarray(series_figure(pd.Series(values)).data[0].y)
    assert len(drawn) <= 4000
    assert np.nanmax(drawn) == 40
    assert np.isnan(drawn).any()


def test_the_band_names_its_hypothesis_and_significant_lags_are_marked():
    found = lc.correlogram(lc.simulate_ar([0.5, 0.3]).series)
    traces = {trace.name: trace for trace in pacf_figure(found).data}
    assert "95% band if the AR order is lower" in traces
    assert list(traces["significant"].x) == np.flatnonzero(found.pacf_significant).tolist()


def test_the_sliding_window_steps_over_gaps_and_fills_the_table():
    values = np.array([1, 2, 3, 4, np.nan, 6, 7, 8, 9, 10])
    last = sliding_figure(values, 3).frames[-1].data
    assert list(last[1].x) == list(last[1].y) == [8, 9, 10]
    assert list(map(float, last[3].text)) == lc.embed(values, 3).to_numpy().ravel().tolist()


def test_time_runs_from_left_to_right():
    assert (np.diff(window_layout(5).centres[:, 0]) > 0).all()
    layout = unrolled_layout(("a", "b"), 2)
    x = dict(zip(layout.names, layout.centres[:, 0], strict=True))
    assert x["a (t-2)"] < x["a (t-1)"] == x["b (t-1)"] < x["b (t)"]


def test_only_a_confounded_window_shows_a_biased_weight():
    for weights, expected in (([0.7], False), ([0.4, 0.5], True)):
        names = [trace.name for trace in confounding_figure(lc.confounding(weights)).data]
        assert ("biased" in names) == expected
