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
        "length": np.full(len(first), np.log(min(sizes.sum(), LONGEST))),
        "lexicon": np.full(len(first), channels.lexicon is not None),
        "apart": (first[:, 1] != second[:, 0]) & (second[:, 1] != first[:, 0]),
    }
    rates = np.log((inside[:2] @ channels.measures + 2) / tokens[:2, :, None] + 2e-4)
    features |= zip(_RATES, np.sqrt(np.abs(rates[0] - rates[1])).T, strict=True)
    features |= zip(LABELS, np.log1p(_squares(comparisons, channels.vectors["measures"])[0]).T, strict=True)
    levels = _distances(channels, comparisons) | _cosines(channels, means) | _overlap(channels, inside)
    stacked = np.array(list(levels.values()))
    features |= zip(levels, stacked[:, 0], strict=True)
    within = (stacked[:, 1:] * (mass[:2] / mass[:2].sum(0))).sum(1)
    return features | dict(zip((f"{name}, within" for name in levels), within, strict=True))


_RATES = [f"rate of {label}" for label in LABELS]


def _applied(weights: Floats, vectors: Floats) -> Floats:
    """(stretches, pairs, passages) times (passages, dimensions)."""
    return (weights.reshape(-1, len(vectors)) @ vectors).reshape(*weights.shape[:2], -1)


def _squares(comparisons: Floats, vectors: Floats) -> Floats:
    squares = _applied(comparisons, vectors)
    squares *= squares
    squares /= np.vdot(vectors, vectors) / vectors.size + 1e-9
    return squares


def _distances(channels: Channels, comparisons: Floats) -> dict[str, Floats]:
    """Each (comparisons, pairs): a distance that one word can make, and two that need many."""
    levels = {}
    for name, vectors in channels.vectors.items():
        squares = _squares(comparisons, vectors)
        width, quarter = vectors.shape[1], vectors.shape[1] // 4 + 1
        levels[f"{name}, distance"] = np.log(squares.sum(2) / width + 0.1)
        weights = channels.lexicon.weights if channels.lexicon and name == "habits" else np.ones(width, "f")
        broad = np.log(1 + squares / weights)
        levels[f"{name}, breadth"] = broad @ weights / width
        levels[f"{name}, the commonest"] = broad[..., :quarter] @ weights[:quarter] / quarter
    return levels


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
