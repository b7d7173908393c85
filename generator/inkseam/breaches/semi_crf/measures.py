"""Habits that can be counted in the same way in every language."""

import numpy as np

from inkseam.breaches.semi_crf.passages import Passages
from inkseam.text.arrays import Floats, Indices
from inkseam.text.vocabulary import keys_of

MARKS = '"?!.,;:—…('
_MARK_KEYS = keys_of(MARKS)
_WORD_SHAPES = np.array([0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7])  # by letters; the last stands for longer too
_SENTENCE_LIMITS = [6, 12, 20, 32, 50]
LABELS = (
    *MARKS,
    "other marks",
    *(f"words of {letters}" for letters in ("one letter", "two letters", "three letters", "four letters")),
    *(f"words of {letters} letters" for letters in ("5 or 6", "7 or 8", "9 or 10", "over 10")),
    *(f"sentences of {size} words and marks" for size in ("1–5", "6–11", "12–19", "20–31", "32–49", "50+")),
    "capitalised words",
    "words with a hyphen",
    "words with an apostrophe",
    "words used only once",
)
SHAPES = len(MARKS) + 9
SPEECH = [LABELS.index(label) for label in ('"', "?", "!", ".", "capitalised words")]


def shapes(passages: Passages) -> Indices:
    """For each form, its number among the first `SHAPES` labels."""
    forms = passages.tokens.vocabulary
    marks = forms.columns(_MARK_KEYS)
    words = len(MARKS) + 1 + _WORD_SHAPES.take(passages.letters, mode="clip")
    return np.where(forms.is_word, words, np.where(marks < 0, len(MARKS), marks))


def measure(passages: Passages) -> Floats:
    """Counts (passages, labels)."""
    tokens, forms, starts = passages.tokens, passages.tokens.vocabulary, passages.sentences
    lengths = np.searchsorted(_SENTENCE_LIMITS, np.diff(starts, append=len(tokens)), "right")
    hyphens, apostrophes = (np.append(0, np.cumsum(forms.codes == ord(mark))) for mark in "-'")
    kind = np.select(
        [
            hyphens[forms.ends] > hyphens[forms.starts],
            apostrophes[forms.ends] > apostrophes[forms.starts],
            (tokens.counts == 1) & forms.is_word,
        ],
        [1, 2, 3],
    )
    both = passages.tally((4 * shapes(passages) + kind).take(tokens.ids), 4 * SHAPES).reshape(-1, SHAPES, 4)
    return np.column_stack(
        [
            both.sum(2),
            passages.tally(lengths, len(_SENTENCE_LIMITS) + 1, starts),
            np.add.reduceat(passages.capitals, passages.edges[:-1], dtype=np.float32),
            both.sum(1)[:, 1:],
        ]
    )
