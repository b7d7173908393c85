"""Places where the text may change, with all the evidence on which a judge decides each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from inkseam.breaches.semi_crf.channels import Channels
from inkseam.breaches.semi_crf.contrast import contrast
from inkseam.text.arrays import Floats, Indices

FAINTEST = 0.01  # a fainter peak is looked at only if there are hardly any others
RADIUS = 3  # passages around a peak whose probability may count towards it


@dataclass(frozen=True, eq=False)
class Candidates:
    """In the text's order. All places are numbers of edges between passages."""

    edges: Indices
    ranges: Indices  # (candidates, 2): the first and last edge at which the change may lie
    sides: Indices  # (candidates, 2): where the text before it starts and the text after it ends
    chances: Floats  # the chain's probability of a change within each range
    contrasts: Floats  # (candidates, features) of the two sides
    settings: Floats  # (candidates, features) of the place itself
    log_odds: float  # the chain's, of any change in the document

    def evidence(self, writers: Floats) -> Floats:
        """What the judge reads, given the log odds that each candidate's sides have different writers."""
        return np.column_stack([self.contrasts, self.settings, writers, np.tanh(writers / 2) * self.chances])

    def summary(self, writers: Floats, judged: Floats) -> Floats:
        """The document's features, given also the judge's log odds for each candidate."""
        order = np.argsort(-judged, kind="stable")
        expected = np.logaddexp(0, judged).sum()
        return np.array(
            [
                *np.append(judged[order], [-8, -8]).clip(-8, 8)[:3],
                np.log(expected + 1e-3),
                np.arcsinh(self.log_odds),
                np.log(self.chances.sum() + 0.1),
                self.chances.max(),
                writers[order[0]],
                np.average(writers, weights=self.chances + 1e-6),
                *self.contrasts[order[0], :5],
            ]
        )


def propose(channels: Channels, chances: Floats, log_odds: float) -> Candidates:
    """Candidates at the peaks of the chain's `chances`; `log_odds` is for any change at all."""
    edges, lows, highs, masses = map(np.array, zip(*sorted(_peaks(chances)), strict=True))

    # A side runs to the next candidate that is probable, or at least stronger.
    bounds = masses >= np.minimum(masses, 0.5)[:, None]
    starts = np.where(bounds & (edges < edges[:, None]), edges, 0).max(1)
    ends = np.where(bounds & (edges > edges[:, None]), edges, len(chances) - 1).min(1)
    settings = [
        channels.cues[edges - 1],
        *_reaching_across(channels, edges),
        masses,
        np.log(masses + 1e-3),
        chances[edges],
        chances[edges] / (masses + 1e-9),
        (starts == 0) * 1.0 + (ends == len(chances) - 1),
        np.tile([np.arcsinh(log_odds), np.log(chances.sum() + 0.1), masses.max()], (len(edges), 1)),
    ]
    return Candidates(
        edges,
        np.column_stack([lows, highs]),
        np.column_stack([starts, ends]),
        masses,
        contrast(channels, np.column_stack([starts, edges]), np.column_stack([edges, ends])),
        np.column_stack(settings),
        log_odds,
    )


def _reaching_across(channels: Channels, edges: Indices) -> Iterator[Floats]:
    """How many names and uncommon words occur both anywhere before each edge and anywhere after it."""
    for counts in channels.mentions:
        used = counts > 0
        first, last = used.argmax(0), len(used) - 1 - used[::-1].argmax(0)
        across = (first < edges[:, None]) & (edges[:, None] <= last) & used.any(0)
        yield np.log1p(across.sum(1))
        yield across @ counts.sum(0) / (counts.sum() + 2)


def _peaks(chances: Floats) -> list[tuple[int, int, int, float]]:
    """Each peak's edge, range and probability. A peak takes in its surroundings until they add up to one."""
    level, free = chances.tolist(), set(range(1, len(chances) - 1))
    peaks: list[tuple[int, int, int, float]] = []
    for edge in np.argsort(-chances.round(9), kind="stable").tolist():
        if edge not in free:
            continue
        if len(peaks) > max(24, len(chances) // 5) or (len(peaks) >= 2 and level[edge] < FAINTEST):
            break
        low, high, mass = edge, edge, level[edge]
        free.remove(edge)
        while near := [at for at in (low - 1, high + 1) if at in free and abs(at - edge) <= RADIUS]:
            best = max(near, key=level.__getitem__)
            if mass + level[best] > 1.1:
                break
            low, high, mass = min(low, best), max(high, best), mass + level[best]
            free.remove(best)
        peaks.append((edge, low, high, min(mass, 1.0)))
    return peaks
