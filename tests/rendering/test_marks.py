import hashlib
import json
import shutil
from pathlib import Path

import lxml.html
import pytest

from inkseam.errors import InkseamError
from inkseam.rendering.marks import published_marks
from inkseam.report.seals import seals_at
from tests.report import examples
from tests.report.examples import MARKUP, OPENINGS, SPLICED, SPLICED_PAGE, export, files_of, write_files

VERSION_1 = Path(__file__).with_name("version_1")  # made by release 0.1.0, in its own pages
TEXT = examples.spliced_text()
SPEECH, OTHER = (examples.address(name)[:9000] for name in ("1950-Truman-1", "1981-Carter-1"))
WORDS = "We have met and reversed the first significant downturn"
AT = SPEECH.index(WORDS)


def mark(number=1, text=TEXT, path=SPLICED, offset=40, **changes):
    identity = {"id": f"{number:016x}", "maker": f"{number:016x}", "revision": 1}
    place = {"path": path, "sha256": hashlib.sha256(text.encode()).hexdigest(), "offset": offset}
    words = {"before": text[max(0, offset - 120) : offset], "after": text[offset : offset + 160]}
    return identity | place | words | {"decision": "added", "comment": "Mine"} | changes


def exported(*marks):
    return export(*marks, version=2)


@pytest.fixture
def shown(records, tmp_path):
    def marks(files, page=SPLICED_PAGE, records=records):
        made = files_of(records, write_files(tmp_path, files))[page].make()
        found = lxml.html.fromstring(made).find_class("mark")
        return [" ".join(one.text_content().split()) for one in found]

    return marks


@pytest.mark.parametrize("name", ["_reviews/a.json", "_reviews/old/a.JSON", "marks.json", "unknown/a.json"])
def test_an_export_dropped_into_the_corpus_is_shown_as_typed(shown, name):
    at = TEXT.index(OPENINGS[0])
    [line] = shown({name: exported(mark(offset=at, comment=MARKUP, reviewer="Reviewer Ő"))})
    assert line.startswith(f"Breach added by Reviewer Ő at character {at:,} {OPENINGS[0]}")
    assert line.endswith(MARKUP) and shown({}, "review.html") == [line]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_survives_an_editor(shown, encoding):
    assert len(shown({"marks.json": exported(mark()).encode(encoding)})) == 1


def test_half_of_a_surrogate_pair_costs_a_comment_one_character(shown):
    assert shown({"a.json": exported(mark(comment="🙂 \\ud83d \ud83d"))})[0].endswith("🙂 \\ud83d ?")


def test_marks_leave_the_programs_findings_as_they_were(records, tmp_path):
    plain, marked = (
        json.loads(files_of(records, corpus)["results.json"].make())
        for corpus in (None, write_files(tmp_path, {"a.json": exported(mark())}))
    )
    assert [key for key in plain if plain[key] != marked[key]] == ["marks"]


def test_two_reviewers_without_a_name_are_both_published(shown):
    assert len(shown({"a.json": exported(mark(1)), "b.json": exported(mark(2))})) == 2


def test_the_highest_revision_stands_whatever_the_clocks_and_the_files_names(shown):
    moved = mark(offset=90, revision=2, time="2001")
    [line] = shown({"b.json": exported(mark(time="2002")), "a.json": exported(moved)})
    assert "at character 90" in line
    assert shown({"0.json": exported(moved | {"revision": 3, "decision": "withdrawn"})}) == []


def test_review_lists_disputes_first(shown):
    marks = [mark(1, offset=10), mark(2, decision="confirmed"), mark(3, decision="rejected")]
    lines = shown({"a.json": exported(*marks)}, "review.html")
    assert ["disputed" in line for line in lines] == [True, True, False]


def test_a_mark_on_a_part_or_claim_lasts_while_the_report_says_the_same(shown, analysis):
    mixed = examples.records_of(examples.with_parts_and_claims(analysis))
    marks = [
        mark(1, subject="claim", author="Truman", decision="rejected"),
        mark(2, subject="part", author="Truman", decision="confirmed"),
        mark(3, subject="part", author="Jefferson", decision="rejected"),
    ]
    assert shown({"a.json": exported(*marks)}, records=mixed) == [
        "Claim rejected on the claim: Truman Mine",
        "Part confirmed on part 1: Truman Mine",
    ]
    assert "no longer makes the finding" in shown({}, "review.html", mixed)[-1]


