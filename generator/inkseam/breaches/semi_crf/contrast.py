"""How two stretches of a document differ, beside how much each differs within itself."""

import numpy as np

from inkseam.breaches.semi_crf.channels import LEXICON_CHANNELS, Channels
from inkseam.text.arrays import Floats, Indices, Mask

LONGEST = 300_000  # tokens; training saw little beyond this, so any greater length counts as this one


def contrast(channels: Channels, first: Indices, second: Indices) -> Floats:
    """Features (pairs, features) for pairs of passage ranges, each given as (pairs, 2), in any order."""
    sizes = channels.sizes
    ranges = np.stack([first, second])
    middles = ranges.sum(2) // 2
    starts = np.concatenate([ranges[..., 0], ranges[..., 0], middles])
    ends = np.concatenate([ranges[..., 1], middles, ranges[..., 1]])
    places = np.arange(len(sizes))
    inside = (starts[..., None] <= places) & (places < ends[..., None])  # both sides, then their halves
    tokens = inside @ sizes
    mass = np.maximum(tokens, 1) / sizes.mean()
    means = inside / mass[..., None]

    # Three comparisons, each weighted so that noise has variance 1: across, and within either side.
    a, b = [0, 2, 3], [1, 4, 5]
    comparisons = (means[a] - means[b]) / np.sqrt(1 / mass[a] + 1 / mass[b])[..., None]
    share = mass[:2] / mass[:2].sum(0)
    features = [*np.log(np.sort(tokens[:2], axis=0).clip(max=LONGEST)), np.log(mass[:2].min(0))]
    features += [
        np.full(len(first), value) for value in (np.log(min(sizes.sum(), LONGEST)), bool(channels.departures))
    ]
    for name, vectors in channels.vectors.items():
        squares = (comparisons.reshape(-1, len(sizes)) @ vectors).reshape(3, len(first), -1) ** 2
        squares /= np.vdot(vectors, vectors) / vectors.size + 1e-9
        for level in np.log(squares.mean(2) + 0.1), np.log1p(squares).mean(2):
            features += [level[0], (level[1:] * share).sum(0)]
        features.append(np.log1p(squares[0, :, : squares.shape[2] // 4 + 1]).mean(1))  # the commonest
        if name == "measures":
            features += [*np.log1p(squares[0]).T]
    rates = np.log((inside[:2] @ channels.measures + 2) / tokens[:2, :, None] + 2e-4)
    features += [*np.sqrt(np.abs(rates[0] - rates[1])).T]

    # Two stretches by one writer depart from the average writer in the same direction.
    for name in LEXICON_CHANNELS:
        cosines = np.zeros((3, len(first)))
        if channels.departures:
            sides = (means.reshape(-1, len(sizes)) @ channels.departures[name]).reshape(6, len(first), -1)
            norms = np.linalg.norm(sides, axis=2) + 1e-9
            cosines = np.einsum("cpd,cpd->cp", sides[a], sides[b]) / (norms[a] * norms[b])
        features += [cosines[0], (cosines[1:] * share).sum(0), cosines[1:].min(0)]
    features += overlap(channels, inside[a], inside[b], share)
    apart = (first[:, 1] != second[:, 0]) & (second[:, 1] != first[:, 0])
    return np.column_stack([*features, apart])


def overlap(channels: Channels, first: Mask, second: Mask, share: Floats) -> list[Floats]:
    """How many names and uncommon words two sides have in common, and how many their halves have.

    A distance is made by what differs. Yet one rare name on both sides says more than ten on one side.
    """
    features = []
    for counts in channels.mentions:
        a, b = (
            (side.reshape(-1, len(counts)) @ counts).reshape(*side.shape[:2], -1) for side in (first, second)
        )
        shared = (a > 0) & (b > 0)
        covered = np.sort([((side * shared).sum(2) + 0.5) / (side.sum(2) + 2) for side in (a, b)], axis=0)
        for level in np.log1p(shared.sum(2)), *covered:
            features += [level[0], (level[1:] * share).sum(0)]
    return features
