"""From an edge between passages to the sentence at which the new text begins."""

from collections.abc import Collection

import numpy as np

from inkseam.breaches.semi_crf.passages import Passages
from inkseam.text.arrays import Floats, Indices

TRUST = 0.15  # words come in bursts, so each counts for less than an independent witness
PARAGRAPH_ODDS = 1.5  # log odds of a paragraph's first sentence over any other
HEADING_ODDS = 2.5  # and of the first after a heading, on top of that
CHAIN_TRUST = 0.9


def place(
    passages: Passages, chances: Floats, span: Indices, sides: Indices, headed: Collection[int] = ()
) -> tuple[int, int, int]:
    """The likeliest first token of the new text, and the earliest and latest that hold 90% of the chances.

    The change lies around the edges `span[0]` to `span[1]`, between the edges `sides`.
    The tokens in `headed` follow a heading.
    """
    edges, sentences = passages.edges, passages.sentences
    if len(sentences) == len(passages):
        places, weights = edges[span[0] : span[1] + 1], chances[span[0] : span[1] + 1]
    else:
        places, weights = _sentences_near(passages, chances, span, sides)
    weights = (weights + 1e-300) * np.exp([HEADING_ODDS * (token in headed) for token in places.tolist()])
    weights /= weights.sum()
    best = int(weights.round(9).argmax())
    low, high = np.searchsorted(np.cumsum(weights), np.array([0.05, 0.95]) * weights.sum())
    return int(places[best]), int(places[min(low, best)]), int(places[max(high, best)])


def _sentences_near(
    passages: Passages, chances: Floats, span: Indices, sides: Indices
) -> tuple[Indices, Floats]:
    """Sentence starts around the peak, weighted by how well they part each side's words from the other's."""
    edges, ids = passages.edges, passages.tokens.ids
    inner = np.arange(span[0], span[1] + 1)
    inner = inner[chances[inner] >= 0.05 * chances[inner].max()]
    start, end = edges[sides]
    low, high = edges[inner[0] - 1], edges[inner[-1] + 1]
    chosen = slice(*np.searchsorted(passages.sentences, [low + 1, high]))
    places = passages.sentences[chosen]

    # Each token's log likelihood ratio between the sides, counted without the stretch in question.
    forms, near = len(passages.tokens.vocabulary), ids[low:high]
    before, after = ids[start : max(start, low)], ids[min(high, end) : end]
    usual = passages.tokens.counts[near] / len(ids)
    smoothing = 0.3 * min(len(before), len(after)) + 300
    left, right = (
        (np.bincount(side, minlength=forms)[near] + smoothing * usual) / (len(side) + smoothing)
        for side in (before, after)
    )
    fit = TRUST * np.cumsum(np.log(left / right))[places - low - 1]
    prior = np.log(np.interp(places, edges, chances) + 1e-4)
    scores = fit + CHAIN_TRUST * prior + PARAGRAPH_ODDS * passages.opens_paragraph[chosen]
    return places, np.exp(scores - scores.max())
