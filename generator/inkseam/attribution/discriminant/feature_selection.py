"""Which features are worth counting in a corpus, and how much each of them weighs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from inkseam.attribution.discriminant.editions import editorial, reset
from inkseam.attribution.discriminant.features import KINDS, LEVELS, Kind, Stream, numbered, stream_of
from inkseam.attribution.sampling import CHUNK
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices, Keys, Mask, firsts
from inkseam.text.tokens import Tokens

COMMONEST = 110  # the tokens that a frame keeps
FREQUENT = 0.4  # uses in a chunk
VIEWS = tuple(f"{band} {level}" for band in ("frequent", "rare", "editorial") for level in LEVELS)
WRITERS_VIEWS = 2 * len(LEVELS)  # the first views hold nothing that an editor sets
SLOT_BITS = 19
WORK_BITS = np.uint64(20)  # a feature is known by the bits of its key above these


class Listing:
    """Some keys, in a hash table. Of two keys that want one slot, only the earlier is listed."""

    def __init__(self, keys: Keys) -> None:
        self.kept = np.sort(np.unique(self._slots(keys), return_index=True)[1])
        self.keys = keys[self.kept] >> WORK_BITS
        self._table = np.full(1 << SLOT_BITS, -1, np.int16)
        self._table[self._slots(keys[self.kept])] = np.arange(len(self.keys))

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Keys) -> tuple[Indices, Indices]:
        """The places of those keys that are listed, and their numbers in the list."""
        numbers = self._table.take(self._slots(keys))
        places = np.flatnonzero(numbers >= 0)
        numbers = numbers.take(places)
        same = self.keys.take(numbers) == keys.take(places) >> WORK_BITS
        return places[same], numbers[same].astype(np.int32)

    @staticmethod
    def _slots(keys: Keys) -> Indices:
        return (keys >> np.uint64(64 - SLOT_BITS)).view(np.int64)


@dataclass(frozen=True, eq=False)
class FeatureSet:
    """The features of all kinds, as columns in the order of their VIEWS."""

    listings: tuple[Listing, ...]  # one for each of KINDS, the commonest first
    columns: Indices  # for the listings' features, one listing after another
    edges: Indices  # the first column of each view, and the end of the last
    rates: Floats  # a token
    weights: Floats

    @property
    def chance(self) -> Floats:
        """How much each weighted feature would vary between chunks if its uses fell at random."""
        return self.weights**2 * _root_variance(self.rates * CHUNK)


def common_tokens(listing: Listing, stream: Stream) -> Mask:
    places, numbers = listing.find(stream.keys)
    common = np.zeros(len(stream.keys), bool)
    common[places] = numbers < COMMONEST
    return common


def select_features(works: Sequence[Tokens], size: int) -> FeatureSet:
    """Up to `size` features of each kind. Nothing here knows who wrote which work."""
    stream, cuts = stream_of(works), np.cumsum([0, *map(len, works)])
    first = _survey(stream, stream.is_word, cuts, size, KINDS[0])
    common = common_tokens(first[0], stream)
    rest = each(partial(_survey, stream, common, cuts, size), KINDS[1:])
    listings, *parts = zip(first, *rest, strict=True)
    rates, weights = (np.concatenate(part).astype(np.float32) for part in parts)

    # A feature is an editor's if another edition would lose most of its uses.
    places, numbers = first[0].find(stream.keys)
    edited = reset(stream, editorial(stream, places, numbers, cuts))
    left = np.concatenate(each(partial(_uses, edited, common), list(zip(KINDS, listings, strict=True))))
    bands = np.where(left < rates * cuts[-1] / 2, 2, rates * CHUNK < FREQUENT)
    views = bands * len(LEVELS) + np.repeat([kind.level for kind in KINDS], list(map(len, listings)))
    order = np.argsort(views, kind="stable")
    edges = np.searchsorted(views[order], np.arange(len(VIEWS) + 1))
    return FeatureSet(listings, np.argsort(order).astype(np.int32), edges, rates[order], weights[order])


def _uses(stream: Stream, common: Mask, listed: tuple[Kind, Listing]) -> Indices:
    kind, listing = listed
    keys, _ = kind.find(stream, common, np.zeros(1, int))
    return np.bincount(listing.find(keys)[1], minlength=len(listing))


def _survey(
    stream: Stream, common: Mask, cuts: Indices, size: int, kind: Kind
) -> tuple[Listing, Floats, Floats]:
    """Choose the features that are common and evenly spread over the works, as names and topics are not."""
    keys, places = kind.find(stream, common, cuts)
    # One sort gives each key's count and its number of works: the work rides in the key's low bits.
    packed = keys >> WORK_BITS << WORK_BITS | numbered(keys, places).astype(np.uint64)
    packed.sort()
    in_a_work = np.flatnonzero(firsts(packed))
    keys = packed[in_a_work] >> WORK_BITS
    heads = np.flatnonzero(firsts(keys))
    counts, works = np.diff(in_a_work[heads], append=len(packed)), np.diff(heads, append=len(keys))
    keys, works, counts = keys[heads[counts > 1]], works[counts > 1], counts[counts > 1]

    evenness = np.minimum(1, works / _works_by_chance(counts, np.diff(cuts) / cuts[-1]))
    best = np.argsort(-counts * evenness**2, kind="stable")[:size]
    listing = Listing(keys[best] << WORK_BITS)
    rates, evenness = counts[best[listing.kept]] / cuts[-1], evenness[best[listing.kept]]

    variances = _root_variance(rates * CHUNK)
    weights = (
        evenness**2 / variances**0.375
    )  # a little short of standardising, which trusts rare features too much
    return listing, rates, weights * np.sqrt(kind.weight / max(weights**2 @ variances, 1e-12))


def _works_by_chance(counts: Indices, shares: Floats) -> Floats:
    """How many works would have a feature whose uses fell at random, given the works' shares of the text."""
    grid = np.geomspace(1, 1e7, 200)
    return np.interp(counts, grid, (1 - (1 - shares) ** grid[:, None]).sum(1))


def _root_variance(expected: Floats) -> Floats:
    return np.maximum(expected - mean_root(expected) ** 2, 1e-6)


def mean_root(expected: Floats) -> Floats:
    """The mean square root of a Poisson count, to within 1%."""
    return expected / np.sqrt(expected + 0.25 + 0.75 * np.exp(-0.58 * expected))
