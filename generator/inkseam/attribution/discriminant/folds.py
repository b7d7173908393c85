"""The discriminant solved with each fold of works held out, and what those works, and strangers, score."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from inkseam.attribution.discriminant.profiles import Blend, Contrasts, blend_of, contrasts_of
from inkseam.attribution.discriminant.samples import Samples
from inkseam.attribution.sampling import CHUNK
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices

NEVER = -1  # the fold of the texts that are never held out
GROUPS, MOST_ABSENT = 8, 400  # writers are left out a group at a time; groups tried times writers
# What is usual in other corpora, and how many works here outweigh that.
USUAL = {"retention": 0.6, "intrusion": 0.02**2, "nearest": 0.25, "spread": 0.02**2}
WORKS_TO_TRUST = 1
Tally = dict[str, Floats]  # for each figure of USUAL, (2, writers): its weight and its weighted sum


@dataclass(frozen=True, eq=False)
class Record:
    """How unseen works scored, for each writer. A share is of what a writer's known texts score."""

    tested: Floats  # how many of the writer's own
    retention: Floats  # the share that they kept
    usual: Floats  # the same over all writers
    intrusion: Floats  # the root mean square of what the other writers' works scored for them
    nearest: Floats  # the share that strangers' works reached with their nearest writer, over all writers
    spread: Floats  # the root mean square of what those scored for this writer


@dataclass(frozen=True, eq=False)
class Folds:
    blends: dict[int | None, Blend]  # by the fold held out; None holds out nothing
    tallies: dict[int, Tally]

    def record(self, held: int | None) -> Record:
        """A model that is tested on the fold `held` must not know how that fold scored."""
        pooled, own, weights = {}, {}, {}
        for name, usual in USUAL.items():
            kept = (tally[name] for fold, tally in self.tallies.items() if fold != held)
            weights[name], sums = sum(kept, np.zeros((2, len(self.blends[None].chance))))
            mean = (sums.sum() + WORKS_TO_TRUST * usual) / (weights[name].sum() + WORKS_TO_TRUST)
            pooled[name], own[name] = np.full(len(sums), mean), (sums + mean) / (weights[name] + 1)
        figures = own["retention"], pooled["retention"], own["intrusion"] ** 0.5, pooled["nearest"]
        return Record(weights["retention"], *figures, own["spread"] ** 0.5)


def folds_of(samples: Samples) -> Folds:
    folds: list[int] = np.unique(samples.fold_of).tolist()
    held = [None, *(fold for fold in folds if fold != NEVER)]
    solved = each(lambda fold: blend_of(samples, samples.fold_of != fold), held)
    blends = dict(zip(held, solved, strict=True))
    return Folds(blends, {fold: _tally(samples, fold, blends.get(fold, blends[None])) for fold in folds})


def _tally(samples: Samples, fold: int, blend: Blend) -> Tally:
    rows, writers = samples.fold_of == fold, np.arange(len(blend.chance))
    whose, work = np.unique(samples.writer_of[rows], return_inverse=True)
    sizes = (work == np.arange(len(whose))[:, None]) * samples.sizes[rows].astype(np.float32)
    amounts = sizes.sum(1)
    along, weights = (
        sizes @ samples.products[rows] @ blend.axes / amounts[:, None],
        amounts / (amounts + CHUNK),
    )
    among = partial(contrasts_of, blend.between, blend.between[None] * (1 - np.diag(blend.chance)))
    tally: Tally = {name: np.zeros((2, len(writers))) for name in USUAL}

    def scored(contrasts: Contrasts, works: Indices) -> tuple[Floats, Floats]:
        (scores,) = contrasts.scores(along[None, works])
        return scores, np.clip(scores / np.maximum(contrasts.own[0], 0.01), -0.5, 1.5)

    if fold != NEVER:
        scores, shares = scored(among(writers), np.arange(len(whose)))
        own = whose[:, None] == writers
        tally["retention"] += weights @ own, weights @ (own * shares)
        tally["intrusion"] += weights @ ~own, weights @ (~own * scores**2)
    for group in range(min(GROUPS, max(1, MOST_ABSENT // len(writers)))):
        works, others = np.flatnonzero(whose % GROUPS == group), writers[writers % GROUPS != group]
        if len(works) and len(others) > 1:
            scores, shares = scored(among(others), works)
            tally["nearest"][:, 0] += weights[works].sum(), weights[works] @ shares.max(1)
            tally["spread"][:, others] += [
                np.full(len(others), weights[works].sum()),
                weights[works] @ scores**2,
            ]
    return tally
