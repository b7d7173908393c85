"""Piecewise-linear weights, by which a linear model or a table follows a length."""

import numpy as np
from numpy.typing import ArrayLike

from inkseam.text.arrays import Floats


def blend(values: ArrayLike, first: float, ratio: float, knots: int) -> Floats:
    """Each value's weights on the knots `first * ratio ** k`, by its logarithm: (knots, values)."""
    position = np.clip(np.log(np.divide(values, first)) / np.log(ratio), 0, knots - 1)
    return np.maximum(0, 1 - np.abs(position - np.arange(knots)[:, None]))
