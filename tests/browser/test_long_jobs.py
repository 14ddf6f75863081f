"""A long job blocks nobody, and ends when its visitor moves on."""

import psutil
from playwright.sync_api import expect

from tests.browser.driver import new_page, serve, visit

SLOW = "?variables=45&rows=3000"  # MODELFIT's path takes minutes


def test_a_long_run_is_asked_for_leaves_others_free_and_stops_on_a_page_change(browser):
    with serve() as (url, process):
        page, other = new_page(browser), new_page(browser)
        page.goto(f"{url}/{SLOW}")
        page.locator('.side[data-pruner="pac"] .edge[data-kept="true"]').first.wait_for(
            state="attached"
        )
        page.get_by_role("button", name="Run MODELFIT at every α").click()
        modelfit = page.locator('.side[data-pruner="modelfit"]')
        expect(modelfit.locator("progress")).to_be_visible(timeout=90_000)

        other.goto(url)
        expect(other.locator('.side[data-complete="true"]')).to_have_count(2, timeout=90_000)
        expect(modelfit).to_have_attribute("data-complete", "false")

        visit(page, "Data")
        server = psutil.Process(process.pid)
        assert any(server.cpu_percent(interval=1) < 10 for _ in range(15))
        page.close()
        other.close()
