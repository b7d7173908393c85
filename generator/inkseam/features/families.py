"""The six families of features: what each counts in a text, and how it spells what it counted."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from inkseam.text.arrays import Indices, Keys, Mask, chain, ranges, span_keys, string, windows
from inkseam.text.tokens import Tokens

LONGEST_WORD = 32
ENDING = 3


@dataclass(frozen=True, eq=False)
class Occurrences:
    """Feature `keys[i]` is spelt `spell(i)` and occurs `weights[i]` times, or once. Keys may repeat."""

    keys: Keys
    spell: Callable[[int], str]
    weights: Indices | None = None


def _forms(tokens: Tokens, wanted: Mask) -> Occurrences:
    ids = np.flatnonzero(wanted & (tokens.counts > 0))
    return Occurrences(tokens.vocabulary.keys[ids], lambda i: tokens.vocabulary[ids[i]], tokens.counts[ids])


def words(tokens: Tokens) -> Occurrences:
    return _forms(tokens, tokens.vocabulary.is_word)


def punctuation(tokens: Tokens) -> Occurrences:
    return _forms(tokens, ~tokens.vocabulary.is_word)


def word_lengths(tokens: Tokens) -> Occurrences:
    vocabulary = tokens.vocabulary
    lengths = vocabulary.ends - vocabulary.starts
    ids = np.flatnonzero(vocabulary.is_word & (lengths <= LONGEST_WORD) & (tokens.counts > 0))
    return Occurrences(lengths[ids].astype(np.uint64), lambda i: str(lengths[ids[i]]), tokens.counts[ids])


def word_endings(tokens: Tokens, size: int = ENDING) -> Occurrences:
    vocabulary = tokens.vocabulary
    ids = np.flatnonzero(vocabulary.is_word & (tokens.counts > 0))
    ends = vocabulary.ends[ids]
    starts = np.maximum(vocabulary.starts[ids], ends - size)
    keys = span_keys(vocabulary.codes, starts, ends)
    return Occurrences(keys, lambda i: string(vocabulary.codes[starts[i] : ends[i]]), tokens.counts[ids])


def word_grams(tokens: Tokens, size: int = 2) -> Occurrences:
    """Runs of `size` words, whatever punctuation stands between them."""
    ids = tokens.ids.compress(tokens.is_word)
    single = tokens.vocabulary.keys.take(ids)
    keys = single
    for step in range(1, size):
        keys = chain(keys[:-1], single[step:])
    return Occurrences(keys, lambda i: " ".join(tokens.vocabulary[n] for n in ids[i : i + size]))


def character_grams(tokens: Tokens, size: int = 4) -> Occurrences:
    """Runs of `size` characters in the words, set one space apart."""
    vocabulary, ids = tokens.vocabulary, tokens.ids.compress(tokens.is_word)
    places = ranges(vocabulary.starts.take(ids), (vocabulary.ends - vocabulary.starts + 1).take(ids))
    codes = np.maximum(vocabulary.codes, ord(" ")).take(places[:-1])
    count = max(0, len(codes) - size + 1)
    if size <= 4:
        keys = windows(codes)[:count] << np.uint64(64 - 16 * size)
    else:
        keys = span_keys(codes, np.arange(count), np.arange(count) + size)
    return Occurrences(keys, lambda i: string(codes[i : i + size]))


FAMILIES: dict[str, Callable[..., Occurrences]] = {
    "word-lengths": word_lengths,
    "words": words,
    "word-pairs": word_grams,
    "char-4grams": character_grams,
    "word-endings": word_endings,
    "punctuation": punctuation,
}
