import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

# The first has no window to draw, which makes it twice as quick.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
LEAN = [
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="session")
def chromium():
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    path = next(filter(None, map(shutil.which, PROGRAMS)))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET + LEAN)
        yield browser
        browser.close()


@pytest.fixture
def open_browser(chromium):
    """Gives a page of a fresh browser. A script error or a broken security policy fails the test."""
    contexts, faults = [], []

    def open_(site_url, token=None, **options):
        contexts.append(context := chromium.new_context(base_url=site_url, **options))
        if token:
            context.add_cookies([{"name": "auth", "value": token, "url": site_url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
