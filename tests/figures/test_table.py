import numpy as np
import pytest

import lingam_core as lc
from lingam_core.figures.table import MOST_POINTS, histograms, scatter_matrix

FRAME = lc.simulate(4, 3000).frame


@pytest.mark.parametrize("size", [2, 4, 7, 12, 30])
def test_histograms_count_every_row(size):
    frame = lc.simulate(size, 500).frame.assign(x1=np.arange(500) % 7)
    bars = [trace for trace in histograms(frame).data if trace.type == "bar"]
    assert [sum(bar.y) for bar in bars] == [500] * min(size, 12)
    assert list(bars[0].x) == list(range(7))


def test_the_scatter_matrix_shows_each_pair_on_one_sample_of_rows():
    traces = scatter_matrix(FRAME).data
    assert [len(trace.x) for trace in traces] == [MOST_POINTS] * 6
    assert set(zip(traces[0].x, traces[0].y, strict=True)) <= set(
        zip(FRAME.x1, FRAME.x2, strict=True)
    )


@pytest.mark.parametrize("draw", [histograms, scatter_matrix])
def test_names_stay_text(draw):
    figure = draw(FRAME.set_axis(["<b>a</b>", "$x$", "%{y}", "z" * 500], axis="columns"))
    texts = [note.text for note in figure.layout.annotations]
    assert texts[:3] == ["&lt;b&gt;a&lt;/b&gt;", "&#36;x&#36;", "&#37;{y}"]
    assert len(texts[3]) < 40
