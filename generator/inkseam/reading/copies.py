"""Texts that repeat each other, found by the runs of words that they share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from inkseam.reading.runs import Runs, runs_of
from inkseam.text.arrays import Indices, firsts
from inkseam.text.tokens import Tokens

LEAST_RUNS = 4
LEAST_SHARE = 0.25
MOST_SHARE = 0.6  # changing one word in twelve leaves this share of the runs
NEIGHBOURS = 12  # of the texts that hold a run, each is paired with this many after it


@dataclass(frozen=True)
class Overlap:
    """Two texts, by their places in the list, and the share of each that is also in the other."""

    first: int
    second: int  # always the later one
    first_share: float
    second_share: float
    identical: bool = False  # the same words in the same order

    @property
    def kind(self) -> str:
        less, more = sorted((self.first_share, self.second_share))
        if self.identical:
            return "duplicate"
        if more < MOST_SHARE:
            return "shared-passages"
        return "near-duplicate" if less >= 0.8 * more else "contained"


def overlaps(texts: Sequence[Tokens]) -> list[Overlap]:
    """The pairs in which a quarter or more of one text is in the other. Case and punctuation do not count.

    Among more than 13 copies of one text, not every pair is listed, but chains of pairs link them all.
    """
    return overlaps_in(runs_of(texts))


def overlaps_in(runs: Runs) -> list[Overlap]:
    found = {
        (first, second): Overlap(first, second, first_share, second_share)
        for first, second, first_share, second_share in _sharing(runs)
    }
    copies: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, (start, end) in enumerate(zip(runs.starts.tolist(), runs.ends.tolist(), strict=True)):
        whole = end - start, crc32(runs.words[start:end].data)
        for earlier in copies[whole][-NEIGHBOURS:] if end > start else ():
            found[earlier, number] = Overlap(earlier, number, 1.0, 1.0, identical=True)
        copies[whole].append(number)
    return [found[pair] for pair in sorted(found)]


def _sharing(runs: Runs) -> list[tuple[int, int, float, float]]:
    """The pairs of texts that share enough runs, and each one's share."""
    # One sort brings together the holders of each run: a text's number rides in the key's low bits.
    texts = len(runs.starts)
    bits = np.uint64(texts.bit_length())
    packed = runs.keys >> bits << bits | runs.holders.astype(np.uint64)
    packed.sort()
    packed = packed[firsts(packed)]
    keys, holders = packed >> bits, (packed & ((np.uint64(1) << bits) - np.uint64(1))).view(np.int64)
    sizes = np.bincount(holders, minlength=texts)

    pairs = []
    places: Indices = np.flatnonzero(keys[1:] == keys[:-1])
    for step in range(1, NEIGHBOURS + 1):
        places = places[places + step < len(keys)]
        places = places[keys[places] == keys[places + step]]
        pairs.append(holders[places] * texts + holders[places + step])
    pair, shared = np.unique(np.concatenate(pairs), return_counts=True)
    first, second = np.divmod(pair, texts)
    enough = shared >= np.maximum(LEAST_RUNS, LEAST_SHARE * np.minimum(sizes[first], sizes[second]))
    columns = first, second, shared / sizes[first], shared / sizes[second]
    return list(zip(*(column[enough].tolist() for column in columns), strict=True))


def families(found: Iterable[Overlap]) -> list[list[int]]:
    """The groups of texts that chains of overlaps link, in order."""
    family_of: dict[int, list[int]] = {}
    for overlap in found:
        pair = (family_of.setdefault(number, [number]) for number in (overlap.first, overlap.second))
        smaller, larger = sorted(pair, key=len)
        if smaller is not larger:
            larger += smaller
            family_of.update(dict.fromkeys(smaller, larger))
    return sorted(sorted(family) for number, family in family_of.items() if family[0] == number)
