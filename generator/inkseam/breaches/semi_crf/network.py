"""A neural network with one hidden layer, small enough to run on numpy."""

from dataclasses import dataclass

import numpy as np

from inkseam.text.arrays import Floats


@dataclass(frozen=True, eq=False)
class Network:
    inner: Floats  # (features + 1, units); the last row is the bias
    outer: Floats  # (units + 1,)

    def hidden(self, features: Floats) -> Floats:
        return np.maximum(0, features @ self.inner[:-1] + self.inner[-1])

    def __call__(self, features: Floats) -> Floats:
        """Log odds for each row of (cases, features)."""
        return self.hidden(features) @ self.outer[:-1] + self.outer[-1]


def probability(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
