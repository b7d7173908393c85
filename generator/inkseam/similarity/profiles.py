"""What marks one author's texts out from the rest, and from each other."""

from collections.abc import Mapping, Sequence

import numpy as np

from inkseam.features.table import Table
from inkseam.similarity.measures import MEASURES, apart, z_scores
from inkseam.text.arrays import Floats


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
    rows = [row for group in groups.values() if len(group) > 1 for row in group]
    if not rows:
        return {}
    pooled = table.pooled(groups.values())
    home = {row: number for number, group in enumerate(groups.values()) for row in group}
    homes = [home[row] for row in rows]
    rest = Table(
        table.features,
        table.keys,
        pooled.counts[homes] - table.counts[rows],
        pooled.totals[homes] - table.totals[rows],
    )
    reference, scale = table.percentages, MEASURES[measure].scale
    own, others = scale(reference[rows], reference), scale(rest.percentages, reference)
    return {row: float(apart(own[[i]], others[[i]], measure)[0, 0]) for i, row in enumerate(rows)}
