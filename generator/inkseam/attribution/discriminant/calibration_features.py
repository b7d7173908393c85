"""What a corpus's own trials say about how its scores should be read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkseam.attribution.discriminant.calibration import Context, length_context
from inkseam.attribution.discriminant.cross_validation import Trials
from inkseam.attribution.discriminant.feature_selection import CHUNK
from inkseam.attribution.discriminant.training_set import Shelf
from inkseam.text.arrays import Floats, Indices

# What is usual in other corpora, and how many of this one's authors or works it takes to outweigh that.
USUAL_RETENTION, WORKS_TO_TRUST = 0.55, 6
USUAL_CHUNK_SPREAD, AUTHORS_TO_TRUST = 0.016, 4


@dataclass(frozen=True, eq=False)
class Conditions:
    own: Floats  # what each candidate's known texts score
    works: Indices
    words: Floats
    retention: float  # the share of `own` that a held-out work scores
    leanings: Floats  # by how much each candidate's share exceeds that
    held_works: int
    stranger_variance: Floats  # of an unknown writer's scores: between works, and between chunks

    def context(self, scores: Floats, tokens: Indices) -> Context:
        """For passages x candidates. The divisors only bring each term near 0 in a usual corpus."""
        count, level = len(self.own), self.own.mean()
        spread = np.sqrt(self.stranger_variance[0] + self.stranger_variance[1] * CHUNK / tokens)[:, None]
        trust = self.held_works / (self.held_works + 15)
        losers = np.sort(scores, 1)[:, :-1].var(1, keepdims=True)
        scarcity = np.sqrt(1000 / np.maximum(self.words, 300))
        return length_context(tokens) | {
            "candidates": np.log(count / 6),
            "level": np.log(level / 0.1),
            "own level": np.log(self.own / level),
            "retention": np.log(self.retention / USUAL_RETENTION),
            "own leaning": self.leanings,
            "stranger spread": np.log(spread / 0.02),
            "losers' spread": (count > 3) * np.log((count * losers / spread**2 + 3) / (count + 3)),
            "trust": trust,
            "trusted level": trust * np.log(max(self.retention * level, 0.01) / 0.07),
            "trusted spread": trust * np.log(spread / 0.02),
            "few works": np.mean(1 / self.works),
            "own few works": 1 / self.works,
            "few words": scarcity.mean(),
            "own few words": scarcity,
        }

    def during(self, fold: Trials, shelf: Shelf) -> "Conditions":
        """As they stood in one fold. The leanings go, for they were learned from its very passages."""
        works, words = shelf.works(~fold.held), shelf.words(~fold.held)
        own, kept = _positive(fold.own), fold.authors
        return replace(self, own=own, works=works[kept], words=words[kept], leanings=0 * own)


def conditions_of(shelf: Shelf, own: Floats, trials: Sequence[Trials]) -> Conditions:
    own, works = _positive(own), shelf.works()
    present, absent = ([fold for fold in trials if fold.absent == wanted] for wanted in (False, True))

    variance = np.array([0.5 * own.mean() ** 2 / len(own) ** 1.2, USUAL_CHUNK_SPREAD**2])
    if absent:
        variance += (_stranger_variance(absent) - variance) * len(own) / (len(own) + AUTHORS_TO_TRUST)

    scored, expected = np.zeros((2, len(own)))
    for fold in present:
        author, weights = shelf.author_of[fold.texts], np.minimum(fold.tokens, 2 * CHUNK)
        scored += np.bincount(author, weights * fold.scores[np.arange(len(author)), author], len(own))
        expected += np.bincount(author, weights * _positive(fold.own)[author], len(own))
    held = int(works[expected > 0].sum())
    found = scored.sum() / expected.sum() if held else USUAL_RETENTION
    retention = np.average([np.clip(found, 0.05, 1.3), USUAL_RETENTION], weights=[held, WORKS_TO_TRUST])
    leanings = np.clip((scored - found * expected) / (expected + 1e-9), -0.7, 0.7)
    return Conditions(own, works, shelf.words(), float(retention), leanings, held, variance)


def _positive(own: Floats) -> Floats:
    return np.maximum(own, 0.2 * max(own.mean(), 0.01))


def _stranger_variance(absent: Sequence[Trials]) -> Floats:
    """Fit `a + b / chunks` to the squared scores of absent authors' passages."""
    squares = np.concatenate([(fold.scores**2).mean(1) for fold in absent])
    tokens = np.concatenate([fold.tokens for fold in absent])
    terms = np.c_[np.ones(len(tokens)), CHUNK / tokens]
    rough = terms @ [0.3, 1]
    return np.maximum(np.linalg.lstsq(terms / rough[:, None], squares / rough)[0], 0)
