"""The downloaded files of a report on 75 texts by 12 authors."""

import csv
import io

import pytest

from tests.browser.actions import download, visit
from tests.browser.figures import PAGE_WIDTH, inspect_png, inspect_svg
from tests.report import examples

SPEAKERS = {
    "Thomas Jefferson": "1801-Jefferson-1",
    "James Monroe": "1823-Monroe-1",
    "Andrew Jackson": "1830-Jackson-1",
    "James K. Polk": "1846-Polk-1",
    "Abraham Lincoln": "1862-Lincoln-1",
    "Ulysses S. Grant": "1872-Grant-1",
    "William McKinley": "1899-McKinley-1",
    "Calvin Coolidge": "1924-Coolidge-1",
    "Harry S. Truman": "1947-Truman-1",
    "Dwight D. Eisenhower": "1955-Eisenhower-1",
    "Jimmy Carter": "1981-Carter-1",
    "Barack Obama": "2010-Obama-1",
}
TITLES = [f"Message of {name[:4]}, part {part}" for name in SPEAKERS.values() for part in range(1, 8)]
LEAST_POINTS = 6  # of type, with the figure across a page; 75 rows and columns cannot have that


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder, files, titles = tmp_path_factory.mktemp("figures"), {}, iter(TITLES)
    for number, (author, name) in enumerate(SPEAKERS.items()):
        for part in range(7):
            path = f"{author if part < 6 else 'unknown'}/{next(titles)}.txt"
            if part < 6 or number < 3:
                files[path] = examples.address(name)[2500 * part : 2500 * part + 2500]
    assert len(files) == 75
    records = examples.records_of(examples.analysed(examples.write_files(folder / "corpus", files)))
    return examples.publish(records, folder / "site")


@pytest.mark.parametrize(
    "address",
    [
        "clusters.html",
        "similarity.html#by=author",
        "similarity.html#by=document",
        "contrasts.html",
        "attribution.html",
    ],
)
def test_every_download_is_fit_for_a_paper(page, large, address):
    visit(page, large, address)
    figures = page.locator("main figure:visible").all()
    assert figures
    for figure in figures:
        name = figure.get_attribute("data-name")
        svg, png, table = (
            download(page, figure.get_by_role("button", name=kind)) for kind in ("SVG", "PNG", "CSV")
        )
        drawing, picture = inspect_svg(page, svg), inspect_png(page, png)
        assert drawing["faults"] == [], name
        assert drawing["struck"] <= 4, name
        assert drawing["smallest"] * PAGE_WIDTH >= (3.5 if name == "document-heatmap" else LEAST_POINTS), name
        assert picture["rim"] == 0 and picture["ink"] > 0.003 and picture["width"] >= 1200, name
        if name in ("pca", "mds"):
            _, *rows = csv.reader(io.StringIO(table.decode()))
            assert len(rows) == 75 and {*SPEAKERS, *(row[0] for row in rows)} <= set(drawing["texts"]), name
