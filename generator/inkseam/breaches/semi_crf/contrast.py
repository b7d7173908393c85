"""How two stretches of a document differ, beside how much each differs within itself."""

import numpy as np

from inkseam.breaches.semi_crf.channels import LEXICON_CHANNELS, Channels
from inkseam.breaches.semi_crf.measures import LABELS
from inkseam.text.arrays import Floats, Indices

LONGEST = 200_000  # tokens; training saw little beyond this, so any greater length counts as this one
A, B = [0, 2, 3], [1, 4, 5]  # three comparisons: of the two sides, and of the halves of each


def contrast(channels: Channels, first: Indices, second: Indices) -> dict[str, Floats]:
    """Features of pairs of passage ranges, each given as (pairs, 2), in any order."""
    sizes = channels.sizes
    ranges = np.stack([first, second])
    middles = ranges.sum(2) // 2
    starts = np.concatenate([ranges[..., 0], ranges[..., 0], middles])
    ends = np.concatenate([ranges[..., 1], middles, ranges[..., 1]])
    places = np.arange(len(sizes))
    inside = ((starts[..., None] <= places) & (places < ends[..., None])).astype(np.float32)
    tokens = inside @ sizes.astype(np.float32)
    mass = np.maximum(tokens, 1) / float(sizes.mean())
    means = inside / mass[..., None]
    comparisons = (means[A] - means[B]) / np.sqrt(1 / mass[A] + 1 / mass[B])[..., None]  # noise of variance 1

    shorter, longer = np.log(np.sort(tokens[:2], axis=0).clip(max=LONGEST))
    features = {
        "shorter side": shorter,
        "longer side": longer,
        "passages in the shorter side": np.log(mass[:2].min(0)),
        "length": np.full(len(first), np.log(sizes.sum().clip(max=LONGEST))),
        "lexicon": np.full(len(first), channels.lexicon is not None),
        "apart": (first[:, 1] != second[:, 0]) & (second[:, 1] != first[:, 0]),
    }
    rates = np.log((inside[:2] @ channels.measures + 2) / tokens[:2, :, None] + 2e-4)
    features |= zip(_RATES, np.sqrt(np.abs(rates[0] - rates[1])).T, strict=True)
    distances, squares = _distances(channels, comparisons)
    features |= zip(LABELS, np.log1p(squares).T, strict=True)
    levels = distances | _cosines(channels, means) | _overlap(channels, inside)
    stacked = np.array(list(levels.values()))
    features |= zip(levels, stacked[:, 0], strict=True)
    within = (stacked[:, 1:] * (mass[:2] / mass[:2].sum(0))).sum(1)
    return features | dict(zip((f"{name}, within" for name in levels), within, strict=True))


_RATES = [f"rate of {label}" for label in LABELS]


def _applied(weights: Floats, vectors: Floats) -> Floats:
    """(stretches, pairs, passages) times (passages, dimensions)."""
    return (weights.reshape(-1, len(vectors)) @ vectors).reshape(*weights.shape[:2], -1)


def _distances(channels: Channels, comparisons: Floats) -> tuple[dict[str, Floats], Floats]:
    """For each channel a distance that one word can make, and two that need many, each (comparisons, pairs).

    Also the square of each measure's difference.
    """
    names, vectors = list(channels.vectors), np.hstack(list(channels.vectors.values()))
    widths = np.array([one.shape[1] for one in channels.vectors.values()])
    starts, quarters = widths.cumsum() - widths, widths // 4 + 1
    columns = dict(zip(names, map(slice, starts, starts + widths, strict=True), strict=True))
    variances = np.add.reduceat(np.einsum("ij,ij->j", vectors, vectors), starts) / (widths * len(vectors))
    squares: Floats = np.square(_applied(comparisons, vectors))
    squares /= np.repeat(variances + 1e-9, widths).astype(np.float32)
    weights = np.ones(vectors.shape[1], np.float32)
    if channels.lexicon:
        weights[columns["habits"]] = channels.lexicon.weights
    broad = np.log(1 + squares / weights) * weights
    levels = {
        "distance": np.log(np.add.reduceat(squares, starts, 2) / widths + 0.1),
        "breadth": np.add.reduceat(broad, starts, 2) / widths,
        "the commonest": _sums(broad, starts, quarters) / quarters,
    }
    named = {f"{name}, {kind}": levels[kind][..., n] for n, name in enumerate(names) for kind in levels}
    return named, squares[0, :, columns["measures"]]


def _sums(values: Floats, starts: Indices, lengths: Indices) -> Floats:
    """Of some runs along the last axis. The last run must end before that does."""
    return np.add.reduceat(values, np.column_stack([starts, starts + lengths]).ravel(), -1)[..., ::2]


def _cosines(channels: Channels, means: Floats) -> dict[str, Floats]:
    """Two stretches by one writer depart from the average writer in the same direction."""
    levels: dict[str, Floats] = {}
    for name in LEXICON_CHANNELS:
        cosines = np.zeros((3, means.shape[1]))
        if channels.lexicon:
            sides = _applied(means, channels.departures[name])
            norms = np.sqrt(np.einsum("cpd,cpd->cp", sides, sides)) + 1e-9
            cosines = np.einsum("cpd,cpd->cp", sides[A], sides[B]) / (norms[A] * norms[B])
        levels[f"{name}, cosine"] = cosines
    return levels


def _overlap(channels: Channels, inside: Floats) -> dict[str, Floats]:
    """How many names and uncommon words two sides have in common, and how many their halves have.

    A distance is made by what differs. Yet one rare name on both sides says more than ten on one side.
    """
    levels = {}
    for name, counts in channels.mentions.items():
        sides = _applied(inside, counts)[[A, B],]
        shared = sides.min(0) > 0
        levels[f"{name}, shared"] = np.log1p(shared.sum(2))
        covered = np.sort(((sides * shared).sum(3) + 0.5) / (sides.sum(3) + 2), axis=0)
        levels[f"{name}, least covered"], levels[f"{name}, most covered"] = covered
    return levels
