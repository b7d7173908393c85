"""Marks over several people and several rounds of review."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.actions import exported, exported_marks, press, visit
from tests.rendering import test_anchors
from tests.rendering.test_marks import VERSION_1
from tests.report import examples
from tests.report.examples import SPLICED, SPLICED_PAGE, analysed, publish, records_of, write_files

FIRST = f"{SPLICED_PAGE}#breach-1"
ADDED = ".pin[data-decision=added]"
STORE = "([key, value]) => localStorage.setItem(key.replace('SITE', new URL('.', location).pathname), value)"
FIND = """(cases) => cases.map(([mark, text, starts]) =>
    inkseam.finder(text, 0, () => starts)(mark, false) ?? null)"""


@pytest.fixture
def rebuild(records, tmp_path):
    def site(exports, records=records):
        shutil.rmtree(tmp_path / "site", ignore_errors=True)
        return publish(records, tmp_path / "site", write_files(tmp_path / "corpus", exports))

    return site


def sign(page, name):
    page.get_by_label("Your name", exact=True).fill(name)
    page.keyboard.press("Tab")


def test_it_is_plain_how_to_begin_and_how_many_are_left(new_page, site):
    visit(page := new_page(viewport={"width": 380, "height": 700}), site, SPLICED_PAGE)
    page.set_viewport_size({"width": 1280, "height": 600})
    progress = page.locator(".opening .progress")
    expect(progress).to_be_in_viewport()
    progress.get_by_role("button", name="Start reviewing").click()
    for left in ("2 of 2 left", "1 of 2 left"):
        expect(page.locator("#panel .progress")).to_contain_text(left)
        for control in ("#panel .progress", "#review [value=confirmed]"):
            expect(page.locator(control)).to_be_in_viewport(ratio=0.99)
        press(page, "Confirm")
        if left.startswith("2"):
            press(page, "Review the next")
    expect(progress).to_contain_text("All 2 reviewed")


def test_two_people_without_a_name_who_disagree_are_both_shown_as_a_dispute(new_page, site, rebuild):
    exports = {}
    for decision in ("Confirm", "Reject"):
        visit(page := new_page(), site, FIRST)
        press(page, decision)
        exports[f"{decision}.json"] = exported(page)
    visit(page, rebuild(exports), FIRST)
    expect(page.locator("#breach-1")).to_have_attribute("data-decision", "disputed")
    expect(page.locator("#published-here li")).to_have_count(2)


@pytest.mark.parametrize("first", ["Ann", ""])
def test_marks_keep_their_maker_and_correcting_a_name_is_a_separate_act(page, site, first):
    visit(page, site, FIRST)
    sign(page, first)
    press(page, "Confirm")
    page.reload()
    sign(page, "Bbo")
    press(page, "Reject")
    before = exported_marks(page)
    press(page, "Correct my name")
    page.get_by_label("Corrected spelling").fill("Bob")
    press(page, "Save")
    after = exported_marks(page)
    assert [(mark["reviewer"], mark["decision"]) for mark in after] == [
        (first, "confirmed"),
        ("Bob", "rejected"),
    ]
    assert [mark["maker"] for mark in after] == [mark["maker"] for mark in before]
    assert after[0]["maker"] != after[1]["maker"]


def test_a_newer_export_withdraws_a_published_mark(page, rebuild):
    visit(page, rebuild({}), FIRST)
    press(page, "Confirm")
    visit(page, site := rebuild({"_reviews/z.json": exported(page)}), "review.html")
    expect(page.locator("[data-mark]")).to_have_count(1)
    page.get_by_role("button", name="Remove").click()
    visit(page, site, FIRST)
    expect(page.locator("#breach-1")).to_have_attribute("data-decision", "")
    visit(page, rebuild({"_reviews/a.json": exported(page)}), "review.html")
    expect(page.locator("[data-mark]")).to_have_count(0)


def test_parts_and_claims_show_their_evidence_and_are_reviewed_like_breaches(page, analysis, rebuild):
    mixed = records_of(examples.with_parts_and_claims(analysis))
    visit(page, rebuild({}, mixed), SPLICED_PAGE)
    expect(page.locator(".strip a")).to_have_text(["Truman", examples.MARKED_AUTHOR, "Nobody named"])
    colours = "(all) => all.map((one) => getComputedStyle(one).borderLeftColor)"
    assert len(set(page.locator(".segment").evaluate_all(colours))) == 3
    page.locator("#part-2").click()
    expect(page.locator(".card.current")).to_contain_text("88%")
    expect(page.locator(".card.current table")).to_contain_text("of the")
    press(page, "Confirm")
    page.locator("#claim-review").click()
    press(page, "Reject")
    visit(page, rebuild({"a.json": exported(page)}, mixed), "review.html")
    page.evaluate("localStorage.clear()")
    page.get_by_role("link", name="Part confirmed").click()
    expect(page.locator("#part-2.current")).to_have_attribute("data-decision", "confirmed")
    expect(page.locator("#claim-review")).to_have_attribute("data-decision", "rejected")


def test_without_text_a_mark_holds_no_words_and_still_finds_them(page, analysis, rebuild, tmp_path):
    visit(page, rebuild({}, records_of(analysis, text=False)), FIRST)
    press(page, "Confirm")
    export = exported(page)
    assert b"second part" not in export
    corpus = write_files(tmp_path / "later", {"new.txt": f"A new line.\n{examples.spliced_text()}"})
    visit(page, rebuild({"a.json": export}, records_of(analysed(corpus))), "review.html")
    expect(page.locator("[data-mark] q")).to_contain_text(examples.OPENINGS[0])


def test_a_breach_lands_at_the_analysiss_sentence_and_follows_it_before_any_export(page, rebuild, tmp_path):
    speech = examples.address("1950-Truman-1")[:4000]
    text = f"It rained.\n\nThey asked Mr. Smith of the U.S. Navy, who would not say.\n\n{speech}"

    def site(name, files):
        return rebuild({}, records_of(analysed(write_files(tmp_path / name, files))))

    visit(page, site("first", {"a.txt": text}), "documents/a.html")
    press(page, "Add a breach")
    page.locator(".block p", has_text="Mr. Smith").click(position={"x": 330, "y": 12})
    assert [mark["offset"] for mark in exported_marks(page)] == [text.index("They asked")]

    later = site(
        "later", {"b.txt": f"A new line.\n\n{text}", "a.txt": examples.address("1981-Carter-1")[:4000]}
    )
    visit(page, later, "documents/b.html")
    assert page.locator(ADDED).evaluate("(pin) => pin.nextSibling.data").startswith("They asked")
    visit(page, later, "documents/a.html")
    expect(page.locator("#unplaced-marks")).to_contain_text("They asked")
    expect(page.locator(ADDED)).to_have_count(0)


def test_version_1_in_the_browser_opens_whole_and_can_withdraw_its_old_export(page, rebuild, tmp_path):
    corpus = write_files(tmp_path / "texts", {SPLICED: examples.spliced_text()})
    shutil.copy(VERSION_1 / "letter.html", corpus / "unknown")
    records, old = records_of(analysed(corpus)), (VERSION_1 / "named.json").read_bytes()
    visit(page, site := rebuild({}, records), "review.html")
    for key, value in json.loads((VERSION_1 / "storage.json").read_bytes()).items():
        page.evaluate(STORE, [key, value])
    visit(page, site, "documents/unknown-letter.html")
    expect(page.locator(ADDED)).to_have_count(3)
    follows = "(pins) => pins.map((pin) => pin.nextSibling.data.slice(0, 9))"
    assert page.locator(ADDED).evaluate_all(follows) == ["He thinks", "“Your wal", "It is her"]
    expect(page.locator("#unplaced-marks")).to_contain_text("on hidden words")
    kept = ("path", "sha256", "offset", "decision", "comment", "reviewer", "time")
    new, before = (
        [[m[key] for key in kept] for m in marks]
        for marks in (exported_marks(page), json.loads(old)["marks"])
    )
    assert new == before

    page.locator(ADDED).first.click()
    press(page, "Remove")
    visit(page, rebuild({"old.json": old, "new.json": exported(page)}, records), "review.html")
    expect(page.locator("[data-mark]")).to_have_count(len(before) - 1)
    expect(page.locator("main")).not_to_contain_text("hidden words inside")


def test_the_page_finds_a_marks_words_where_the_build_does(page, site):
    edits = [*test_anchors.EDITS.values(), lambda before, _, after: (before, "", after)]
    cases = [test_anchors.edited(number, edit)[:3] for number in range(2, 30, 3) for edit in edits]
    cases += [(mark | {"before": "", "after": mark["after"][:60]}, *rest) for mark, *rest in cases]
    visit(page, site, SPLICED_PAGE)
    assert page.evaluate(FIND, [list(case) for case in cases]) == [
        test_anchors.found(*case) for case in cases
    ]
