import pandas as pd
import pytest

import lingam_core as lc
from tests.pages.harness import open_page, rerun, words
from tests.timeseries.loopback import library_server

TABS = ["Inspect", "Windows", "Arrow of time", "Hidden causes", "Several series", "The 2006 paper"]
ARROW = "Arrow of time"


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with library_server(monkeypatch, tmp_path) as running:
        yield running


def series_page(tab="Inspect", state=None, **query):
    return open_page("time_series", query={"ts_tab": tab} | query, state=state)


def on_tab(app, tab):
    app.session_state["ts_tab"] = tab
    return rerun(app)


def click(app, label, tab="Inspect"):
    next(button for button in app.button if button.label.startswith(label)).click()
    return on_tab(app, tab)


def uploaded(text, tab="Inspect", app=None):
    app = app or series_page(tab, ts_series="upload")
    app.file_uploader[0].set_value(("mine.csv", text.encode(), "text/csv"))
    return on_tab(app, tab)


@pytest.mark.parametrize("series", ["ar", "walk", "white", "season", "var", "co2-weekly", "nile"])
def test_every_tab_shows_every_kind_of_series(series):
    app = series_page(ts_series=series, ts_points="500")
    for tab in TABS:
        app = on_tab(app, tab)
        assert not app.error
    assert "no file yet" in words(app)


def test_inspecting_gives_the_order_and_both_verdicts():
    text = words(series_page(ts_ar="0.5, 0.3"))
    for phrase in ("Suggested order: AR(2)", "**Stationary**", "innovations are not Gaussian"):
        assert phrase in text


def test_the_arrow_comes_with_weights_and_stability():
    app = series_page(ARROW, state={"ts.stable": True}, ts_points="1000")
    assert "[forward]" in words(app)
    assert "100 resamples" in words(app)
    assert app.dataframe[0].value.query("lag == 1")["coefficient"].tolist() == [0.7, 0.7]


def test_a_transform_is_shown_while_it_is_on():
    app = series_page(ts_series="walk")
    assert "wanders" in words(app)
    assert "differenced]" not in words(app)
    app.checkbox(key="ts_difference").check()
    app = rerun(app)
    assert "differenced]" in words(app)
    assert "**Stationary**" in words(app)


@pytest.mark.parametrize(("typed", "message"), [("1.5", "explodes"), ("a", "parted by commas")])
def test_bad_coefficients_get_a_message(typed, message):
    assert message in words(series_page(ts_ar=typed))


def test_a_newest_first_upload_still_comes_out_forward_and_survives_a_bad_one():
    table = lc.simulate_ar([0.6], 1000, noise="uniform").frame.rename(columns={"x": "**y**"})
    table["date"] = pd.date_range("2020", periods=1000)
    app = uploaded(table[::-1].to_csv(index=False), ARROW)
    assert "had the newest first" in words(app)
    assert "[forward]" in words(app)
    app = uploaded("%PDF-1.4", ARROW, app)
    assert "PDF document" in words(app)
    assert "[forward]" in words(app)


@pytest.mark.parametrize(
    "text", ["a,b\n1.5,2\n2.5,7\n", "a\n" + "3\n" * 40, "a,b\nx,y\nz,w\n", "a\n" + "1\n2\n" * 30]
)
def test_unusable_uploads_get_a_message_on_every_tab(text):
    app = uploaded(text)
    for tab in TABS:
        app = on_tab(app, tab)
    assert on_tab(app, ARROW).error


def test_offline_it_says_so_and_offers_a_labelled_simulation(server):
    server.hang_up = True
    app = series_page(ts_series="ibm")
    assert not server.requests
    app = click(app, "Download")
    assert "no connection" in words(app)
    text = words(click(app, "Use a simulated", ARROW))
    assert "[simulated]" in text
    assert "not the real series" in text
    assert "paper reports" not in text


def test_a_paper_series_shows_its_reported_outcome(server, shared_data):
    server.files["/korsan/dailyibm.dat"] = (shared_data / "series" / "dailyibm.dat").read_bytes()
    text = words(click(series_page(ts_series="ibm"), "Download", ARROW))
    assert "paper reports: reversed" in text
    assert "[reversed]" in text


def test_a_paper_file_can_be_uploaded_instead(shared_data):
    app = uploaded("1\n2\n", app=series_page(ts_series="eastport"))
    assert "hash differs" in words(app)
    app = uploaded((shared_data / "series" / "peas.dat").read_text(), app=app)
    assert "768 steps" in words(app)


def test_the_var_order_is_shown_and_can_be_fixed():
    query = {"ts_series": "var", "ts_true_lags": "2"}
    assert "Lag order 2**, chosen by BIC" in words(series_page("Several series", **query))
    text = words(series_page("Several series", ts_var_lags="3", **query))
    assert "Lag order 3**, fixed; BIC prefers 2" in text
