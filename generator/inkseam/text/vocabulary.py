"""The distinct words and marks of a text."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from inkseam.text.arrays import Codes, Indices, Keys, Mask, code_points, locate, span_keys, string


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Normalised forms in key order. Form `i` is `codes[starts[i]:ends[i]]`, and a NUL follows it."""

    keys: Keys
    is_word: Mask  # the other forms are marks
    codes: Codes
    starts: Indices
    ends: Indices

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, number: int | np.integer) -> str:
        return string(self.codes[self.starts[number] : self.ends[number]])

    def find(self, keys: Keys) -> Indices:
        """The number of the form with each key, or -1 where the text lacks it."""
        return locate(self.keys, keys)

    def columns(self, keys: Keys) -> Indices:
        """For each form, its place among `keys` or -1. Index this by `Tokens.ids` to look up a whole text."""
        columns = np.full(len(self) + 1, -1, np.int32)
        columns[self.find(keys)] = np.arange(len(keys))
        return columns[:-1]


def split_forms(joined: str) -> tuple[Codes, Indices, Indices]:
    """The code points, starts and ends of forms that each stand between NULs."""
    codes = code_points(joined)
    gaps = np.flatnonzero(codes == 0)
    return codes, gaps[:-1] + 1, gaps[1:]


def keys_of(forms: Iterable[str]) -> Keys:
    """The keys of normalised forms, such as those of a stored word list."""
    return span_keys(*split_forms("\0".join(["", *forms, ""])))
