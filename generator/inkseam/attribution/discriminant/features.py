"""The six kinds of feature that the default method counts, as keys in a stream of normalised tokens."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass

import numpy as np

from inkseam.text.arrays import MIXER, Codes, Indices, Keys, Mask, chain, ranges, windows
from inkseam.text.tokens import Tokens

BLANK = np.uint64(1)  # stands for any word that is not among the commonest


@dataclass(frozen=True, eq=False)
class Stream:
    """Passages one after another."""

    keys: Keys
    is_word: Mask
    codes: Codes  # the tokens' characters, with a NUL after each token
    offsets: Indices  # where each token starts in `codes`, and where the last ends


def stream_of(passages: Sequence[Tokens]) -> Stream:
    lengths = [(p.vocabulary.ends - p.vocabulary.starts + 1).take(p.ids) for p in passages]
    codes = [
        p.vocabulary.codes.take(ranges(p.vocabulary.starts.take(p.ids), length))
        for p, length in zip(passages, lengths, strict=True)
    ]
    return Stream(
        np.concatenate([p.keys for p in passages]),
        np.concatenate([p.is_word for p in passages]),
        np.concatenate(codes),
        np.concatenate([[0], *lengths]).cumsum(),
    )


# Each kind takes a stream, a mask of its very common tokens and some token numbers at which to cut it.
# It returns its keys in order, and the places among them where those cuts fall.
Found = tuple[Keys, Indices]


def tokens(stream: Stream, common: Mask, cuts: Indices) -> Found:
    return stream.keys, cuts


def pairs(stream: Stream, common: Mask, cuts: Indices) -> Found:
    return chain(stream.keys[:-1], stream.keys[1:]), cuts


def gapped_pairs(stream: Stream, common: Mask, cuts: Indices) -> Found:
    """Two tokens with any one between them: `as _ as`."""
    return chain(stream.keys[:-2], stream.keys[2:]), cuts


def frames(stream: Stream, common: Mask, cuts: Indices) -> Found:
    """Three tokens with all but the commonest words blanked, which leaves syntax: `the _ of`."""
    kept = np.where(common | ~stream.is_word, stream.keys, BLANK)
    return chain(chain(kept[:-2], kept[1:-1]), kept[2:]), cuts


def clauses(stream: Stream, common: Mask, cuts: Indices) -> Found:
    """Two successive marks, and roughly how many words lie between them."""
    marks = np.flatnonzero(~stream.is_word)
    keys, span = stream.keys[marks], np.ceil(1.5 * np.log2(np.diff(marks))).astype(np.uint64)
    return chain(chain(keys[:-1], keys[1:]), span), np.searchsorted(marks, cuts)


def letters(stream: Stream, common: Mask, cuts: Indices) -> Found:
    """Four characters, across the gaps between tokens too."""
    return windows(stream.codes)[:-4] * MIXER, stream.offsets[cuts]


@dataclass(frozen=True)
class Kind:
    find: Callable[[Stream, Mask, Indices], Found]
    weight: float  # its part in a passage's variance, relative to the other kinds
    level: int  # its place in LEVELS


LEVELS = ("words", "phrases", "letters")
KINDS = (
    Kind(tokens, 1.5, 0),
    Kind(pairs, 1.0, 1),
    Kind(gapped_pairs, 0.5, 1),
    Kind(frames, 0.9, 1),
    Kind(clauses, 0.2, 1),
    Kind(letters, 1.3, 2),
)


def numbered(keys: Sized, cuts: Indices) -> Indices:
    """For each key, the number of the part between two cuts in which it starts."""
    return np.repeat(np.arange(len(cuts) - 1, dtype=np.int32), np.diff(np.minimum(cuts, len(keys))))
