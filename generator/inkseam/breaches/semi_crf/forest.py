"""Boosted decision trees, each of which asks the same few questions of every case."""

from dataclasses import dataclass

import numpy as np

from inkseam.features.network import Features, check_names, table
from inkseam.text.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class Forest:
    asked: Indices  # (trees, depth): the feature that each question is about
    limits: Floats  # (trees, depth): is it above this?
    leaves: Floats  # (trees, 2 ** depth): log odds, by the answers read as a binary number
    names: tuple[str, ...] = ()  # of the features that it learned from

    def __call__(self, rows: Floats) -> Floats:
        """Log odds for each row of (cases, features)."""
        reached = (rows[:, self.asked] > self.limits) @ 2 ** np.arange(self.asked.shape[1])
        return self.leaves[np.arange(len(self.leaves)), reached].sum(1, dtype=float)

    def log_odds(self, features: Features) -> Floats:
        check_names(self.names, features)
        return self(table(features))
