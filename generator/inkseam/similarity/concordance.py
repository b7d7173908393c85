"""Where words occur, and how often in each group of texts."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_array, csr_array

from inkseam.text.arrays import Indices, Keys, locate
from inkseam.text.tokens import Tokens

EXAMPLES = 4


def word_counts(texts: Sequence[Tokens], keys: Keys) -> csr_array:
    """Texts x keys. Each text's own forms are looked up: a short one has far fewer than there are keys."""
    order = np.argsort(keys).astype(np.int32)
    ascending, columns, counts = keys[order], [], []
    for tokens in texts:
        places = locate(ascending, tokens.vocabulary.keys)
        used = (places >= 0) & (tokens.counts > 0)
        columns.append(order[places[used]])
        counts.append(tokens.counts[used].astype(np.int32))
    edges = np.cumsum([0, *map(len, columns)])
    return csr_array((np.concatenate(counts), np.concatenate(columns), edges), (len(texts), len(keys)))


def examples(
    texts: Sequence[Tokens], keys: Keys, counts: csr_array, groups: Sequence[Sequence[int]]
) -> list[list[tuple[int, int]]]:
    """For each key a few (text, token) places, from the groups that use it most and their fullest texts."""
    rows = _sources(texts, counts, groups)
    places = np.full((len(keys), EXAMPLES), -1)
    slots = np.argsort(rows, axis=None, kind="stable")[np.count_nonzero(rows < 0) :]
    wanted, firsts = np.unique(rows.flat[slots], return_index=True)
    for row, own in zip(wanted.tolist(), np.split(slots, firsts[1:]), strict=False):
        column, turn = np.divmod(own, EXAMPLES)
        tokens = texts[row]
        forms = tokens.vocabulary.find(keys[column])
        # Sorted by form, the tokens of each key form one run; successive turns take later ones.
        order, run = np.argsort(tokens.ids, kind="stable"), tokens.counts[forms]
        ends = np.cumsum(tokens.counts)[forms]
        places[column, turn] = order[ends - run + (2 * turn + 1) * run // (2 * EXAMPLES)]
    return [
        list(dict.fromkeys((row, at) for row, at in zip(*found, strict=True) if row >= 0))
        for found in zip(rows.tolist(), places.tolist(), strict=True)
    ]


def _sources(texts: Sequence[Tokens], counts: csr_array, groups: Sequence[Sequence[int]]) -> Indices:
    """Keys x `EXAMPLES`: the fullest text of each keenest group, or -1 where no text has the key."""
    size = counts.shape[1]
    best, fullest = np.zeros((size, EXAMPLES)), np.full((size, EXAMPLES), -1)
    for group in groups:
        rows, block = np.array(group), counts[list(group)].tocsc()
        rates = block.sum(0) / max(sum(len(texts[row]) for row in group), 1)
        keen = np.flatnonzero(rates > best[:, -1])
        rivals = np.column_stack([best[keen], rates[keen]])
        order = np.argsort(-rivals, axis=1, kind="stable")[:, :EXAMPLES]
        best[keen] = np.take_along_axis(rivals, order, 1)
        fullest[keen] = np.take_along_axis(
            np.column_stack([fullest[keen], rows[_fullest(block)[keen]]]), order, 1
        )
    # Where fewer groups than `EXAMPLES` use a word, they take turns.
    turns = np.arange(EXAMPLES) % np.maximum((best > 0).sum(1, keepdims=True), 1)
    return np.take_along_axis(fullest, turns, 1)


def _fullest(block: csc_array) -> Indices:
    """For each column, the first row that has its largest count."""
    height, used = block.shape[0], np.flatnonzero(np.diff(block.indptr))
    ranked = block.data.astype(np.int64) * height + (height - 1 - block.indices)
    rows = np.zeros(block.shape[1], int)
    rows[used] = height - 1 - np.maximum.reduceat(ranked, block.indptr[used]) % height
    return rows
