"""The tokens that an editor or a printer may have set: marks, and words that are spelt in two ways."""

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from inkseam.attribution.discriminant.features import Stream
from inkseam.text.arrays import Indices, Mask, string

WORDS = 1_200  # the commonest, among which spellings are paired
SHORTEST = 3  # letters; shorter words are all one slip apart
TELLING = 1.5  # works that chance would give both spellings
RARELY = 0.15  # the share of those that may have both


def editorial(stream: Stream, places: Indices, numbers: Indices, cuts: Indices) -> Mask:
    """For each token. The listed tokens stand at `places`, and have these `numbers`, commonest first.

    Two words are one word's spellings if they are a letter apart, and works use one or the other.
    """
    chosen = (numbers < WORDS) & stream.is_word[places]
    places, numbers = places[chosen], numbers[chosen]
    example = np.zeros(WORDS, int)
    example[numbers] = places
    works = np.searchsorted(cuts, places, "right") - 1
    used = np.zeros((WORDS, len(cuts) - 1), bool)
    used[numbers, works] = True
    counts = np.bincount(numbers, minlength=WORDS)

    starts, ends = stream.offsets[example], stream.offsets[example + 1] - 1
    words = np.flatnonzero((counts > 0) & (ends - starts >= SHORTEST))
    spelt = [string(stream.codes[starts[word] : ends[word]]) for word in words]
    first, second = words[np.argwhere(cdist(spelt, spelt, scorer=OSA.distance, score_cutoff=1) == 1).T]
    shares = np.diff(cuts) / cuts[-1]
    by_chance = np.expm1(-np.outer(counts[first], shares)) * np.expm1(-np.outer(counts[second], shares))
    expected, both = by_chance.sum(1), (used[first] & used[second]).sum(1)
    variant = np.zeros(WORDS, bool)
    variant[first[(expected >= TELLING) & (both <= RARELY * expected)]] = True

    found = ~stream.is_word
    found[places[variant[numbers]]] = True
    return found


def reset(stream: Stream, chosen: Mask) -> Stream:
    """The stream with other tokens in place of the chosen ones, as in another edition."""
    codes = np.where(np.repeat(chosen, np.diff(stream.offsets)) & (stream.codes > 0), 1, stream.codes)
    return Stream(np.where(chosen, ~stream.keys, stream.keys), stream.is_word, codes, stream.offsets)
