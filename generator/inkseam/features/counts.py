"""How often each feature occurs. Texts are counted in batches, so that a short one costs few array calls."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.features.families import Occurrences
from inkseam.text.arrays import Indices, Keys, chain, firsts, locate, slots

SKETCH_BITS = 19


@dataclass(frozen=True, eq=False)
class Counts:
    keys: Keys  # ascending
    counts: Indices

    def commonest(self, size: int | None = None) -> Keys:
        """Keys from the commonest down; ties go by key, so that the order of texts plays no part."""
        places = np.flatnonzero(self.counts >= _nth(self.counts, size or 0))
        return self.keys[places[np.argsort(-self.counts[places], kind="stable")[:size]]]


@dataclass(frozen=True, eq=False)
class Batch:
    """The features of some texts, one text after another. A key may repeat, even within a text."""

    keys: Keys
    counts: Indices
    sizes: Indices  # how many of the keys each text has

    @property
    def rows(self) -> Indices:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)


class Columns:
    """Finds keys in a list by a hash table, several times as fast as by bisection."""

    CLASH = -2

    def __init__(self, listed: Keys) -> None:
        self._listed, self._order = listed, np.argsort(listed)
        self._bits = min(len(listed).bit_length() + 6, 22)
        homes, numbers = slots(listed, self._bits), np.arange(len(listed))
        self._table = np.full(1 << self._bits, -1, np.int32)
        self._table[homes] = numbers
        self._table[homes[self._table[homes] != numbers]] = self.CLASH

    def of(self, keys: Keys) -> tuple[Indices, Indices]:
        """The places of those `keys` that are listed, and their places in the list."""
        columns = self._table.take(slots(keys, self._bits))
        places = np.flatnonzero(columns != -1)
        keys, columns = keys.take(places), columns.take(places)
        clashes = np.flatnonzero(columns == self.CLASH)
        columns[clashes] = self._order[locate(self._listed[self._order], keys[clashes])]
        same = self._listed.take(columns) == keys
        return places.compress(same), columns.compress(same)


def tally(keys: Keys, weights: Indices | None = None) -> Counts:
    ordered = np.sort(keys)
    heads = np.flatnonzero(firsts(ordered))
    if weights is None:
        return Counts(ordered[heads], np.diff(heads, append=len(keys)).astype(np.int32))
    _, columns = Columns(ordered[heads]).of(keys)
    return Counts(ordered[heads], np.bincount(columns, weights, len(heads)).astype(np.int64))


def count(texts: Iterable[Occurrences]) -> Batch:
    keys, counts = [], []
    for found in texts:
        tallied = tally(found.keys) if found.weights is None else Counts(found.keys, found.weights)
        keys.append(tallied.keys)
        counts.append(tallied.counts)
    return Batch(np.concatenate(keys), np.concatenate(counts, dtype=np.int32), np.array([*map(len, keys)]))


def pool(batches: Sequence[Batch | Counts]) -> Counts:
    """The counts of all the texts together."""
    return tally(
        np.concatenate([batch.keys for batch in batches]), np.concatenate([batch.counts for batch in batches])
    )


def leaders(batches: Sequence[Batch], size: int) -> Counts:
    """Part of `pool(batches)` that is sure to hold its `size` commonest features, ties included.

    Counts summed in a hash table bound each feature's from above, so only the fullest slots are pooled.
    """
    bits = min(SKETCH_BITS, sum(len(batch.keys) for batch in batches).bit_length() + 1)
    bounds = np.zeros(1 << bits, np.int32)
    for batch in batches:
        np.add.at(bounds, slots(batch.keys, bits), batch.counts)
    least = _nth(bounds, 2 * size)
    while True:
        full = bounds >= least
        kept = (np.flatnonzero(full.take(slots(batch.keys, bits))) for batch in batches)
        found = pool([tally(one.keys[at], one.counts[at]) for one, at in zip(batches, kept, strict=True)])
        if (last := _nth(found.counts, size)) >= least:
            return found
        least = last


def _nth(counts: Indices, size: int) -> int:
    """The count that ranks `size`-th, or 0 if there are fewer."""
    return int(np.sort(counts)[-size]) if 0 < size <= len(counts) else 0


def spread(batches: Sequence[Batch]) -> Counts:
    """In how many of the texts each feature occurs."""
    once = (np.unique(chain(one.keys, one.rows.astype(np.uint64)), return_index=True)[1] for one in batches)
    return tally(np.concatenate([one.keys[at] for one, at in zip(batches, once, strict=True)]))


def matrix(batches: Sequence[Batch], keys: Keys) -> tuple[Indices, Indices]:
    """Texts x keys, in half the memory where all texts are short; and each text's total of all features."""
    sums = [np.bincount(batch.rows, batch.counts, len(batch.sizes)) for batch in batches]
    totals = np.concatenate(sums).astype(int)
    counts = np.zeros((len(totals), len(keys)), np.int16 if totals.max() < 2**15 else np.int32)
    index, first = Columns(keys), 0
    for batch in batches:
        places, columns = index.of(batch.keys)
        cells = (first + batch.rows.take(places)) * len(keys) + columns
        np.add.at(counts.reshape(-1), cells, batch.counts.take(places).astype(counts.dtype))
        first += len(batch.sizes)
    return counts, totals
