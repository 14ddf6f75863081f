"""Run the app's pages under AppTest."""

import re
from pathlib import Path

from streamlit.testing.v1 import AppTest

from lingam_core.model.settings import Settings
from pages._ui.datasets import Dataset

APP = Path(__file__).parents[2] / "app.py"


def open_page(name, *, frame=None, truth=None, query=None, state=None, **settings):
    """Open a page, by default on the opening example, and assert that it did not crash."""
    app = AppTest.from_file(str(APP), default_timeout=120)
    if frame is not None:
        app.session_state["dataset"] = Dataset(name="test.csv", frame=frame, truth=truth)
    if settings:
        app.session_state["settings"] = Settings(**settings)
    for key, value in (state or {}).items():
        app.session_state[key] = value
    app.query_params.update(query or {})
    if name != "explore":
        app.switch_page(f"pages/{name}.py")
    return rerun(app)


def rerun(app):
    """Run the page again, as after a change to a widget."""
    app = app.run()
    assert not app.exception, "\n".join(app.exception[0].stack_trace) + app.exception[0].message
    return app


def words(app):
    """All the text on the page, without Markdown's escapes."""
    kinds = (
        "markdown",
        "caption",
        "text",
        "header",
        "subheader",
        "info",
        "warning",
        "error",
        "success",
    )
    text = "\n".join(element.value for kind in kinds for element in app.get(kind))
    return re.sub(r"</?abbr[^>]*>|\\(?=\W|_)|\u2060", "", text)
