"""A document's text, cut for reading. Browsers count characters differently, so all cutting is done here."""

from bisect import bisect_left
from itertools import pairwise

import numpy as np

from inkseam.breaches.results import Segment, Segmentation
from inkseam.reading.document import Document
from inkseam.report.links import Record
from inkseam.report.screen import Screen
from inkseam.text.paragraphs import paragraph_starts

BLOCK = 8000  # characters that a browser lays out together, and only once they come into view
LONGEST_PARAGRAPH = 5000  # tokens


def segments_of(document: Document, found: Segmentation) -> tuple[Segment, ...]:
    return found.segments or (Segment(*document.body, 0, document.tokens.word_count),)


def blocks(document: Document, found: Segmentation, screen: Screen) -> list[list[Record]]:
    """For each segment, blocks that tile it; without text, one empty block.

    A NUL stands between paragraphs, so that a template escapes a block in one step and not line by line.
    """
    cuts = _paragraph_offsets(document) if screen.open else []
    return [_blocks(document, segment, cuts, screen) for segment in segments_of(document, found)]


def _blocks(document: Document, segment: Segment, cuts: list[int], screen: Screen) -> list[Record]:
    inner = cuts[bisect_left(cuts, segment.start + 1) : bisect_left(cuts, segment.end)]
    edges = [segment.start, *inner, segment.end]
    found, first = [], 0
    while first < len(edges) - 1:
        last = min(bisect_left(edges, edges[first] + BLOCK), len(edges) - 1)
        start, end = edges[first], edges[last]
        text = screen.quote(document, start, end)
        paragraphs = [text[a - start : b - start] for a, b in pairwise(edges[first : last + 1])]
        found.append({"start": start, "end": end, "text": "\0".join(paragraphs)})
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
