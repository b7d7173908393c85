"""What is known about one document."""

import hashlib
from collections import Counter
from dataclasses import replace
from typing import TypeVar

import numpy as np

from inkseam.analysis import Analysis
from inkseam.attribution.results import Passage, Verdict, Vote
from inkseam.breaches.results import Border, Segmentation
from inkseam.reading.document import Document
from inkseam.report.languages import Language
from inkseam.report.links import Record
from inkseam.report.plain import chart, plain
from inkseam.report.reader import segments_of

MOST_CANDIDATES = 50  # kept in a verdict's ranking
MOST_RUNNERS = 5  # kept for a vote or a passage
A_GOOD_PART = 0.2  # of the rolling windows
OPENING = 70  # characters that recall a place in the text

Ranked = TypeVar("Ranked", Verdict, Vote, Passage)


def document_record(analysis: Analysis, language: Language, row: int, verdict: Verdict | None) -> Record:
    document, link = language.documents[row], language.link(row)
    found = language.screen.segmentation(analysis.segmentations[document.path])
    khan = analysis.khan.get(document.path)
    record = {
        **link,
        "author_url": language.links.authors[document.author]["url"] if document.author else None,
        "language": language.tag,
        "words": document.tokens.word_count,
        "sha256": document.sha256,
        "text_sha256": hashlib.sha256(document.text.encode()).hexdigest(),
        "format": document.format,
        "encoding": document.encoding,
        "left_out": list(document.left_out),
        "metadata": dict(document.metadata),
        "body": list(document.body),
        "neighbours": language.nearest(row),
        "segmentation": _segmentation(document, found, language),
        "khan": khan and plain(language.screen.segmentation(khan)),
        "verdict": verdict and _verdict(language.screen.verdict(verdict)),
    }
    return {**record, "charts": _charts(record)}


def _segmentation(document: Document, found: Segmentation, language: Language) -> Record:
    def word_at(offset: int | None) -> int | None:
        return None if offset is None else int(np.searchsorted(word_starts, offset)) + 1

    def placed(border: Border) -> Record:
        end = min(border.offset + OPENING, document.body[1])
        return {
            **plain(border),
            "word": word_at(border.offset),
            "earliest_word": word_at(border.earliest),
            "latest_word": word_at(border.latest),
            "opening": " ".join(language.screen.quote(document, border.offset, end).split()[:-1]),
        }

    tokens, segments = document.tokens, segments_of(document, found)
    word_starts = (
        tokens.starts.compress(tokens.is_word) if found.borders or found.candidates else tokens.starts
    )
    hands = sorted({segment.hand for segment in segments})
    return {
        **plain(replace(found, segments=segments)),
        "borders": [placed(border) for border in found.borders],
        "short_sides": all(border.short_sides for border in found.borders),
        "candidates": [placed(border) for border in found.candidates],
        "hands": [{"hand": h, "words": sum(s.words for s in segments if s.hand == h)} for h in hands],
    }


def _verdict(verdict: Verdict) -> Record:
    shares = [c.probability for c in verdict.ranking if c.probability is not None]
    trimmed = replace(
        _leading(verdict, MOST_CANDIDATES),
        votes=tuple(_leading(vote, MOST_RUNNERS) for vote in verdict.votes),
        rolling=tuple(_leading(window, MOST_RUNNERS) for window in verdict.rolling),
        hands=tuple(_leading(hand, MOST_RUNNERS) for hand in verdict.hands),
    )
    nobody = max(0.0, round(1 - float(sum(shares)), 6)) if shares else None
    return {**plain(trimmed), "none_of_these": nobody, "in_parts": _in_parts(verdict)}


def _in_parts(verdict: Verdict) -> list[str]:
    """The authors who are named for a hand, or for a good part of the rolling windows."""
    windows = Counter(window.author for window in verdict.rolling)
    least = max(2, A_GOOD_PART * len(verdict.rolling))
    named = [*(hand.author for hand in verdict.hands), *(name for name in windows if windows[name] >= least)]
    return list(dict.fromkeys(filter(None, named)))


def _leading(result: Ranked, size: int) -> Ranked:
    return replace(result, ranking=result.ranking[:size])


def _charts(document: Record) -> dict[str, Record]:
    found, verdict, name = document["segmentation"], document["verdict"], f"/{document['slug']}"
    charts = {}
    if len(found["curve"]) > 1:
        borders = [border["offset"] for border in found["borders"]]
        charts["evidence"] = chart(
            "evidence", name, document["title"], body=document["body"], curve=found["curve"], borders=borders
        )
    if verdict and len(verdict["rolling"]) > 1:
        charts["rolling"] = chart(
            "rolling", name, document["title"], body=document["body"], windows=verdict["rolling"]
        )
    return charts


def _clear_first(verdict: Record) -> Record | None:
    """The leading candidate; in a tie, nobody leads."""
    standings = [(candidate["probability"], candidate["score"]) for candidate in verdict["ranking"][:2]]
    clear = verdict["author"] or len(set(standings)) == len(standings) > 0
    return verdict["ranking"][0] if clear else None


def summary(document: Record) -> Record:
    """A document's row in the tables of all documents."""
    found, verdict = document["segmentation"], document["verdict"]
    kept = "path title author url author_url words sha256 text_sha256 format encoding left_out metadata"
    return {
        **{key: document[key] for key in kept.split()},
        "language": document["language"]["name"],
        "status": found["status"],
        "reason": found["reason"],
        "probability": found["probability"],
        "breaches": len(found["borders"]),
        "hands": len(found["hands"]),
        "short_sides": found["short_sides"],
        "verdict": verdict
        and {
            **{key: verdict[key] for key in ("status", "author", "sentence", "none_of_these", "in_parts")},
            "first": _clear_first(verdict),
        },
    }
