"""The app in headless Chromium at 1280 × 720: cold start, the slider, controls and pages."""

from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

from pages._ui.navigation import PAGES
from tests.browser.driver import chromium, new_page, serve, settle

BOTH_DRAWN = '.side:nth-child(2) .edge[data-kept="true"]'
# One new α for every frame that the browser manages to paint.
DRAG = """async slider => {
    const frame = () => new Promise(requestAnimationFrame), last = Number(slider.max);
    await frame();
    const start = performance.now();
    for (let step = 1; step <= 4 * last; step++) {
        slider.value = Math.abs(step % (2 * last) - last);
        slider.dispatchEvent(new Event("input"));
        await frame();
    }
    return 4000 * last / (performance.now() - start);
}"""
# From the last press of a key or button until the script has ended and the page last changed.
# A table paints on a canvas. What it later puts inside that canvas is for screen readers.
WATCH = """() => {
    const now = () => window.lastChange = performance.now();
    const everything = {subtree: true, childList: true, attributes: true, characterData: true};
    const seen = ({target}) => !(target.closest ? target : target.parentElement)?.closest("canvas");
    new MutationObserver(changes => changes.some(seen) && now()).observe(document.body, everything);
    const brush = CanvasRenderingContext2D.prototype, write = brush.fillText;
    brush.fillText = function (...words) { now(); write.apply(this, words); };
    for (const type of ["pointerup", "keydown"])
        addEventListener(type, () => window.lastInput = performance.now(), true);
}"""


def cold_start(browser: Any) -> float:
    page, start = new_page(browser), perf_counter()
    with serve() as (url, _):
        page.goto(url, wait_until="commit")
        while not page.locator(BOTH_DRAWN).count():  # `wait_for` looks only twice a second
            if perf_counter() > start + 90:
                raise TimeoutError("The graphs were never drawn.")
            page.wait_for_timeout(20)
        seconds = perf_counter() - start
    page.close()
    return seconds


def updates_a_second(browser: Any, url: str, variables: int, rows: int) -> float:
    page = new_page(browser)
    page.goto(f"{url}/?variables={variables}&rows={rows}&seed=7001&left=pac-one-step")
    page.locator('.side[data-complete="true"]').nth(1).wait_for()
    settle(page)
    rate = page.locator(".live input[type=range]").evaluate(DRAG)
    page.close()
    return rate


def repaint(page: Any, action: Callable[[], object]) -> float:
    action()
    settle(page)
    return page.evaluate("(window.lastChange - window.lastInput) / 1000")


def select(page: Any, key: str, option: str) -> None:
    page.locator(f".st-key-{key} input").click()
    page.get_by_role("option", name=option, exact=True).click()


def controls(browser: Any, url: str) -> dict[str, float]:
    page = new_page(browser)
    page.goto(f"{url}/?seed=7001")
    settle(page)
    page.evaluate(WATCH)
    actions: dict[str, Callable[[], object]] = {
        "Release the slider": page.locator(".ticks span").nth(2).click,
        "Change the pruner": partial(select, page, "setting-left", "Left: Wald"),
        "Change the estimator": partial(select, page, "setting-method", "DirectLiNGAM"),
    }
    for tab in ("Edge lifetimes", "Edge table", "Read the graph", "All pruners", "Along α"):
        actions[f"Open the tab {tab}"] = page.get_by_role("tab", name=tab).click
    for title in [*PAGES.values(), "Explore"][1:]:
        actions[f"Open {title}"] = page.get_by_test_id("stTopNavLink").filter(has_text=title).click
        if title == "Data":
            step = page.locator("[class*=simulate-seed] [data-testid=stNumberInputStepUp]")
            actions["Simulate another table"] = step.click
        if title == "Time series":
            actions["Open the tab Arrow of time"] = page.get_by_role(
                "tab", name="Arrow of time"
            ).click
            longer = page.get_by_test_id("stNumberInput").filter(has_text="Window")
            actions["Lengthen the window"] = longer.get_by_test_id("stNumberInputStepUp").click
        if title == "Steps":
            actions["Go to the next step"] = (
                page.locator("[class*=st-key-steps-direct] button").nth(1).click
            )
    times = {name: repaint(page, action) for name, action in actions.items()}
    page.close()
    return times


def main() -> None:
    with chromium() as browser:
        print("| In the browser | Measured |\n|---|---|")
        cold = median(cold_start(browser) for _ in range(5))
        print(f"| Cold start to both graphs | {cold:.1f} s |")
        with serve() as (url, _):
            for size in ((10, 1000), (30, 2000), (100, 5000)):
                rate = updates_a_second(browser, url, *size)
                print(f"| Slider, {size[0]} variables | {rate:.0f} updates a second |", flush=True)
            # The first visit pays for the server's imports, and is left out.
            visits = [controls(browser, url) for _ in range(4)][1:]
            for name in visits[0]:
                print(f"| {name} | {median(visit[name] for visit in visits):.2f} s |")


if __name__ == "__main__":
    main()
