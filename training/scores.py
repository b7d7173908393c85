"""The field's figures for breach detection and clustering."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from inkseam.text.arrays import code_points


class WindowScores(NamedTuple):
    windowdiff: float
    winp: float
    winr: float
    winf: float


def window_scores(text: str, truth: Sequence[int], found: Sequence[int]) -> WindowScores:
    """WindowDiff and WinPR as at PAN 2017: units end at runs of spaces, and the text's end is a border.

    In Chinese and Japanese, which PAN did not have, two characters make a unit.
    """
    codes = code_points(text)[:-1]
    spaces = np.flatnonzero(codes == ord(" "))
    unspaced = np.flatnonzero((codes >= 0x3040) & (codes < 0xA000))[1::2]
    gaps = np.union1d(spaces[(np.diff(spaces, prepend=-2) > 1) & (spaces > 0)], unspaced)
    units = len(gaps) + 1
    width = max(1, round(units / (2 * len(truth) + 2)))
    lefts = np.arange(units - width + 1)

    def per_window(borders: Sequence[int]) -> np.ndarray:
        inside = [border for border in borders if 0 < border < len(text) - 1]
        places = np.union1d(np.searchsorted(gaps, inside, "right"), [units - 1])
        return np.searchsorted(places, lefts + width) - np.searchsorted(places, lefts)

    true, given = per_window(truth), per_window(found)
    hits = int(np.minimum(true, given).sum())
    precision, recall = hits / int(given.sum()), hits / int(true.sum())
    return WindowScores(float(np.mean(true != given)), precision, recall, 2 / (1 / precision + 1 / recall))


def adjusted_rand(first: Sequence[Hashable], second: Sequence[Hashable]) -> float:
    """How well two groupings agree on which pairs belong together: 0 by chance, 1 at best."""
    upper = np.triu_indices(len(first), 1)
    a, b = (np.equal.outer(labels, labels)[upper] for labels in (np.array(first), np.array(second)))
    by_chance = a.sum() * b.mean()
    return float(((a & b).sum() - by_chance) / ((a.sum() + b.sum()) / 2 - by_chance))
