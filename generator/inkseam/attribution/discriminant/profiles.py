"""Authors' profiles: a linear discriminant that ignores the ways in which each author's own texts vary.

There are far more habits than samples, so it is solved among the samples, from their inner products.
Those are computed once, which makes it cheap to fit again with works or authors held out.
"""

from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np
from scipy.linalg import cho_solve, cholesky, lapack

from inkseam.attribution.discriminant.chunks import Chunks
from inkseam.attribution.discriminant.feature_selection import Inventory
from inkseam.attribution.discriminant.training_set import Shelf
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices, Mask, firsts, ranges

MOST_SAMPLES = 1_600
RIDGE = 0.03  # of a sample's variance
RIVALRY = 0.2  # the smaller, the more a profile stresses what its nearest rivals lack


@dataclass(frozen=True, eq=False)
class Samples:
    """Runs of chunks by one author and in one fold."""

    directions: Floats  # samples x habits, times `steadiness`
    steadiness: Floats
    products: Floats  # samples x samples
    sizes: Floats  # relative to the largest
    author_of: Indices
    fold_of: Indices


@dataclass(frozen=True, eq=False)
class Profiles:
    authors: Indices  # those of the shelf that took part
    weights: Floats  # habits x authors
    centred: Floats  # what the chunks' centre scores
    offsets: Floats
    own: Floats  # what each author's known texts score

    def scores(self, chunks: Chunks) -> Floats:
        """Chunks x authors. An unknown writer scores about 0."""
        return chunks.habits @ self.weights - np.outer(chunks.pull, self.centred) - self.offsets


def samples_of(chunks: Chunks, shelf: Shelf, inventory: Inventory) -> Samples:
    author_of, fold_of = shelf.author_of[chunks.passages], shelf.fold_of[chunks.passages]
    starts = np.flatnonzero(firsts(author_of) | firsts(fold_of))
    lengths = np.diff(starts, append=len(author_of))
    counts = np.ceil(lengths * min(1, MOST_SAMPLES / len(author_of))).astype(int)
    start, length, count = (np.repeat(column, counts) for column in (starts, lengths, counts))
    heads = start + ranges(0 * counts, counts) * length // count
    directions, sizes = chunks.means(heads), np.add.reduceat(chunks.sizes, heads)
    steadiness = _steadiness(directions, counts, inventory.chance)
    directions *= steadiness
    products = reduce(iadd, each(lambda part: part @ part.T, np.array_split(directions, 8, axis=1)))
    return Samples(directions, steadiness, products, sizes / sizes.max(), author_of[heads], fold_of[heads])


def _steadiness(directions: Floats, counts: Indices, chance: Floats) -> Floats:
    """Less weight for habits that swing more than chance explains, above all between groups of samples."""
    groups = np.array([group.mean(0) for group in np.split(directions, np.cumsum(counts)[:-1])])
    total = np.einsum("ij,ij->j", directions, directions) / len(directions) - directions.mean(0) ** 2
    usual = max(np.median(total / chance), 1e-12) if len(chance) else 1
    return (0.5 + np.maximum(total + 3 * groups.var(0), 0) / (2 * usual * chance)) ** -0.6


def fit(samples: Samples, centre: Floats, kept: Mask) -> Profiles:
    """The profiles that the `kept` samples give, which are by two authors or more."""
    authors, author = np.unique(samples.author_of[kept], return_inverse=True)
    products, sizes = samples.products[kept][:, kept], samples.sizes[kept].astype(np.float32)
    amounts = np.bincount(author, sizes)
    means = np.zeros((len(author), len(authors)), np.float32)
    means[np.arange(len(author)), author] = sizes / amounts[author]

    whitened, noise = _whitened(products, means, author, sizes)
    between = (means.T @ (products @ whitened)).astype(float)
    # The chance part of a mean would push away an author with little text, so it is taken out.
    systematic = between - np.diag(np.minimum(noise / amounts, 0.95 * between.diagonal()))

    centring = np.eye(len(authors)) - 1 / len(authors)
    between = centring @ between @ centring
    floor = RIVALRY * max(between.diagonal().mean(), 0) + 1e-5
    contrasts = centring @ np.linalg.inv(between + floor * np.eye(len(authors)))
    contrasts /= np.sqrt(np.maximum((between @ contrasts * contrasts).sum(0), 1e-3 / floor))

    blend = np.zeros((len(kept), len(authors)), np.float32)
    blend[kept] = whitened @ contrasts
    weights = np.ascontiguousarray((blend.T @ samples.directions * samples.steadiness).T)
    scored = systematic @ contrasts
    return Profiles(authors, weights, centre @ weights, scored.mean(0), scored.diagonal() - scored.mean(0))


def _whitened(products: Floats, means: Floats, author: Indices, sizes: Floats) -> tuple[Floats, float]:
    """The authors' means, as blends of the samples, without their parts along any sample's deviation from
    its author. Also the squared length that this leaves of a new sample's deviation.
    """
    roots, to_means = np.sqrt(sizes)[:, None], products @ means
    deviations_to_means = to_means - (means.T @ to_means)[author]
    deviations = products - to_means.T[author] - deviations_to_means[:, author]
    deviations *= roots
    deviations *= roots.T
    ridge = RIDGE * float(products.diagonal() @ sizes) / len(sizes) + 1e-6
    deviations[np.diag_indices(len(sizes))] += ridge
    factor = cholesky(deviations.T, lower=True, overwrite_a=True, check_finite=False)
    along = roots * cho_solve((factor, True), roots * deviations_to_means, check_finite=False)
    along -= means[np.arange(len(author)), author][:, None] * ((means > 0).T @ along)[author]

    # The inverse's diagonal gives what is left of each deviation when it is held out.
    free = len(sizes) - means.shape[1]
    inverse = lapack.strtri(factor, lower=True, overwrite_c=True)[0]
    trace = np.einsum("ij,ij->i", inverse, inverse).sum(dtype=float) - means.shape[1] / ridge
    return means - along, max(0, free / trace - ridge) if free else 0
