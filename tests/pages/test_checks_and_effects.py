import pytest

import lingam_core as lc
from tests.pages.harness import open_page, rerun, words

VIEWS = ["gaussian", "independence", "linearity", "rows", "fit", "stability"]
FORK = lc.Graph.from_edges([("sun", "ice", 1), ("sun", "burns", 2), ("ice", "joy", 0.5)])
FRAME = lc.simulate_from(FORK, noise="uniform").frame


def test_every_view_of_the_checks_has_a_picture():
    app = open_page("checks", frame=FRAME.rename(columns={"sun": "**$sun$**"}))
    for view in VIEWS:
        app.segmented_control(key="checks.view").set_value(view)
        app = rerun(app)
        assert app.get("plotly_chart")
    assert "Stable does not mean true" in words(app)


def test_the_page_opens_on_the_check_that_fails():
    app = open_page("checks", frame=FRAME.rolling(3).mean().dropna())
    assert "Failed" in words(app)
    assert "What next?" in words(app)


def test_choosing_a_pair_changes_the_sentence():
    app = open_page("effects", frame=FRAME, truth=FORK, alpha=0.001)
    assert "Raising sun by 1 raises joy by" in words(app)
    assert "truth 0.5" in app.metric[1].delta
    app.selectbox(key="effects.cause").set_value("burns")
    assert "No path leads from burns to joy" in words(rerun(app))
    app.selectbox(key="effects.cause").set_value("joy")
    assert "Choose two variables" in words(rerun(app))


def test_what_if_opens_where_seeing_misleads():
    app = open_page("effects", frame=FRAME, truth=FORK, state={"effects.view": "What if"})
    assert "Setting ice to" in words(app)
    assert "truth" in app.dataframe[0].value


@pytest.mark.parametrize("view", ["One effect", "What if", "All effects"])
def test_effects_on_a_tiny_table_with_no_edges(view):
    frame = lc.simulate(2, 12, density=0).frame * 1e-9
    app = open_page("effects", frame=frame, state={"effects.view": view}, alpha=0.0001)
    assert app.get("plotly_chart")
    assert not app.error
