"""Each text's nearest neighbours, and the network that they form."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from inkseam.similarity.measures import MEASURES, apart
from inkseam.text.arrays import Floats, Indices

BLOCK = 4_000_000  # distances held at once
EDGE_WEIGHTS = (3, 2, 1)


@dataclass(frozen=True, eq=False)
class Neighbours:
    rows: Indices  # texts x k, nearest first
    distances: Floats


def nearest(percentages: Floats, measure: str, k: int, reference: Floats | None = None) -> Neighbours:
    """The `k` nearest other rows of each row, without ever holding all pairs."""
    scaled = MEASURES[measure].scale(percentages, percentages if reference is None else reference)
    texts = len(scaled)
    k, step = min(k, texts - 1), max(1, BLOCK // texts)
    rows, distances = np.zeros((texts, k), int), np.zeros((texts, k))
    for at in range(0, texts, step):
        block = apart(scaled[at : at + step], scaled, measure)
        np.fill_diagonal(block[:, at:], np.inf)
        best = np.sort(np.argpartition(block, k, axis=1)[:, :k])
        near = np.take_along_axis(block, best, 1)
        order = np.argsort(near, kind="stable")
        rows[at : at + step], distances[at : at + step] = (
            np.take_along_axis(x, order, 1) for x in (best, near)
        )
    return Neighbours(rows, distances)


def edges(neighbours: Neighbours) -> dict[tuple[int, int], int]:
    """stylo's network: a text gives 3, 2 and 1 to its nearest neighbours, summed over both directions."""
    weights: Counter[tuple[int, int]] = Counter()
    for text, others in enumerate(neighbours.rows.tolist()):
        for other, weight in zip(others, EDGE_WEIGHTS, strict=False):
            weights[min(text, other), max(text, other)] += weight
    return dict(sorted(weights.items()))
