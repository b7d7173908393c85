"""Texts that repeat each other, found by the runs of words that they share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from inkseam.text.arrays import MIXER, Indices, Keys, firsts
from inkseam.text.tokens import Tokens

RUN = 6  # words
RUNS_WANTED = 500_000  # a corpus with more is sampled, by content, so that copies keep the same runs
SPARSEST = 16  # at least one run in this many is kept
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
    if len(texts) < 2:
        return []
    sparseness = min(SPARSEST, 1 << (sum(map(len, texts)) // RUNS_WANTED // 2).bit_length())
    runs, wholes = zip(*(_fingerprints(tokens, sparseness) for tokens in texts), strict=True)
    found = {
        (first, second): Overlap(first, second, first_share, second_share)
        for first, second, first_share, second_share in _sharing(runs)
    }
    copies: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, whole in enumerate(wholes):
        for earlier in copies[whole][-NEIGHBOURS:] if whole[0] else ():
            found[earlier, number] = Overlap(earlier, number, 1.0, 1.0, identical=True)
        copies[whole].append(number)
    return [found[pair] for pair in sorted(found)]


def _fingerprints(tokens: Tokens, sparseness: int) -> tuple[Keys, tuple[int, int]]:
    """Keys for a sample of a text's runs, and the number of its words with a hash of them all."""
    vocabulary = tokens.vocabulary
    short_keys = (vocabulary.keys >> np.uint64(33) | np.uint64(1 << 31)).astype(np.uint32)
    words = (short_keys * vocabulary.is_word).take(tokens.ids, mode="wrap")
    words = words.compress(words != 0)
    low = words.astype(np.uint8)
    count = max(0, len(words) - RUN + 1)
    starts = np.flatnonzero((low[:count] + 3 * low[2 : count + 2] + low[RUN - 1 :]) & (sparseness - 1) == 0)
    keys = np.zeros(len(starts), np.uint64)
    for place in range(RUN):
        keys += words[place:].take(starts)
        keys *= MIXER
    return keys, (len(words), crc32(words.data))


def _sharing(runs: Sequence[Keys]) -> list[tuple[int, int, float, float]]:
    """The pairs of texts that share enough runs, and each one's share."""
    # One sort brings together the holders of each run: a text's number rides in the key's low bits.
    bits = np.uint64(len(runs).bit_length())
    packed = np.concatenate([keys >> bits << bits | np.uint64(number) for number, keys in enumerate(runs)])
    packed.sort()
    packed = packed[firsts(packed)]
    keys, holders = packed >> bits, (packed & ((np.uint64(1) << bits) - np.uint64(1))).view(np.int64)
    sizes = np.bincount(holders, minlength=len(runs))

    pairs = []
    places: Indices = np.flatnonzero(keys[1:] == keys[:-1])
    for step in range(1, NEIGHBOURS + 1):
        places = places[places + step < len(keys)]
        places = places[keys[places] == keys[places + step]]
        pairs.append(holders[places] * len(runs) + holders[places + step])
    pair, shared = np.unique(np.concatenate(pairs), return_counts=True)
    first, second = np.divmod(pair, len(runs))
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
