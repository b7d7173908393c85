"""The words of many texts in one array, and a sample of their runs, by which copies are found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.text.arrays import MIXER, Codes, Indices, Keys
from inkseam.text.tokens import Tokens

RUN = 6  # words
RUNS_WANTED = 500_000  # a corpus with more is sampled, by content, so that copies keep the same runs
SPARSEST = 8  # at least one run in this many is kept, so that 399 passages of 50 words in 400 keep one
FENCE = 2  # places on each side of a text that match nothing in another
_WORD = np.uint32(1 << 31)  # set in every word's code, and in no fence's


@dataclass(frozen=True, eq=False)
class Runs:
    """Text `t` is `words[starts[t]:ends[t]]`. Run `r` begins at `words[places[r]]`, in text `holders[r]`."""

    words: Codes  # hashes, blind to case; punctuation is left out
    starts: Indices
    ends: Indices
    places: Indices
    holders: Indices
    keys: Keys


def runs_of(texts: Sequence[Tokens]) -> Runs:
    lengths = np.array([tokens.word_count for tokens in texts], np.int64)
    ends = np.cumsum(lengths + 2 * FENCE) - FENCE
    starts = ends - lengths
    words = np.repeat(np.arange(len(texts), dtype=np.uint32), lengths + 2 * FENCE)
    for tokens, start, end in zip(texts, starts.tolist(), ends.tolist(), strict=True):
        codes = (tokens.vocabulary.keys >> np.uint64(33)).astype(np.uint32) | _WORD
        words[start:end] = codes.take(tokens.ids.compress(tokens.is_word))

    sparseness = min(SPARSEST, 1 << (sum(map(len, texts)) // RUNS_WANTED // 2).bit_length())
    low, count = words.astype(np.uint8), max(0, len(words) - RUN + 1)
    places = np.flatnonzero((low[:count] + 3 * low[2 : count + 2] + low[RUN - 1 :]) & (sparseness - 1) == 0)
    holders = np.repeat(
        np.arange(len(texts), dtype=np.int32), np.diff(places.searchsorted(ends + FENCE), prepend=0)
    )
    inside = (places >= starts[holders]) & (places + RUN <= ends[holders])
    places, holders = places[inside], holders[inside]
    keys = np.zeros(len(places), np.uint64)
    for step in range(RUN):
        keys += words[step:].take(places)
        keys *= MIXER
    return Runs(words, starts, ends, places, holders, keys)
