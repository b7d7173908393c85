"""What marks one author's texts out from the rest, and from each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from inkseam.features.table import Table
from inkseam.similarity.measures import MEASURES, apart
from inkseam.text.arrays import Floats, Indices

BLOCK = 500  # rows taken at once
PAIRED = 16  # rows compared with their partners at once


def leanings(table: Table, groups: Mapping[str, Sequence[int]]) -> dict[str, Floats]:
    """For each group and feature, how steadily its texts lie above (+) or below (-) the other groups.

    This is the gap in mean z-score, shrunk towards 0 by one standard error, so that a name which fills one
    novel of three counts for nothing.
    """
    mean, deviation = norm(table, np.sqrt)
    unit = np.where(deviation > 1e-12 * mean, deviation, np.inf)
    means, errors = {}, {}
    for name, rows in groups.items():
        roots = np.sqrt(_rows(table, list(rows)).percentages)
        means[name], errors[name] = roots.mean(0), roots.std(0) / np.sqrt(max(len(rows) - 1, 1))
    total, found = sum(means.values()), {}
    for name, own in means.items():
        gap = own - ((total - own) / (len(groups) - 1) if len(groups) > 1 else mean)
        found[name] = np.sign(gap) * np.maximum(np.abs(gap) - errors[name], 0) / unit
    return found


def norm(table: Table, of: Callable[[Floats], Floats] = np.asarray) -> tuple[Floats, Floats]:
    """Each feature's mean and sample deviation, a block at a time: all percentages at once are large."""
    blocks = []
    for first in range(0, len(table.totals), BLOCK):
        values = of(_rows(table, slice(first, first + BLOCK)).percentages)
        blocks.append((len(values), values.mean(0), values.var(0)))
    texts = len(table.totals)
    mean = sum(size * own for size, own, _ in blocks) / texts
    squares = sum(size * (variance + (own - mean) ** 2) for size, own, variance in blocks)
    return np.asarray(mean), np.sqrt(np.asarray(squares) / max(texts - 1, 1))


def oddness(table: Table, groups: Mapping[str, Sequence[int]], measure: str) -> dict[int, float]:
    """Each text's distance from the other texts of its group, pooled. A lone text has none."""
    homes = [(row, home) for home, rows in enumerate(groups.values()) if len(rows) > 1 for row in rows]
    pooled, scale = table.pooled(groups.values()), _scaling(table, measure)
    found: dict[int, float] = {}
    for first in range(0, len(homes), PAIRED):
        rows, home = np.array(homes[first : first + PAIRED]).T
        own = _rows(table, rows)
        rest = replace(
            table, counts=pooled.counts[home] - own.counts, totals=pooled.totals[home] - own.totals
        )
        found.update(
            zip(rows.tolist(), apart(scale(own), scale(rest), measure).diagonal().tolist(), strict=True)
        )
    return found


def nearest_groups(
    table: Table, groups: Mapping[str, Sequence[int]], measure: str, k: int
) -> list[list[tuple[int, float]]]:
    """For each group, the numbers and distances of the `k` nearest others, without ever holding all pairs."""
    scaled, found = _scaling(table, measure)(table.pooled(groups.values())), []
    k = min(k, len(scaled) - 1)
    for first in range(0, len(scaled), BLOCK):
        block = apart(scaled[first : first + BLOCK], scaled, measure)
        np.fill_diagonal(block[:, first:], np.inf)
        for line, best in zip(block, np.argpartition(block, k, axis=1)[:, :k].tolist(), strict=True):
            found.append([(other, float(line[other])) for other in sorted(sorted(best), key=line.item)])
    return found


def _scaling(table: Table, measure: str) -> Callable[[Table], Floats]:
    """Scales rows by the table's norm. Two rows with its mean and deviation stand in for all of its own."""
    mean, deviation = norm(table)
    reference = mean + np.outer([-1, 1], deviation) / np.sqrt(2)
    return lambda rows: MEASURES[measure].scale(rows.percentages, reference)


def _rows(table: Table, rows: slice | Indices | list[int]) -> Table:
    return replace(table, counts=table.counts[rows], totals=table.totals[rows])
