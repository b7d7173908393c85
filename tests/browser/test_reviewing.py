import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.actions import exported, exported_marks, press, visit
from tests.report import examples
from tests.report.examples import MARKUP, OPENINGS, SPLICED, SPLICED_PAGE, WEAKER, publish, write_files

TEXT = examples.spliced_text()


@pytest.fixture
def reader(page, site):
    visit(page, site, SPLICED_PAGE)
    return page


def follows(pin):
    return pin.evaluate("(pin) => pin.nextSibling.textContent")


def test_j_and_k_step_through_breaches_that_each_have_an_address(reader):
    for key, number in [("j", 1), ("j", 2), ("j", 2), ("k", 1)]:
        reader.keyboard.press(key)
        expect(reader.locator(f"#breach-{number}")).to_be_in_viewport()
        assert reader.url.endswith(f"#breach-{number}")
    reader.reload()
    expect(reader.locator(".card:visible")).to_contain_text("93%")
    expect(reader.locator(".block p", has_text=OPENINGS[0])).to_be_in_viewport()


def test_the_map_follows_the_scroll_position_and_leads_into_the_text(reader):
    box = reader.locator(".map svg").bounding_box()
    reader.locator(".map svg").click(position={"x": 0.5 * box["width"], "y": 10})
    expect(reader.locator("#here")).to_be_attached()
    reader.wait_for_function("Math.abs(parseFloat(document.querySelector('.cursor').style.left) - 50) < 4")


def test_choosing_a_habit_highlights_whole_words_only(reader):
    reader.keyboard.press("j")
    press(reader, "we")
    expect(reader.locator(".block mark").first).to_be_attached()
    assert set(reader.locator(".block mark").all_text_contents()) == {"we", "We"}
    press(reader, "we")
    expect(reader.locator(".block mark")).to_have_count(0)
    assert "".join(reader.locator(".block").all_text_contents()) == TEXT.replace("\r", " ")


def test_the_slider_reveals_weaker_candidates_from_the_strongest_down_at_their_places(reader):
    pins = reader.locator(".pin.candidate:visible")
    expect(pins).to_have_count(0)
    for count in (1, 2):
        reader.get_by_label("Weaker candidates").fill(str(count))
        expect(reader.locator(".tick.candidate")).to_have_count(count)
        assert follows(reader.locator(f".pin[href='#candidate-{count}']")).startswith(WEAKER[count - 1])


def test_layers_show_rolling_attribution_khans_reasons_and_seams(reader, site):
    reader.get_by_role("checkbox", name="Rolling attribution").check()
    expect(reader.locator(".window")).to_have_text(["Truman", examples.MARKED_AUTHOR, "Truman"])
    reader.get_by_role("checkbox", name="Khan").check()
    reader.keyboard.type("jj")
    expect(reader.locator(".card.current")).to_contain_text("disagree in: commonest tag; attitude")
    visit(reader, site, f"{SPLICED_PAGE}#seam-1")
    expect(reader.locator(".card.current")).to_contain_text("quotation marks, from straight to curly")


def test_marks_survive_a_reload_and_an_export_appears_in_the_next_build(reader, records, tmp_path):
    reader.keyboard.press("j")
    press(reader, "Confirm")
    reader.get_by_label("Comment").press_sequentially("jk ")
    reader.keyboard.insert_text(MARKUP)
    reader.get_by_label("Your name", exact=True).fill("A reviewer")
    reader.get_by_role("button", name="Next j").click()
    press(reader, "Reject")
    reader.reload()
    expect(reader.get_by_role("button", name="Reject")).to_have_attribute("aria-pressed", "true")

    export = exported(reader)
    marks = sorted(
        (m["offset"], m["decision"], m["comment"], m["reviewer"]) for m in json.loads(export)["marks"]
    )
    first, second = map(TEXT.index, OPENINGS)
    assert marks == [
        (first, "confirmed", f"jk {MARKUP}", "A reviewer"),
        (second, "rejected", "", "A reviewer"),
    ]
    site = publish(records, tmp_path / "site", write_files(tmp_path / "corpus", {"_reviews/a.json": export}))
    visit(reader, site, "review.html")
    reader.get_by_role("link", name="Breach confirmed").click()
    expect(reader.locator("#published-here")).to_contain_text(MARKUP)
    expect(reader.locator("#breach-2")).to_have_attribute("data-decision", "rejected")


def test_a_breach_is_added_at_the_start_of_the_sentence_clicked_and_can_be_moved(reader):
    sentence = reader.locator(".block p", has_text=WEAKER[1])
    press(reader, "Add a breach")
    sentence.evaluate("(p) => p.scrollIntoView({ block: 'center' })")
    sentence.click(position={"x": 160, "y": 10})
    reader.get_by_label("Comment").fill("Mine")
    [mark] = exported_marks(reader)
    assert (mark["path"], mark["offset"], mark["decision"]) == (SPLICED, TEXT.index(WEAKER[1]), "added")

    press(reader, "A sentence earlier")
    [mark] = exported_marks(reader)
    assert (mark["offset"], mark["comment"]) == (TEXT.index("🙂 So."), "Mine")
    press(reader, "Remove")
    [removed] = exported_marks(reader)
    assert (removed["id"], removed["decision"], removed["comment"]) == (mark["id"], "withdrawn", "")


def test_a_breach_can_be_confirmed_and_added_by_keyboard(reader):
    reader.keyboard.type("jj")
    for key in ("Tab", "Tab", "Enter"):  # past the one habit
        reader.keyboard.press(key)
    expect(reader.locator("#breach-2")).to_have_attribute("data-decision", "confirmed")
    reader.evaluate("scrollBy(0, 900)")
    reader.focus("#add")
    reader.keyboard.type("  ")
    confirmed, added = exported_marks(reader)
    assert added["decision"] == "added" and added["offset"] > confirmed["offset"]


def test_two_reports_on_one_host_do_not_share_marks(page, site, host, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(site, tmp_path / name)
    visit(page, host, f"one/{SPLICED_PAGE}#breach-1")
    press(page, "Confirm")
    for name, marks in {"two": "None yet", "one": "Breach confirmed"}.items():
        visit(page, host, f"{name}/review.html")
        expect(page.locator("#own-marks")).to_contain_text(marks)


def test_where_the_browser_stores_nothing_the_reviewer_is_told_and_can_export(page, site):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    visit(page, site, f"{SPLICED_PAGE}#breach-1")
    press(page, "Confirm")
    expect(page.get_by_role("status").filter(has_text="will not keep your marks")).to_be_visible()
    assert len(exported_marks(page)) == 1
