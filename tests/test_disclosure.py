import csv
import json
import re
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import inkseam
from inkseam.reading.document import Corpus, Document, Skipped
from inkseam.report.disclosure import allowed, records
from inkseam.report.disclosure.consent import consent
from inkseam.report.disclosure.labels import KEY, Labels
from inkseam.report.disclosure.sieve import sieved, sieved_marks
from inkseam.settings import Settings
from tests import planting
from tests.planting import Plants
from tests.sites import contents


@pytest.mark.parametrize("form", [planting.folder, planting.formats, planting.archive, planting.export_table])
@pytest.mark.parametrize("names", [True, False])
def test_no_planted_word_reaches_any_file_and_no_wording_of_ours_is_lost(tmp_path, monkeypatch, form, names):
    def watched(*given):
        passes = rule_for(*given)
        return lambda field, value: passes(field, value) or blanked.setdefault(field, value) is None

    plant, blanked, rule_for = Plants(f"{form.__name__} {names}"), {}, records.rule_for
    monkeypatch.setattr(records, "rule_for", watched)
    inkseam.build_site(form(plant, tmp_path), tmp_path / "site", text=False, names=names)
    assert plant.found_in(tmp_path / "site") == (plant.names() if names else set())
    assert blanked == {}, "list these fields in disclosure/allowed.py, or pass their words through the screen"


@pytest.mark.parametrize("form", [planting.formats, planting.export_table])
def test_a_packed_site_hides_no_planted_word_in_its_deflated_files(tmp_path, monkeypatch, form):
    monkeypatch.setattr("inkseam.report.records.MOST_UNPACKED", 3)
    corpus, site = form(plant := Plants(0), tmp_path), tmp_path / "site"
    inkseam.build_site(corpus, site)
    assert (site / "data/pages-0.js").exists()
    assert plant.found_in(site) >= {"title", "rare word", "address in a text"}
    assert plant.found_in(site).isdisjoint(["hidden text", "note"])
    inkseam.build_site(corpus, site, names=False)
    assert plant.found_in(site) == set()


def test_the_owner_can_name_what_else_is_published(tmp_path):
    plant = Plants(0)
    corpus = planting.folder(plant, tmp_path)
    inkseam.build_site(corpus, tmp_path / "site", names=False, publish=[*allowed.OPTIONAL, "Year"])
    assert plant.found_in(tmp_path / "site") >= {
        *("title in HTML", "title in the metadata", "subject", "heading", "common word in lower case"),
        *("comment", "reviewer", "name of somebody in a note", "year"),
    }
    assert plant.found_in(tmp_path / "site").isdisjoint(["cell", "name of a file", "excerpt", "common name"])
    with pytest.raises(inkseam.InkseamError, match="the nearest is 'titles'"):
        inkseam.build_site(corpus, tmp_path / "site", publish=["title"])


def test_every_field_of_a_corpus_is_either_kept_or_rewritten():
    def names(kind):
        return {field.name for field in fields(kind)}

    assert names(Document) - {*allowed.DOCUMENT} == {"path", "title", "author", "metadata", "part", "notices"}
    assert names(Skipped) - {*allowed.SKIPPED} == {"path", "reason", "metadata"}
    assert names(Corpus) == {
        "documents",
        "skipped",
        "notices",
        "folder",
        "reference",
        "passed_over",
        "origin",
    }


def test_a_field_that_nobody_has_listed_is_blank():
    record = {"status": "named", "new": ["Ann", 2, {"deep": "Lee", "bytes": b"Ann"}]}
    blank = {"status": "named", "new": ["", 2, {"deep": "", "bytes": None}]}
    assert sieved(record, lambda field, _: field in allowed.OURS) == blank
    marks = {"a.html": [{"decision": "added", "comment": "Ann?", "reviewer": "Lee", "new": "Ann"}]}
    assert sieved_marks(marks, {"unpublished": ["reviewers"]}) == {
        "a.html": [{"decision": "added", "comment": "Ann?", "reviewer": "", "new": ""}]
    }


