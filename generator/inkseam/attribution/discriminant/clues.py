"""The common words, marks and pairs that weigh most for and against the first candidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from inkseam.attribution.discriminant.feature_selection import (
    WORK_BITS,
    WRITERS_VIEWS,
    FeatureSet,
    Listing,
    mean_root,
)
from inkseam.attribution.discriminant.model import Model
from inkseam.attribution.discriminant.training_set import TrainingSet
from inkseam.attribution.results import Clue
from inkseam.attribution.sampling import A_TEXT, CHUNK, excerpt
from inkseam.features.families import Occurrences
from inkseam.features.table import spellings
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices, Mask, chain
from inkseam.text.tokens import Tokens

SHOWN = 500, 300  # how many of the commonest tokens, and pairs, may be clues; rare words are not style
FOR, AGAINST = 10, 5
RIVALS = 3


@dataclass(frozen=True, eq=False)
class Evidence:
    authors: tuple[str, ...]
    listings: tuple[Listing, ...]
    labels: tuple[str, ...]
    editorial: Mask
    rates: Floats  # writers x habits, in 1,000 words
    sway: Floats  # writers x habits: how much one more use in 1,000 words adds to the score

    def clues(self, tokens: Tokens, order: Indices) -> tuple[Clue, ...]:
        """For the first candidate of `order` against the next. Weights are percentages of the strongest."""
        counts = _counts(self.listings, excerpt(tokens, A_TEXT))
        rates = 1000 * counts[:-1] / max(1, int(counts[-1]))
        own = self.rates[order[0]]
        if len(self.rates) > 1:  # a single candidate's rival is the average reference writer
            rivals = order[1:2] if len(order) > 1 else slice(1, None)
            rival, sway = self.rates[rivals].mean(0), self.sway[order[0]] - self.sway[rivals].mean(0)
            # A weight that only offsets other habits cannot be checked against the rates, so it is not shown.
            weights = (rates - (own + rival) / 2) * sway * (sway * (own - rival) > 0)
        else:  # with nobody else, a habit speaks for the candidate if it is nearer than chance would put it
            chance = own * 1000 / min(tokens.word_count, 2000) + 1
            weights = np.sqrt(own / (own + 10)) * (1 - np.abs(rates - own) / np.sqrt(chance))
        weights = np.round(100 * weights / max(np.abs(weights).max(initial=0), 1e-12))
        ranked = np.argsort(-weights, kind="stable")
        chosen = [*ranked[weights[ranked] > 0][:FOR], *ranked[weights[ranked] < 0][-AGAINST:]]
        return tuple(
            Clue(
                self.labels[habit],
                float(weights[habit]),
                round(float(rates[habit]), 2),
                {self.authors[a]: round(float(self.rates[a, habit]), 2) for a in order[:RIVALS]},
                bool(self.editorial[habit]),
            )
            for habit in chosen
        )


def evidence_of(known: TrainingSet, features: FeatureSet, model: Model) -> Evidence:
    listings = features.listings[:2]
    sizes = [min(len(listing), most) for listing, most in zip(listings, SHOWN, strict=True)]
    labels = [
        label
        for length, (listing, size) in enumerate(zip(listings, sizes, strict=True), 1)
        for label in spellings(known.passages, partial(_runs, length), listing.keys[:size])
    ]
    counts = np.zeros((known.writers, len(labels) + 1))
    np.add.at(counts, known.writer_of, each(partial(_counts, listings), known.passages))
    rates = 1000 * counts[:, :-1] / np.maximum(counts[:, -1:], 1)

    columns = features.columns[np.r_[: sizes[0], len(listings[0]) : len(listings[0]) + sizes[1]]]
    expected = features.rates[columns] * CHUNK
    slopes = features.weights[columns] * (mean_root(1.1 * expected) - mean_root(expected)) / expected
    sway = model.contrasts.weights.T @ model.profiles.axes[:, columns] * slopes
    return Evidence(
        known.authors, listings, tuple(labels), columns >= features.edges[WRITERS_VIEWS], rates, sway
    )


def _runs(length: int, tokens: Tokens) -> Occurrences:
    keys = tokens.keys if length == 1 else chain(tokens.keys[:-1], tokens.keys[1:])
    return Occurrences(
        keys >> WORK_BITS, lambda i: " ".join(tokens.vocabulary[n] for n in tokens.ids[i : i + length])
    )


def _counts(listings: Sequence[Listing], tokens: Tokens) -> Indices:
    """Of the habits that may be clues, and last of all words."""
    counts = [
        np.bincount(listing.find(_runs(length, tokens).keys << WORK_BITS)[1], minlength=len(listing))[:most]
        for length, (listing, most) in enumerate(zip(listings, SHOWN, strict=True), 1)
    ]
    return np.concatenate([*counts, [tokens.word_count]])
