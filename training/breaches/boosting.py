"""Gradient boosting of oblivious trees on the log loss, in plain numpy."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator

from inkseam.breaches.semi_crf.forest import Forest
from inkseam.features.network import probability
from inkseam.text.arrays import Floats, Indices

DEPTH, BINS, RATE, RIDGE = 5, 24, 0.07, 5.0
FEATURES, CASES = 40, 0.4  # how many features a question may choose from, and the share of cases a tree sees


def fit_forest(
    features: Floats,
    targets: Floats,
    weights: Floats,
    rng: Generator,
    *,
    trees: int,
    names: Iterable[str] = (),
) -> Forest:
    limits = np.quantile(features, np.arange(1, BINS) / BINS, axis=0).T.astype(np.float32)
    limits += 1e-4 * (1 + np.abs(limits))  # so that rounding cannot carry a common value across
    bins = np.array([np.searchsorted(*pair) for pair in zip(limits, features.T, strict=True)], np.uint8)
    asked, cuts = np.zeros((2, trees, DEPTH), int)
    leaves, odds = np.zeros((trees, 2**DEPTH)), np.zeros(len(targets))
    for tree in range(trees):
        chances = probability(odds)
        slopes, curvatures = weights * (targets - chances), weights * chances * (1 - chances)
        seen, leaf = np.flatnonzero(rng.random(len(odds)) < CASES), np.zeros(len(odds), int)
        for level in range(DEPTH):
            offered = rng.permutation(len(bins))[:FEATURES]
            best, cut = _best_question(bins[offered][:, seen], leaf[seen], slopes[seen], curvatures[seen])
            asked[tree, level], cuts[tree, level] = offered[best], cut
            leaf += (bins[offered[best]] > cut) << level
        slope, curvature = (np.bincount(leaf, values, 2**DEPTH) for values in (slopes, curvatures))
        leaves[tree] = RATE * slope / (curvature + RIDGE)
        odds += leaves[tree, leaf]
    return Forest(asked, limits[asked, cuts], leaves, tuple(names))


def _best_question(bins: Indices, leaf: Indices, slopes: Floats, curvatures: Floats) -> tuple[int, int]:
    """The feature and bin at which cutting every leaf in two gains most, by Newton's estimate."""
    first, size = leaf * BINS, (leaf.max(initial=0) + 1) * BINS
    sums = [[np.bincount(cells, values, size) for values in (slopes, curvatures)] for cells in bins + first]
    below = np.reshape(sums, (len(bins), 2, -1, BINS)).cumsum(3)
    gains = sum((side[:, 0] ** 2 / (side[:, 1] + RIDGE)).sum(1) for side in (below, below[..., -1:] - below))
    return divmod(int(np.argmax(np.asarray(gains)[:, :-1])), BINS - 1)
