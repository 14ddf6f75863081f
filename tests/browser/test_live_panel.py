"""The main job, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import lingam_core as lc
from pages._ui.datasets import OPENING
from tests.browser.driver import new_page, settle, visit

SLIDER = ".live input[type=range]"


def kept(page, pruner):
    edges = page.locator(f'.side[data-pruner="{pruner}"] .edge[data-kept="true"]')
    return set(
        map(tuple, edges.evaluate_all("es => es.map(e => [e.dataset.cause, e.dataset.effect])"))
    )


def expected(frame, pruner, alpha):
    return set(lc.prune(lc.fit(frame), pruner, alpha).to_networkx().edges)


def ready(page):
    expect(page.locator('.side[data-complete="true"]')).to_have_count(2, timeout=90_000)
    settle(page)


def upload(page, path):
    visit(page, "Data")
    page.get_by_role("tab", name="Upload").click()
    settle(page)
    page.locator("input[type=file]").first.set_input_files(path)
    page.get_by_test_id("stPageLink").filter(has_text=path.name[:10]).first.wait_for()
    visit(page, "Explore")
    ready(page)


@pytest.fixture
def explore(page, url):
    page.goto(url)
    ready(page)
    return page


def test_edges_change_during_the_drag_and_nodes_stay(explore):
    frame, box = lc.simulate(**OPENING).frame, explore.locator(SLIDER).bounding_box()
    nodes = explore.locator(".nodes").first.inner_html()
    middle = box["y"] + box["height"] / 2
    explore.mouse.move(box["x"] + box["width"] * 0.72, middle)
    explore.mouse.down()
    for x, alpha in ((box["x"] - 5, 0.0001), (box["x"] + box["width"] + 5, 0.5)):
        explore.mouse.move(x, middle, steps=8)
        for pruner in ("modelfit", "pac"):
            assert kept(explore, pruner) == expected(frame, pruner, alpha)
    expect(explore.locator(".count").last).to_contain_text(f"{len(kept(explore, 'pac'))} edges")
    assert "alpha" not in explore.url, "Python has not heard of the drag yet"
    explore.mouse.up()
    explore.wait_for_url(re.compile("alpha=0.5"))
    assert explore.locator(".nodes").first.inner_html() == nodes
    assert explore.locator(".nodes").last.inner_html() == nodes


def test_the_slider_and_both_graphs_fit_the_screen(explore):
    box = explore.locator(".live").bounding_box()
    assert box["y"] + box["height"] <= 720
    assert box["x"] + box["width"] <= 1280


def test_keys_move_alpha_which_survives_a_page_switch_and_a_reload(explore):
    explore.locator(SLIDER).focus()
    for _ in range(5):
        explore.keyboard.press("ArrowRight")
    explore.wait_for_url(re.compile(r"alpha=0\.1"))
    visit(explore, "Steps")
    visit(explore, "Explore")
    expect(explore.locator("output.alpha")).to_have_text("α = 0.1")
    explore.reload()
    expect(explore.locator("output.alpha")).to_have_text("α = 0.1", timeout=60_000)


def test_play_sweeps_alpha_upwards(explore):
    explore.get_by_role("button", name="Play").click()
    expect(explore.locator("output.alpha")).to_have_text(re.compile(r"α = 0\.000[2-9]"))
    explore.get_by_role("button", name="Pause").click()
    explore.wait_for_url(re.compile(r"alpha=0\.0"))


def test_a_cut_edge_gives_each_pruners_reason_and_the_truth_can_be_marked(explore):
    edge = explore.locator('.side[data-pruner="pac"] .edge[data-kept="false"]').first
    cause, effect = edge.get_attribute("data-cause"), edge.get_attribute("data-effect")
    edge.locator(".halo").dispatch_event("click")
    simulation = lc.simulate(**OPENING)
    for at, pruner in enumerate(("modelfit", "pac")):
        graph = lc.prune(lc.fit(simulation.frame), pruner)
        reason = graph.why(cause, effect).reason
        expect(explore.locator(".reason").nth(at)).to_contain_text(reason, timeout=60_000)
    explore.get_by_role("switch", name="Mark against the truth").check()
    wrong = explore.locator('.marked .side[data-pruner="pac"] :is(.false, .reversed, .missed)')
    expect(wrong).to_have_count(lc.score(graph, simulation.graph).shd)


def test_an_uploaded_real_table_gives_both_graphs_and_says_why_they_differ(explore, shared_data):
    upload(explore, shared_data / "tables" / "light_tunnel_small.csv")
    assert len(kept(explore, "modelfit")) >= 2 * len(kept(explore, "pac")) > 0
    expect(explore.get_by_text("only if the whole model still fits").first).to_be_attached()


def test_names_stay_text_and_no_request_leaves_the_server(browser, url, tmp_path):
    names = [
        f"![a]({url}/markdown.png)",
        f"<img src='{url}/html.png'>",
        "$x$ **b** :smile:",
        "温度",
    ]
    lc.simulate(4, 500).frame.set_axis(names, axis=1).to_csv(tmp_path / "names.csv", index=False)
    page, requests = new_page(browser), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    ready(page)
    upload(page, tmp_path / "names.csv")
    assert page.locator(".nodes").first.locator("title").all_text_contents() == names
    for name in ("Steps", "Checks", "Effects", "Export", "Data"):
        visit(page, name)
        assert not page.get_by_test_id("stException").count()
    assert not [r for r in requests if r.endswith(".png") and "favicon" not in r]
    assert not [r for r in requests if not r.startswith((url, "data:", "blob:"))]
    page.close()


def test_a_lessons_plots_follow_the_drag(page, url):
    page.goto(f"{url}/learn?lesson=2")
    expect(page.locator(".finding")).to_contain_text("cannot tell", timeout=90_000)
    box = page.get_by_role("slider", name="Noise").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + 10, steps=5)
    expect(page.locator(".finding")).to_contain_text("says x → y")
    page.mouse.up()
    page.wait_for_url(re.compile("tails=0"))
    page.goto(f"{url}/learn?lesson=3")
    page.get_by_role("button", name="Run FastICA").click()
    expect(page.locator(".finding")).to_contain_text("This is the peak", timeout=30_000)
