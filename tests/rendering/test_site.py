import csv
import io
import json
import shlex
import subprocess
import sys
import tomllib
from dataclasses import replace
from posixpath import dirname, join, normpath
from urllib.parse import unquote, urlsplit

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkseam.attribution.results import Attribution, Candidate, Verdict
from inkseam.errors import InkseamError
from inkseam.rendering import exports, wording
from inkseam.settings import load_settings
from tests.report import examples
from tests.report.examples import MARKUP, SPLICED, SPLICED_PAGE, files_of, records_of, write_files


def parsed(file):
    return lxml.html.fromstring(file.make())


def broken_links(files):
    pages = {path: parsed(file) for path, file in files.items() if path.endswith(".html")}
    ids = {path: set(page.xpath("//@id | //@data-id")) for path, page in pages.items()}
    for path, page in pages.items():
        for link in page.xpath("//@href | //@src | //@action"):
            url = urlsplit(link)
            target = normpath(join(dirname(path), unquote(url.path))) if url.path else path
            anchor = url.fragment and "=" not in url.fragment and not url.fragment.startswith("at-")
            if link == "data:,":
                continue
            if url.netloc or target not in files or (anchor and url.fragment not in ids[target]):
                yield path, link


@pytest.fixture(scope="module")
def files(records):
    return files_of(records)


def test_every_link_is_relative_and_leads_to_a_file_and_a_place_in_it(files):
    assert list(broken_links(files)) == []


ONE, TWO, THREE = (examples.address(f"{year}-Truman-1")[:3000] for year in (1947, 1948, 1949))
SHAPES = {
    "one text": {"a.txt": ONE},
    "one known text": {"Ann/a.txt": ONE},
    "no authors": {"a.txt": ONE, "b.txt": TWO, "c.txt": THREE},
    "one author and a question": {"Ann/a.txt": ONE, "Ann/b.txt": TWO, "unknown/c.txt": THREE},
    "one text each": {"Ann/a.txt": ONE, "Bo/b.txt": TWO, "unknown/c.txt": THREE, "unknown/d.txt": ""},
    "copies": {"Ann/a.txt": ONE, "Bo/a.txt": ONE, "Cy/a.txt": ONE},
    "one word, no marks": {
        "Ann/a.txt": "word " * 400,
        "Bo/b.txt": "word " * 300,
        "unknown/c.txt": "other " * 99,
    },
}


@pytest.mark.parametrize("text", [True, False])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_corpus_of_any_shape_gives_whole_pages(shape, text, tmp_path):
    files = files_of(records_of(examples.analysed(write_files(tmp_path, SHAPES[shape])), text=text))
    assert list(broken_links(files)) == []
    for path in (path for path in files if path.endswith(".html")):
        words = parsed(files[path]).body.text_content().replace("None of", "").replace("None yet", "").split()
        assert not {"nan", "nan%", "None", "None.", "inf"} & set(words), path


def test_a_method_that_gives_scores_shows_no_probability(analysis):
    verdict = Verdict(SPLICED, "named", "Truman", "Nearest to Truman.", (Candidate("Truman", score=0.81),))
    files = files_of(records_of(replace(analysis, attribution=Attribution((verdict,), {}))))
    assert parsed(files[SPLICED_PAGE]).xpath("//h2[@id='verdict']/following::table[1]//td/text()") == ["0.81"]
    assert b"gives no probability" in files["index.html"].make()
    assert list(broken_links(files)) == []


def test_a_tie_shows_nobody_as_nearest(analysis):
    level = (Candidate("Jefferson", 0.4, 1.0), Candidate("Truman", 0.4, 1.0))
    verdict = Verdict(SPLICED, "undecided", None, "A tie.", level)
    files = files_of(records_of(replace(analysis, attribution=Attribution((verdict,), {}))))
    assert parsed(files["attribution.html"]).find(".//td").text_content().strip() == "Undecided"


def test_the_front_page_gives_each_finding_with_how_sure_it_is(files):
    findings = [
        " ".join(item.text_content().split())
        for item in parsed(files["index.html"]).find_class("findings")[0]
    ]
    assert "to Truman for 1" in findings[0] and "90%" in findings[0]
    assert "changes in 2 places" in findings[1] and "very likely (97%)" in findings[1]
    assert "89% of 2,000-word passages, and 75% of 500-word ones" in findings[-1]


def test_a_document_page_has_every_field_of_its_verdict_and_breaches_without_scripts(files):
    page = parsed(files[SPLICED_PAGE])
    words = " ".join(page.body.text_content().split())
    verdict = [
        "The style points to Truman.",
        "90%",
        "120",
        "moderately strong",
        "against",
        "0.81",
        "Truman 3",
    ]
    breaches = [
        "Breach 1 · hand A to hand B",
        "hand B to hand A",
        "93%",
        "anywhere from word",
        "too short to tell",
    ]
    assert [part for part in verdict + breaches if part not in words] == []
    text = "".join(block.text_content() for block in page.find_class("block"))
    assert text == examples.spliced_text().replace("\r", " ")


