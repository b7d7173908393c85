"""Headless browsers. Every test fails on a logged error, or on a request that leaves the site.

Each test runs in every engine that Playwright can drive here: choose one with `-k chromium`.
"""

import os
import shutil
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.report.examples import publish, write_files
from tests.report.fixtures import analysis, records

__all__ = ["analysis", "records"]

# Where Playwright has no build of its own, it can drive these programs, given these options.
INSTALLED = {
    "chromium": (("chromium", "chromium-browser", "google-chrome"), {}),
    "firefox": (("firefox", "firefox-esr"), {"channel": "moz-firefox"}),
    "webkit": ((), {}),
}


def lacking(remedy):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(remedy)


def launch(engine):
    programs, options = INSTALLED[engine.name]
    if Path(engine.executable_path).is_file():
        return engine.launch()
    if not (program := next(filter(None, map(shutil.which, programs)), None)):
        raise Error("it is not installed")
    launched = engine.launch(executable_path=program, **options)
    launched.new_context().close()  # a browser may be too old for this Playwright
    return launched


@cache
def obstacle(name):
    """Why an engine cannot be driven, if it cannot."""
    with sync_playwright() as playwright:
        try:
            launch(playwright[name]).close()
        except Error as error:
            return f"{name}: {error.message.splitlines()[0]}; try `playwright install {name}`"
    return None


@pytest.fixture(scope="module", params=INSTALLED)
def browser(request):
    if reason := obstacle(request.param):
        (lacking if request.param == "chromium" else pytest.skip)(reason)
    with sync_playwright() as playwright, launch(playwright[request.param]) as launched:
        yield launched


@pytest.fixture(scope="session")
def axe(pytestconfig):
    script = pytestconfig.rootpath / "node_modules/axe-core/axe.min.js"
    if not script.is_file():
        lacking("no axe-core; get it with `npm install`")
    return script.read_text("utf-8")


@pytest.fixture(scope="session")
def site(records, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    notes = {"_notes/about.md": "# About\n\n[Home](index.html)\n\n![Our own caption](chart:document-heatmap)"}
    return publish(records, folder / "site", write_files(folder / "corpus", notes))


@pytest.fixture
def new_page(browser):
    contexts, faults = [], []

    def page(**options):
        engine = browser.browser_type
        emulates = engine.name == "chromium" or Path(engine.executable_path).is_file()
        if options.keys() - {"viewport"} and not emulates:
            pytest.skip(f"Playwright cannot emulate this in an installed {engine.name}")
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options))
        opened = contexts[-1].new_page()
        local = ("file:", "blob:", "data:", "http://127.0.0.1:")
        opened.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        opened.on("console", lambda line: line.type == "error" and faults.append(line.text))
        opened.on("pageerror", lambda error: faults.append(error.stack))
        return opened

    yield page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        """A test's server has no log."""


@pytest.fixture
def host(tmp_path):
    """The address at which a static host serves `tmp_path`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
