"""What marks one author's texts out from the rest, and from each other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from inkseam.features.table import Table
from inkseam.similarity.measures import MEASURES, apart, z_scores
from inkseam.text.arrays import Floats

BLOCK = 5000  # texts scaled at once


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
    pooled, reference, scale = table.pooled(groups.values()), table.percentages, MEASURES[measure].scale
    found: dict[int, float] = {}
    for first in range(0, len(homes), BLOCK):
        rows, home = np.array(homes[first : first + BLOCK]).T
        counts, totals = pooled.counts[home] - table.counts[rows], pooled.totals[home] - table.totals[rows]
        own = scale(reference[rows], reference)
        rest = scale(replace(table, counts=counts, totals=totals).percentages, reference)
        found |= {
            row: float(apart(own[[i]], rest[[i]], measure)[0, 0]) for i, row in enumerate(rows.tolist())
        }
    return found