def test_markup_in_texts_titles_and_names_stays_text(files):
    for path in (path for path in files if path.endswith(".html")):
        page = parsed(files[path])
        assert not page.xpath("//img | //a[@href='x'] | //script[not(@src or @type='application/json')]"), (
            path
        )
        for script in page.xpath("//script[@type]"):
            json.loads(script.text)  # it was not cut short
    assert parsed(files["documents/jefferson-1803.html"]).findtext(".//h1") == MARKUP


def test_a_text_has_its_language_and_direction(files):
    [block] = parsed(files["documents/unknown-hebrew.html"]).find_class("block")
    assert (block.get("lang"), block.get("dir")) == ("he", "rtl")


def test_the_methods_page_is_enough_to_repeat_the_work(analysis, files, tmp_path):
    page = parsed(files["methods.html"])
    settings = page.findtext(".//pre")
    (tmp_path / "inkseam.toml").write_text(settings, "utf-8")
    assert load_settings(tmp_path).title == tomllib.loads(settings)["title"] == "A <report>"
    assert all(document.sha256 in page.text_content() for document in analysis.corpus.documents)


def test_one_json_file_holds_all_results(analysis, files):
    results = json.loads(files["results.json"].make())
    documents = {document["path"]: document for document in results["documents"]}
    assert documents.keys() == analysis.segmentations.keys()
    offsets = [border["offset"] for border in documents[SPLICED]["segmentation"]["borders"]]
    assert offsets == [border.offset for border in analysis.segmentations[SPLICED].borders]
    assert documents[SPLICED]["verdict"]["author"] == "Truman"
    assert results["validations"]["en"]["by_length"][0]["words"] == 500


def test_the_frequency_table_is_laid_out_as_stylos(analysis, files):
    names, first, *rest = map(
        shlex.split, files["downloads/table_with_frequencies.txt"].make().decode().splitlines()
    )
    table = analysis.similarity["en"].views.table
    assert len(set(names)) == 10 and "Jefferson_1984" in names
    assert first[0] == "the" and list(map(float, first[1:])) == table.percentages[:, 0].tolist()
    assert files["downloads/wordlist.txt"].make().decode().splitlines()[1:] == [
        row[0] for row in [first, *rest]
    ]


def test_gephis_tables_are_inert_and_still_match():
    tables = {"names": ["=A_1", "B_2"], "authors": ["=A", None], "edges": [["=A_1", "B_2", 6]]}
    edges, nodes = (list(csv.reader(io.StringIO(make(tables)))) for make in (exports.edges, exports.nodes))
    assert edges == [["Source", "Target", "Weight", "Type"], ["'=A_1", "B_2", "6", "undirected"]]
    assert nodes[1] == ["'=A_1", "'=A_1", "'=A"]


def test_the_same_analysis_gives_the_same_bytes_and_no_local_path(analysis, files, tmp_path_factory):
    again = files_of(records_of(analysis, title="A <report>", byline="By & for tests"))
    for path, file in files.items():
        assert file.make() == again[path].make()
        assert str(tmp_path_factory.getbasetemp()).encode() not in file.make()


def test_listing_a_site_loads_no_heavy_library():
    heavy = {"numpy", "plotly", "jinja2", "markdown"}
    code = f"import sys, inkseam.rendering.site; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_owners_templates_replace_or_extend_ours_file_by_file(records, files, tmp_path):
    own = {
        "_templates/parts/footer.html": "<footer>Printed for {{ site.title }}</footer>",
        "_templates/health.html": '{% extends "inkseam/health.html" %}{% block title %}Checks{% endblock %}',
        "_templates/static/custom.css": "h1 { color: green }",
    }
    changed = files_of(records, write_files(tmp_path, own))
    page = parsed(changed["health.html"])
    assert (page.findtext(".//h1"), page.findtext(".//footer")) == ("Checks", "Printed for A <report>")
    assert changed["static/custom.css"].make() == b"h1 { color: green }"
    assert all(changed[path].inputs != files[path].inputs for path in ("index.html", "static/custom.css"))


@pytest.mark.parametrize(
    "mistake",
    [
        "{% if %}",
        "{{ nothing.here }}",
        "{{ 1 / 0 }}",
        '{% include "gone.html" %}',
        "{{ site.__class__.mro() }}",
    ],
)
def test_a_mistake_in_a_template_is_named_with_its_line(records, tmp_path, mistake):
    corpus = write_files(tmp_path, {"_templates/parts/footer.html": f"fine\n{mistake}"})
    with pytest.raises(InkseamError, match=r"footer.html, line 2: [^\n]+$"):
        files_of(records, corpus)["index.html"].make()


@given(st.floats(0, 1))
def test_a_probability_is_never_shown_as_a_certainty(probability):
    assert wording.chance(probability) not in ("0%", "100%")


def test_hands_go_on_past_z():
    assert [wording.letter(hand) for hand in (0, 25, 26, 52)] == ["A", "Z", "AA", "BA"]
