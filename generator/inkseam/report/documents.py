"""What is known about one document."""

from dataclasses import replace

from inkseam.analysis import Analysis
from inkseam.attribution.results import Claim, Verdict
from inkseam.breaches.results import Border, Segmentation
from inkseam.reading.sections import sections_of
from inkseam.report.changes import change_record, strength
from inkseam.report.languages import Language
from inkseam.report.links import Record
from inkseam.report.places import Places
from inkseam.report.plain import chart, plain
from inkseam.report.reader import segments_of
from inkseam.report.sections import section_chart, section_records
from inkseam.report.verdicts import outcome, part_records, verdict_record

IN_TABLES = (
    *("path", "title", "author", "url", "author_url", "case_url", "words", "sha256", "text_sha256"),
    *("format", "encoding", "set_aside", "metadata", "change"),
)
VERDICT_IN_TABLES = ("status", "author", "sentence", "first", "probability", "shares", "cautions")


def document_record(
    analysis: Analysis, language: Language, row: int, verdict: Verdict | None, claim: Claim | None
) -> Record:
    document, link, screen = language.documents[row], language.link(row), language.screen
    places, khan = Places(document, screen), analysis.khan.get(document.path)
    found, verdict = screen.result(analysis.segmentations[document.path]), verdict and screen.result(verdict)
    found = replace(found, segments=segments_of(document, found))
    parts = (
        verdict.parts if verdict else screen.result(analysis.attribution.second_hands.get(document.path, ()))
    )
    change = change_record(found, parts)
    record = {
        **link,
        "author_url": language.links.authors[document.author]["url"] if document.author else None,
        "case_url": f"cases/{link['slug']}.html" if verdict and language.links.authors else None,
        "language": language.tag,
        "words": document.tokens.word_count,
        "sha256": document.sha256,
        "text_sha256": document.text_sha256,
        "format": document.format,
        "encoding": document.encoding,
        "left_out": list(document.left_out),
        "set_aside": dict(document.set_aside),
        "metadata": dict(document.metadata),
        "body": list(document.body),
        "neighbours": language.nearest(row),
        "segmentation": _segmentation(found, places, verdict),
        "khan": khan and plain(screen.result(khan)),
        "verdict": verdict and verdict_record(verdict),
        "claim": claim and plain(claim),
        "parts": part_records(parts, places),
        "change": {**change, "strength": strength(change), "pooled": document.format == "pooled"},
        "sections": section_records(
            sections_of(document), verdict.sections if verdict else (), found.segments, places
        ),
    }
    charts = [*_curves(record), section_chart(language, row, record["sections"])]
    return {**record, "charts": {one["kind"]: one for one in charts if one}}


def summary(document: Record) -> Record:
    """A document's row in the tables of all documents."""
    verdict = document["verdict"]
    return {
        **{key: document[key] for key in IN_TABLES},
        "language": document["language"]["name"],
        "verdict": verdict and {key: verdict[key] for key in VERDICT_IN_TABLES},
    }


def _segmentation(found: Segmentation, places: Places, verdict: Verdict | None) -> Record:
    def placed(border: Border) -> Record:
        return {
            **plain(border),
            "word": places.word(border.offset),
            "earliest_word": None if border.earliest is None else places.word(border.earliest),
            "latest_word": None if border.latest is None else places.word(border.latest),
            "opening": places.opening(border.offset),
        }

    verdicts = {passage.hand: outcome(passage) for passage in verdict.hands} if verdict else {}
    return {
        **plain(found),
        "borders": [placed(border) for border in found.borders],
        "short_sides": all(border.short_sides for border in found.borders),
        "candidates": [placed(border) for border in found.candidates],
        "hands": [
            {
                "hand": hand,
                "words": sum(segment.words for segment in found.segments if segment.hand == hand),
                **({"verdict": verdicts[hand]} if hand in verdicts else {}),
            }
            for hand in sorted({segment.hand for segment in found.segments})
        ],
    }


def _curves(document: Record) -> list[Record]:
    found, verdict, body = document["segmentation"], document["verdict"], document["body"]
    named, charts = (f"/{document['slug']}", document["title"]), []
    if len(found["curve"]) > 1:
        borders = [border["offset"] for border in found["borders"]]
        charts.append(chart("evidence", *named, body=body, curve=found["curve"], borders=borders))
    if verdict and len(verdict["rolling"]) > 1:
        writers = verdict["in_parts"]  # first, so that each line has the colour of its author's parts
        charts.append(chart("rolling", *named, body=body, windows=verdict["rolling"], authors=writers))
    return charts
