"""Scores to probabilities. `training/attribution.py` fits the shipped coefficients."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from inkseam.text.arrays import Floats, Indices

Context = dict[str, Floats | float]  # each broadcasts to passages x candidates

FILE = Path(__file__).with_name("calibration.json")
LONGEST = 12_000  # tokens; more of one text adds no certainty, since works differ as wholes
MOST_EXPONENT = 8


@dataclass(frozen=True)
class Curve:
    """A candidate's log likelihood ratio against an unknown writer is `slope * (score - threshold)`.

    The logarithms of both are linear in the context, so a higher score always counts for more.
    """

    slope: Mapping[str, float]
    threshold: Mapping[str, float]

    def __call__(self, scores: Floats, context: Context) -> Floats:
        slope, threshold = (
            np.exp(
                np.clip(sum(part[name] * context[name] for name in context), -MOST_EXPONENT, MOST_EXPONENT)
            )
            for part in (self.slope, self.threshold)
        )
        return slope * (scores - threshold)


@dataclass(frozen=True)
class Calibration:
    several: Curve  # candidates
    single: Curve


@cache
def shipped() -> Calibration:
    return Calibration(**{name: Curve(**curve) for name, curve in json.loads(FILE.read_bytes()).items()})


def length_context(tokens: Indices) -> Context:
    length = np.clip(tokens, 20, LONGEST)[:, None]
    return {"constant": 1.0, "length": np.log(length / 1200), "brevity": np.sqrt(300 / length)}


def prior(candidates: int) -> float:
    """Each candidate's probability before the text is read. The rest belongs to an unknown writer."""
    return 0.8 / candidates if candidates > 1 else 0.5


def probabilities(log_ratios: Floats) -> Floats:
    """Passages x candidates. What a row lacks of 1 belongs to an unknown writer."""
    count = log_ratios.shape[1]
    odds = log_ratios + np.log(prior(count) / (1 - count * prior(count)))
    return np.exp(odds - np.logaddexp(0, np.logaddexp.reduce(odds, 1, keepdims=True)))
