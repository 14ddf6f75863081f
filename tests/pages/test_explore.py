import json

import pytest

import lingam_core as lc
from pages._ui import jobs
from tests.pages.harness import open_page, rerun, words

TABS = [
    "Along α",
    "Edge lifetimes",
    "Edge table",
    "Read the graph",
    "All pruners",
    "All estimators",
]


def panel(app):
    return json.loads(app.get("bidi_component")[0].proto.json)


def edge_counts(app):
    data = panel(app)
    frames = [side["frames"][data["view"]["level"]] for side in data["sides"]]
    return [frame and frame["edges"] for frame in frames]


def button(app, start):
    return next(button for button in app.button if button.label.startswith(start))


def test_it_opens_with_both_whole_paths_on_an_example_where_they_differ():
    app = open_page("explore")
    left, right = panel(app)["sides"]
    assert (left["pruner"], right["pruner"]) == ("modelfit", "pac")
    assert all(left["frames"] + right["frames"])
    fit = lc.fit(app.session_state["dataset"].frame)
    graphs = [lc.prune(fit, name) for name in ("modelfit", "pac")]
    assert edge_counts(app) == [graph.n_edges for graph in graphs]
    assert lc.score(*graphs).shd >= 3


@pytest.mark.parametrize("tab", TABS)
def test_every_tab_shows_something(tab):
    app = open_page("explore", state={"explore.tab": tab})
    assert not app.error
    assert next(each for each in app.tabs if each.label == tab).children


def test_where_modelfit_cannot_run_its_panel_says_why_and_pac_is_drawn():
    app = open_page("explore", frame=lc.simulate(12, 60).frame)
    assert "at least 67" in panel(app)["sides"][0]["message"]
    assert edge_counts(app)[0] is None
    assert edge_counts(app)[1] > 0


def test_a_long_run_waits_to_be_asked_for():
    app = open_page("explore", frame=lc.simulate(58, 1700, density=1).frame, right="pac")
    assert lc.PRUNERS["modelfit"].seconds(lc.fit(app.session_state["dataset"].frame)) > (
        jobs.ASK_ABOVE_SECONDS
    )
    assert button(app, "Run MODELFIT at this α")
    assert edge_counts(app)[0] is None
    assert edge_counts(app)[1] > 0


def test_when_ica_fails_its_diagnostics_one_click_switches_to_the_search():
    app = open_page("explore", query={"example": "sachs"})
    assert "search reverses" in words(app) or "doubts" in words(app)
    app = rerun(button(app, "Use the search").click())
    assert app.selectbox("setting.method").value == "search"
    assert not [button for button in app.button if button.label == "Use the search"]


def test_knowledge_is_obeyed_and_a_contradiction_is_refused_with_its_cycle():
    app = open_page("explore", query={"example": "chain"}, state={"knowledge.open": True})

    def change(widget):
        app.session_state["knowledge.open"] = True
        return rerun(widget)

    change(app.multiselect("knowledge.tier0").set_value(["mud"]))
    change(app.multiselect("knowledge.tier1").set_value(["rain"]))
    scene = panel(app)["scene"]
    assert app.session_state["settings"].knowledge.tiers == (("mud",), ("rain",))
    assert [node["name"] for node in scene["nodes"]][:2] == ["rain", "mud"]
    assert [1, 0] in [edge[:2] for edge in scene["edges"]]
    change(button(app, "Require").click())  # rain → mud
    assert "cycle" in words(app)
    assert app.session_state["settings"].knowledge.required == ()


def test_a_one_cell_edit_is_never_answered_from_the_cache():
    from pages._ui.cache import fingerprint

    frame = lc.simulate(20, 50_000).frame
    edited = frame.copy()
    edited.iloc[31_337, 7] += 1e-9
    assert len({fingerprint(f) for f in (frame, frame.copy(), edited, frame.add_prefix("a"))}) == 3


def test_one_row_of_missing_value_codes_is_named_beside_the_graph():
    frame = lc.simulate(5, 1000).frame.copy()
    frame.iloc[17] = -999
    app = open_page("explore", frame=frame)
    assert "-999 looks like a code" in words(app)
    assert any("suspect values" in link.proto.label for link in app.get("page_link"))
