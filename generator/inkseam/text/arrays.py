"""Strings as arrays of code points, and the 64-bit keys that stand for their spans."""

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]
Keys = NDArray[np.uint64]
Indices = NDArray[np.integer]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]

MIXER = np.uint64(0x9E3779B97F4A7C15)
KEYED_LENGTH = 64  # longer spans are told apart by this many characters and their length


def code_points(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def string(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """The ranges `start .. start + length`, one after another: steps of 1, with a jump to each start."""
    starts, lengths = starts[lengths > 0], lengths[lengths > 0]
    steps = np.ones(lengths.sum(), np.intp)
    steps[:1], steps[lengths[:-1].cumsum()] = starts[:1], starts[1:] - (starts + lengths - 1)[:-1]
    return steps.cumsum(out=steps)


def chain(first: Keys, second: Keys) -> Keys:
    """One key for each ordered pair of keys."""
    mixed = first >> np.uint64(29)
    mixed ^= first
    mixed *= MIXER
    mixed += second
    mixed *= MIXER
    return mixed


def slots(keys: Keys, bits: int) -> Indices:
    """Each key's place in a hash table of `2 ** bits` slots."""
    scrambled = keys * MIXER
    scrambled >>= np.uint64(64 - bits)
    return scrambled.view(np.int64)


def windows(codes: Codes) -> Keys:
    """The four characters from each position as one integer, without copying them four times."""
    narrow = np.zeros(len(codes) + 4, "<u2")
    narrow[:-4] = codes
    if len(codes) and codes.max() > 0xFFFF:  # fold the other planes onto the unused surrogates
        high = np.flatnonzero(codes > 0xFFFF)
        narrow[high] = 0xD800 + codes[high] % 8191
    return np.ndarray(len(codes) + 1, "<u8", narrow, strides=2)


def span_keys(codes: Codes, starts: Indices, ends: Indices) -> Keys:
    """A hash of each span's characters, the same in every document and on every machine."""
    fours, lengths = windows(codes), ends - starts

    def four_at(starts: Indices, left: Indices) -> Keys:
        return fours[starts] << _UNUSED_BITS.take(left, mode="clip")

    keys = four_at(starts, lengths)
    keys ^= keys >> np.uint64(32)
    keys += lengths.astype(np.uint64)
    keys *= MIXER
    longer = np.flatnonzero(lengths > 4)
    for done in range(4, KEYED_LENGTH, 4):
        if not len(longer):
            break
        left = lengths[longer] - done
        keys[longer] = chain(keys[longer], four_at(starts[longer] + done, left))
        longer = longer.compress(left > 4)
    return keys


_UNUSED_BITS = np.array([63, 48, 32, 16, 0], np.uint64)


def firsts(ordered: NDArray) -> Mask:
    """Where each run of equal values begins."""
    new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=new[1:])
    return new


def distinct(*parts: Indices) -> NDArray[np.intp]:
    """Their values in order, each once. On numbers that are nearly sorted, `np.unique` is far slower."""
    ordered = np.sort(np.concatenate(parts, dtype=np.intp), kind="stable")
    return ordered[firsts(ordered)]


def group(keys: Keys) -> tuple[Indices, Indices]:
    """The first place of each distinct key, in key order, and each key's number among them.

    This is `np.unique`'s index and inverse at a fifth of the cost: the place rides in the key's low bits
    through one plain sort. Keys are thus compared by their high bits, 44 of them among a million keys.
    """
    bits = np.uint64(len(keys).bit_length())
    packed = keys >> bits
    packed <<= bits
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    heads = np.flatnonzero(firsts(packed >> bits))
    packed &= (np.uint64(1) << bits) - np.uint64(1)
    places = packed.view(np.int64)
    numbers = np.empty(len(keys), np.int32)
    numbers[places] = np.repeat(np.arange(len(heads), dtype=np.int32), np.diff(heads, append=len(keys)))
    return places[heads], numbers


def locate(ordered: Keys, wanted: Keys) -> Indices:
    """The place of each wanted key in an ascending array, or -1."""
    if not len(ordered):
        return np.full(len(wanted), -1)
    places = np.searchsorted(ordered, wanted)
    return np.where(ordered.take(places, mode="clip") == wanted, places, -1)
