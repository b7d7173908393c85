"""How often each feature occurs in one text, or in several together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.features.families import Occurrences
from inkseam.text.arrays import Indices, Keys, firsts, locate, slots

SKETCH_BITS = 19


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
        places = np.flatnonzero(self.counts >= _nth(self.counts, size or 0))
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


def leaders(texts: Sequence[Counts], size: int) -> Counts:
    """Part of `pool(texts)` that is sure to hold its `size` commonest features, ties included.

    Counts summed in a hash table bound each feature's from above, so only the fullest slots are pooled.
    """
    bits = min(SKETCH_BITS, sum(len(text.keys) for text in texts).bit_length() + 1)
    bounds = np.zeros(1 << bits, np.int32)
    for text in texts:
        np.add.at(bounds, slots(text.keys, bits), text.counts.astype(np.int32, copy=False))
    least = _nth(bounds, 2 * size)
    while True:
        full = bounds >= least
        kept = (np.flatnonzero(full.take(slots(text.keys, bits))) for text in texts)
        found = pool([Counts(text.keys[at], text.counts[at]) for text, at in zip(texts, kept, strict=True)])
        if (last := _nth(found.counts, size)) >= least:
            return found
        least = last


def _nth(counts: Indices, size: int) -> int:
    """The count that ranks `size`-th, or 0 if there are fewer."""
    return int(np.sort(counts)[-size]) if 0 < size <= len(counts) else 0


def spread(texts: Sequence[Counts]) -> Counts:
    """In how many of the texts each feature occurs."""
    return tally(np.concatenate([text.keys for text in texts]))
