"""Where a document's text divides into segments, blocks, paragraphs and sentences."""

from bisect import bisect_left

import numpy as np

from inkseam.breaches.results import Border, Seam, Segment, Segmentation
from inkseam.reading.document import Document
from inkseam.report.links import Record
from inkseam.report.redaction import Screen
from inkseam.report.seals import seals_at
from inkseam.text.arrays import code_points, distinct

BLOCK = 8000  # characters that a browser lays out together, and only once they come into view
LONGEST_PARAGRAPH = 5000  # tokens


def segments_of(document: Document, found: Segmentation) -> tuple[Segment, ...]:
    return found.segments or (Segment(*document.body, 0, document.tokens.word_count),)


def layout(
    document: Document, found: Segmentation, screen: Screen, khan: Segmentation | None = None
) -> Record:
    """The text, and for each segment the blocks that tile it, each as the edges of its paragraphs.

    A reviewer's mark is anchored at one of the `sentences` or, where the text is withheld, of the `seals`.
    """
    segments = segments_of(document, found)
    cuts = _paragraph_offsets(document) if screen.open else []
    return {
        "text": document.text if screen.open else "",  # shared, as a copy of every text would be large
        "body": list(document.body),
        "segments": [_blocks(segment, cuts) for segment in segments],
        "sentences": _sentence_offsets(document, segments) if screen.open else [],
        "seals": [] if screen.open else _seals(document, found, khan),
    }


def _sentence_offsets(document: Document, segments: tuple[Segment, ...]) -> list[int]:
    """Where the analysis takes sentences to start: a number or an underscore may precede the first token."""
    text, tokens = document.text, document.tokens
    opens = distinct(document.sentences, document.paragraphs)[1:]
    ends, starts = tokens.ends[opens - 1], tokens.starts[opens]
    last = code_points(text)[starts - 1]
    odd = (last != ord("\n")) & ((starts - ends > 1) | (last > ord(" ")))  # most gaps are a space or a break
    gaps = (text[end:start] for end, start in zip(ends[odd].tolist(), starts[odd].tolist(), strict=True))
    starts[odd] -= np.array(
        [len(gap.replace("\r", "\n").rpartition("\n")[2].lstrip()) for gap in gaps], np.int32
    )
    offsets: list[int] = distinct(starts, np.array([one.start for one in segments])).tolist()
    return offsets


def _seals(document: Document, found: Segmentation, khan: Segmentation | None) -> list[list[int]]:
    """An offset and its seal for all that can be marked. A part or a claim is marked at its middle."""
    start, end = document.body
    points: list[Border | Seam] = [
        *found.borders,
        *found.candidates,
        *found.seams,
        *(khan.borders if khan else ()),
    ]
    middles = {(start + end) // 2, *((segment.start + segment.end) // 2 for segment in found.segments)}
    offsets = sorted(middles.union(point.offset for point in points))
    seals = seals_at(document.text[start:end], [offset - start for offset in offsets])
    return [[offset, *seal] for offset, seal in zip(offsets, seals, strict=True)]


def _blocks(segment: Segment, cuts: list[int]) -> list[list[int]]:
    inner = cuts[bisect_left(cuts, segment.start + 1) : bisect_left(cuts, segment.end)]
    edges = [segment.start, *inner, segment.end]
    found, first = [], 0
    while first < len(edges) - 1:
        last = min(bisect_left(edges, edges[first] + BLOCK), len(edges) - 1)
        found.append(edges[first : last + 1])
        first = last
    return found


def _paragraph_offsets(document: Document) -> list[int]:
    text, tokens, opens = document.text, document.tokens, document.paragraphs
    ends = np.append(opens[1:], len(tokens))
    long = np.flatnonzero(ends - opens > LONGEST_PARAGRAPH)
    forced = [np.arange(opens[number], ends[number], LONGEST_PARAGRAPH) for number in long]
    opens = distinct(opens, *forced)[1:]
    # A paragraph starts with its line, not its first token: numbers and emphasis marks are no tokens.
    gaps = zip(tokens.ends[opens - 1].tolist(), tokens.starts[opens].tolist(), strict=True)
    return [text.find("\n", end, start) + 1 or start for end, start in gaps]
