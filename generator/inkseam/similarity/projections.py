"""Texts as points on a plane: principal components and classical scaling."""

from dataclasses import dataclass

import numpy as np

from inkseam.similarity.measures import z_scores
from inkseam.text.arrays import Floats


@dataclass(frozen=True, eq=False)
class Projection:
    points: Floats  # texts x 2
    explained: Floats  # each axis's share of the variance
    loadings: Floats | None = None  # features x 2: each feature's correlation with the axes


def pca(percentages: Floats) -> Projection:
    """Principal components of the correlation matrix (stylo's PCR)."""
    z = z_scores(percentages, percentages)
    plane = _plane(z @ z.T)
    lengths = np.linalg.norm(plane.points, axis=0) * np.sqrt(len(z) - 1)
    return Projection(plane.points, plane.explained, z.T @ plane.points / np.where(lengths > 0, lengths, 1))


def mds(distances: Floats) -> Projection:
    """Classical multidimensional scaling (R's `cmdscale`)."""
    squares = distances**2
    return _plane((squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares) / 2)


def _plane(products: Floats) -> Projection:
    """The two leading axes of a matrix of inner products, each with its farthest point positive."""
    values, vectors = np.linalg.eigh(products)
    values[values < 1e-10 * max(values[-1], 0)] = 0
    points = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1])
    points *= np.where(points[np.abs(points).round(9).argmax(0), [0, 1]] < 0, -1, 1)
    return Projection(points, values[:-3:-1] / (values.sum() or 1))
