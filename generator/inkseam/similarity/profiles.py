"""What marks one author's texts out from the rest, and from each other."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from inkseam.features.table import Table
from inkseam.similarity.measures import MEASURES, apart, z_scores
from inkseam.text.arrays import Floats

BLOCK = 500  # rows compared with all others at once
PAIRED = 16  # rows compared with their partners at once


def leanings(table: Table, groups: Mapping[str, Sequence[int]]) -> dict[str, Floats]:
    """For each group and feature, how steadily its texts lie above (+) or below (-) the other groups.

    This is the gap in mean z-score, shrunk towards 0 by one standard error, so that a name which fills one
    novel of three counts for nothing.
    """
    roots = np.sqrt(table.percentages)
    z = z_scores(roots, roots)
    means = {name: z[list(rows)].mean(0) for name, rows in groups.items()}
    total = sum(means.values())
    found = {}
    for name, rows in groups.items():
        gap = means[name] - (total - means[name]) / max(len(groups) - 1, 1)
        error = z[list(rows)].std(0) / np.sqrt(max(len(rows) - 1, 1))
        found[name] = np.sign(gap) * np.maximum(np.abs(gap) - error, 0)
    return found


def oddness(table: Table, groups: Mapping[str, Sequence[int]], measure: str) -> dict[int, float]:
    """Each text's distance from the other texts of its group, pooled. A lone text has none."""
    homes = [(row, home) for home, rows in enumerate(groups.values()) if len(rows) > 1 for row in rows]
    pooled, scale = table.pooled(groups.values()), _scaling(table, measure)
    found: dict[int, float] = {}
    for first in range(0, len(homes), PAIRED):
        rows, home = np.array(homes[first : first + PAIRED]).T
        own = replace(table, counts=table.counts[rows], totals=table.totals[rows])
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
    """Scales rows by the table's norm, which is measured once: every scaling is linear in each feature."""
    size = len(table.keys)
    zero, one = MEASURES[measure].scale(np.array([np.zeros(size), np.ones(size)]), table.percentages)
    return lambda rows: zero + rows.percentages * (one - zero)
