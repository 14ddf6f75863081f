"""No page shows a traceback, whatever the data and the methods."""

import pandas as pd
import pytest

import lingam_core as lc
from pages._ui.navigation import PAGES
from tests.pages.harness import open_page, words
from tests.pages.test_explore import TABS, panel

ODD_NAMES = ["**a** $x$", "<b>温度</b>", '=1+1 "q"', "z" * 300, "2020", "line\nbreak"]
TABLES = {
    "no data": pd.DataFrame,
    "one column": lambda: lc.simulate(2, 200).frame[["x1"]],
    "two columns": lambda: lc.simulate(2, 200).frame,
    "no edges": lambda: lc.simulate(3, 200, density=0, seed=1).frame,
    "fewest rows": lambda: lc.simulate(7, 10).frame,
    "odd names": lambda: lc.simulate(6, 200).frame.set_axis(ODD_NAMES, axis=1),
}


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("table", TABLES)
def test_every_page_opens(page, table):
    app = open_page(page, frame=TABLES[table]())
    assert words(app) or app.get("bidi_component")
    if page in ("explore", "steps", "checks", "effects", "export"):
        assert bool(app.error) == (table in ("no data", "one column"))


@pytest.mark.parametrize("tab", TABS[1:])
@pytest.mark.parametrize("table", list(TABLES)[2:])
def test_every_tab_of_explore_opens(tab, table):
    assert not open_page("explore", frame=TABLES[table](), state={"explore.tab": tab}).error


@pytest.mark.parametrize("page", ["explore", "data", "steps", "checks", "effects", "export"])
def test_pages_open_with_200_columns(page):
    frame = lc.simulate(200, 500, density=1, noise="uniform").frame
    assert not open_page(page, frame=frame, right="adaptive-lasso").error


@pytest.mark.parametrize("method", lc.ESTIMATORS)
@pytest.mark.parametrize("pruner", lc.PRUNERS)
def test_every_estimator_goes_with_every_pruner(method, pruner):
    app = open_page("explore", frame=TABLES["odd names"](), method=method, right=pruner)
    assert all(panel(app)["sides"][1]["frames"])
