"""Where the candidates' scores change within a text, and whether the writer changes there.

Scores are followed in short blocks. Wherever they step, a border is proposed. A classifier then weighs each
border by its two sides, and the weakest go, round by round, until all that are left are probable. A bias
that runs through the whole text, such as its edition's, drops out of the steps.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.special import log_softmax, logsumexp

from inkseam.attribution.discriminant.chunks import chunks_between
from inkseam.attribution.discriminant.feature_selection import FeatureSet
from inkseam.attribution.discriminant.model import Measures, Model
from inkseam.features.network import Features
from inkseam.reading.document import Document
from inkseam.text.arrays import Floats, Indices

BLOCK = 150  # tokens
SHORTEST = 3  # blocks in a part
REACHES = (3, 6, 12, 24, 48)  # blocks compared on each side of an edge
FAINTEST = 2.5  # standard errors; a smaller step is no proposal
LONGEST = 100  # blocks; training saw few longer sides


@dataclass(frozen=True, eq=False)
class Sides:
    """The stretches between some borders."""

    sizes: Indices  # in blocks
    means: Floats  # (stretches, candidates), in units of the blocks' noise
    own: Floats  # what the candidates' known texts score, in the same units
    wander: float  # how much more the scores vary over several blocks than that noise explains
    measures: Measures

    def steps(self) -> Floats:
        """The logarithm of each border's step, in standard errors."""
        errors = np.sqrt(1 / self.sizes[:-1] + 1 / self.sizes[1:])
        return np.log1p(_span(np.diff(self.means, axis=0)) / errors)

    def features(self, log_ratios: Floats) -> Features:
        """For each border, given the stretches' (stretches, candidates) against an unknown writer."""
        left, right = self.sizes[:-1], self.sizes[1:]
        steps, borders = np.diff(self.means, axis=0), np.arange(len(left))
        states = log_softmax(np.c_[log_ratios, np.zeros(len(log_ratios))], 1)
        features = {
            "shorter side": np.log(np.minimum(left, right).clip(max=LONGEST)),
            "longer side": np.log(np.maximum(left, right).clip(max=LONGEST)),
            "length": np.log(self.sizes.sum().clip(max=3 * LONGEST)),
            "candidates": np.log(min(len(self.own), 20)),
            "own score": np.log(self.own.mean()),
            "wander": self.wander,
            "step": np.log(_span(steps) + 0.1),
            "step in errors": self.steps(),
            "step in own scores": np.log(_span(steps / self.own) + 0.05),
            "one candidate": logsumexp((states[:-1] + states[1:])[:, :-1], 1).clip(-10),
            "no candidate": (states[:-1] + states[1:])[:, -1].clip(-10),
        }
        # The side with the clearer candidate comes first, and each is asked about the other's too.
        clearer = log_ratios[1:].max(1) > log_ratios[:-1].max(1)
        sides = {"clearer": borders + clearer, "vaguer": borders + ~clearer}
        for (name, side), other in zip(sides.items(), reversed(sides.values()), strict=True):
            first = log_ratios[side].argmax(1)
            fall = self.means[side, first] - self.means[other, first]
            features |= {
                f"{name} side's length": np.log(self.sizes[side].clip(max=LONGEST)),
                f"{name} side's candidate": np.arcsinh(log_ratios[side, first]),
                f"{name} side's candidate across": np.arcsinh(log_ratios[other, first]),
                f"{name} side's score": self.means[side, first] / self.own[first],
                f"{name} side's fall": np.arcsinh(2 * fall / self.own[first]),
                f"{name} side's fall in errors": np.arcsinh(fall / np.sqrt(1 / left + 1 / right) / 2),
            }
        return features


Judge = Callable[[Sides, Indices], Floats]  # log odds for the borders at some tokens


