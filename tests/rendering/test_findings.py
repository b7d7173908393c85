"""What the pages say of verdicts, parts, claims and sections."""

import hashlib
import json
from dataclasses import replace

import pytest

from inkseam.breaches.results import Segmentation
from inkseam.rendering import wording
from inkseam.report import material
from tests.rendering.test_site import broken_links, parsed
from tests.report import examples
from tests.report.examples import (
    CAUTION,
    MARKED_AUTHOR,
    POPULATION,
    SPLICED,
    SPLICED_PAGE,
    files_of,
    records_of,
    with_parts_and_claims,
)

CASE = "cases/unknown-spliced.html"


def words_of(element):
    return " ".join(element.text_content().split())


def rows(page, label):
    return [list(map(words_of, row)) for row in page.xpath(f"//*[@aria-label='{label}']//tbody/tr")]


@pytest.fixture(scope="module")
def files(records):
    return files_of(records)


@pytest.fixture(scope="module")
def mixed(analysis):
    return files_of(records_of(with_parts_and_claims(analysis)))


def test_parts_and_claims_leave_no_broken_link_and_no_markup(mixed):
    assert list(broken_links(mixed)) == []
    for path in ("claims.html", "index.html", SPLICED_PAGE, CASE):
        assert not parsed(mixed[path]).xpath("//img | //a[@href='x']")


def test_claims_are_listed_with_the_doubtful_first_and_accuse_nobody(mixed, files):
    page = parsed(mixed["claims.html"])
    assert [row[2] for row in rows(page, "Claims, the doubtful first")] == [
        "Look closer",
        "Unreadable",
        "Consistent",
    ]
    for path in ("claims.html", "index.html"):
        assert "never a finding of misconduct" in words_of(parsed(mixed[path]))
    assert "claims.html" not in files


def test_a_mixed_text_has_shares_and_parts_and_no_single_name(mixed):
    shares = f"{MARKED_AUTHOR} 40%, Truman 30%, nobody named 30%"
    for path in ("index.html", "attribution.html", "authors/truman.html", SPLICED_PAGE):
        assert shares in words_of(parsed(mixed[path]))
    for path in (SPLICED_PAGE, CASE):
        assert [row[1] for row in rows(parsed(mixed[path]), "Parts")] == [
            "Truman",
            MARKED_AUTHOR,
            "Nobody named",
        ]
    [row] = [row for row in rows(parsed(mixed["attribution.html"]), "Verdicts") if row[0] == "spliced"]
    assert "nearest to" not in row[1] and row[2] == "–"


def test_a_second_hand_in_a_known_text_is_shown_on_every_page_about_it(mixed):
    page = words_of(parsed(mixed["documents/truman-1947.html"]))
    assert "its parts point to Truman and to Jefferson" in page and "unlikely" not in page
    assert len(rows(parsed(mixed["attribution.html"]), "Known texts that may have a second hand")) == 1
    assert "second hand?" in words_of(parsed(mixed["authors/truman.html"]))
    assert "inside 2 of 11 texts" in words_of(parsed(mixed["index.html"]))


def test_a_caution_stands_wherever_its_verdict_does(files):
    for path in ("index.html", "attribution.html", "authors/truman.html", SPLICED_PAGE, CASE):
        assert CAUTION in words_of(parsed(files[path]))


@pytest.mark.parametrize("path", [SPLICED_PAGE, CASE])
def test_the_evidence_keeps_an_editors_habits_apart_and_gives_a_second_opinion(files, path):
    page = parsed(files[path])
    assert [row[0] for row in rows(page, "An editor’s, perhaps")] == [";"]
    assert ";" not in [row[0] for row in rows(page, "The writer’s habits")]
    assert rows(page, "Candidates")[0] == ["Truman", "90%", "120", "moderately strong", "0.77"]
    assert POPULATION in words_of(page)


def test_a_case_report_stands_alone_and_holds_the_whole_case(analysis, files):
    page = parsed(files[CASE])
    assert page.xpath("//@href | //@src") == ["data:,"] and not page.xpath("//script")
    words = words_of(page)
    version = json.loads(files["results.json"].make())["versions"]["inkseam"]
    assert f"in inkseam {version}" in words and "about 120 times as probable if Truman wrote" in words
    assert all(d.sha256 in words for d in analysis.corpus.documents if d.author or d.path == SPLICED)
    assert words_of(page.find_class("like")[0][0]) == "2,000"
    assert "hebrew" not in words


