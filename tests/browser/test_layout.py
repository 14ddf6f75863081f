"""What must be whole and in sight on a 1280×720 projector."""

from playwright.sync_api import expect

import lingam_core as lc
from tests.browser.driver import settle, visit

NAMES = [f"{quantity} at the inlet" for quantity in ("Flow", "Heat", "Pressure", "Speed", "Salt")]


def test_the_picture_to_export_fits_the_screen(page, url):
    page.goto(f"{url}/export")
    settle(page)
    expect(page.locator(".st-key-preview img")).to_be_in_viewport(ratio=1)


def test_the_acf_and_the_pacf_are_level(page, url):
    page.goto(f"{url}/time_series")
    settle(page)
    areas = page.locator(".nsewdrag")
    expect(areas).to_have_count(3)
    acf, pacf = (areas.nth(at).bounding_box() for at in (1, 2))
    assert (acf["y"], acf["height"]) == (pacf["y"], pacf["height"])


def test_prior_knowledge_shows_every_name(page, url):
    def upload(text):
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.locator("input[type=file]").first.set_input_files(file)

    page.goto(f"{url}/data")
    page.get_by_role("tab", name="Upload").click()
    upload(lc.simulate(5, 300).frame.set_axis(NAMES, axis="columns").to_csv(index=False))
    page.get_by_text("5 variables × 300 rows").first.wait_for()
    visit(page, "Explore")
    page.get_by_role("button", name="Prior knowledge").click()
    upload("name,tier\n" + "".join(f"{name},{at // 3 + 1}\n" for at, name in enumerate(NAMES)))
    page.get_by_text("this forbids 6").wait_for()
    settle(page)
    panel = page.locator(".st-key-knowledge")
    expect(panel.locator(".xtick text:visible")).to_have_count(5)
    for name in NAMES:
        chip = panel.get_by_test_id("stMultiSelect").get_by_text(name)
        expect(chip).to_be_in_viewport(ratio=0.99)
