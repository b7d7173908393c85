"""Where the text changes, whoever wrote it: a semi-Markov conditional random field over passages.

A segmentation scores the sum of how well its segments hang together and how much its borders look like
borders. Summing over all segmentations gives each edge between passages a probability.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from inkseam.breaches.semi_crf.channels import Channels
from inkseam.breaches.semi_crf.curves import blend
from inkseam.features.network import Network
from inkseam.text.arrays import Floats, Indices

REACHES = np.array([1, 2, 4, 8, 20])  # passages compared on each side of an edge


@dataclass(frozen=True, eq=False)
class Lattice:
    """All that the chain reads of a document. Spans are every `i < j` of its edges, as in `spans`."""

    offsets: Indices  # (edges,), in tokens
    context: Floats  # the document's length, and whether it has a lexicon
    cohesion: Floats  # (channels, spans): summed likeness of the different passages within the span
    edges: Floats  # (inner edges, features)
    channels: np.ndarray  # their names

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
    channels: np.ndarray  # their names

    def scores(self, lattice: Lattice, bases: tuple[Floats, Floats]) -> Floats:
        """(edges, edges): the score of each segment with its opening border, or -inf if there is none."""
        first, last = spans(len(lattice.offsets))
        scales, lengths = bases
        cohesion = np.einsum("ks,ks->s", self.cohesion @ lattice.context @ lattice.cohesion, scales)
        opening = np.append(0, self.edge(lattice.edges))
        scores = np.full((len(lattice.offsets),) * 2, -np.inf)
        scores[first, last] = cohesion + self.lengths @ lattice.context @ lengths + opening[first]
        return scores

    def changes(self, lattice: Lattice) -> tuple[Floats, float]:
        """The probability of a change at each edge, and the log odds of any change."""
        scores = self.scores(lattice, lattice.bases())
        before, after = path_sums(scores)
        chances = np.exp(before + after - after[0])
        chances[[0, -1]] = 0
        return chances, float(np.logaddexp.reduce(scores[0, 1:-1] + after[1:-1]) - scores[0, -1])


@cache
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
    cohesion = block_sums(likeness(channels))

    # What is gained by cutting the passages around each edge in two there, at each reach.
    def held(first: Indices, last: Indices) -> Floats:
        return cohesion[:, first, last] / (mass[last] - mass[first] + 1)

    at = np.arange(1, count)[:, None]
    left, right = np.maximum(at - REACHES, 0), np.minimum(at + REACHES, count)
    gains = np.arcsinh(held(left, at) + held(at, right) - held(left, right))
    context = np.append(blend([offsets[-1]], 600, 2.5, 7), [1, bool(channels.departures)])
    overall = [*context, np.log(count), *gains[:, :, 2].mean(1)]
    edges = np.hstack([*gains, channels.cues, np.tile(overall, (count - 1, 1))])
    first, last = spans(count + 1)
    return Lattice(offsets, context, cohesion[:, first, last], edges, np.array(list(channels.vectors)))


def likeness(channels: Channels) -> Floats:
    """(channels, passages, passages): inner products of different passages, with mean 0 and deviation 1."""
    products = np.stack([vectors @ vectors.T for vectors in channels.vectors.values()])
    mass, diagonal = channels.sizes / channels.sizes.mean(), np.arange(len(channels.sizes))
    norms = products[:, diagonal, diagonal]
    # An odd passage, such as a list, is scaled down so that it cannot outvote the others.
    scales = (1 + norms / (mass * norms.mean(1, keepdims=True) + 1e-9)) ** -0.5
    products *= scales[:, :, None]
    products *= scales[:, None, :]
    pairs = np.outer(mass, mass)
    products[:, diagonal, diagonal] = pairs[diagonal, diagonal] = 0
    products -= products.sum((1, 2), keepdims=True) / pairs.sum() * pairs
    products /= np.sqrt(np.einsum("cij,cij->c", products, products) / pairs.sum() + 1e-6)[:, None, None]
    return products


def block_sums(matrices: Floats) -> Floats:
    """Of symmetric (channels, n, n) with empty diagonals: the sum of the square `[i:j, i:j]` at `[i, j]`."""
    count = matrices.shape[1]
    upward = np.triu(np.ones((count, count)))
    sums = np.zeros((len(matrices), count + 1, count + 1))
    sums[:, :-1, 1:] = 2 * upward @ (matrices * upward) @ upward
    return sums
