"""The words, marks and measures that differ most across a border."""

from dataclasses import replace

import numpy as np

from inkseam.breaches.results import Habit
from inkseam.breaches.semi_crf.passages import Passages, cut
from inkseam.reading.document import Document

WORDS, MARKS = 6, 2
LEAST_GAP = 1.5  # in standard errors; a smaller difference is not worth showing


def habits_across(document: Document, start: int, border: int, end: int) -> tuple[Habit, ...]:
    """How the text from offset `start` to `border` differs from that which follows up to `end`."""
    first, at, last = document.tokens.starts.searchsorted(np.array([start, border, end], np.int32)).tolist()
    if not first < at < last:
        return ()
    return habits(cut(replace(document, tokens=document.tokens[first:last])), 0, at - first, last - first)


def habits(passages: Passages, start: int, border: int, end: int) -> tuple[Habit, ...]:
    """How tokens `start:border` differ from `border:end`. Names are left out: they show the subject."""
    forms, ids = passages.tokens.vocabulary, passages.tokens.ids
    counts = np.array(
        [np.bincount(side, minlength=len(forms)) for side in (ids[start:border], ids[border:end])]
    )
    used = np.flatnonzero(counts[0] + counts[1] > 2)
    words = np.maximum(counts @ forms.is_word, 1)
    rates = counts[:, used] / words[:, None]
    gaps = np.abs(rates[0] - rates[1]) / np.sqrt((words @ rates + 1) / words.prod())

    found = []
    for kind, chosen, most in (
        ("word", forms.is_word & ~passages.is_name, WORDS),
        ("mark", ~forms.is_word, MARKS),
    ):
        clear = np.flatnonzero(chosen[used] & (gaps >= LEAST_GAP))
        for number in clear[np.argsort(-gaps[clear].round(9), kind="stable")[:most]]:
            found.append(Habit(kind, forms[used[number]], *(1000 * rates[:, number]).round(1).tolist()))
    letters = (counts @ ((forms.ends - forms.starts) * forms.is_word) / words).tolist()
    sentences = (words / np.diff(np.searchsorted(passages.sentences, [start, border, end])).clip(1)).tolist()
    return (
        *found,
        Habit("measure", "sentence length", round(sentences[0], 1), round(sentences[1], 1), "words"),
        Habit("measure", "word length", round(letters[0], 2), round(letters[1], 2), "letters"),
    )
