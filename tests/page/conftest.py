import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from page.browsing import Tab
from support import serving

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="session")
def web_url():
    with ExitStack() as stack:
        yield cache(lambda env: stack.enter_context(serving(env, "--web", "--max-sessions", 3))[1])


@pytest.fixture
def open_tab(browser):
    """A script's error, or a request for anything but the page's own address, fails the test."""
    faults = []

    def opened(url, width=1280, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        stack.callback(context.close)
        page, own = context.new_page(), url.partition("/web")[0]
        page.set_default_timeout(60_000)
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda request: request.url.startswith((own, "data:")) or faults.append(request.url)
        )
        page.goto(url)
        return Tab(page)

    with ExitStack() as stack:
        yield opened
    assert faults == []


@pytest.fixture
def playing(open_tab, web_url):
    def start(env, task_name, seed=0, level=None, **options):
        return open_tab(web_url(env), **options).begin(task_name, seed, level)

    return start
