"""Segments grouped by writer, so that A-B-A has two hands."""

from itertools import combinations

import numpy as np

from inkseam.breaches.semi_crf.channels import Channels
from inkseam.breaches.semi_crf.contrast import contrast
from inkseam.breaches.semi_crf.likeness import lags
from inkseam.features.network import Network
from inkseam.text.arrays import Floats, Indices


def hands(channels: Channels, edges: Indices, pair_classifier: Network, most: int | None = None) -> list[int]:
    """A hand for each segment between consecutive `edges`, numbered in order of appearance."""
    ranges = np.column_stack([edges[:-1], edges[1:]])
    if len(ranges) <= (most or 2):
        return list(range(len(ranges)))
    first, second = np.array(list(combinations(range(len(ranges)), 2))).T
    apart = np.zeros((len(ranges), len(ranges)))
    for batch in np.array_split(np.arange(len(first)), len(first) // 200 + 1):  # bounds the memory
        features = contrast(channels, ranges[first[batch]], ranges[second[batch]])
        apart[first[batch], second[batch]] = pair_classifier.log_odds(features)
    return grouped(apart + apart.T, most)


def grouped(apart: Floats, hands: int | None = None) -> list[int]:
    """Average linkage on the log odds of different writers, down to so many `hands`.

    Where their number is not given, it stops at even odds, and neighbours never merge.
    """
    count = len(apart)
    totals = np.where(lags(count) <= (0 if hands else 1), np.inf, apart.round(4))
    sizes, labels = np.ones(count), np.arange(count)
    for _ in range(count - (hands or 1)):
        means = totals / np.outer(sizes, sizes)
        if not hands and means.min() >= 0:
            break
        kept, gone = divmod(int(means.argmin()), count)
        totals[kept] = totals[:, kept] = totals[kept] + totals[gone]
        totals[gone] = totals[:, gone] = np.inf
        sizes[kept] += sizes[gone]
        labels[labels == gone] = kept
    return np.unique(labels, return_inverse=True)[1].tolist()
