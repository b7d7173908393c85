"""Where each writer lies and how far their own works stray, in units that are the same in any corpus.

The discriminant only says who is nearest. These distances say whether that is near. Here a text's
position is its direction over its pull, which is its root counts less the centre.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from inkseam.attribution.discriminant.samples import Samples, by_view
from inkseam.attribution.sampling import CHUNK
from inkseam.text.arrays import Floats, Indices, Mask, firsts

USUAL_SCATTER, SAMPLES_TO_TRUST = 1.0, 2


@dataclass(frozen=True, eq=False)
class Spread:
    """Squared distances, as multiples of what chance gives one chunk. All but two are (views, writers)."""

    chunks: Floats  # (writers,): how much text each has
    works: Indices  # (writers,): how many groups of works, one to a fold
    scatter: Floats  # of a chunk about its work
    drift: Floats  # of a work about its writer, beyond the scatter; 0 with one work


def centroids_of(samples: Samples, kept: Mask) -> tuple[Floats, Floats, Spread]:
    """The writers' mean directions and pulls, and their spread, from the `kept` samples."""
    rows = np.flatnonzero(kept)
    writer, chunks = samples.writer_of[rows], samples.sizes[rows] / CHUNK
    opens = firsts(writer) | firsts(samples.fold_of[rows])
    work, owner = opens.cumsum() - 1, writer[opens]
    to_works = _averaging(work, chunks, rows, len(kept))
    work_chunks = np.bincount(work, chunks).astype(float)
    to_writers = _averaging(owner, work_chunks, np.arange(len(owner)), len(owner))
    works, work_pull = to_works @ samples.directions, to_works @ samples.pull
    means, pull = to_writers @ works, to_writers @ work_pull

    # An analysis of variance, of the directions: sums of squares within works, and between them.
    def total(lengths: Floats, weights: Floats, whose: Indices) -> Floats:
        return np.array([np.bincount(whose, weights * view) for view in lengths]) / pull**2

    amounts, counts = np.bincount(writer, chunks).astype(float), np.bincount(owner)
    of_samples = total(samples.lengths[:, rows], chunks, writer)
    of_works = total(by_view(works, works, samples.edges), work_chunks, owner)
    of_means = by_view(means, means, samples.edges) * amounts / pull**2
    within, between = (of_samples - of_works, of_works - of_means) / samples.chance[:, None]
    scatter = (within + SAMPLES_TO_TRUST * USUAL_SCATTER) / (np.bincount(writer) - counts + SAMPLES_TO_TRUST)
    weight = amounts - np.bincount(owner, work_chunks**2) / amounts
    drift = (between - (counts - 1) * scatter) / np.maximum(weight, 0.5) * (counts > 1)
    return means, pull, Spread(amounts, counts, scatter, drift)


def _averaging(groups: Indices, weights: Floats, columns: Indices, width: int) -> csr_array:
    shares = (weights / np.bincount(groups, weights)[groups]).astype(np.float32)
    return csr_array((shares, (groups, columns)), (groups[-1] + 1, width))
