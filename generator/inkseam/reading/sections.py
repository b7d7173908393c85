"""A document's chapters, acts or scenes. Without any, equal slices serve."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from inkseam.reading.document import Document
from inkseam.text.arrays import Indices

SLICE, MOST_SLICES = 1_000, 20  # words in a slice at least, and how many slices at most
MOST = 100  # sections; past that, neighbours are joined
FEWEST_WORDS, USUAL_WORDS = 50, 500  # in any section; in the median one, for a deeper level to be taken
LARGEST_SHARE = 0.9  # headings that leave more than this in one piece do not divide the text
LONGEST_TITLE = 80


@dataclass(frozen=True)
class Section:
    title: str  # the document's own words; empty for a slice
    start: int
    end: int


def sections_of(document: Document) -> tuple[Section, ...]:
    """They tile the body, and each has words. A text too short for two has none."""
    words = document.tokens.starts[document.tokens.is_word]
    chosen: list[Section] = []
    for level in sorted({heading.level for heading in document.outline}):
        sections = _down_to(level, document, words)
        sizes = np.diff(np.searchsorted(words, [*(one.start for one in sections), document.body[1]]))
        if len(sections) < 2 or sizes.max() > LARGEST_SHARE * len(words):
            continue
        usable = len(sections) <= MOST and np.median(sizes) >= USUAL_WORDS
        if usable or not chosen or (len(chosen) < 4 and len(sections) > MOST):
            chosen = sections
    return _bounded(chosen) or _slices(document, words)


def _down_to(level: int, document: Document, words: Indices) -> list[Section]:
    """A section for each heading down to `level`. One with next to no words joins the one after it."""
    headings = [heading for heading in document.outline if heading.level <= level]
    per_level = Counter(heading.level for heading in headings)
    edges = [document.body[0], *(heading.start for heading in headings), document.body[1]]
    before = np.searchsorted(words, edges).tolist()
    titles, trail = [""], dict[int, str]()
    for heading in headings:  # a scene is named with its act, but not with the title of the whole play
        trail = {
            outer: name for outer, name in trail.items() if outer < heading.level and per_level[outer] > 1
        }
        trail[heading.level] = " ".join(document.text[heading.start : heading.end].split())[:LONGEST_TITLE]
        titles.append(" · ".join(filter(None, trail.values())))
    sections, first = list[Section](), 0
    for last in range(len(titles)):
        if before[last + 1] - before[first] >= FEWEST_WORDS:
            sections.append(Section(titles[last], edges[first], edges[last + 1]))
            first = last + 1
    return [*sections[:-1], *(Section(one.title, one.start, edges[-1]) for one in sections[-1:])]


def _bounded(sections: list[Section]) -> tuple[Section, ...]:
    size = max(1, -(-len(sections) // MOST))
    groups = [sections[at : at + size] for at in range(0, len(sections), size)]
    return tuple(Section(_range(run), run[0].start, run[-1].end) for run in groups)


def _range(run: list[Section]) -> str:
    """`BOOK I · CHAPTER I – CHAPTER III`."""
    first, last = run[0].title, run[-1].title.removeprefix(run[0].title.rpartition(" · ")[0] + " · ")
    return " – ".join(filter(None, [first, last])) if len(run) > 1 else first


def _slices(document: Document, words: Indices) -> tuple[Section, ...]:
    count = min(MOST_SLICES, len(words) // SLICE)
    if count < 2:
        return ()
    inner = words[np.arange(1, count) * len(words) // count].tolist()
    return tuple(Section("", *span) for span in pairwise([document.body[0], *inner, document.body[1]]))