@pytest.fixture(params=["words", "seal"])
def placed(request, tmp_path):
    """Where a mark on a speech is published, once the corpus has become `files`."""

    def place(files):
        made = mark(text=SPEECH, path="a.txt", offset=AT)
        if request.param == "seal":
            made |= {"before": "", "after": "", "seal": seals_at(SPEECH, [AT])[0]}
        corpus = write_files(tmp_path, files | {"marks.json": exported(made)})
        records = dict(examples.records_of(examples.analysed(corpus), text=request.param == "words"))
        return {
            page: (one["path"], files[one["path"]][one["offset"] :].startswith(WORDS), one["comment"])
            for page, [one] in published_marks(corpus, records | {"withheld": files}).items()
        }

    return place


def test_a_mark_follows_its_words_and_not_the_files_name(placed):
    files = {"b.txt": "A new first line.\n" + SPEECH.replace(", ", ",\n"), "a.txt": OTHER}
    assert placed(files) == {"documents/b.html": ("b.txt", True, "Mine")}


def test_a_mark_whose_words_are_gone_is_listed_as_unplaced(placed):
    without = SPEECH[:AT] + SPEECH[SPEECH.index(".", AT) + 1 :]
    assert placed({"a.txt": without}) == {"review.html": ("a.txt", False, "Mine")}


def test_marks_on_a_withdrawn_text_do_not_go_to_one_that_quotes_it(placed, caplog):
    assert placed({"b.txt": OTHER + SPEECH[AT:]}) == {}
    assert "a.txt stay in their file" in caplog.text


@pytest.mark.parametrize("name", ["named.json", "unnamed.json"])
def test_version_1_opens_whole_and_lands_on_its_words_in_todays_reading(tmp_path, name):
    corpus = write_files(tmp_path, {SPLICED: TEXT, name: (VERSION_1 / name).read_bytes()})
    shutil.copy(VERSION_1 / "letter.html", corpus / "unknown")
    found = published_marks(corpus, examples.records_of(examples.analysed(corpus)))
    kept = ("decision", "comment", "reviewer", "time")
    old = json.loads((VERSION_1 / name).read_bytes())["marks"]
    new = [one for marks in found.values() for one in marks]
    assert sorted([one[key] for key in kept] for one in new) == sorted([o[key] for key in kept] for o in old)
    assert {one["comment"]: one["excerpt"][:28] for one in new if "letter" in one["path"]} == {
        "hidden words inside": "He thinks that the sluice wa",
        "after a quotation mark": "“Your wall is older than you",
        "after a hidden paragraph": "It is hereby recorded that t",
        "on hidden words": "",
    }
    assert "Quillon" not in str(found) and "insurance" not in str(found)


def test_in_version_1_only_a_named_reviewers_later_mark_replaces_the_earlier(shown):
    old = {key: mark()[key] for key in ("path", "sha256", "offset", "decision")}
    early, late = old | {"time": "2001"}, old | {"time": "2002", "decision": "rejected"}
    named = {"reviewer": "R"}
    lines = shown({"a.json": export(late, late | named), "b.json": export(early, early | named)})
    headings = ["Breach added", "Breach rejected", "Breach rejected by R"]
    assert [line.partition(" at ")[0] for line in lines] == headings


def test_other_json_files_are_left_alone(shown):
    assert shown({"data.json": "[1, 2", "package.json": '{"marks": 1}'}) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (exported(mark())[:-9], "not valid JSON"),
        ("[]", "not an export"),
        (export(mark(), version=3), "version 3"),
        (export(mark(), "words"), "mark 2: Expected `object`"),
        (export(mark() | {"offset": "40"}), "mark 1: Expected `int`.*offset"),
        (exported(mark(decision="maybe")), "'maybe'.*decision"),
        (exported(mark(id="a name")), r"\$\.id"),
    ],
)
def test_a_damaged_export_stops_the_build_instead_of_losing_marks(shown, content, cause):
    with pytest.raises(InkseamError, match=f"^_reviews/a.json.*{cause}"):
        shown({"_reviews/a.json": content})
