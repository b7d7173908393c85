"""The pages about claims and mixed texts, and the case report on paper."""

import shutil

import pypdfium2
import pytest

from tests.browser.test_publishing import SERIOUS
from tests.report.examples import SPLICED_PAGE, publish, records_of, with_parts_and_claims

CASE = "cases/unknown-spliced.html"


@pytest.fixture(scope="module")
def claimed(analysis, tmp_path_factory):
    return publish(records_of(with_parts_and_claims(analysis)), tmp_path_factory.mktemp("claimed"))


def test_they_fit_a_phone_and_have_no_serious_barrier(new_page, claimed, axe):
    page = new_page(viewport={"width": 360, "height": 800})
    for address in ("claims.html", CASE, SPLICED_PAGE):
        page.goto((claimed / address).as_uri())
        page.evaluate(axe)
        assert page.evaluate(SERIOUS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address


def test_a_case_report_prints_on_a_few_pages_away_from_its_site(browser, page, site, tmp_path):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be asked for a PDF")
    shutil.copy(site / CASE, tmp_path / "case.html")
    page.goto((tmp_path / "case.html").as_uri())
    sheets = [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf(format="A4"))]
    assert len(sheets) <= 4
    assert "The style points to Truman." in sheets[0] and "never proof" in sheets[-1] + sheets[-2]
