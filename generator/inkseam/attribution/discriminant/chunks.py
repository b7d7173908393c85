"""Passages cut into chunks, and each chunk as a direction in the space of habits.

A passage's score is the mean of its chunks' scores. So its expected score does not depend on its length,
and a long text can be compared with short ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from inkseam.attribution.discriminant.feature_selection import CHUNK, Inventory, common_tokens, mean_root
from inkseam.attribution.discriminant.features import KINDS, numbered, stream_of
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices, firsts, ranges
from inkseam.text.tokens import Tokens

BATCH = 40_000  # tokens counted at once, which keeps the arrays in the processor's cache


@dataclass(frozen=True, eq=False)
class Chunks:
    """Chunk `i` has the direction `habits[i] - pull[i] * centre`. Kept apart, the two terms stay sparse."""

    habits: csr_array
    pull: Floats
    centre: Floats
    sizes: Indices  # in tokens
    words: Indices
    passages: Indices  # the number of the passage that each chunk is from, ascending

    def __getitem__(self, rows: Indices) -> "Chunks":
        kept = self.sizes[rows], self.words[rows], self.passages[rows]
        return Chunks(self.habits[rows], self.pull[rows], self.centre, *kept)

    def means(self, heads: Indices) -> Floats:
        """The mean direction of each run of chunks, given the first of each."""
        means = np.empty((len(heads), len(self.centre)), np.float32)
        for mean, (first, last) in zip(means, pairwise([*heads, len(self.sizes)]), strict=True):
            shares = (self.sizes[first:last] / self.sizes[first:last].sum()).astype(np.float32)
            mean[:] = shares @ self.habits[first:last] - (shares @ self.pull[first:last]) * self.centre
        return means


def excerpt(tokens: Tokens, most: float) -> Tokens:
    """The text, or as many evenly spaced chunks of it as `most` tokens hold."""
    count = max(1, int(most) // CHUNK)
    if len(tokens) <= max(most, CHUNK):
        return tokens
    starts = ((np.arange(count) + 0.5) * len(tokens) / count - CHUNK / 2).astype(int)
    return tokens[ranges(starts, np.full(count, CHUNK))]


def chunks_of(passages: Sequence[Tokens], inventory: Inventory) -> Chunks:
    """Count the inventory's habits in passages, none of which is empty."""
    batch_of = (np.cumsum([len(passage) for passage in passages]) // BATCH).tolist()
    batches = [list(numbers) for _, numbers in groupby(range(len(passages)), batch_of.__getitem__)]
    parts = each(partial(_batch, passages, inventory), batches)
    if len(parts) == 1:
        return parts[0]
    pull, sizes, words, numbers = (
        np.concatenate([getattr(part, field) for part in parts])
        for field in ("pull", "sizes", "words", "passages")
    )
    return Chunks(vstack([part.habits for part in parts]), pull, parts[0].centre, sizes, words, numbers)


def _batch(passages: Sequence[Tokens], inventory: Inventory, numbers: list[int]) -> Chunks:
    stream = stream_of([passages[number] for number in numbers])
    lengths = np.array([len(passages[number]) for number in numbers])
    pieces = np.maximum(1, np.round(lengths / CHUNK)).astype(int)
    piece, length, count = ranges(0 * pieces, pieces), np.repeat(lengths, pieces), np.repeat(pieces, pieces)
    sizes = (piece + 1) * length // count - piece * length // count
    cuts, width = np.append(0, sizes.cumsum()), len(inventory.rates)

    # Every use of a habit names a cell of the table, and sorting the cells counts them.
    common, cells, first_column = common_tokens(inventory.listings[0], stream), [], 0
    for kind, listing in zip(KINDS, inventory.listings, strict=True):
        keys, edges = kind.find(stream, common, cuts)
        places, columns = listing.find(keys)
        cells.append(numbered(places, np.searchsorted(places, edges)) * width + first_column + columns)
        first_column += len(listing)
    uses = np.sort(np.concatenate(cells))
    heads = np.flatnonzero(firsts(uses))
    rows, columns = np.divmod(uses[heads], max(1, width))
    counts = np.diff(heads, append=len(uses)).astype(np.float32)

    # Square roots damp repeats. Each is scaled to have the same mean in a chunk of any size.
    usual = mean_root(inventory.rates * CHUNK)
    centre = usual * inventory.weights
    expected = inventory.rates.take(columns) * sizes.astype(np.float32).take(rows)
    central = centre.take(columns)
    values = np.sqrt(counts) / mean_root(expected) * central

    # A short chunk strays further by chance alone; that part of its length is not divided out.
    squares = np.bincount(rows, values * (values - 2 * central), len(sizes)) + float(centre @ centre)
    pull = (np.maximum(squares * sizes / CHUNK, 1e-6) ** -0.5).astype(np.float32)
    starts = np.searchsorted(rows, np.arange(len(sizes) + 1, dtype=np.int32)).astype(np.int32)
    habits = csr_array((values * pull.take(rows), columns, starts), (len(sizes), width))
    words = np.add.reduceat(stream.is_word, cuts[:-1], dtype=int)
    return Chunks(habits, pull, centre, sizes, words, np.repeat(numbers, pieces))
