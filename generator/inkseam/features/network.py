"""A neural network with one hidden layer, small enough to run on numpy."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from inkseam.errors import InkseamError
from inkseam.text.arrays import Floats

Features = Mapping[str, np.ndarray | np.floating | float]  # by name: a value for each case, or one for all


@dataclass(frozen=True, eq=False)
class Network:
    inner: Floats  # (features + 1, units); the last row is the bias
    outer: Floats  # (units + 1,)
    names: tuple[str, ...] = ()  # of the features that it learned from

    def hidden(self, rows: Floats) -> Floats:
        return np.maximum(0, rows @ self.inner[:-1] + self.inner[-1])

    def __call__(self, rows: Floats) -> Floats:
        """Log odds for each row of (cases, features)."""
        return self.hidden(rows) @ self.outer[:-1] + self.outer[-1]

    def log_odds(self, features: Features) -> Floats:
        """For each case. Any features but those that it learned from are refused."""
        check_names(self.names, features)
        return self(table(features))


def table(features: Features) -> Floats:
    """(cases, features)."""
    columns = np.empty((len(features), max(getattr(column, "size", 1) for column in features.values())))
    for number, column in enumerate(features.values()):
        columns[number] = column
    return columns.T


def check_names(learned: tuple[str, ...], given: Iterable[str]) -> None:
    if learned != (given := tuple(given)):
        old, new = next(pair for pair in zip_longest(learned, given) if pair[0] != pair[1])
        raise InkseamError(f"the weights expect the feature {old!r} where there is {new!r}; train them again")


def probability(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
