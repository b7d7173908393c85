"""The known texts as samples: runs of chunks by one writer and in one fold."""

from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import iadd

import numpy as np

from inkseam.attribution.discriminant.chunks import Chunks, runs
from inkseam.attribution.discriminant.feature_selection import FeatureSet
from inkseam.attribution.discriminant.training_set import FOLDS, TrainingSet
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices

MOST_SAMPLES = 1_600


@dataclass(frozen=True, eq=False)
class Samples:
    directions: Floats  # (samples, features)
    pull: Floats
    sizes: Indices  # in tokens
    writer_of: Indices  # ascending
    fold_of: Indices
    products: Floats  # (samples, samples)
    lengths: Floats  # (views, samples), squared
    centre: Floats
    chance: Floats  # (views,): the squared length that chance alone gives a chunk
    edges: Indices  # of the views


def samples_of(chunks: Chunks, known: TrainingSet, features: FeatureSet) -> Samples:
    writer_of, fold_of = known.writer_of[chunks.passages], known.fold_of[chunks.passages]
    starts, ends = runs(writer_of * (FOLDS + 1) + fold_of, MOST_SAMPLES)
    pooled = chunks.pooled(starts, ends)
    directions = pooled.directions()
    chance = np.array([part.sum() for part in np.split(features.chance, features.edges[1:-1])])
    return Samples(
        directions=directions,
        pull=pooled.pull,
        sizes=pooled.sizes,
        writer_of=writer_of[starts],
        fold_of=fold_of[starts],
        products=reduce(iadd, each(lambda part: part @ part.T, np.array_split(directions, 4, axis=1))),
        lengths=by_view(directions, directions, features.edges),
        centre=chunks.centre,
        chance=np.maximum(chance, 1e-3),
        edges=features.edges,
    )


def by_view(first: Floats, second: Floats, edges: Indices) -> Floats:
    """(views, rows): the inner product of each row of `first` with its row of `second`."""
    return np.array([np.vecdot(first[:, a:b], second[:, a:b]) for a, b in pairwise(edges)])