def test_a_case_report_sums_up_many_known_texts_under_checksums(analysis, monkeypatch):
    monkeypatch.setattr(material, "MOST_LISTED", 5)
    listed = rows(parsed(files_of(records_of(analysis))[CASE]), "The material")
    lines = sorted(f"{d.sha256}\n" for d in analysis.corpus.documents if d.author == "Truman")
    assert len(listed) == 4
    assert listed[1][::2] == ["Truman 3 known texts", hashlib.sha256("".join(lines).encode()).hexdigest()]


def test_a_mixture_that_was_given_is_not_reported_as_found(analysis):
    given = replace(analysis.segmentations[SPLICED], given=True, probability=None)
    files = files_of(records_of(replace(analysis, segmentations=analysis.segmentations | {SPLICED: given})))
    for path in ("index.html", "documents.html", SPLICED_PAGE, CASE):
        assert "given, not found" in words_of(parsed(files[path])).lower()


def test_where_the_detector_cannot_tell_no_page_speaks_of_one_hand(analysis):
    unsure = dict.fromkeys(analysis.segmentations, Segmentation("undecided", "it has no power here", 0.03))
    files = files_of(records_of(replace(analysis, segmentations=unsure)))
    for path in ("index.html", "documents.html", "documents/truman-1947.html"):
        words = words_of(parsed(files[path]))
        assert "cannot tell" in words.lower() and "No change" not in words and "unlikely" not in words


def test_each_section_has_its_hand_and_its_nearest_candidate(analysis, files):
    listed = rows(parsed(files[SPLICED_PAGE]), "Sections")
    [document] = [d for d in analysis.corpus.documents if d.path == SPLICED]
    assert sum(int(row[2].replace(",", "")) for row in listed) == document.tokens.word_count
    assert (listed[0][3], listed[2][3], listed[-1][3]) == ("A", "B", "A")
    assert listed[0][4:] == ["Undecided nearest to Jefferson", "90%"]


def test_a_ratio_below_one_is_worded_for_the_other_side():
    assert "about 50 times as probable if somebody else wrote the text as if Ann" in wording.ratio(
        0.02, "Ann"
    )


def test_the_health_page_accounts_for_every_file_and_word(tmp_path):
    one, two = (examples.address(f"{year}-Truman-1")[:3000] for year in (1947, 1948))
    files = {
        "Ann/a.txt": one,
        "reference/Bo/b.txt": two,
        "unknown/empty.txt": "",
        "Ann/photo.png": b"\x89PNG",
    }
    files["unknown/c.html"] = f"<p>{one[:2000]}</p><p hidden>three hidden words</p>"
    analysis = examples.analysed(examples.write_files(tmp_path, files))
    page = parsed(files_of(records_of(analysis))["health.html"])
    assert all(path in page.text_content() for path in files) and analysis.corpus.origin in words_of(page)
    account = rows(page, "What became of the corpus")
    assert ["Set aside within them: hidden text", "1", "3"] in account
    assert sum(int(row[1]) for row in account if not row[0].startswith("Set aside")) == len(files)


def test_a_sole_candidate_is_not_praised_for_coming_first(analysis, tmp_path):
    files = {f"Ann/{year}.txt": examples.address(f"{year}-Truman-1")[:3000] for year in (1947, 1948)}
    alone = examples.analysed(examples.write_files(tmp_path, files))
    tested = replace(
        alone.attribution, validations={"en": replace(analysis.attribution.validations["en"], misfits=())}
    )
    pages = files_of(records_of(replace(alone, attribution=tested)))
    assert "named for 78% of their own" in words_of(parsed(pages["index.html"]))
    assert rows(parsed(pages["attribution.html"]), "Accuracy by length")[-1] == ["2,000", "9", "78%", "11%"]


def test_parts_that_name_nobody_are_told_as_the_detector_found_them(analysis):
    found = with_parts_and_claims(analysis)
    *others, verdict = found.attribution.verdicts
    unnamed = replace(verdict, parts=tuple(replace(part, author=None) for part in verdict.parts))
    found = replace(found, attribution=replace(found.attribution, verdicts=(*others, unnamed)))
    words = words_of(parsed(files_of(records_of(found))[SPLICED_PAGE]))
    assert "changes in 2 places, as if the text had 2 writers." in words
