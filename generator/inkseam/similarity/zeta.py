"""Zeta: the words that one group of texts keeps using and another avoids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from inkseam.features.table import Table, frequency_table
from inkseam.runtime.workers import each
from inkseam.settings import Selection
from inkseam.text.arrays import Indices, Keys, locate
from inkseam.text.tokens import Tokens

SLICE_WORDS = 3000
WORDS = 5000
MOST_CELLS = 25_000_000  # a very large corpus gets a shorter word list


@dataclass(frozen=True)
class Marker:
    word: str
    zeta: float  # the first group's share less the second's
    first: float  # the share of the group's slices that hold the word
    second: float


def slice_table(texts: Sequence[Tokens], selection: Selection) -> tuple[Table, int]:
    """For each text and word, in how many of the text's slices it occurs; and a slice's usual length.

    The totals count slices, so `pooled(groups).percentages` gives each group's shares. Slices shrink to
    the median text where texts are short. Each text is cut into equal slices as near that length as it
    allows, so that every word is in exactly one.
    """
    wanted = Selection(
        top=min(WORDS, MOST_CELLS // len(texts)),
        drop_pronouns=selection.drop_pronouns,
        drop_words=selection.drop_words,
    )
    words = frequency_table(texts, wanted)
    size = max(1, min(SLICE_WORDS, int(np.median(words.totals))))
    order = np.argsort(words.keys)
    counts = np.array(each(partial(_slices_holding, words.keys[order], order, size), texts))
    return Table(words.features, words.keys, counts, np.array([_slices(n, size) for n in words.totals])), size


def _slices(words: int, size: int) -> int:
    return max(1, (words + size // 2) // size)


def _slices_holding(keys: Keys, order: Indices, size: int, tokens: Tokens) -> Indices:
    """The `keys` ascend, and `order` has the column of each."""
    columns = np.append(order, -1)[locate(keys, tokens.vocabulary.keys)]
    columns = columns.take(tokens.ids.compress(tokens.is_word))
    held = np.zeros((_slices(len(columns), size), len(keys) + 1), bool)
    for row, some in zip(held, np.array_split(columns, len(held)), strict=True):
        row[some] = True
    return held[:, :-1].sum(0, dtype=np.min_scalar_type(len(held)))


def contrast(slices: Table, first: Sequence[int], second: Sequence[int]) -> tuple[Marker, ...]:
    """Every word, from the one that the `first` rows most prefer to the one that the `second` do."""
    a, b = slices.pooled([first, second]).percentages / 100
    order = np.argsort(b - a, kind="stable").tolist()
    return tuple(Marker(slices.features[i], float(a[i] - b[i]), float(a[i]), float(b[i])) for i in order)
