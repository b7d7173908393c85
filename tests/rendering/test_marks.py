import hashlib
import json

import lxml.html
import pytest

from inkseam.errors import InkseamError
from tests.report.examples import MARKUP, SPLICED, SPLICED_PAGE, export, files_of, spliced_text, write_files

MARK = {
    "path": SPLICED,
    "sha256": hashlib.sha256(spliced_text().encode()).hexdigest(),
    "offset": 40,
    "decision": "added",
    "comment": MARKUP,
    "reviewer": "Reviewer Ő",
}


@pytest.fixture
def shown(records, tmp_path):
    def marks(files, page=SPLICED_PAGE):
        made = files_of(records, write_files(tmp_path, files))[page].make()
        return [
            " ".join(mark.text_content().split()) for mark in lxml.html.fromstring(made).find_class("mark")
        ]

    return marks


@pytest.mark.parametrize("name", ["_reviews/a.json", "_reviews/old/a.JSON", "marks.json", "unknown/a.json"])
def test_an_export_dropped_into_the_corpus_is_shown_as_typed(shown, name):
    expected = [f"Breach added by Reviewer Ő at character 40 {MARKUP}"]
    assert shown({name: export(MARK)}) == shown({}, "review.html") == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_survives_an_editor(shown, encoding):
    assert len(shown({"marks.json": export(MARK).encode(encoding)})) == 1


def test_marks_leave_the_programs_findings_as_they_were(records, tmp_path):
    plain = json.loads(files_of(records)["results.json"].make())
    marked = json.loads(
        files_of(records, write_files(tmp_path, {"a.json": export(MARK)}))["results.json"].make()
    )
    assert [key for key in plain if plain[key] != marked[key]] == ["marks"]


def test_a_mark_on_a_changed_text_is_kept_as_out_of_date(shown):
    [mark] = shown({"a.json": export(MARK | {"sha256": "0" * 64, "excerpt": "What stood there"})})
    assert "out of date" in mark and "What stood there" in mark


def test_a_mark_follows_a_renamed_text_by_its_hash(shown):
    [mark] = shown({"a.json": export(MARK | {"path": "old/name.txt"})})
    assert "out of date" not in mark


def test_marks_on_a_withdrawn_text_are_reported_and_not_published(shown, caplog):
    assert shown({"a.json": export(MARK | {"path": "gone.txt", "sha256": "0"})}, "review.html") == []
    assert "gone.txt stay in their file" in caplog.text


def test_a_reviewers_last_word_stands_beside_those_of_others(shown):
    late, early = MARK | {"decision": "rejected", "time": "2002"}, MARK | {"time": "2001"}
    marks = shown({"a.json": export(late), "b.json": export(early, early | {"reviewer": "Second"})})
    assert [mark.partition(" at ")[0] for mark in marks] == [
        "Breach rejected by Reviewer Ő",
        "Breach added by Second",
    ]


def test_other_json_files_are_left_alone(shown):
    assert shown({"data.json": "[1, 2", "package.json": '{"marks": 1}'}) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (export(MARK)[:-9], "not valid JSON"),
        ("[]", "not an export"),
        (export(MARK, version=2), "version 2"),
        (export(MARK, "words"), "mark 2: 'path' must be text"),
        (export(MARK | {"offset": "40"}), "mark 1: 'offset' must be a whole number"),
        (export(MARK | {"decision": "maybe"}), "'decision' must be one of"),
    ],
)
def test_a_damaged_export_stops_the_build_instead_of_losing_marks(shown, content, cause):
    with pytest.raises(InkseamError, match=f"^_reviews/a.json.*{cause}"):
        shown({"_reviews/a.json": content})
