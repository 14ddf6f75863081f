"""Start the app on loopback and drive it in Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serve(*flags, env=None, log=subprocess.DEVNULL):
    """Run the app on a free port, and yield its address and process."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")]
    command += ["--server.headless=true", f"--server.port={port}", *flags]
    process = subprocess.Popen(command, env=os.environ | (env or {}), stdout=log, stderr=log)
    url = f"http://127.0.0.1:{port}"
    try:
        _wait_until_healthy(url)
        yield url, process
    finally:
        workers = psutil.Process(process.pid).children(recursive=True)
        for each in (process, *workers):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()


def _wait_until_healthy(url):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(3000):
        try:
            return opener.open(f"{url}/_stcore/health").close()
        except OSError:
            time.sleep(0.02)
    raise TimeoutError(f"The app did not start at {url}.")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
        yield browser
        browser.close()


def new_page(browser, *, theme="light", width=1280, height=720):
    page = browser.new_page(viewport={"width": width, "height": height}, color_scheme=theme)
    page.set_default_timeout(90_000)
    return page


def settle(page):
    """Wait until the script has finished and the page has stopped changing."""
    page.wait_for_function(
        """() => {
            const app = document.querySelector('[data-testid=stApp]');
            const busy = app?.dataset.testScriptState !== 'notRunning'
                || !document.querySelector('[data-testid=stElementContainer]')
                || document.querySelector('[data-testid=stSkeleton]');
            if (busy || !window.quietSince) window.quietSince = performance.now();
            return performance.now() - window.quietSince > 500 && !(window.quietSince = 0);
        }""",
        polling=50,
    )


def visit(page, name):
    """Go to another page by the navigation bar, as a visitor would."""
    page.get_by_test_id("stTopNavLink").filter(has_text=name).first.click()
    settle(page)
