import pytest

import lingam_core as lc
from tests.pages.harness import open_page, rerun, words


@pytest.mark.parametrize("method", lc.ESTIMATORS)
@pytest.mark.parametrize("variables", [2, 14])
def test_every_step_has_a_formula_and_a_picture(method, variables):
    app = open_page("steps", frame=lc.simulate(variables, 300).frame, method=method)
    for step in range(len(app.segmented_control(f"steps.{method}").options)):
        rerun(app.segmented_control(f"steps.{method}").set_value(step))
        assert app.latex
        assert app.get("plotly_chart")


@pytest.mark.parametrize(("part", "phrase"), [("modelfit", "nominates"), ("pac", "round:")])
def test_the_pruners_can_be_stepped_through(part, phrase):
    app = open_page("steps", state={"steps.part": part})
    first = words(app)
    rerun(app.button(f"steps.{part}.next").click())
    assert phrase in first
    assert phrase in words(app)
    assert words(app) != first
    slider = app.slider(f"steps.{part}")
    assert rerun(slider.set_value(int(slider.max))).button(f"steps.{part}.next").disabled
