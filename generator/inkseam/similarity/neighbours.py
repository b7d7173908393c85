"""Each text's nearest neighbours, and the network that they form."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from inkseam.runtime.workers import each
from inkseam.similarity.measures import MEASURES, apart, cosine
from inkseam.text.arrays import Floats, Indices

TILE = 2500  # texts; the distances between two such groups are held at once
MOST_IN_DOUBLE = 5_000  # texts; past this, single precision halves the time and keeps the digits shown
EDGE_WEIGHTS = (3, 2, 1)


@dataclass(frozen=True, eq=False)
class Neighbours:
    rows: Indices  # texts x k, nearest first
    distances: Floats


def nearest(percentages: Floats, measure: str, k: int) -> Neighbours:
    """The `k` nearest other rows of each row. Each pair is measured once, and few are held at a time."""
    texts, k = len(percentages), min(k, len(percentages) - 1)
    scaled = MEASURES[measure].scale(percentages, percentages)
    if texts > MOST_IN_DOUBLE and MEASURES[measure].metric is cosine:
        scaled = scaled.astype(np.float32)
    groups = {first: scaled[first : first + TILE] for first in range(0, texts, TILE)}
    found: dict[int, dict[int, Neighbours]] = {first: {} for first in groups}

    def measure_tile(corner: tuple[int, int]) -> None:
        a, b = corner
        tile = apart(groups[a], groups[b], measure)
        if a == b:
            np.fill_diagonal(tile, np.inf)
        else:
            found[b][a] = _least(np.ascontiguousarray(tile.T), a, k)
        found[a][b] = _least(tile, b, k)

    each(measure_tile, list(combinations_with_replacement(groups, 2)), "Finding neighbours")
    rows = np.block([[found[a][b].rows for b in groups] for a in groups])
    distances = np.block([[found[a][b].distances for b in groups] for a in groups])
    order = np.argsort(distances, kind="stable")[:, :k]
    return Neighbours(np.take_along_axis(rows, order, 1), np.take_along_axis(distances, order, 1))


def _least(tile: Floats, first: int, k: int) -> Neighbours:
    """Each row's `k` least distances, in the order of their columns, which are numbered from `first`."""
    best = np.sort(np.argpartition(tile, min(k, tile.shape[1] - 1), axis=1)[:, :k])
    return Neighbours(best + first, np.take_along_axis(tile, best, 1))


def edges(neighbours: Neighbours) -> dict[tuple[int, int], int]:
    """stylo's network: a text gives 3, 2 and 1 to its nearest neighbours, summed over both directions."""
    weights: Counter[tuple[int, int]] = Counter()
    for text, others in enumerate(neighbours.rows.tolist()):
        for other, weight in zip(others, EDGE_WEIGHTS, strict=False):
            weights[min(text, other), max(text, other)] += weight
    return dict(sorted(weights.items()))
