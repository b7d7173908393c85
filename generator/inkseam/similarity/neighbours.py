"""Each text's nearest neighbours, and the network that they form."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from inkseam.runtime.workers import each
from inkseam.similarity.measures import MEASURES, apart, cosine
from inkseam.text.arrays import Floats, Indices

BLOCK = 10_000_000  # distances held at once
MOST_IN_DOUBLE = 5_000  # texts; past this, single precision halves the time and keeps the digits shown
EDGE_WEIGHTS = (3, 2, 1)


@dataclass(frozen=True, eq=False)
class Neighbours:
    rows: Indices  # texts x k, nearest first
    distances: Floats


def nearest(percentages: Floats, measure: str, k: int) -> Neighbours:
    """The `k` nearest other rows of each row, without ever holding all pairs."""
    texts = len(percentages)
    k, step = min(k, texts - 1), max(1, BLOCK // texts)
    scaled = MEASURES[measure].scale(percentages, percentages)
    if texts > MOST_IN_DOUBLE and MEASURES[measure].metric is cosine:
        scaled = scaled.astype(np.float32)

    def of_block(at: int) -> tuple[Indices, Floats]:
        block = apart(scaled[at : at + step], scaled, measure)
        np.fill_diagonal(block[:, at:], np.inf)
        best = np.sort(np.argpartition(block, k, axis=1)[:, :k])
        near = np.take_along_axis(block, best, 1)
        order = np.argsort(near, kind="stable")
        return np.take_along_axis(best, order, 1), np.take_along_axis(near, order, 1)

    rows, distances = zip(*each(of_block, range(0, texts, step), "Finding neighbours"), strict=True)
    return Neighbours(np.vstack(rows), np.vstack(distances))


def edges(neighbours: Neighbours) -> dict[tuple[int, int], int]:
    """stylo's network: a text gives 3, 2 and 1 to its nearest neighbours, summed over both directions."""
    weights: Counter[tuple[int, int]] = Counter()
    for text, others in enumerate(neighbours.rows.tolist()):
        for other, weight in zip(others, EDGE_WEIGHTS, strict=False):
            weights[min(text, other), max(text, other)] += weight
    return dict(sorted(weights.items()))
