from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from inkseam.cli.preview import preview


def test_an_open_page_reloads_after_an_edit(page, small_corpus):
    with closing(preview(small_corpus, 0)) as builds:
        page.goto(next(builds)[0])
        (small_corpus / "inkseam.toml").write_text('title = "Second thoughts"')
        next(builds)
        expect(page.locator("h1")).to_have_text("Second thoughts")
        page.goto("about:blank")


def test_two_corpora_previewed_on_one_port_do_not_share_marks(page, small_corpus):
    port, mark = 0, {"path": "a.txt", "sha256": "0", "offset": 1, "decision": "added"}
    for corpus in (small_corpus / "Obama", small_corpus / "Truman"):
        with closing(preview(corpus, port)) as builds:
            address = next(builds)[0]
            port = urlsplit(address).port
            page.goto(f"{address}review.html")
            expect(page.locator("#own-marks")).to_have_text("None yet.")
            page.evaluate("(mark) => inkseam.marks.put(mark, mark)", mark)
            expect(page.locator("#own-marks")).to_contain_text("a.txt")
            page.goto("about:blank")
