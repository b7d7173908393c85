"""What is known of a language: how its common words vary within one writer's work, and between writers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inkseam.breaches.semi_crf.curves import blend
from inkseam.breaches.semi_crf.passages import Passages
from inkseam.text.arrays import Floats, Indices, Keys, Mask, locate
from inkseam.text.tokens import Tokens
from inkseam.text.vocabulary import Vocabulary, keys_of

PAIRED = 150  # pairs are made of this many of the commonest forms, and of "any other form"
SIZES = (8, 2, 10)  # passages of 8, 16, ... 4,096 tokens have their own statistics


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The features are the `words` and marks, commonest first, and then the `pairs`."""

    words: tuple[str, ...]
    familiar: tuple[str, ...]  # the few thousand that most writers use; sharing any other links two passages
    pairs: Indices  # as numbered by `pair_numbers`
    mean: Floats  # (sizes, features): the square root of a count, in the average writer
    spread: Floats  # (sizes, features): its deviation within one writer's work
    registers: Floats  # (features, directions) along which one writer varies: dialogue, person, tense
    damping: Floats  # (directions,): how much of each to take out
    weights: Floats  # (features,): how well each tells writers apart
    voices: Floats  # (features, directions) along which the known writers differ

    @cached_property
    def forms(self) -> Keys:
        return keys_of(self.words)

    @cached_property
    def _familiar_keys(self) -> Keys:
        return np.sort(keys_of(self.familiar))

    def is_familiar(self, forms: Vocabulary) -> Mask:
        return locate(self._familiar_keys, forms.keys) >= 0

    def counts(self, passages: Passages) -> Floats:
        columns = form_columns(passages.tokens, self.forms)
        pair_column = np.full((PAIRED + 1) ** 2, -1, np.int32)
        pair_column[self.pairs] = np.arange(len(self.pairs))
        pairs = passages.tally(pair_column.take(pair_numbers(columns)), len(self.pairs), slice(1, None))
        return np.hstack([passages.tally(columns, len(self.forms)), pairs])

    def describe(self, counts: Floats, sizes: Indices) -> dict[str, Floats]:
        """How each passage departs from the average writer: three arrays of (passages, dimensions)."""
        expected = blend(sizes, *SIZES).T.astype(np.float32) @ self.mean
        beyond = sizes / np.clip(sizes, SIZES[0], SIZES[0] * SIZES[1] ** (SIZES[2] - 1))
        expected *= np.minimum(beyond, np.sqrt(beyond))[:, None]
        spread = blend([sizes.mean()], *SIZES).T.astype(np.float32) @ self.spread
        departure = (np.sqrt(counts) - expected) / spread
        register = departure @ self.registers
        style = (departure - (register * self.damping) @ self.registers.T) * np.sqrt(self.weights)
        return {"style": style, "voice": style @ self.voices, "register": register[:, :12]}


def form_columns(tokens: Tokens, forms: Keys) -> Indices:
    return tokens.vocabulary.columns(forms).take(tokens.ids)


def pair_numbers(columns: Indices) -> Indices:
    """A number for each token but the first, together with the one before it."""
    kinds = np.minimum(columns.view(np.uint32), PAIRED)  # -1 wraps round to "any other form"
    return kinds[:-1] * (PAIRED + 1) + kinds[1:]
