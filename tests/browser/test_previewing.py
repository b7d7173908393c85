from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from inkseam.cli.preview import preview


def test_broken_settings_show_in_the_page_which_reloads_once_they_are_mended(page, small_corpus):
    (small_corpus / "inkseam.toml").write_text('"<b>titel</b>" = "Second thoughts"')
    with closing(preview(small_corpus, 0)) as builds:
        page.goto(next(builds)[0])
        expect(page.get_by_role("alert")).to_contain_text("unknown setting '<b>titel</b>'")
        (small_corpus / "inkseam.toml").write_text('title = "Second thoughts"')
        next(builds)
        expect(page.locator("h1")).to_have_text("Second thoughts")
        expect(page.get_by_text("could not be built")).to_have_count(0)
        page.goto("about:blank")


def test_two_corpora_previewed_on_one_port_do_not_share_marks(page, small_corpus):
    port, mark = 0, {"path": "a.txt", "sha256": "0", "offset": 1, "decision": "added"}
    for corpus in (small_corpus / "Obama", small_corpus / "Truman"):
        with closing(preview(corpus, port)) as builds:
            address = next(builds)[0]
            port = urlsplit(address).port
            page.goto(f"{address}review.html")
            expect(page.locator("#own-marks")).to_have_text("None yet.")
            page.evaluate(
                "(mark) => inkseam.marks.revise({ ...inkseam.marks.begin(), subject: 'breach', ...mark })",
                mark,
            )
            expect(page.locator("#own-marks")).to_contain_text("a.txt")
            page.goto("about:blank")
