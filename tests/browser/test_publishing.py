import shutil
import struct

import pytest
from playwright.sync_api import expect

from tests.browser.actions import chart_data, download, visit
from tests.browser.figures import inspect_svg
from tests.report.examples import LONG_TITLE, MARKUP, SPLICED_PAGE, publish, records_of

PAGES = [
    *(f"{name}.html" for name in ("index", "attribution", "clusters", "contrasts", "authors", "documents")),
    *(f"{name}.html" for name in ("review", "health", "methods", "notes/about", "authors/jefferson")),
    "similarity.html#by=document&a=jefferson-1803&b=obama-2011",
    "similarity-he.html",
    f"{SPLICED_PAGE}#breach-1",
]
SERIOUS = """async () => (await axe.run({ preload: false, resultTypes: ['violations'] })).violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_draws_fits_and_is_accessible(new_page, site, axe, scheme, width):
    page, faults = new_page(color_scheme=scheme, viewport={"width": width, "height": 800}), []
    for address in PAGES:
        visit(page, site, address)
        page.evaluate(axe)
        faults += [(address, finding) for finding in page.evaluate(SERIOUS)]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth || window.ran"):
            faults.append((address, "is too wide, or ran a title"))
    assert faults == []


def test_the_front_page_draws_a_heatmap_under_a_prefix_and_leads_to_the_evidence(page, site, host, tmp_path):
    shutil.copytree(site, tmp_path / "papers/one")
    visit(page, host, "papers/one/")
    expect(page.locator("figure .heatmaplayer image")).to_be_visible()
    page.get_by_role("link", name="moderately strong").click()
    expect(page.locator("#verdict")).to_be_in_viewport()


def test_without_scripts_the_findings_and_the_text_still_read(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="2 breaches").click()
    expect(page.get_by_text("The second part opens here.").first).to_be_in_viewport()
    expect(page.get_by_text("A change here is likely")).to_be_visible()
    expect(page.locator("button:visible:not(.word)")).to_have_count(0)


@pytest.mark.parametrize(
    "address", ["notes/about.html", "clusters.html", "contrasts.html", "attribution.html"]
)
def test_each_chart_has_a_table_and_downloads_with_whole_labels(page, site, address):
    visit(page, site, address)
    for figure in page.locator("figure").all():
        figure.get_by_role("button", name="Table").click()
        expect(figure.locator("tbody tr").first).to_be_visible()
        picture = download(page, figure.get_by_role("button", name="SVG"))
        assert inspect_svg(page, picture)["faults"] == [], figure.get_attribute("data-kind")


def test_a_heatmap_downloads_as_a_picture_and_as_inert_data(page, site):
    visit(page, site, "notes/about.html")
    png = download(page, page.get_by_role("button", name="PNG"))
    assert png.startswith(b"\x89PNG") and min(struct.unpack(">II", png[16:24])) > 1000
    assert LONG_TITLE.strip() in download(page, page.get_by_role("button", name="SVG")).decode()
    visit(page, site, "clusters.html")
    titles = [row[0] for row in chart_data(page, "figure.pca")]
    assert {"'=1+1", "1984", MARKUP} < set(titles)


def test_markup_in_a_name_is_a_label_as_typed(page, site):
    visit(page, site, "index.html")
    assert "<b>Obama</b> & <a href='x'>co</a>" in page.locator(".author-heatmap .ytick").all_text_contents()
    expect(page.locator("figure svg a")).to_have_count(0)


def test_a_dark_page_prints_light_and_without_controls(new_page, site):
    page = new_page(color_scheme="dark")
    visit(page, site, SPLICED_PAGE)
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    expect(page.locator("button:visible:not(.word)")).to_have_count(0)
    expect(page.locator(".card.breach:visible")).to_have_count(2)


def test_the_chosen_theme_lasts(page, site):
    visit(page, site, "methods.html")
    page.get_by_role("button", name="light and dark").click()
    visit(page, site, "health.html")
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"


def test_a_report_without_text_still_explains_pairs_and_steps_through_breaches(page, analysis, tmp_path):
    site = publish(records_of(analysis, text=False), tmp_path)
    visit(page, site, "similarity.html#a=jefferson&b=truman")
    page.locator("#explanation .word").first.click()
    expect(page.locator("dialog .barlayer .point").first).to_be_attached()
    expect(page.locator("dialog blockquote")).to_have_count(0)
    visit(page, site, f"{SPLICED_PAGE}#breach-1")
    page.keyboard.press("j")
    expect(page.locator(".card.current")).to_contain_text("Breach 2 of 2")
