"""Where words occur, and how often in each group of texts."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from inkseam.text.arrays import Indices, Keys
from inkseam.text.tokens import Tokens

EXAMPLES = 4


def word_counts(texts: Sequence[Tokens], keys: Keys) -> Indices:
    """Texts x keys."""
    counts = np.zeros((len(texts), len(keys)), np.int32)
    for row, tokens in zip(counts, texts, strict=True):
        row[:] = np.pad(tokens.counts, (0, 1))[tokens.vocabulary.find(keys)]
    return counts


def examples(
    texts: Sequence[Tokens], keys: Keys, counts: Indices, groups: Sequence[Sequence[int]]
) -> list[list[tuple[int, int]]]:
    """For each key a few (text, token) places, from the groups that use it most and their fullest texts."""
    members = [np.array(group) for group in groups]
    fullest = np.array([rows[counts[rows].argmax(0)] for rows in members])
    rates = np.array([counts[rows].sum(0) / max(sum(len(texts[row]) for row in rows), 1) for rows in members])
    # Where fewer groups than `EXAMPLES` use a word, they take turns.
    turns = np.arange(EXAMPLES)[:, None] % np.maximum((rates > 0).sum(0), 1)
    keenest = np.take_along_axis(np.argsort(-rates, axis=0, kind="stable"), turns, 0)
    wanted = defaultdict(list)
    for turn, rows in enumerate(np.take_along_axis(fullest, keenest, 0).tolist()):
        for column, row in enumerate(rows):
            wanted[row].append((turn, column))

    places = np.full((len(keys), EXAMPLES, 2), -1)
    for row, slots in wanted.items():
        turn, column = np.array([slot for slot in slots if counts[row, slot[1]]], int).reshape(-1, 2).T
        # Sorted by column, the tokens of each key form one run; successive turns take later ones.
        columns = texts[row].vocabulary.columns(keys).astype(np.min_scalar_type(-len(keys) - 1))
        order = np.argsort(columns.take(texts[row].ids), kind="stable")
        ends = len(order) - counts[row].sum() + np.cumsum(counts[row])
        run = counts[row, column]
        places[column, turn, 0] = row
        places[column, turn, 1] = order[ends[column] - run + (2 * turn + 1) * run // (2 * EXAMPLES)]
    return [list(dict.fromkeys((row, at) for row, at in found if row >= 0)) for found in places.tolist()]
