"""A document's chapters, acts or scenes. Without any, equal slices serve."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from inkseam.reading.document import Document

SLICE, MOST_SLICES = 1_000, 20  # words in a slice at least, and how many slices at most


@dataclass(frozen=True)
class Section:
    title: str  # the document's own words; empty for a slice
    start: int
    end: int


def sections_of(document: Document) -> tuple[Section, ...]:
    """They tile the body, and each has words. A text too short for two has none."""
    starts = document.tokens.starts[document.tokens.is_word]
    count = min(MOST_SLICES, len(starts) // SLICE)
    if count < 2:
        return ()
    inner = starts[np.arange(1, count) * len(starts) // count].tolist()
    return tuple(Section("", *span) for span in pairwise([document.body[0], *inner, document.body[1]]))