def test_a_site_without_texts_has_the_same_findings_says_what_remains_and_stays_so(small_corpus, tmp_path):
    def findings():
        documents = json.loads((site / "results.json").read_bytes())["documents"]
        return [(d["segmentation"]["curve"], d["verdict"] and d["verdict"]["ranking"]) for d in documents]

    site = tmp_path / "site"
    inkseam.build_site(small_corpus, site)
    whole, found = contents(site), findings()
    summary = inkseam.build_site(small_corpus, site, text=False).summary
    assert "- authors' names: Jefferson, Obama and Truman" in summary
    assert findings() == found
    without = contents(site)
    assert "add --text" in inkseam.build_site(small_corpus, site).notices[-1]
    assert contents(site) == without != whole
    inkseam.build_site(small_corpus, site, text=True)
    assert contents(site) == whole


@pytest.mark.parametrize(
    ("given", "stated", "last", "text", "names"),
    [
        ({}, {}, {}, True, True),
        ({}, {}, {"text": False}, False, True),
        ({}, {"text": True}, {"text": False}, True, True),
        ({}, {"text": True}, {"text": True}, False, True),  # --no-text overruled this very line
        ({"text": True}, {"text": True}, {"text": True}, True, True),
        ({"names": False}, {"text": True}, {}, False, False),
        ({"text": False}, {}, {"text": False, "names": False}, False, False),
        ({"names": True}, {}, {"text": False, "names": False}, False, True),
    ],
)
def test_only_a_new_request_brings_texts_or_names_back(given, stated, last, text, names):
    agreed = consent(Settings(**stated | given), given, stated, last)
    assert (agreed.settings.text, agreed.settings.names) == (text, names)
    assert consent(Settings(**stated), {}, stated, agreed.withheld).settings == agreed.settings


def test_texts_are_refused_while_names_are_withheld():
    with pytest.raises(inkseam.InkseamError, match="add --names"):
        consent(Settings(), {"text": True}, {}, {"text": False, "names": False})


@given(st.lists(st.sets(st.sampled_from(["Ann", "@bob", "=1+1", 'a "b", c', "Jókai", "7"])), max_size=3))
@settings(max_examples=15)
def test_a_name_keeps_a_label_of_its_own_however_the_corpus_changes(tmp_path_factory, builds):
    corpus, given = tmp_path_factory.mktemp("labels"), {}
    for number, names in enumerate(builds):
        for name, label in Labels(corpus).of("Author", names, str(number)).items():
            assert given.setdefault(name, label) == label
    assert len(set(given.values())) == len(given)


def test_the_key_may_be_saved_again_by_a_spreadsheet(tmp_path):
    (tmp_path / KEY).write_text("label;stands for;\r\nAuthor 7;Lee, Ann;\r\n;;\r\n", "utf-8-sig")
    assert Labels(tmp_path).of("Author", ["Lee, Ann", "Bob"], "") == {
        "Lee, Ann": "Author 7",
        "Bob": "Author 8",
    }


def test_the_key_stays_with_the_corpus_and_labels_do_not_follow_the_names(small_corpus, tmp_path):
    built = inkseam.build_site(small_corpus, tmp_path / "site", names=False, strict=True)
    key = dict(csv.reader((small_corpus / KEY).read_text("utf-8-sig").splitlines()))
    paths = [key[label] for label in sorted(key) if label.startswith("Text")]
    assert len(paths) == 10 and paths != sorted(paths)
    assert str(small_corpus / KEY) in built.summary[-1]
    first = contents(tmp_path / "site")
    assert not any(re.search(b"jefferson|mystery", content.lower()) for content in first.values())
    assert inkseam.build_site(small_corpus, tmp_path / "site", strict=True).documents == 10
    assert contents(tmp_path / "site") == first
    (small_corpus / KEY).write_text("label,stands for\nAuthor 1,Obama\nAuthor 01,Truman\n")
    with pytest.raises(inkseam.InkseamError, match="is damaged"):
        inkseam.build_site(small_corpus, tmp_path / "site")
