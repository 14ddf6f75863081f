"""Downloads are made only on a click, which takes a real browser."""

from pandas.testing import assert_frame_equal

import lingam_core as lc
from lingam_core.export.formats import FORMATS
from tests.browser.driver import settle


def download(page, label, folder):
    with page.expect_download() as started:
        page.locator("[data-testid=stDownloadButton] button:visible", has_text=label).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_every_download_holds_the_graph_on_screen(page, url, tmp_path):
    page.goto(f"{url}/export?example=fork&alpha=0.01")
    settle(page)
    frame = lc.EXAMPLES["fork"].load().frame
    graph = lc.prune(lc.fit(frame), "pac", 0.01)
    for ending, entry in FORMATS.items():
        lc.write_graph(graph, own := tmp_path / f"own.{ending}", checks=lc.check(graph))
        assert download(page, entry.label, tmp_path).read_bytes() == own.read_bytes()
    assert 'lc.EXAMPLES["fork"]' in download(page, "Download the script", tmp_path).read_text()
    saved = download(page, "Save the analysis", tmp_path)
    assert_frame_equal(lc.open_analysis(saved).frame, frame, check_exact=True)

    page.goto(f"{url}/export")
    settle(page)
    page.locator("input[type=file]").set_input_files(saved)
    page.get_by_text("Opened Fork").wait_for()
    page.wait_for_url("**alpha=0.01*")


def test_the_report_opens_offline_and_asks_for_nothing(page, url, tmp_path):
    page.goto(f"{url}/export?variables=5&noise=gaussian")
    settle(page)
    report = download(page, "Download the report", tmp_path).as_uri()
    page.goto("about:blank")
    page.context.set_offline(True)
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.goto(report)
    assert events == [report]
    assert page.locator("figure .node").count() == 5
    assert "Gaussian" in page.locator("#caveats").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
