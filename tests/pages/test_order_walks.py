import pytest

import lingam_core as lc
from tests.pages.harness import open_page, rerun, words

HARD = lc.simulate(14, 100, generator="hubs", outliers=True).frame
NAMES = list(HARD.columns)


def walk_through(method, frame, **settings):
    app, texts = open_page("steps", frame=frame, method=method, **settings), []
    for step in range(len(app.segmented_control(f"steps.{method}").options)):
        rerun(app.segmented_control(f"steps.{method}").set_value(step))
        assert app.get("plotly_chart")
        texts.append(words(app))
    return "\n".join(texts)


def test_the_search_tells_of_its_moves_and_of_the_rows_left_out():
    text = walk_through("search", HARD)
    assert "saved most" in text
    assert "far from the rest" in text


@pytest.mark.parametrize("method", ["direct", "search"])
@pytest.mark.parametrize("tiers", [[NAMES[:5], NAMES[5:]], [[name] for name in NAMES]], ids=len)
def test_the_walks_follow_prior_knowledge(method, tiers):
    assert "The order comes out as" in walk_through(
        method, HARD, knowledge=lc.Knowledge(tiers=tiers)
    )


@pytest.mark.parametrize("method", ["direct", "search"])
def test_the_walks_work_on_unrelated_columns(method):
    assert "The order comes out as" in walk_through(method, lc.simulate(2, 50, density=0).frame)
