"""A round of browsing and reviewing in installed browsers, which Playwright may be unable to drive."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.actions import DRAWN
from tests.browser.figures import INSPECT_SVG
from tests.report.examples import SPLICED_PAGE, WEAKER, publish, spliced_text, write_files

# WebDriver has no downloads, so this gives the file that a button would save.
SAVED = """const [button, done] = arguments;
inkseam.save = (name, href) => fetch(href).then((file) => file.text()).then(done);
button.click();"""


def firefox(program):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox") or pytest.skip("no firefox on the PATH")
    return webdriver.Firefox(options, webdriver.FirefoxService(program))


def webkit(program):
    if not os.environ.get("DISPLAY"):
        pytest.skip("WebKitGTK needs a display; run the tests under `xvfb-run`")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program))


DRIVERS = {"firefox": ("geckodriver", firefox), "webkit": ("WebKitWebDriver", webkit)}


class Tab:
    def __init__(self, driver, host):
        self.driver, self._host = driver, host

    def visit(self, address):
        self.driver.get(f"{self._host}/{address}")
        self.until(DRAWN)

    def until(self, expression):
        return WebDriverWait(self.driver, 60, 0.1).until(
            lambda one: one.execute_script(f"return {expression}")
        )

    def find(self, selector):
        return self.until(f"document.querySelector(`{selector}`)")

    def click(self, selector):
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", self.find(selector))
        self.find(selector).click()

    def saved(self, button):
        return self.driver.execute_async_script(SAVED, button)


@pytest.fixture(scope="module", params=DRIVERS)
def driver(request):
    name, start = DRIVERS[request.param]
    with start(shutil.which(name) or pytest.skip(f"no {name} on the PATH")) as started:
        started.set_window_size(1280, 900)
        yield started


@pytest.fixture
def tab(driver, host, records, tmp_path):
    publish(records, tmp_path / "site")
    return Tab(driver, f"{host}/site")


def test_charts_draw_follow_the_address_and_download_whole(tab):
    tab.visit("similarity.html#a=jefferson&b=truman")
    tab.click("#explanation .word")
    tab.find("dialog[open] .barlayer .point")
    tab.driver.back()
    tab.find("dialog:not([open])")
    tab.visit("clusters.html")
    buttons = tab.driver.find_elements("xpath", "//button[text()='SVG']")
    inspect = f"return ({INSPECT_SVG})(arguments[0]).faults"
    assert [tab.driver.execute_script(inspect, tab.saved(button)) for button in buttons] == [[]] * 6


def test_marks_are_made_kept_exported_and_published(tab, records, tmp_path):
    tab.visit(SPLICED_PAGE)
    tab.click(".opening .progress button")
    tab.click("#review [value=confirmed]")
    tab.click("#add")
    paragraph = tab.until(
        f"[...document.querySelectorAll('.block p')].find((p) => p.textContent.includes('{WEAKER[1]}'))"
    )
    tab.driver.execute_script(
        "inkseam.text.jump(arguments[1], arguments[0]); scrollBy(0, -300)",
        paragraph,
        spliced_text().index(WEAKER[1]),
    )
    paragraph.click()
    tab.driver.refresh()
    tab.find("#breach-1[data-decision=confirmed]")
    export = tab.saved(tab.find("[data-export]"))

    publish(records, tmp_path / "site", write_files(tmp_path / "corpus", {"_reviews/a.json": export}))
    tab.visit("review.html")
    published = [mark.text for mark in tab.driver.find_elements("css selector", "[data-mark]")]
    assert len(published) == 2 and "Breach confirmed" in published[0] and WEAKER[1] in published[1]
