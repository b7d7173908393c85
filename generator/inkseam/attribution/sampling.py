"""How much of each text is read, so that no author wins for having the most."""

from collections.abc import Sequence

import numpy as np

from inkseam.reading.document import Document
from inkseam.text.arrays import Floats, Indices, ranges
from inkseam.text.tokens import Tokens

CHUNK = 600  # tokens; features are counted, and their repeats damped, in stretches of about this length
A_TEXT = 150_000
FEWEST_TEXTS = 4  # read of an author who has so many


def excerpt(tokens: Tokens, most: float) -> Tokens:
    """The text, or as many evenly spaced chunks of it as `most` tokens hold."""
    count = max(1, int(most) // CHUNK)
    if len(tokens) <= max(most, CHUNK):
        return tokens
    starts = ((np.arange(count) + 0.5) * len(tokens) / count - CHUNK / 2).astype(int)
    return tokens[ranges(starts, np.full(count, CHUNK))]


def by_author(texts: Sequence[Document]) -> tuple[list[str], list[Document], Indices]:
    """The authors, their texts in order of author and path, and each text's author."""
    texts = sorted(texts, key=lambda document: (document.author, document.path))
    authors, author_of = np.unique(np.array([text.author for text in texts], object), return_inverse=True)
    return authors.tolist(), texts, author_of


def sampled(texts: Sequence[Tokens], author_of: Indices, most: int) -> dict[int, Tokens]:
    """About `most` tokens by text number, shared evenly among the authors, then among each one's texts.

    Each author's texts stand together.
    """
    lengths = np.minimum([len(text) for text in texts], A_TEXT)
    allowance = _level(np.bincount(author_of, lengths), most)
    taken: dict[int, Tokens] = {}
    for own in np.split(np.arange(len(texts)), np.flatnonzero(np.diff(author_of)) + 1):
        least = np.minimum(lengths[own], 2 * CHUNK).sum()
        if least > allowance:  # too many texts to read a useful part of each
            own = own[spaced(len(own), max(FEWEST_TEXTS, int(len(own) * allowance / least)))]
        level = min(_level(lengths[own], allowance), A_TEXT)
        taken |= {text: excerpt(texts[text], level) for text in own.tolist()}
    return dict(sorted(taken.items()))


def spaced(count: int, most: int) -> Indices:
    """Up to `most` evenly spaced numbers below `count`."""
    most = min(count, most)
    return (2 * np.arange(most) + 1) * count // max(1, 2 * most)


def _level(amounts: Floats | Indices, total: float) -> float:
    """The height at which to cut `amounts` so that they sum to `total`, if they exceed it."""
    ordered = np.sort(amounts)
    below = np.cumsum(ordered) - ordered
    return float(((total - below) / np.arange(len(ordered), 0, -1)).max())
