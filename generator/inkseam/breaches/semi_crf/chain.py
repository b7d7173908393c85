"""Where the text changes, whoever wrote it: a semi-Markov conditional random field over passages.

A segmentation scores the sum of how well its segments hang together and how much its borders look like
borders. Summing over all segmentations gives each edge between passages a probability.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from inkseam.breaches.semi_crf.channels import Channels
from inkseam.breaches.semi_crf.curves import blend
from inkseam.features.network import Network, check_names, table
from inkseam.text.arrays import Floats, Indices

REACHES = np.array([1, 2, 4, 8, 20])  # passages compared on each side of an edge


@dataclass(frozen=True, eq=False)
class Lattice:
    """All that the chain reads of a document. Spans are every `i < j` of its edges, as in `spans`."""

    offsets: Indices  # (edges,), in tokens
    context: Floats  # the document's length, and whether it has a lexicon
    cohesion: Floats  # (channels, spans): summed likeness of the different passages within the span
    edges: Floats  # (inner edges, features)
    names: tuple[str, ...]  # of those features, which name the channels in their order

    def bases(self) -> tuple[Floats, Floats]:
        """By each span's length: how cohesion is scaled, and what the span costs. Both (terms, spans)."""
        first, last = spans(len(self.offsets))
        tokens = self.offsets[last] - self.offsets[first]
        passages = tokens * ((len(self.offsets) - 1) / self.offsets[-1])
        whole = tokens == self.offsets[-1]
        scales = blend(passages, 2, 4, 4) / (passages + 1)
        return scales, np.vstack([blend(tokens, 25, 3, 7), blend(passages, 1, 4, 4), whole])


@dataclass(frozen=True, eq=False)
class Chain:
    cohesion: Floats  # (scales, channels, context)
    lengths: Floats  # (terms, context)
    edge: Network

    def scores(self, lattice: Lattice, bases: tuple[Floats, Floats]) -> Floats:
        """(edges, edges): the score of each segment with its opening border, or -inf if there is none."""
        first, last = spans(len(lattice.offsets))
        scales, lengths = bases
        cohesion = np.einsum(
            "ks,ks->s",
            (self.cohesion @ lattice.context).astype(lattice.cohesion.dtype) @ lattice.cohesion,
            scales,
        )
        opening = np.append(0, self.edge(lattice.edges))
        scores = np.full((len(lattice.offsets),) * 2, -np.inf)
        scores[first, last] = cohesion + self.lengths @ lattice.context @ lengths + opening[first]
        return scores

    def changes(self, lattice: Lattice) -> tuple[Floats, float]:
        """The probability of a change at each edge, and the log odds of any change."""
        check_names(self.edge.names, lattice.names)
        scores = self.scores(lattice, lattice.bases())
        before, after = path_sums(scores)
        chances = np.exp(before + after - after[0])
        chances[[0, -1]] = 0
        return chances, float(np.logaddexp.reduce(scores[0, 1:-1] + after[1:-1]) - scores[0, -1])


@lru_cache(maxsize=128)
def spans(edges: int) -> tuple[Indices, ...]:
    return np.triu_indices(edges, 1)


def path_sums(scores: Floats) -> tuple[Floats, Floats]:
    """For each edge, the log of the summed weight of all ways to segment the text before it, and after it."""
    both = np.stack([scores.T, scores[::-1, ::-1]])
    sums = np.zeros((2, len(scores)))
    for edge in range(1, len(scores)):
        sums[:, edge] = np.logaddexp.reduce(sums[:, :edge] + both[:, edge, :edge], axis=1)
    return sums[0], sums[1, ::-1]


def lattice(channels: Channels) -> Lattice:
    offsets = np.append(0, np.cumsum(channels.sizes))
    count, mass = len(channels.sizes), offsets / channels.sizes.mean()
    cohesion = block_sums(channels.likeness)

    # What is gained by cutting the passages around each edge in two there, at each reach.
    def held(first: Indices, last: Indices) -> Floats:
        return cohesion[:, first, last] / (mass[last] - mass[first] + 1)

    at = np.arange(1, count)[:, None]
    left, right = np.maximum(at - REACHES, 0), np.minimum(at + REACHES, count)
    gains = np.arcsinh(held(left, at) + held(at, right) - held(left, right))
    context = np.append(blend([offsets[-1]], 600, 2.5, 7), [1, bool(channels.departures)])
    features: dict[str, Any] = dict(
        zip(
            _gain_names(tuple(channels.vectors)), gains.transpose(0, 2, 1).reshape(-1, count - 1), strict=True
        )
    )
    features |= zip(channels.vectors, gains[:, :, 2].mean(1), strict=True)
    features |= channels.cues | {f"context {n}": value for n, value in enumerate(context)}
    features["passages"] = np.log(count)
    first, last = spans(count + 1)
    return Lattice(offsets, context, cohesion[:, first, last], table(features), tuple(features))


@lru_cache
def _gain_names(channels: tuple[str, ...]) -> list[str]:
    return [f"{channel} within {reach}" for channel in channels for reach in REACHES]


def block_sums(matrices: Floats) -> Floats:
    """Of symmetric (channels, n, n) with empty diagonals: the sum of the square `[i:j, i:j]` at `[i, j]`."""
    count = matrices.shape[1]
    upward = np.triu(np.ones((count, count), matrices.dtype))
    sums = np.zeros((len(matrices), count + 1, count + 1), matrices.dtype)
    sums[:, :-1, 1:] = 2 * upward @ (matrices * upward) @ upward
    return sums
