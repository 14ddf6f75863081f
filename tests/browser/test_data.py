import lingam_core as lc
from tests.browser import driver


def test_an_upload_and_its_remedy_follow_the_visitor_across_pages(page, url):
    frame = lc.simulate(3, 300).frame.set_axis(["![a](b.png)", "温度", "$c$"], axis="columns")
    frame.iloc[7] = -999
    page.goto(f"{url}/data")
    page.get_by_role("tab", name="Upload").click()
    content = frame.to_csv(sep=";", decimal=",").encode("utf-16")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)
    page.get_by_text("missing value in '![a](b.png)', '温度' and '$c$'").wait_for()
    page.get_by_role("button", name="Treat -999 as missing").click()
    page.get_by_text("3 variables × 299 rows").first.wait_for()
    driver.visit(page, "Explore")
    assert page.locator("[data-cause='温度'], [data-effect='温度']").count()
    driver.visit(page, "Data")
    assert page.get_by_text("How it was read").is_visible()
    assert page.get_by_text("3 variables × 299 rows").first.is_visible()
