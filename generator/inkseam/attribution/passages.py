"""Verdicts on rolling windows, hands and sections. None names an author against the text's parts."""

from collections.abc import Sequence

import numpy as np

from inkseam.attribution.parts import Division, between
from inkseam.attribution.protocol import Attributor
from inkseam.attribution.results import Part, Passage
from inkseam.reading.document import Document
from inkseam.reading.sections import sections_of
from inkseam.text.tokens import Tokens

STEP = 500  # words; a window is two steps long
MOST_STEPS = 120
CANDIDATES = 5


def rolling(method: Attributor, tokens: Tokens, parts: Sequence[Part]) -> tuple[Passage, ...]:
    """Windows that overlap by half. A text too short for two has none."""
    words = np.flatnonzero(tokens.is_word)
    steps = min(MOST_STEPS, len(words) // STEP)
    if steps < 3:
        return ()
    edges = [0, *words[np.arange(1, steps) * len(words) // steps].tolist(), len(tokens)]
    return tuple(_passage(method, tokens[a:b], parts) for a, b in zip(edges, edges[2:], strict=False))


def by_hand(method: Attributor, tokens: Tokens, division: Division) -> tuple[Passage, ...]:
    """Each hand's parts pooled, from its first word to its last. A text in one hand has none."""
    if len(division.parts) < 2:
        return ()
    hands = np.array([segment.hand for segment in division.segmentation.segments])
    hand_of = hands[np.searchsorted([part.start for part in division.parts[1:]], tokens.starts, "right")]
    return tuple(_passage(method, tokens[hand_of == h], division.parts, h) for h in np.unique(hands).tolist())


def by_section(method: Attributor, document: Document, parts: Sequence[Part]) -> tuple[Passage, ...]:
    sections = [
        (section, between(document.tokens, section.start, section.end)) for section in sections_of(document)
    ]
    return tuple(
        _passage(method, tokens, parts)
        if tokens.word_count
        else Passage(one.start, one.end, "too-short", None, ())
        for one, tokens in sections
    )


def _passage(method: Attributor, tokens: Tokens, parts: Sequence[Part], hand: int | None = None) -> Passage:
    """A stretch is weaker evidence than the part that it lies in, so it is named only as that part is."""
    found, middle = method.find(tokens, CANDIDATES), tokens.starts[len(tokens) // 2]
    span = int(tokens.starts[0]), int(tokens.ends[-1])
    author = next(part.author for part in parts if part.start <= middle < part.end)
    if found.author != author and (found.author or found.status == "none-of-these"):
        return Passage(*span, "undecided", None, found.ranking, hand)
    return Passage(*span, found.status, found.author, found.ranking, hand)
