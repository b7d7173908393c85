"""Where a document's text divides into segments, blocks and paragraphs."""

from bisect import bisect_left

import numpy as np

from inkseam.breaches.results import Segment, Segmentation
from inkseam.reading.document import Document
from inkseam.report.links import Record
from inkseam.report.redaction import Screen
from inkseam.text.paragraphs import paragraph_starts

BLOCK = 8000  # characters that a browser lays out together, and only once they come into view
LONGEST_PARAGRAPH = 5000  # tokens


def segments_of(document: Document, found: Segmentation) -> tuple[Segment, ...]:
    return found.segments or (Segment(*document.body, 0, document.tokens.word_count),)


def layout(document: Document, found: Segmentation, screen: Screen, khan: Segmentation | None = None) -> Record:
    """The text, and for each segment the blocks that tile it, each as the edges of its paragraphs."""
    cuts = _paragraph_offsets(document) if screen.open else []
    return {
        "text": document.text if screen.open else "",  # shared, as a copy of every text would be large
        "segments": [_blocks(segment, cuts) for segment in segments_of(document, found)],
    }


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
    text, tokens = document.text, document.tokens
    opens = paragraph_starts(text, tokens)
    ends = np.append(opens[1:], len(tokens))
    long = np.flatnonzero(ends - opens > LONGEST_PARAGRAPH)
    forced = [np.arange(opens[number], ends[number], LONGEST_PARAGRAPH) for number in long]
    opens = np.unique(np.concatenate([opens, *forced]))[1:]
    # A paragraph starts with its line, not its first token: numbers and emphasis marks are no tokens.
    gaps = zip(tokens.ends[opens - 1].tolist(), tokens.starts[opens].tolist(), strict=True)
    return [text.find("\n", end, start) + 1 or start for end, start in gaps]
