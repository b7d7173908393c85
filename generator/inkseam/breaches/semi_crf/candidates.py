"""Places where the text may change: the peaks of the chain's chances."""

from dataclasses import dataclass

import numpy as np

from inkseam.text.arrays import Floats, Indices

FAINTEST = 0.01  # a fainter peak is looked at only if there are hardly any others
FEWEST = 3
RADIUS = 3  # passages around a peak whose probability may count towards it


@dataclass(frozen=True, eq=False)
class Candidates:
    """In the text's order. All places are numbers of edges between passages."""

    edges: Indices
    ranges: Indices  # (candidates, 2): the first and last edge at which the change may lie
    sides: Indices  # (candidates, 2): where the text before it starts and the text after it ends
    masses: Floats  # the chain's probability of a change within each range
    chances: Floats  # and at every edge of the document
    log_odds: float  # the chain's, of any change in the document

    @property
    def stretches(self) -> tuple[Indices, Indices]:
        """Two (candidates, 2): the text before each, and after it."""
        starts, ends = self.sides.T
        return np.column_stack([starts, self.edges]), np.column_stack([self.edges, ends])


def propose(chances: Floats, log_odds: float, fewest: int = FEWEST) -> Candidates:
    edges, lows, highs, masses = map(np.array, zip(*sorted(_peaks(chances, fewest)), strict=True))

    # A side runs to the next candidate that is probable, or at least stronger.
    bounds = masses >= np.minimum(masses, 0.5)[:, None]
    starts = np.where(bounds & (edges < edges[:, None]), edges, 0).max(1)
    ends = np.where(bounds & (edges > edges[:, None]), edges, len(chances) - 1).min(1)
    ranges, sides = np.column_stack([lows, highs]), np.column_stack([starts, ends])
    return Candidates(edges, ranges, sides, masses, chances, log_odds)


def _peaks(chances: Floats, fewest: int) -> list[tuple[int, int, int, float]]:
    """Each peak's edge, range and probability. A peak takes in its surroundings until they add up to one."""
    level, free = chances.tolist(), set(range(1, len(chances) - 1))
    radius = min(RADIUS, len(free) // (2 * fewest + 2)) if fewest > FEWEST else RADIUS  # leaves room for all
    peaks: list[tuple[int, int, int, float]] = []
    for edge in np.argsort(-chances.round(9), kind="stable").tolist():
        if edge not in free:
            continue
        if len(peaks) >= fewest and (len(peaks) > max(24, len(chances) // 3) or level[edge] < FAINTEST):
            break
        low, high, mass = edge, edge, level[edge]
        free.remove(edge)
        while near := [at for at in (low - 1, high + 1) if at in free and abs(at - edge) <= radius]:
            best = max(near, key=level.__getitem__)
            if mass + level[best] > 1.1:
                break
            low, high, mass = min(low, best), max(high, best), mass + level[best]
            free.remove(best)
        peaks.append((edge, low, high, min(mass, 1.0)))
    return peaks
