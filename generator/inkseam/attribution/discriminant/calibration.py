"""Measures to likelihood ratios, by small networks that `training.attribution` fits."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inkseam.attribution.discriminant import calibration_features as features
from inkseam.attribution.discriminant.model import Measures
from inkseam.features import weights
from inkseam.features.network import Features, Network, check_names, probability
from inkseam.text.arrays import Floats, Indices, Mask

SHIPPED = Path(__file__).with_name("weights.json.gz")
A_RIVAL = 2  # each rival of the text's kind can add this multiple of the ratio that nearness alone gives
AN_EDITION = 4  # punctuation and spelling can move a ratio by this factor at most
NO_SUPPORT = 2


@dataclass(frozen=True, eq=False)
class Weighed:
    """All are (passages, writers)."""

    log_ratios: Floats  # against an unknown writer of the passage's kind
    alike: Floats  # the probability that the writer's texts are of that kind
    edition: Mask  # what an editor sets would have raised the ratio further
    atypical: Mask  # the ratio would be higher, but the writer's own works hardly ever lie so far out

    @property
    def rivals(self) -> Indices:
        """How many of the other writers more likely than not write the passage's kind of text."""
        return (self.alike > 0.5).sum(1, keepdims=True) - (self.alike > 0.5)

    def mean(self) -> Weighed:
        """Of all the passages, as one."""
        ratios, alike, edition, atypical = (array.mean(0, keepdims=True) for array in vars(self).values())
        return Weighed(ratios, alike, edition >= 0.5, atypical >= 0.5)


@dataclass(frozen=True, eq=False)
class Calibration:
    kind: Network  # are the passage and the writer's texts of one kind?
    full: Network  # is it theirs, by all that is measured?
    scores: Network  # the same by the discriminant, which is surest among many rivals
    words: Network  # the same by what no editor sets
    furthest: float  # the atypicality that only 1 true author's passage in 50 exceeds
    border: Network  # does the writer change between two stretches?

    def weigh(self, measures: Measures) -> Weighed:
        shape, near = measures.scores.shape[1:], features.nearness(measures)
        alike = probability(apply(self.kind, features.for_kind(near, measures), shape))
        cohort, inputs = features.cohort(alike), features.for_ratios(near, measures, alike)
        full, scores, words = (apply(getattr(self, name), inputs[name], shape) for name in inputs)
        alone = apply(self.full, dict.fromkeys(inputs["full"], 0.0) | near, shape)

        found = full + (scores - full) * 0.6 * cohort / (cohort + 4)
        limit = np.log(AN_EDITION)
        ratios = np.minimum(found.clip(words - limit, words + limit), alone + np.log1p(A_RIVAL * cohort))
        atypical = (features.atypicality(measures) > self.furthest) & (ratios > np.log(NO_SUPPORT))
        ratios = np.where(atypical, np.log(NO_SUPPORT), ratios)
        return Weighed(ratios, alike, found > words + limit, atypical)


def apply(network: Network, inputs: Features, shape: tuple[int, ...]) -> Floats:
    check_names(network.names, inputs)
    return network(rows_of(inputs, shape))


def rows_of(inputs: Features, shape: tuple[int, ...]) -> Floats:
    """(passages, writers, features)."""
    rows = np.empty((len(inputs), *shape), np.float32)
    for number, values in enumerate(inputs.values()):
        rows[number] = values
    return np.moveaxis(rows, 0, -1)


def shipped() -> Calibration:
    return weights.load(Calibration, SHIPPED)
