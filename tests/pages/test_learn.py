import re
from pathlib import Path

import pytest

from pages._lessons import LESSONS
from pages._ui import glossary
from tests.pages.harness import open_page, rerun, words


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_goes_from_prediction_to_check_and_opens_in_explore(number):
    lesson, key = LESSONS[number], f"learn.{number}"
    app = open_page("learn", query={"lesson": str(number)})

    def click(label):
        rerun(next(button for button in app.button if button.label == label).click())

    assert app.header[0].value == lesson.title
    rerun(app.radio(f"{key}.predict").set_value(lesson.predict.answer))
    click("Explain it")
    assert "Right." in words(app)
    click("Check my understanding")
    rerun(app.radio(f"{key}.check").set_value((lesson.check.answer + 1) % 3))
    assert "Not quite." in words(app)
    for name in [control.key for control in app.segmented_control if control.key != f"{key}.stage"]:
        for option in app.segmented_control(name).options:
            rerun(app.segmented_control(name).select(option))
            assert not app.error
    before = app.session_state["dataset"]
    click("Open in Explore")
    assert app.session_state["dataset"] is not before
    assert app.selectbox("setting.left")


def test_terms_get_help_once_and_formulas_are_left_alone():
    text = glossary.annotate(r"A collider, another collider, $\text{ICA}$ and `ICA`.")
    assert text.count("<abbr") == 1
    assert glossary.meaning("collider") in text


def test_every_term_that_a_page_asks_for_is_in_the_glossary():
    source = "".join(path.read_text("utf-8") for path in Path("pages").rglob("*.py"))
    terms = set(re.findall(r"""meaning\(["'](.+?)["']\)""", source))
    assert len(terms) > 5
    assert all(map(glossary.meaning, terms))
