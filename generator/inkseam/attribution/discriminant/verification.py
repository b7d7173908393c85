"""The default method with one candidate: does a text use as many of their habits as their other works do?

With no rival to contrast them with, this is a far weaker test, and its calibration says so.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.attribution.discriminant.calibration import Context, length_context
from inkseam.attribution.discriminant.chunks import chunks_of, excerpt
from inkseam.attribution.discriminant.decisions import Rules
from inkseam.attribution.discriminant.feature_selection import Inventory, take_inventory
from inkseam.attribution.discriminant.training_set import Shelf, sampled
from inkseam.attribution.results import Validation
from inkseam.text.arrays import Floats
from inkseam.text.tokens import Tokens

READ = 200_000  # tokens of the known texts
A_TEXT = 24_000
HABITS = 1_000  # of each kind
BAR = 0.9
MOST_RATIO = 20


@dataclass(frozen=True, eq=False)
class Verifier:
    folds: list[tuple[Inventory, float]]  # the habits of all works but some, and the familiarity of those
    works: int
    words: float

    def measure(self, tokens: Tokens) -> tuple[Floats, Context]:
        """A score of about 1 for the candidate's own texts, and its context."""
        passage = excerpt(tokens, A_TEXT)
        score = np.mean([_familiarity([passage], inventory) / usual for inventory, usual in self.folds])
        context = {"few works": 1 / self.works, "few words": np.sqrt(1000 / max(self.words, 300))}
        return np.array([[score]]), length_context(np.array([len(tokens)])) | context


def verifier_of(shelf: Shelf) -> Verifier:
    """It has no folds, and can measure nothing, unless the author has two works."""
    read, folds = sampled(shelf.passages, shelf.author_of, READ), []
    for fold in np.unique(shelf.fold_of):
        held = [passage for text, passage in read.items() if shelf.fold_of[text] == fold]
        if kept := [passage for text, passage in read.items() if shelf.fold_of[text] != fold]:
            inventory = take_inventory(kept, HABITS)
            folds += [(inventory, _familiarity(held, inventory))] if held else []
    return Verifier(folds, int(shelf.works()[0]), float(shelf.words()[0]))


def single_rules(shelf: Shelf) -> Rules:
    return Rules(shelf.authors, shelf.words(), np.zeros(1), np.array([BAR]), BAR, 1 / MOST_RATIO, MOST_RATIO)


def single_report(shelf: Shelf, verifier: Verifier) -> Validation:
    used = (
        "The author's works were held out in turn to see how much they vary, and a shipped calibration from "
        f"other corpora turns the comparison into a probability. Ratios are capped at {MOST_RATIO}."
        if verifier.folds
        else "One work cannot show how much a style varies, so no verdict is given."
    )
    return Validation(f"With one known author, accuracy cannot be measured here. {used}", shelf.authors)


def _familiarity(passages: Sequence[Tokens], inventory: Inventory) -> float:
    """The habits that turn up in the passages' chunks, against those that their rates lead one to expect."""
    chunks = chunks_of(passages, inventory)
    found = inventory.weights[chunks.habits.indices].sum(dtype=float)
    expected = (-np.expm1(-np.outer(chunks.sizes, inventory.rates)) @ inventory.weights).sum()
    return float((found + 1e-3) / (expected + 1e-3))
