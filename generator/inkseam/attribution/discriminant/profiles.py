"""Writers' profiles: a linear discriminant that ignores the ways in which each writer's own texts vary.

There are far more features than samples, so it is solved among the samples, from their inner products.
Those are computed once, which makes it cheap to fit again with works held out.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve, cholesky, inv, lapack

from inkseam.attribution.discriminant.feature_selection import WRITERS_VIEWS
from inkseam.attribution.discriminant.samples import Samples
from inkseam.text.arrays import Floats, Indices, Mask

RIDGE = 0.05  # of a sample's variance
RIVALRY = 0.2  # the smaller, the more a profile stresses what its nearest rivals lack


@dataclass(frozen=True, eq=False)
class Profiles:
    """Arrays that begin with an axis of 2 are for all features, and for those that no editor sets."""

    axes: Floats  # (writers, features): each mean, without what varies within writers
    between: Floats  # (writers, writers): the means along the axes
    systematic: Floats  # (2, writers, writers): the same without their chance part


@dataclass(frozen=True, eq=False)
class Contrasts:
    """What tells some of the writers apart. A writer who is none of them scores about 0."""

    writers: Indices
    weights: Floats  # (their axes, writers)
    offsets: Floats  # (2, writers)
    own: Floats  # (2, writers): what their known texts score

    def scores(self, along: Floats) -> Floats:
        """From (2, passages, all axes) to (2, passages, writers)."""
        return along[..., self.writers] @ self.weights - self.offsets[: len(along), None]


@dataclass(frozen=True, eq=False)
class Blend:
    """The profiles' axes as sums of samples."""

    axes: Floats  # (samples, writers)
    between: Floats
    chance: Floats  # (writers,): the share of a mean along its own axis that is down to chance


def blend_of(samples: Samples, kept: Mask) -> Blend:
    """From the `kept` samples, which have every writer."""
    writer, sizes = samples.writer_of[kept], (samples.sizes / samples.sizes.max())[kept].astype(np.float32)
    amounts = np.bincount(writer, sizes)
    axes, means = np.zeros((2, len(kept), len(amounts)), np.float32)
    means[kept, writer] = sizes / amounts[writer]
    products = samples.products[np.ix_(kept, kept)]
    to_means = products @ means[kept]
    axes[kept], noise = _whitened(products, to_means, means[kept], writer, sizes)
    between = (to_means.T @ axes[kept]).astype(float)
    return Blend(axes, between, np.minimum(noise / amounts / np.maximum(between.diagonal(), 1e-12), 0.95))


def fit_profiles(samples: Samples, blend: Blend, means: Floats) -> Profiles:
    """`means` are the writers' mean directions."""
    axes, edited = blend.axes.T @ samples.directions, samples.edges[WRITERS_VIEWS]
    plain = blend.between - means[:, edited:] @ axes[:, edited:].T
    # The chance part of a mean would push away a writer with little text, so it is taken out.
    return Profiles(axes, blend.between, np.stack([blend.between, plain]) * (1 - np.diag(blend.chance)))


def contrasts_of(between: Floats, systematic: Floats, writers: Indices) -> Contrasts:
    among = np.ix_(writers, writers)
    between = between[among]
    between = between - between.mean(0) - between.mean(1, keepdims=True) + between.mean()
    floor = RIVALRY * max(between.diagonal().mean(), 0) + 1e-5
    weights = inv(between + floor * np.eye(len(writers)), check_finite=False)
    weights -= weights.mean(0)
    # A column's length along `between` follows from (between + floor) @ weights = the centring matrix.
    weights /= np.sqrt(np.maximum(weights.diagonal() - floor * (weights**2).sum(0), 1e-3 / floor))
    systematic = systematic[:, writers[:, None], writers]
    offsets = systematic.mean(1) @ weights
    return Contrasts(writers, weights, offsets, np.einsum("eij,ji->ei", systematic, weights) - offsets)


def _whitened(
    products: Floats, to_means: Floats, means: Floats, writer: Indices, sizes: Floats
) -> tuple[Floats, float]:
    """The writers' means, as blends of the samples, without their parts along any sample's deviation from
    its writer. Also the squared length that this leaves of a new sample's deviation.
    """
    roots = np.sqrt(sizes)[:, None]
    deviations_to_means = to_means - (means.T @ to_means)[writer]
    deviations = products - to_means.T[writer] - deviations_to_means[:, writer]
    deviations *= roots
    deviations *= roots.T
    ridge = RIDGE * float(products.diagonal() @ sizes) / len(sizes) + 1e-6
    deviations[np.diag_indices(len(sizes))] += ridge
    factor = cholesky(deviations.T, lower=True, overwrite_a=True, check_finite=False)
    along = roots * cho_solve((factor, True), roots * deviations_to_means, check_finite=False)
    along -= means[np.arange(len(writer)), writer][:, None] * ((means > 0).T @ along)[writer]

    # The inverse's diagonal gives what is left of each deviation when it is held out.
    free = len(sizes) - means.shape[1]
    inverse = lapack.strtri(factor, lower=True, overwrite_c=True)[0]
    trace = np.einsum("ij,ij->i", inverse, inverse).sum(dtype=float) - means.shape[1] / ridge
    return means - along, max(0, free / trace - ridge) if free else 0
