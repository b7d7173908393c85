"""A large site, whose pages about texts and authors are stubs."""

import pytest
from playwright.sync_api import expect

from inkseam.report import records as report
from tests.report.examples import SPLICED_PAGE, publish, records_of


@pytest.fixture(scope="module")
def packed(analysis, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(report, "MOST_UNPACKED", 3)
        return publish(records_of(analysis), tmp_path_factory.mktemp("packed"))


def test_a_stub_opens_from_a_disk_as_the_whole_page_with_its_scripts(page, packed):
    assert (packed / SPLICED_PAGE).stat().st_size < 400
    page.goto((packed / "documents.html").as_uri())
    page.goto(f"{(packed / SPLICED_PAGE).as_uri()}#breach-2")
    expect(page.locator("#breach-2")).to_be_in_viewport()
    expect(page.locator("[data-id=breach-2]")).to_be_visible()
    assert page.title().startswith("spliced")
    page.go_back()
    assert page.url.endswith("documents.html")


def test_deflated_data_and_the_heatmap_of_sections_load(page, packed):
    page.goto(f"{(packed / SPLICED_PAGE).as_uri()}#verdict")
    expect(page.locator("#verdict")).to_be_in_viewport()
    page.locator("#sections summary").click()
    expect(page.locator(".chart.sections[data-drawn]")).to_be_visible(timeout=30_000)
    page.locator("button.word[data-family][value=we]").click()
    expect(page.locator("dialog blockquote").first).to_contain_text("we", ignore_case=True)
