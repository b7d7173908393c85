"""Verdicts on parts of a text: rolling windows, and all that each hand wrote."""

from collections.abc import Callable, Sequence

import numpy as np

from inkseam.attribution.results import Finding, Passage
from inkseam.text.tokens import Tokens

Find = Callable[[Tokens, int], Finding]
Segments = Sequence[tuple[int, int, int]]  # (start, end, hand)

STEP = 500  # words; a window is two steps long
MOST_STEPS = 120
CANDIDATES = 5


def rolling(tokens: Tokens, find: Find) -> tuple[Passage, ...]:
    """Windows that overlap by half. A text too short for two has none."""
    words = np.flatnonzero(tokens.is_word)
    steps = min(MOST_STEPS, len(words) // STEP)
    if steps < 3:
        return ()
    edges = [0, *words[np.arange(1, steps) * len(words) // steps].tolist(), len(tokens)]
    return tuple(_passage(tokens[first:last], find) for first, last in zip(edges, edges[2:], strict=False))


def by_hand(tokens: Tokens, segments: Segments, find: Find) -> tuple[Passage, ...]:
    """Each hand's segments pooled, from its first word to its last. A text in one hand has none."""
    hand_of = np.full(len(tokens), -1)
    for start, end, hand in segments:
        hand_of[slice(*np.searchsorted(tokens.starts, [start, end]))] = hand
    hands = np.unique(hand_of[tokens.is_word & (hand_of >= 0)]).tolist()
    return tuple(_passage(tokens[hand_of == hand], find, hand) for hand in hands if len(hands) > 1)


def _passage(tokens: Tokens, find: Find, hand: int | None = None) -> Passage:
    found = find(tokens, CANDIDATES)
    return Passage(
        int(tokens.starts[0]), int(tokens.ends[-1]), found.status, found.author, found.ranking, hand
    )
