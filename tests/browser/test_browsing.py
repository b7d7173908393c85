import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

from inkseam.choices import CHOICES
from inkseam.report import counts
from inkseam.similarity.trees import dendrogram
from inkseam.similarity.zeta import contrast
from tests.browser.actions import back, chart_data, choose, redrawing, visit
from tests.report import examples

SELECT = """async (view) => {
    const { rows, distances } = await inkseam.select({ suffix: '', ...view });
    const heights = inkseam.ward(distances).map((fork) => fork.height);
    return [rows.map((row) => row.path ?? row.name), distances, heights];
}"""


def labels(page):
    return [row[0] for row in chart_data(page)[1:]]


def click_cell(page, row, column, size):
    cells = page.locator(".heatmaplayer image")
    cells.scroll_into_view_if_needed()
    box = cells.bounding_box()
    with redrawing(page):
        page.mouse.click(
            box["x"] + box["width"] * (column + 0.5) / size, box["y"] + box["height"] * (row + 0.5) / size
        )


def test_the_browsers_distances_and_trees_are_the_librarys(page, site, analysis):
    comparison = analysis.similarity["en"].comparison
    paths = [document.path for document in comparison.documents]
    visit(page, site, "similarity.html")
    for features in CHOICES["features"]:
        for measure in CHOICES["measure"]:
            rows, found, heights = page.evaluate(
                SELECT, {"by": "document", "features": features, "measure": measure}
            )
            order = list(map(paths.index, rows))
            expected = comparison.between_documents(features, measure)[np.ix_(order, order)]
            np.testing.assert_allclose(found, expected, atol=1e-9)
            forks = sorted(tree.height for tree in dendrogram(expected).walk() if tree.branches)
            np.testing.assert_allclose(heights, forks, atol=1e-9)
            _, found, _ = page.evaluate(SELECT, {"by": "author", "features": features, "measure": measure})
            np.testing.assert_allclose(found, comparison.between_authors(features, measure), atol=1e-9)


def test_the_browsers_zeta_is_the_librarys_for_any_groups(page, site, analysis):
    similarity = analysis.similarity["en"]
    groups = similarity.comparison.groups("kind")
    visit(page, site, "contrasts.html")
    choose(page, column="kind", first="odd")
    expected = {
        marker.word: marker.zeta for marker in contrast(similarity.slices, groups["odd"], groups["even"])
    }
    assert {row[0]: float(row[1]) for row in chart_data(page)[1:]} == pytest.approx(expected)


def test_the_view_is_kept_in_the_address(page, site):
    visit(page, site, "similarity.html")
    choose(page, by="document", features="punctuation", measure="cosine", order="name", filter="kind=even")
    shown = chart_data(page)
    assert shown[0][0] == "Similarity" and len(shown) == 1 + 4
    page.reload()
    expect(page.locator("select[name=measure]")).to_have_value("cosine")
    assert chart_data(page) == shown


def test_rows_can_be_ordered_by_a_metadata_column(page, site):
    visit(page, site, "similarity.html#by=document&order=column:kind")
    assert [label.split()[0] for label in labels(page)] == ["?"] + ["even"] * 4 + ["odd"] * 5


def test_an_address_that_makes_no_sense_shows_what_it_can(page, site):
    visit(page, site, "similarity.html#by=x&features=../x&measure=constructor&a=nobody")
    assert len(labels(page)) == 3
    with redrawing(page):
        page.evaluate("location.hash = 'by=document&filter=kind=none'")
    expect(page.locator("#explanation")).to_contain_text("Fewer than two")


def test_a_cell_explains_its_pair_and_a_word_leads_to_its_passages(page, site):
    visit(page, site, "similarity.html#order=name")
    click_cell(page, 1, 2, 3)
    expect(page.locator("#explanation h3")).to_have_text("Jefferson and Truman")
    word = page.locator("#explanation table", has_text="Set them apart").locator(".word").first
    spelling = word.text_content()
    word.click()
    expect(page.locator("dialog .ytick", has_text="Truman")).to_be_visible()
    expect(page.locator("dialog mark").first).to_have_text(spelling, ignore_case=True)
    page.locator("dialog blockquote a").first.click()
    expect(page.locator("#here + mark")).to_have_text(spelling, ignore_case=True)
    expect(page.locator("#here + mark")).to_be_in_viewport()