def find_borders(
    document: Document, features: FeatureSet, model: Model, candidates: int, judge: Judge
) -> tuple[Indices, Floats]:
    """The first token of each part but the first, and the log odds that the writer changes there."""
    tokens, nothing = document.tokens, (np.zeros(0, int), np.zeros(0))
    if len(tokens) < 2 * SHORTEST * BLOCK or len(model.spread.works) < 2:
        return nothing
    edges = _blocks(document)
    scores = model.scores(chunks_between(tokens, edges, features))[:, :candidates]
    noise = np.sqrt(np.mean(np.diff(scores, axis=0) ** 2) / 2 + 1e-8)
    running = np.insert(np.cumsum(scores / noise, 0), 0, 0, axis=0)
    cuts = np.r_[0, _proposals(running), len(scores)]
    if len(cuts) == 2:
        return nothing

    chunks = chunks_between(tokens, edges[cuts], features)
    heads = np.searchsorted(chunks.passages, np.arange(len(cuts)))
    own = model.own[:candidates] / noise
    wander = float(np.log(np.median(_steps(running, SHORTEST)[SHORTEST:-SHORTEST]) + 0.5))
    while len(cuts) > 2:
        means = np.diff(running[cuts], axis=0) / np.diff(cuts)[:, None]
        measures = model.measure(chunks.pooled(heads[:-1], heads[1:]))
        odds = judge(Sides(np.diff(cuts), means, own, wander, measures), edges[cuts[1:-1]])
        if odds.min() >= 0:
            return edges[_settled(running, cuts)], odds
        weakest = (odds < 0) & (odds <= np.r_[np.inf, odds[:-1]]) & (odds < np.r_[odds[1:], np.inf])
        cuts, heads = (array[np.r_[True, ~weakest, True]] for array in (cuts, heads))
    return nothing


def _blocks(document: Document) -> Indices:
    """Even edges, each moved to a paragraph's start nearby, or else a sentence's."""
    tokens = document.tokens
    count = len(tokens) // BLOCK
    even = np.arange(1, count) * len(tokens) // count
    edges = even.copy()
    for starts in np.append(0, document.sentences), document.paragraphs:
        nearest = starts[np.searchsorted((starts[:-1] + starts[1:]) / 2, even)]
        edges = np.where(np.abs(nearest - even) < 0.4 * BLOCK, nearest, edges)
    return np.r_[0, edges, len(tokens)]


def _span(steps: Floats) -> Floats:
    """The largest rise of any candidate's score, and the largest fall, together."""
    return steps.max(-1, initial=0) - steps.min(-1, initial=0)


def _contrast(running: Floats, starts: Indices, at: Indices, ends: Indices) -> Floats:
    """The step at each edge between the blocks back to its start and on to its end, in standard errors."""
    left, right = np.maximum(at - starts, 1)[:, None], np.maximum(ends - at, 1)[:, None]
    steps = (running[ends] - running[at]) / right - (running[at] - running[starts]) / left
    return _span(steps / np.sqrt(1 / left + 1 / right))


def _steps(running: Floats, reach: int) -> Floats:
    at = np.arange(len(running))
    return _contrast(running, np.maximum(at - reach, 0), at, np.minimum(at + reach, at[-1]))


def _proposals(running: Floats) -> Indices:
    """The peaks of the steps at each reach, the strongest first taken, with room for a part between."""
    steps = np.array([_steps(running, reach) for reach in REACHES])
    steps[:, :SHORTEST] = steps[:, -SHORTEST:] = 0
    around = [maximum_filter1d(row, reach + 1) for row, reach in zip(steps, REACHES, strict=True)]
    heights = (steps * (steps == around)).max(0)
    taken = np.zeros(len(heights), bool)
    for edge in np.argsort(-heights, kind="stable")[: np.count_nonzero(heights > FAINTEST)]:
        taken[edge] = not taken[edge - SHORTEST + 1 : edge + SHORTEST].any()
    return np.flatnonzero(taken)


def _settled(running: Floats, cuts: Indices) -> Indices:
    """Each inner cut, moved to the greatest step near it now that its neighbours are known."""
    cuts = cuts.copy()
    for number in range(1, len(cuts) - 1):
        start, cut, end = cuts[number - 1 : number + 2]
        at = np.arange(max(start + SHORTEST, cut - 2 * SHORTEST), min(end - SHORTEST, cut + 2 * SHORTEST) + 1)
        cuts[number] = at[_contrast(running, 0 * at + start, at, 0 * at + end).argmax()]
    return cuts[1:-1]
