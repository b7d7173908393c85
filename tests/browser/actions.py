"""What a reader does, in words that several tests share."""

import base64
import csv
import io
import json
from contextlib import contextmanager

DRAWN = """[...document.querySelectorAll('main figure')]
    .every((figure) => figure.dataset.drawn || figure.closest('details:not([open])'))"""
CATCH = """() => {
    window.saved = undefined;
    inkseam.save = async (name, href) => {
        const onload = ({ target }) => (window.saved = target.result.split(',').at(-1));
        Object.assign(new FileReader(), { onload }).readAsDataURL(await (await fetch(href)).blob());
    };
}"""


def visit(page, site, address):
    page.goto(f"{site.as_uri() if hasattr(site, 'as_uri') else site}/{address}")
    page.wait_for_function(DRAWN)


@contextmanager
def redrawing(page):
    before = page.locator("main figure").first.get_attribute("data-drawn")
    yield
    page.wait_for_selector(f"main figure[data-drawn]:not([data-drawn='{before}'])")


def choose(page, **choices):
    for name, value in choices.items():
        with redrawing(page):
            page.select_option(f"select[name={name}]", value)


def download(page, button):
    if (
        page.context.browser.browser_type.name == "firefox"
    ):  # an installed one tells Playwright of no download
        page.evaluate(CATCH)
        button.click()
        return base64.b64decode(page.wait_for_function("window.saved").json_value())
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_bytes()


def chart_data(page, figure="main figure"):
    content = download(page, page.locator(figure).get_by_role("button", name="CSV"))
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def press(page, name):
    page.locator("#panel").get_by_role("button", name=name, exact=True).click()


def exported(page):
    return download(page, page.get_by_role("button", name="Export my marks"))


def exported_marks(page):
    return json.loads(exported(page))["marks"]


def back(page):
    """In Firefox, `page.go_back` waits for a load that a step within one page does not bring."""
    page.evaluate("history.back()")
