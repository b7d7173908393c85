"""Segments grouped by writer, so that A-B-A has two hands."""

from itertools import combinations

import numpy as np

from inkseam.breaches.semi_crf.channels import Channels
from inkseam.breaches.semi_crf.contrast import contrast
from inkseam.features.network import Network
from inkseam.text.arrays import Floats, Indices


def hands(channels: Channels, edges: Indices, writer: Network) -> list[int]:
    """A hand for each segment between consecutive `edges`, numbered in order of appearance."""
    ranges = np.column_stack([edges[:-1], edges[1:]])
    if len(ranges) < 3:
        return list(range(len(ranges)))
    first, second = np.array(list(combinations(range(len(ranges)), 2))).T
    apart = np.zeros((len(ranges), len(ranges)))
    for batch in np.array_split(np.arange(len(first)), len(first) // 200 + 1):  # bounds the memory
        apart[first[batch], second[batch]] = writer(
            contrast(channels, ranges[first[batch]], ranges[second[batch]])
        )
    return grouped(apart + apart.T)


def grouped(apart: Floats) -> list[int]:
    """Average linkage on the log odds of different writers, up to even odds. Neighbours never merge."""
    count = len(apart)
    totals = np.where(np.abs(np.subtract.outer(range(count), range(count))) <= 1, np.inf, apart.round(6))
    sizes, labels = np.ones(count), np.arange(count)
    while (means := totals / np.outer(sizes, sizes)).min() < 0:
        kept, gone = divmod(int(means.argmin()), count)
        totals[kept] = totals[:, kept] = totals[kept] + totals[gone]
        totals[gone] = totals[:, gone] = np.inf
        sizes[kept] += sizes[gone]
        labels[labels == gone] = kept
    return np.unique(labels, return_inverse=True)[1].tolist()