def test_a_heatmap_can_be_read_and_clicked_before_plotly_arrives(page, site, host, tmp_path):
    held = []
    shutil.copytree(site, tmp_path / "site")
    page.route("**/plotly.min.js", lambda route: held.append(route))
    page.goto(f"{host}/site/similarity.html#order=name", wait_until="commit")
    expect(page.locator(".sketch")).to_contain_text("JeffersonTruman")
    box = page.locator(".sketch canvas").bounding_box()
    page.locator(".sketch canvas").click(position={"x": 0.9 * box["width"], "y": 0.5 * box["height"]})
    expect(page.locator("#explanation h3")).to_have_text("Jefferson and Truman")
    with redrawing(page):
        held[0].continue_()
    expect(page.locator(".sketch")).to_have_count(0)


def test_a_pair_can_be_explained_by_keyboard(page, site):
    visit(page, site, "similarity.html#a=truman")
    page.focus("select[name=b]")
    page.keyboard.press("j")
    expect(page.locator("#explanation h3")).to_have_text("Truman and Jefferson")


def test_search_finds_authors_and_titles_without_their_accents(page, site):
    visit(page, site, "authors/truman.html")
    page.get_by_role("searchbox").fill("equal")
    expect(page.locator(".search a")).to_have_count(2)
    page.get_by_role("searchbox").fill("window.ran")
    expect(page.locator(".search a")).to_contain_text(examples.MARKUP)
    page.get_by_role("searchbox").fill("JEFF")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Jefferson")


def test_the_document_table_puts_the_likeliest_breaches_first(page, site):
    visit(page, site, "documents.html")
    page.get_by_role("link", name="likeliest breaches first").click()
    expect(page.locator("tbody th").first).to_have_text("spliced")
    page.get_by_role("button", name="Words").click()
    page.get_by_role("button", name="Words").click()
    page.reload()
    expect(page.locator("tbody th").first).to_have_text("hebrew")


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    folder, files = tmp_path_factory.mktemp("crowded"), {}
    for name, year in {"Truman": 1947, "Carter": 1981, "Obama": 2010}.items():
        words = examples.address(f"{year}-{name}-1").split()
        files |= {f"{name}/{n}.txt": " ".join(words[120 * n : 120 * n + 120]) for n in range(45)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counts, "ROWS_IN_A_FILE", 40)
        records = examples.records_of(examples.analysed(examples.write_files(folder / "corpus", files)))
    return examples.publish(records, folder / "site")


def test_many_documents_are_shown_authors_first_and_then_drilled_into(page, crowded):
    visit(page, crowded, "similarity.html#order=name")
    click_cell(page, 0, 2, 3)
    with redrawing(page):
        page.get_by_role("button", name="Compare their documents").click()
    assert [label.split()[0] for label in labels(page)] == ["Carter"] * 45 + ["Truman"] * 45
    choose(page, first="*", around="obama-7")
    assert len(labels(page)) == counts.MOST_HEATMAP_ROWS and "Obama · 7" in labels(page)
    for _ in range(3):
        with redrawing(page):
            back(page)
    assert labels(page) == ["Carter", "Obama", "Truman"]


def test_a_long_table_is_shown_in_part_and_filtered_whole(page, crowded):
    visit(page, crowded, "documents.html")
    expect(page.locator("tbody tr")).to_have_count(100)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("tbody tr")).to_have_count(135)
    page.get_by_label("Filter by any column").press_sequentially("truman")
    expect(page.locator("tbody tr")).to_have_count(45)
    back(page)
    expect(page.locator("tbody tr")).to_have_count(135)  # a reload would cancel the step under way
    page.reload()
    expect(page.locator("tbody tr")).to_have_count(135)


def test_search_puts_an_exact_title_before_those_that_contain_it(page, crowded):
    visit(page, crowded, "documents.html")
    page.get_by_role("searchbox", name="Search").fill("4")
    expect(page.locator(".search a bdi:first-child").first).to_have_text("4")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("4")
