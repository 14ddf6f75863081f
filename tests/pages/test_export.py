from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import lingam_core as lc
from pages._ui.datasets import Dataset
from tests.export.names import ODD
from tests.pages.harness import open_page, rerun, words

FORMAT_1 = Path(__file__).parents[1] / "export" / "format_1.lingam"
DOWNLOADS = 9


def upload(app, content):
    app.file_uploader[0].set_value(("mine.lingam", content, "application/octet-stream"))
    return rerun(app)


def script_of(app):
    app.session_state["export.script"] = True
    app = rerun(app)
    return next(code.value for code in app.code if "import lingam_core" in code.value)


def graph_on_screen(app):
    return [key[1] for key in app.session_state["cache"] if key[0] == "checks"][-1]


@pytest.mark.parametrize(
    "query",
    [
        {},
        {"example": "sachs", "method": "direct", "follow": "left", "alpha": "0.001"},
        {"variables": "5", "noise": "gaussian", "seed": "4", "right": "wald", "unit_free": "0"},
    ],
)
def test_the_script_gives_the_graph_on_screen(query):
    app = open_page("export", query=query)
    exec(script_of(app), found := {})
    assert len(app.get("download_button")) == DOWNLOADS
    assert_frame_equal(found["graph"].edges, graph_on_screen(app).edges)


def test_the_script_reads_an_uploaded_file_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = lc.simulate(4, 300).frame.assign(place="here")
    frame.mask(frame.index.to_series() == 7).to_csv("my data.csv", sep=";", decimal=",")
    app = open_page("data", state={"data.source": "Upload"})
    content = Path("my data.csv").read_bytes()
    app.file_uploader("data.file").set_value(("my data.csv", content, "text/csv"))
    app = rerun(rerun(app).switch_page("pages/export.py"))
    exec(script_of(app), found := {})
    assert found["frame"].shape == (299, 4)
    assert_frame_equal(found["graph"].edges, graph_on_screen(app).edges)


def test_a_saved_analysis_opens_and_its_script_reads_that_file(tmp_path, monkeypatch):
    app = upload(open_page("export"), FORMAT_1.read_bytes())
    saved = lc.open_analysis(FORMAT_1)
    assert "Opened Paths.csv" in words(app)
    assert app.session_state["settings"] == saved.settings
    assert_frame_equal(app.session_state["dataset"].frame, saved.frame)
    monkeypatch.chdir(tmp_path)
    saved.save("paths.lingam")
    exec(script_of(app), found := {})
    assert_frame_equal(found["graph"].edges, graph_on_screen(app).edges)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"a,b\n1,2\n", "not a saved analysis"),
        (FORMAT_1.read_bytes()[:-9], "cut short"),
        (FORMAT_1.read_bytes().replace(b"format 1", b"format 2"), "Update"),
    ],
    ids=["other", "cut", "newer"],
)
def test_a_refused_file_loses_nothing(content, reason):
    app = open_page("export", alpha=0.2, knowledge=lc.Knowledge(roots=["x1"]))
    before = app.session_state["dataset"], app.session_state["settings"]
    app = upload(app, content)
    assert reason in words(app)
    assert (app.session_state["dataset"], app.session_state["settings"]) == before


@pytest.mark.parametrize("names", [ODD, ["a", "b"]], ids=["odd", "two"])
def test_the_page_copes_and_adds_resampling_on_request(names):
    frame = lc.simulate(len(names), 200).frame.set_axis(names, axis=1)
    app = open_page("export", state={"dataset": Dataset(name="../<b>*.csv", frame=frame)})
    assert "lc.bootstrap" not in script_of(app)
    app.toggle("export.resampled").set_value(True)
    assert "lc.bootstrap(graph, resamples=200, seed=0)" in script_of(rerun(app))
    assert 'lc.open_analysis("b.lingam")' in script_of(app)
    assert len(app.get("download_button")) == DOWNLOADS
