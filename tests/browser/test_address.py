"""Every view is in its address: a copied link gives the same view, and Back undoes one step."""

import pytest

from tests.browser.actions import back, visit
from tests.report.examples import SPLICED_PAGE

# All that a control can change, as text.
VIEW = """() => JSON.stringify([
    ...[...document.querySelectorAll('main select, .desk input, .listing-tools input')]
        .map((control) => [control.value, control.checked]),
    ...[...document.querySelectorAll('main details')].map((fold) => fold.open),
    ...[...document.querySelectorAll('main .chart-table')].map((table) => table.hidden),
    ...[...document.querySelectorAll('.listing tbody th, .card.current h3, dialog[open] h2, #explanation h3')]
        .map((one) => one.textContent),
    ...[...document.querySelectorAll('[data-habit][aria-pressed=true]')].map((one) => one.value),
    document.querySelector('.pca .js-plotly-plot')?.layout.xaxis.range.map((end) => end.toPrecision(3)),
])"""


def click(selector):
    return lambda page: page.locator(selector).first.click()


def pick(selector, value):
    return lambda page: page.locator(selector).first.select_option(value)


def zoom(page):
    area = page.locator(".pca .nsewdrag")
    area.scroll_into_view_if_needed()
    box = area.bounding_box()
    page.mouse.move(box["x"] + 60, box["y"] + 60)
    page.mouse.down()
    page.mouse.move(box["x"] + 400, box["y"] + 300, steps=3)
    page.mouse.up()


STEPS = {
    "similarity.html#a=truman": [
        pick("[name=measure]", "delta"),
        pick("[name=b]", "jefferson"),
        click("#explanation .word"),
    ],
    "clusters.html": [pick(".pca [name=colour]", "kind"), click(".pca button:text('Table')"), zoom],
    "contrasts.html": [pick("[name=first]", "Truman"), pick("[name=column]", "kind")],
    "documents.html": [click("th button:text('Words')"), click("th button:text('Words')")],
    SPLICED_PAGE: [
        click("summary:text('The most similar')"),
        click("[data-layer=khan]"),
        click("a.onward[href='#breach-1']"),
        click(".card.current [data-habit]"),
        lambda page: page.locator("#weaker").fill("1"),
        click("[data-step='1']"),
    ],
}


def shows(page, view):
    page.wait_for_function(f"(view) => ({VIEW})() === view", arg=view)


@pytest.mark.parametrize("address", STEPS)
def test_a_copied_link_gives_the_same_view_and_back_undoes_one_step(new_page, site, address):
    visit(page := new_page(), site, address)
    views = [page.evaluate(VIEW)]
    for step in STEPS[address]:
        before = page.url
        step(page)
        page.wait_for_function(
            f"([url, view]) => location.href !== url && ({VIEW})() !== view", arg=[before, views[-1]]
        )
        page.wait_for_function("!document.querySelector('[aria-busy=true]')")
        views.append(page.evaluate(VIEW))
    (copy := new_page()).goto(page.url)
    shows(copy, views.pop())
    for view in reversed(views):
        back(page)
        shows(page, view)
