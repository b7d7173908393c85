"""Checksums of the letters around a place, by which a review mark finds it again where no text is published.

A seal is two 32-bit numbers, for the 128 letters before the place and the 128 after. That is far too little
to spell them, and the stretches are too long to be guessed.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inkseam.text.arrays import code_points

SPAN = 128  # letters; a power of two
REACH = 8 * SPAN  # characters within which they are looked for
_BETWEEN_LETTERS = re.compile(r"[\W_]+")

Sums = NDArray[np.uint32]


def seals_at(text: str, offsets: Sequence[int]) -> list[list[int]]:
    """The seal of each offset."""
    stretches = []
    for offset in offsets:
        before, after = text[max(0, offset - REACH) : offset], text[offset : offset + REACH]
        stretches.append(_BETWEEN_LETTERS.sub("", before)[-SPAN:].rjust(SPAN))
        stretches.append(_BETWEEN_LETTERS.sub("", after)[:SPAN].ljust(SPAN))
    seals: list[list[int]] = _checksums("".join(stretches))[::SPAN].reshape(-1, 2).tolist()
    return seals


def find_seals(letters: str, wanted: Sequence[int]) -> list[list[int]]:
    """Each letter's number and its seal, where the seal's second half is among the `wanted`."""
    sums = _checksums(f"{'':{SPAN}}{letters}{'':{SPAN}}")
    before, after = sums[: len(letters)], sums[SPAN : SPAN + len(letters)]
    at = np.flatnonzero(np.isin(after, np.array(wanted, np.uint32)))
    found: list[list[int]] = np.column_stack([at, before[at], after[at]]).tolist()
    return found


def _checksums(letters: str) -> Sums:
    """Of every run of SPAN letters: each round mixes two neighbouring runs into one of twice the length.

    Exported marks hold these numbers, so the sum must never change.
    """
    sums, width = code_points(letters).astype(np.uint32), 1
    while width < SPAN:
        mixed = sums[:-width] * np.uint32(0x9E3779B1)
        sums, width = (mixed ^ (mixed >> np.uint32(15))) + sums[width:] * np.uint32(0x85EBCA6B), 2 * width
    return sums
