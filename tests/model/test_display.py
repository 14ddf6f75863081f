import pandas as pd

import lingam_core as lc
from lingam_core.model.display import MOST_ROWS

NAME = "<img src=x onerror=alert(1)>"


def test_results_show_as_tables_with_their_caveats_and_literal_names():
    frame = lc.simulate(3, 500, noise="gaussian").frame.rename(columns={"x1": NAME})
    fit = lc.fit(frame)
    assert fit.caveats
    for result in (fit, lc.prune(fit, alpha=0.5)):
        html = result._repr_html_()
        assert "<table" in html
        assert "<img" not in html
        assert "&lt;img src=x onerror=alert(1)&gt;" in html.split("<table")[1]
        assert html.count("⚠") == len(result.caveats)


def test_a_long_table_is_cut_short():
    graph = lc.simulate(40, 100, density=20).graph
    assert graph.n_edges > 2 * MOST_ROWS
    assert graph._repr_html_().count("<tr") <= MOST_ROWS + 2


def test_a_long_name_is_shown_whole():
    name = "x" * (2 * pd.get_option("display.max_colwidth"))
    assert name in lc.Graph.from_edges([(name, "b", 1)])._repr_html_()
