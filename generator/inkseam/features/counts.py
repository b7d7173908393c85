"""How often each feature occurs in one text, or in several together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.features.families import Occurrences
from inkseam.text.arrays import Indices, Keys, firsts, locate


@dataclass(frozen=True, eq=False)
class Counts:
    keys: Keys  # ascending
    counts: Indices

    def of(self, keys: Keys) -> Indices:
        """The count of each of `keys`, 0 for those that never occur."""
        places = locate(self.keys, keys)
        return np.where(places >= 0, self.counts.take(places), 0) if len(self.keys) else places + 1

    def commonest(self, size: int | None = None) -> Keys:
        """Keys from the commonest down; ties go by key, so that the order of texts plays no part."""
        crowded = size is not None and size < len(self.counts)
        least = np.partition(self.counts, -size)[-size] if size and crowded else 0
        places = np.flatnonzero(self.counts >= least)
        return self.keys[places[np.argsort(-self.counts[places], kind="stable")[:size]]]


def tally(keys: Keys, weights: Indices | None = None) -> Counts:
    if weights is None:
        keys = np.sort(keys)
        heads = np.flatnonzero(firsts(keys))
        return Counts(keys[heads], np.diff(heads, append=len(keys)).astype(np.int32))
    order = np.argsort(keys, kind="stable")  # quick on runs that are already in order
    keys = keys[order]
    heads = np.flatnonzero(firsts(keys))
    return Counts(keys[heads], np.add.reduceat(weights[order], heads, dtype=np.int64))


def count(found: Occurrences) -> Counts:
    return tally(found.keys, found.weights)


def pool(texts: Sequence[Counts]) -> Counts:
    """The counts of several texts together."""
    return tally(
        np.concatenate([text.keys for text in texts]), np.concatenate([text.counts for text in texts])
    )


def spread(texts: Sequence[Counts]) -> Counts:
    """In how many of the texts each feature occurs."""
    return tally(np.concatenate([text.keys for text in texts]))
