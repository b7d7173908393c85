"""The default method among two candidates or more: fit, validate, and weigh passages."""

from dataclasses import dataclass

import numpy as np

from inkseam.attribution.discriminant.calibration import Context
from inkseam.attribution.discriminant.calibration_features import Conditions, conditions_of
from inkseam.attribution.discriminant.chunks import chunks_of, excerpt
from inkseam.attribution.discriminant.cross_validation import Trials, run_trials
from inkseam.attribution.discriminant.feature_selection import Inventory, take_inventory
from inkseam.attribution.discriminant.profiles import Profiles, fit, samples_of
from inkseam.attribution.discriminant.training_set import A_TEXT, Shelf, sampled
from inkseam.text.arrays import Floats
from inkseam.text.tokens import Tokens

SURVEYED = 1_000_000  # tokens from which the habits are chosen
HABITS = 4_000  # of each kind
MOST_WEIGHTS = 2_500_000  # habits of a kind times authors


@dataclass(frozen=True, eq=False)
class Examiner:
    inventory: Inventory
    profiles: Profiles
    conditions: Conditions
    trials: list[Trials]

    def measure(self, tokens: Tokens) -> tuple[Floats, Context]:
        """One row of scores, and its context. Passages go one at a time, so none can sway another."""
        chunks = chunks_of([excerpt(tokens, A_TEXT)], self.inventory)
        scores = np.average(self.profiles.scores(chunks), 0, chunks.sizes)[None]
        return scores, self.conditions.context(scores, np.array([len(tokens)]))


def examine(shelf: Shelf) -> Examiner:
    surveyed = list(sampled(shelf.passages, shelf.author_of, SURVEYED).values())
    inventory = take_inventory(surveyed, min(HABITS, MOST_WEIGHTS // len(shelf.authors)))
    chunks = chunks_of(shelf.passages, inventory)
    samples = samples_of(chunks, shelf, inventory)
    profiles = fit(samples, chunks.centre, np.ones(len(samples.sizes), bool))
    trials = run_trials(shelf, inventory, chunks, samples)
    return Examiner(inventory, profiles, conditions_of(shelf, profiles.own, trials), trials)
