"""What a report may quote. Every piece of a text on its way to the site passes through a `Screen`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from inkseam.attribution.results import Verdict
from inkseam.breaches.results import Border, Segmentation
from inkseam.features.table import frequency_table
from inkseam.reading.document import Document
from inkseam.settings import Selection
from inkseam.text.arrays import Indices, Keys, code_points
from inkseam.text.tokens import tokenise

# Without text, a word is shown only if it is common by all of these tests, and no name.
COMMONEST = 500
COMMONEST_WITHOUT_CAPITALS = 50  # in scripts, or lower-cased texts, where no capital marks a name
MOST_LOWER_CASE = 0.995  # of all uses; texts with more have lost their capitals
FEWEST_USES = 20
LEAST_SPREAD = 0.25  # of the documents
LEAST_LOWER_CASE = 0.3  # of its uses
LONGEST_PHRASE = 2
FRAGMENTS = ("char-4grams", "word-endings")


@dataclass(frozen=True)
class Screen:
    common: frozenset[str] | None = None  # None lets everything through

    @property
    def open(self) -> bool:
        return self.common is None

    def quote(self, document: Document, start: int, end: int) -> str:
        """A span of the text, of the same length in a browser as here."""
        return document.text[start:end].replace("\r", " ").replace("\0", " ") if self.open else ""

    def shows(self, label: str, family: str = "words") -> bool:
        if self.common is None or family == "word-lengths":
            return True
        pieces = label.split() if family in FRAGMENTS else _words(label)
        if len(pieces) > LONGEST_PHRASE or any(map(str.isdigit, label)):
            return False
        if family in FRAGMENTS:
            return all(any(piece in word for word in self.common) for piece in pieces)
        return label in self.common or self.common.issuperset(pieces)

    def labels(self, features: Sequence[str], family: str = "words") -> list[str | None]:
        """The features, with None in place of each that is withheld."""
        return [label if self.shows(label, family) else None for label in features]

    def segmentation(self, found: Segmentation) -> Segmentation:
        return replace(
            found,
            borders=tuple(map(self._border, found.borders)),
            candidates=tuple(map(self._border, found.candidates)),
        )

    def verdict(self, verdict: Verdict) -> Verdict:
        return replace(verdict, clues=tuple(clue for clue in verdict.clues if self.shows(clue.label)))

    def _border(self, border: Border) -> Border:
        habits = (habit for habit in border.habits if habit.kind == "measure" or self.shows(habit.label))
        return replace(border, habits=tuple(habits))


@lru_cache(1 << 16)
def _words(label: str) -> list[str]:
    tokens = tokenise(label)
    return tokens[tokens.is_word].forms()


def screen_for(documents: Sequence[Document], text: bool) -> Screen:
    """An open screen, or without `text` one that passes only the documents' common words."""
    if text:
        return Screen()
    table = frequency_table([document.tokens for document in documents], Selection(top=COMMONEST))
    lower = sum(_lower_case_uses(document, table.keys) for document in documents)
    uses = table.counts.sum(0)
    spread = (table.counts > 0).sum(0) >= max(LEAST_SPREAD * len(documents), min(2, len(documents)))
    lower_cased = np.sum(lower) > MOST_LOWER_CASE * uses.sum()
    unnamed = [
        rank < COMMONEST_WITHOUT_CAPITALS
        if lower_cased or word == word.upper()
        else share >= LEAST_LOWER_CASE or word == "i"
        for rank, (word, share) in enumerate(zip(table.features, lower / uses, strict=True))
    ]
    kept = np.flatnonzero(spread & (uses >= FEWEST_USES) & np.array(unnamed, bool))
    return Screen(frozenset(table.features[column] for column in kept))


def _lower_case_uses(document: Document, keys: Keys) -> Indices:
    tokens, vocabulary = document.tokens, document.tokens.vocabulary
    columns = vocabulary.columns(keys).take(tokens.ids)
    as_counted = (
        code_points(document.text).take(tokens.starts) == vocabulary.codes[vocabulary.starts][tokens.ids]
    )
    return np.bincount(columns[as_counted & (columns >= 0)], minlength=len(keys))
