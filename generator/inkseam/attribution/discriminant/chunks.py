"""Passages cut into chunks, and each chunk as a direction in the space of features.

A passage's score is the mean of its chunks' scores. So its expected score does not depend on its length,
and a long text can be compared with short ones.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from inkseam.attribution.discriminant.feature_selection import FeatureSet, common_tokens, mean_root
from inkseam.attribution.discriminant.features import KINDS, Stream, numbered, stream_of
from inkseam.attribution.sampling import CHUNK
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices, firsts, ranges
from inkseam.text.tokens import Tokens

BATCH = 40_000  # tokens counted at once, which keeps the arrays in the processor's cache


@dataclass(frozen=True, eq=False)
class Chunks:
    """Chunk `i` has the direction `roots[i] - pull[i] * centre`. Kept apart, the two terms stay sparse."""

    roots: csr_array
    pull: Floats
    centre: Floats
    sizes: Indices  # in tokens
    words: Indices
    passages: Indices  # the number of the passage that each chunk is from, ascending

    def __getitem__(self, rows: Indices) -> Chunks:
        kept = self.sizes[rows], self.words[rows], self.passages[rows]
        return Chunks(self.roots[rows], self.pull[rows], self.centre, *kept)

    def pooled(self, starts: Indices, ends: Indices) -> Chunks:
        """The mean of each run of chunks, as one chunk."""
        lengths = ends - starts
        members, heads = ranges(starts, lengths).astype(np.int32), np.append(0, lengths.cumsum())
        sizes, words = (np.add.reduceat(part[members], heads[:-1]) for part in (self.sizes, self.words))
        shares = (self.sizes[members] / np.repeat(sizes, lengths)).astype(np.float32)
        means = csr_array((shares, members, heads.astype(np.int32)), (len(starts), len(self.sizes)))
        return Chunks(means @ self.roots, means @ self.pull, self.centre, sizes, words, self.passages[starts])

    def whole(self) -> Chunks:
        """Each passage as one chunk."""
        return self.pooled(*runs(self.passages, 1))

    def directions(self) -> Floats:
        directions = self.roots.toarray()
        for direction, pull in zip(directions, self.pull, strict=True):
            direction -= pull * self.centre
        return directions


def runs(groups: Indices, most: int) -> tuple[Indices, Indices]:
    """The starts and ends of about `most` runs that cover some chunks, each within one group of them."""
    starts = np.flatnonzero(firsts(groups))
    lengths = np.diff(starts, append=len(groups))
    counts = np.ceil(lengths * min(1, most / len(groups))).astype(int)
    start, length, count = (np.repeat(column, counts) for column in (starts, lengths, counts))
    heads = start + ranges(0 * counts, counts) * length // count
    return heads, np.append(heads[1:], len(groups))


def chunks_of(passages: Sequence[Tokens], features: FeatureSet) -> Chunks:
    """Count the features in passages, none of which is empty."""
    return _chunks(np.array([len(passage) for passage in passages]), lambda a, b: passages[a:b], features)


def chunks_between(tokens: Tokens, edges: Indices, features: FeatureSet) -> Chunks:
    """The same for the stretches of one text between some of its tokens."""
    return _chunks(np.diff(edges), lambda a, b: [tokens[edges[a] : edges[b]]], features)


def _chunks(
    lengths: Indices, passages: Callable[[int, int], Sequence[Tokens]], features: FeatureSet
) -> Chunks:
    def batch(span: tuple[int, int]) -> Chunks:
        return _batch(stream_of(passages(*span)), lengths[slice(*span)], np.arange(*span), features)

    heads = np.flatnonzero(firsts(lengths.cumsum() // BATCH)).tolist()
    parts = each(batch, list(pairwise([*heads, len(lengths)])))
    if len(parts) == 1:
        return parts[0]
    pull, sizes, words, numbers = (
        np.concatenate([getattr(part, field) for part in parts])
        for field in ("pull", "sizes", "words", "passages")
    )
    return Chunks(vstack([part.roots for part in parts]), pull, parts[0].centre, sizes, words, numbers)


def _batch(stream: Stream, lengths: Indices, numbers: Indices, features: FeatureSet) -> Chunks:
    pieces = np.maximum(1, np.round(lengths / CHUNK)).astype(int)
    piece, length, count = ranges(0 * pieces, pieces), np.repeat(lengths, pieces), np.repeat(pieces, pieces)
    sizes = (piece + 1) * length // count - piece * length // count
    cuts, width = np.append(0, sizes.cumsum()), len(features.rates)

    # Every use of a feature names a cell of the table, and sorting the cells counts them.
    common, cells, first_column = common_tokens(features.listings[0], stream), [], 0
    for kind, listing in zip(KINDS, features.listings, strict=True):
        keys, edges = kind.find(stream, common, cuts)
        places, columns = listing.find(keys)
        columns = features.columns[first_column:].take(columns)
        cells.append(numbered(places, np.searchsorted(places, edges)) * width + columns)
        first_column += len(listing)
    uses = np.sort(np.concatenate(cells))
    heads = np.flatnonzero(firsts(uses))
    rows, columns = np.divmod(uses[heads], max(1, width))
    counts = np.diff(heads, append=len(uses)).astype(np.float32)

    # Square roots damp repeats. Each is scaled to have the same mean in a chunk of any size.
    usual = mean_root(features.rates * CHUNK)
    centre = usual * features.weights
    expected = features.rates.take(columns) * sizes.astype(np.float32).take(rows)
    central = centre.take(columns)
    values = np.sqrt(counts) / mean_root(expected) * central

    # A short chunk strays further by chance alone; that part of its length is not divided out.
    squares = np.bincount(rows, values * (values - 2 * central), len(sizes)) + float(centre @ centre)
    pull = (np.maximum(squares * sizes / CHUNK, 1e-6) ** -0.5).astype(np.float32)
    starts = np.searchsorted(rows, np.arange(len(sizes) + 1, dtype=np.int32)).astype(np.int32)
    roots = csr_array((values * pull.take(rows), columns, starts), (len(sizes), width))
    words = np.add.reduceat(stream.is_word, cuts[:-1], dtype=int)
    return Chunks(roots, pull, centre, sizes, words, np.repeat(numbers, pieces))
