import os
import shutil
from datetime import datetime
from types import SimpleNamespace

import pytest
from browsing import COUNT_WAITS, go_to
from starlette.testclient import TestClient

from support import AT
from weakspot.dashboard.app import create_app
from web import serving

# The first draws pages as the others do, and opens a profile at half the cost.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def app():
    return create_app("the-token", {"127.0.0.1"})


@pytest.fixture
def api(app):
    with TestClient(app, "http://127.0.0.1/api", headers={"Authorization": "Bearer the-token"}) as client:
        yield client


@pytest.fixture
def turn(api):
    return lambda verb, **body: api.post(f"/subjects/s/turn/{verb}", json={"at": AT, **body})


@pytest.fixture
def get(api):
    def get(route, **query):
        response = api.get(route, params={"at": AT, **query})
        assert response.status_code == 200, response.text
        return response.json()

    return get


@pytest.fixture
def clock(monkeypatch):
    """The server's time of day, which stands still until a test moves it."""
    clock = SimpleNamespace(time=datetime.fromisoformat(AT))
    stopped = SimpleNamespace(
        now=lambda: clock.time, combine=datetime.combine, fromisoformat=datetime.fromisoformat
    )
    monkeypatch.setattr("weakspot.home.clock.datetime", stopped)
    return clock


# For a module at a time: while Playwright runs, no other test could start an event loop in this thread.
@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        lacking = f"no browser for the dashboard's tests: none of {', '.join(BROWSERS)} is on PATH"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(lacking)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    environment = os.environ | {"HOME": str(tmp_path_factory.mktemp("browser"))}
    with sync_playwright() as playwright:
        yield (launched := playwright.chromium.launch(executable_path=program, args=quiet, env=environment))
        launched.close()


@pytest.fixture
def tabs(browser, home):
    """A fresh profile. A script error, a breach of the policy or a request to any other host fails the test."""
    faults = []

    def heard(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def requested(request):
        if not request.url.removeprefix("blob:").startswith("http://127.0.0.1:"):
            faults.append(request.url)

    with browser.new_context(viewport={"width": 1200, "height": 800}) as context:
        context.add_init_script(COUNT_WAITS)
        context.on("console", heard)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", requested)
        yield context
    assert faults == []


@pytest.fixture
def visit(tabs):
    """Opens a tab at the address that `serve` prints, and goes on to this page."""
    with serving() as server:

        def visit(page=""):
            tab = tabs.new_page()
            tab.goto(server.addresses[0])
            tab.wait_for_selector("h1")
            if page:
                go_to(tab, page)
            return tab

        yield visit
        for tab in tabs.pages:
            tab.close()
