"""The default method's model: profiles and centroids, and what they measure of a passage."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from inkseam.attribution.discriminant.centroids import Spread, centroids_of
from inkseam.attribution.discriminant.chunks import Chunks, chunks_of
from inkseam.attribution.discriminant.feature_selection import WRITERS_VIEWS, FeatureSet, select_features
from inkseam.attribution.discriminant.folds import Folds, Record
from inkseam.attribution.discriminant.profiles import Contrasts, Profiles, contrasts_of, fit_profiles
from inkseam.attribution.discriminant.samples import Samples, by_view, samples_of
from inkseam.attribution.discriminant.training_set import TrainingSet
from inkseam.attribution.sampling import sampled
from inkseam.text.arrays import Floats, Indices

SURVEYED = 1_000_000  # tokens from which the features are chosen
FEATURES = 4_000  # of each kind
MOST_WEIGHTS = 2_500_000  # features of a kind times writers


@dataclass(frozen=True, eq=False)
class Measures:
    """Passages against writers. The first three are (views, passages, writers)."""

    distances: Floats  # squared, as multiples of what chance gives one chunk
    familiarity: Floats  # by what share the passage uses more of the writer's features than the writer does
    cosines: Floats  # as seen from the average writer
    scores: Floats  # (2, passages, writers): the discriminant's, with and without what an editor sets
    own: Floats  # (2, writers): what the known texts score
    tokens: Indices
    spread: Spread
    record: Record


@dataclass(frozen=True, eq=False)
class Model:
    profiles: Profiles
    contrasts: Contrasts  # among all writers
    spread: Spread
    record: Record
    basis: Floats  # (features, 2 * writers + 2): the axes, the centroids, the average writer and the centre
    norms: Floats  # (3, views, writers + 2): the last of those times themselves, the average and the centre
    chance: Floats
    edges: Indices

    @property
    def own(self) -> Floats:
        """What each writer's known texts score."""
        return np.maximum(self.contrasts.own[0], 0.01)

    @cached_property
    def _axes(self) -> Floats:
        return np.ascontiguousarray(self.profiles.axes.T)

    def scores(self, chunks: Chunks) -> Floats:
        """(chunks, writers): the discriminant alone, which is quick on any number of chunks."""
        along = chunks.roots @ self._axes - np.outer(chunks.pull, chunks.centre @ self._axes)
        return self.contrasts.scores(along[None])[0]

    def measure(self, passages: Chunks, among: Contrasts | None = None) -> Measures:
        """Against all writers, or those `among` some. Each chunk is a passage, so pool them first."""
        among = among or self.contrasts
        directions, count = passages.directions(), len(self.spread.works)
        products = np.array([directions[:, a:b] @ self.basis[a:b] for a, b in pairwise(self.edges)])
        along = np.stack([products[..., :count].sum(0), products[:WRITERS_VIEWS, :, :count].sum(0)])

        # Inner products among the passage's position x, a centroid m, the average a and the centre c.
        xm, xa, xc = np.split(products[..., count:] / passages.pull[:, None], [count, count + 1], 2)
        xx = (by_view(directions, directions, self.edges) / passages.pull**2)[..., None]
        mm, ma, mc = self.norms[:, :, None, :count]
        aa, cc = self.norms[0, :, count, None, None], self.norms[0, :, count + 1, None, None]
        lengths = np.maximum(xx - 2 * xa + aa, 1e-6) * np.maximum(mm - 2 * ma + aa, 1e-6)
        return Measures(
            ((xx - 2 * xm + mm) / self.chance[:, None, None])[..., among.writers],
            ((xm + xc - mm - mc) / np.maximum(mm + 2 * mc + cc, 1e-3))[..., among.writers],
            ((xm - xa - ma + aa) / np.sqrt(lengths) * (count > 1))[..., among.writers],
            among.scores(along),
            among.own,
            passages.sizes,
            Spread(*(array[..., among.writers] for array in vars(self.spread).values())),
            Record(*(array[among.writers] for array in vars(self.record).values())),
        )


def prepare(known: TrainingSet) -> tuple[FeatureSet, Chunks, Samples]:
    surveyed = list(sampled(known.passages, known.writer_of, SURVEYED).values())
    features = select_features(surveyed, min(FEATURES, MOST_WEIGHTS // known.writers))
    chunks = chunks_of(known.passages, features)
    return features, chunks, samples_of(chunks, known, features)


def fit(samples: Samples, folds: Folds, held: int | None = None) -> Model:
    """Without the works in the fold `held`."""
    kept = samples.fold_of != held
    means, pull, spread = centroids_of(samples, kept)
    profiles = fit_profiles(samples, folds.blends[held], means)
    centroids = means / pull[:, None]
    points = np.vstack([centroids, centroids.mean(0), samples.centre])
    norms = np.array(
        [by_view(points, other, samples.edges) for other in (points, points[-2:-1], points[-1:])]
    )
    contrasts, basis = (
        contrasts_of(profiles.between, profiles.systematic, np.arange(len(means))),
        np.vstack([profiles.axes, points]).T,
    )
    return Model(profiles, contrasts, spread, folds.record(held), basis, norms, samples.chance, samples.edges)
