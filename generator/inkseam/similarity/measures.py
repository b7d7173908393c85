"""The nine distance measures, as R stylo defines them: each is a scaling and a metric."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from inkseam.text.arrays import Floats

Scaling = Callable[[Floats, Floats], Floats]  # (rows, the reference rows that give the norm) -> scaled rows
Metric = Callable[[Floats, Floats], Floats]  # (a x n, b x n) -> a x b


def unscaled(rows: Floats, reference: Floats) -> Floats:
    return rows


def z_scores(rows: Floats, reference: Floats) -> Floats:
    """Deviations from the reference's mean, in sample deviations; 0 for a feature that never varies."""
    mean = reference.mean(0)
    z = rows - mean
    gaps = z if rows is reference else reference - mean
    deviation = np.sqrt(np.einsum("ij,ij->j", gaps, gaps) / max(len(reference) - 1, 1))
    z /= np.where(deviation > 1e-12 * np.abs(mean), deviation, np.inf)
    return z


def rank_weighted(rows: Floats, reference: Floats) -> Floats:
    n = rows.shape[1]
    return z_scores(rows, reference) * (n + 1 - np.arange(n)) / n


def per_feature(rows: Floats, reference: Floats) -> Floats:
    return z_scores(rows, reference) / rows.shape[1]


def cosine(a: Floats, b: Floats) -> Floats:
    """Rows of zeros have no direction: they lie at 0 from each other and at 1 from the rest."""
    a_norms, b_norms = (np.sqrt(np.einsum("ij,ij->i", rows, rows)) for rows in (a, b))
    units = a / np.where(a_norms > 0, a_norms, 1)[:, None]
    if a is b:
        distances = units @ units.T  # numpy sees the symmetry, and does half the work
    else:
        distances = units @ b.T
        distances /= np.where(b_norms > 0, b_norms, 1)
    np.subtract(1, distances, out=distances)
    distances[np.ix_(a_norms == 0, b_norms == 0)] = 0
    return distances


def manhattan(a: Floats, b: Floats) -> Floats:
    return _pairwise(a, b, "cityblock")


def euclidean(a: Floats, b: Floats) -> Floats:
    return _pairwise(a, b, "euclidean")


def minmax(a: Floats, b: Floats) -> Floats:
    # max - min sums to the Manhattan distance, and max + min to the two rows' totals.
    apart = manhattan(a, b)
    return 2 * apart / np.maximum(a.sum(1)[:, None] + b.sum(1) + apart, np.finfo(float).tiny)


def canberra(a: Floats, b: Floats) -> Floats:
    n = a.shape[1]
    in_either = n - (a == 0).astype(float) @ (b == 0).T
    return _pairwise(a, b, "canberra") * n / np.maximum(in_either, 1)


def _pairwise(a: Floats, b: Floats, metric: str) -> Floats:
    from scipy.spatial.distance import cdist, pdist, squareform

    return squareform(pdist(a, metric)) if a is b else cdist(a, b, metric)


@dataclass(frozen=True)
class Measure:
    scale: Scaling
    metric: Metric


MEASURES = {
    "cosine": Measure(unscaled, cosine),
    "euclidean": Measure(unscaled, euclidean),
    "manhattan": Measure(unscaled, manhattan),
    "minmax": Measure(unscaled, minmax),
    "canberra": Measure(unscaled, canberra),
    "delta": Measure(per_feature, manhattan),
    "cosine-delta": Measure(z_scores, cosine),
    "eder": Measure(rank_weighted, manhattan),
    "argamon": Measure(per_feature, euclidean),
}


def apart(a: Floats, b: Floats, measure: str) -> Floats:
    """Distances between rows that have been scaled for the measure."""
    distances = MEASURES[measure].metric(a, b) if a.shape[1] else np.zeros((len(a), len(b)))
    distances[distances < 1e-13] = 0  # rounding must not part a text from its copy
    return distances


def between(a: Floats, b: Floats, measure: str, reference: Floats) -> Floats:
    """Distances from each row of `a` to each row of `b`. All three tables hold percentages."""
    scale = MEASURES[measure].scale
    scaled = scale(a, reference)
    return apart(scaled, scaled if a is b else scale(b, reference), measure)


def among(rows: Floats, measure: str, reference: Floats | None = None) -> Floats:
    """The symmetric matrix of distances between rows, standardised by `reference` or by themselves."""
    distances = between(rows, rows, measure, rows if reference is None else reference)
    np.fill_diagonal(distances, 0)
    return distances
