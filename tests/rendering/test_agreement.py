"""One quantity has one value and one wording, on every page of a real build and at the command line."""

import json
import re

import lxml.html
import pytest

import inkseam
from tests.rendering.test_findings import words_of
from tests.report.examples import address, write_files
from tests.test_cli import records, run

KNOWN = {"Jefferson": (1801, 1802, 1803), "Truman": (1947, 1948, 1949), "Obama": (2010, 2011, 2012)}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    files = {f"{n}/{y}.txt": address(f"{y}-{n}-1")[:16_000] for n, years in KNOWN.items() for y in years}
    truman, obama = address("1950-Truman-1"), address("2013-Obama-1")
    questioned = {
        "whole": address("1805-Jefferson-1")[:12_000],
        "spliced": f"{truman[:12_000]}\n\n{obama[:12_000]}",
        "stranger": address("1862-Lincoln-1")[:12_000],
        "scrap": obama[20_000:20_400],
    }
    files |= {f"unknown/{name}.txt": text for name, text in questioned.items()}
    files["metadata.csv"] = "path,claimed\nunknown/whole.txt,Jefferson\nunknown/stranger.txt,Obama\n"
    return write_files(tmp_path_factory.mktemp("agreement"), files)


@pytest.fixture(scope="module")
def site(corpus, tmp_path_factory):
    return inkseam.build_site(corpus, tmp_path_factory.mktemp("site")).index.parent


@pytest.fixture(scope="module")
def documents(site):
    return {one["path"]: one for one in json.loads((site / "results.json").read_bytes())["documents"]}


def page(site, address):
    return lxml.html.fromstring((site / address).read_bytes())


def cells(site, address, table, document):
    """The row about a document, without its title; nothing if it has none."""
    found = f"//*[@aria-label='{table}']//tr[th//a[contains(@href, '{document['url']}')]]/td"
    return [words_of(cell) for cell in page(site, address).xpath(found)]


def test_every_page_and_the_command_give_a_text_the_same_verdict(corpus, site, documents):
    printed = run("attribute", corpus).stdout
    for said in records("attribute", corpus):
        document = documents[said["path"]]
        verdict, sentence = document["verdict"], said["sentence"]
        assert [verdict[key] for key in ("status", "author", "sentence")] == [
            said["status"],
            said["author"],
            sentence,
        ]
        assert [(p["start"], p["author"]) for p in verdict["parts"]] == [
            (p["start"], p["author"]) for p in said["parts"]
        ]
        assert sentence in printed
        assert all(sentence in words_of(page(site, document[url])) for url in ("url", "case_url"))

        row = cells(site, "attribution.html", "Verdicts", document)[:2]
        assert row[0].lower().startswith((said["author"] or said["status"].replace("-", " ")).lower())
        assert cells(site, "index.html", "Verdicts", document)[:2] == row
        if said["status"] in ("named", "none-of-these"):
            assert row[1] in sentence
        for author in KNOWN:
            named = author in (said["author"], *(part["author"] for part in said["parts"]))
            shown = cells(site, f"authors/{author.lower()}.html", "Questioned texts", document)
            assert shown == (row if named else [])


def test_every_page_gives_a_text_the_same_breaches(site, documents):
    assert any(document["segmentation"]["borders"] for document in documents.values())
    for document in documents.values():
        own, row = page(site, document["url"]), cells(site, "documents.html", "Documents", document)[2:4]
        answer = words_of(own.xpath("//li[h2='Does the writer change?']/div")[0])
        breaches = len(own.xpath("//*[starts-with(@id, 'breach-')]"))
        assert breaches == len(document["segmentation"]["borders"])
        assert re.findall(r"changes in (\d+) place", answer.partition("The typography")[0]) == [
            str(breaches)
        ] * (breaches > 0)
        assert row[0].startswith(f"{breaches} breach") == (breaches > 0)
        assert re.findall(r"\d+%", row[1]) == re.findall(r"\d+%", answer)
        assert cells(site, "index.html", "Texts with breaches", document) == (row if breaches else [])
        assert not (breaches and "unlikely" in answer)
        doubts = own.xpath("//article[@data-kind='breach'][contains(., 'too short to tell another writer')]")
        assert not (doubts and "rests on the candidates" in answer)
        if verdict := document["verdict"]:
            assert (verdict["status"] == "mixed") == (breaches > 0) == (len(document["parts"]) > 1)


def test_every_page_and_the_command_say_the_same_of_a_claim(corpus, site, documents):
    claims = records("verify", corpus)
    assert len(claims) == 2
    for said in claims:
        document = documents[said["path"]]
        assert document["claim"]["probability"] == pytest.approx(said["probability"])
        pages = (
            "claims.html",
            document["url"],
            document["case_url"],
            f"authors/{said['claimed'].lower()}.html",
        )
        assert all(said["sentence"] in words_of(page(site, address)) for address in pages)
