import re

import psutil
import pytest

from tests.browser import driver


@pytest.fixture(scope="module")
def server(browser):
    with driver.serve() as (url, process):
        yield url, psutil.Process(process.pid)


def start(browser, url):
    page = driver.new_page(browser)
    page.goto(f"{url}/experiments")
    page.get_by_text("Hao, Figures 2–3").click()
    page.get_by_text("Full", exact=True).click()
    driver.settle(page)
    page.get_by_test_id("stBaseButton-primary").click()
    page.locator(".js-plotly-plot").wait_for()
    return page


def comes_to_rest(process, page):
    """Whether the workers soon stop using the processor. The full run takes minutes of it."""
    used = [-1.0]
    for _ in range(10):
        used.append(sum(worker.cpu_times().user for worker in process.children()))
        if used[-1] == used[-2]:
            return True
        page.wait_for_timeout(1000)
    return False


def test_stop_keeps_the_results_and_spares_another_visitors_run(browser, server, page):
    url, process = server
    first, second = start(browser, url), start(browser, url)
    first.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    first.get_by_text("Stopped after").wait_for()
    with first.expect_download() as download:
        first.get_by_role("button", name="Every trial CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("trial,seed,generator")

    def done():
        return re.search(r"[\d,]+ of", second.get_by_test_id("stProgress").inner_text()).group()

    before = done()
    second.get_by_text(re.compile(rf"^{before}")).wait_for(state="detached")
    assert done() != before
    second.close()
    assert comes_to_rest(process, page)
    first.close()


def test_leaving_the_page_stops_the_run(browser, server):
    url, process = server
    page = start(browser, url)
    driver.visit(page, "Data")
    assert comes_to_rest(process, page)
    driver.visit(page, "Experiments")
    page.get_by_role("button", name="Continue").wait_for()
    page.close()
