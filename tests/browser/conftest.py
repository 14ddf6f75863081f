import os

import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if driver.chromium_path() is None:
        reason = "Chromium is not on PATH, and CHROMIUM does not name it."
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)(reason)
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def url(browser):
    with driver.serve() as (url, _):
        yield url


@pytest.fixture
def page(browser):
    page = driver.new_page(browser)
    yield page
    page.close()
