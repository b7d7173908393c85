"""Known passages scored as if they were questioned, with their work or their author held out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from inkseam.attribution.discriminant.chunks import Chunks, chunks_of
from inkseam.attribution.discriminant.feature_selection import CHUNK, Inventory
from inkseam.attribution.discriminant.profiles import Samples, fit
from inkseam.attribution.discriminant.training_set import FOLDS, Shelf, spaced
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices, Mask, firsts, ranges

WHOLE = 0  # the length of a trial on all that is read of a text
SHORT_LENGTHS = (120, 300)  # in tokens; these passages are counted anew
LONG_LENGTHS = (CHUNK, 2 * CHUNK, 4 * CHUNK, 10 * CHUNK, 40 * CHUNK)
MOST_TEXTS = 3_000
MOST_SHORT = 400
FROM_A_TEXT = 10  # trials of each length
AUTHOR_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Trials:
    """The passages of one fold."""

    held: Mask  # the texts on the shelf that were held out
    authors: Indices  # the candidates in this fold
    own: Floats  # what their known texts score
    scores: Floats  # passages x candidates
    texts: Indices  # the place on the shelf of each passage's text
    lengths: Indices  # one of the lengths above
    tokens: Indices
    words: Indices
    absent: bool  # the passages' authors are no candidates


def run_trials(shelf: Shelf, inventory: Inventory, chunks: Chunks, samples: Samples) -> list[Trials]:
    texts = np.flatnonzero(~shelf.contested)
    texts = texts[spaced(len(texts), MOST_TEXTS)]
    short = {length: _short(shelf, inventory, texts, length) for length in SHORT_LENGTHS}
    trial = partial(_fold, chunks, {k: v for k, v in short.items() if v}, samples, texts)
    return each(trial, [fold for fold in _folds(shelf, samples) if fold[0][texts].any()], "Validating")


def _folds(shelf: Shelf, samples: Samples) -> Iterator[tuple[Mask, Mask, bool]]:
    """The texts held out, the samples kept, and whether whole authors are held out."""
    for fold in range(FOLDS):
        yield shelf.fold_of == fold, samples.fold_of != fold, False
    for fold in range(AUTHOR_FOLDS if len(shelf.authors) > 2 else 0):
        yield shelf.author_of % AUTHOR_FOLDS == fold, samples.author_of % AUTHOR_FOLDS != fold, True


def _short(shelf: Shelf, inventory: Inventory, texts: Indices, length: int) -> tuple[Chunks, Indices] | None:
    """Short passages from across the texts, and the text that each is from."""
    places = [
        (text, int(start) * length)
        for text in texts.tolist()
        for start in spaced(len(shelf.passages[text]) // length, FROM_A_TEXT)
    ]
    places = [places[number] for number in spaced(len(places), MOST_SHORT)]
    if not places:
        return None
    passages = [shelf.passages[text][start : start + length] for text, start in places]
    return chunks_of(passages, inventory), np.array([text for text, _ in places])


def _fold(
    chunks: Chunks,
    short: dict[int, tuple[Chunks, Indices]],
    samples: Samples,
    texts: Indices,
    fold: tuple[Mask, Mask, bool],
) -> Trials:
    held, kept, absent = fold
    profiles, parts = fit(samples, chunks.centre, kept), []
    for length, (passages, text_of) in short.items():
        some = passages[np.flatnonzero(held[text_of])]
        named = np.full(len(some.sizes), length)
        parts.append((profiles.scores(some), text_of[some.passages], named, some.sizes, some.words))

    some = chunks[np.flatnonzero(np.isin(chunks.passages, texts[held[texts]]))]
    columns = profiles.scores(some) * some.sizes[:, None], some.sizes, some.words
    running = [np.insert(column.cumsum(0), 0, 0, axis=0) for column in columns]
    for length, starts, ends in _runs(some.passages):
        sums, tokens, words = (total[ends] - total[starts] for total in running)
        named = np.full(len(starts), length)
        parts.append((sums / tokens[:, None], some.passages[starts], named, tokens, words))
    scores, text_of, lengths, tokens, words = map(np.concatenate, zip(*parts, strict=True))
    return Trials(held, profiles.authors, profiles.own, scores, text_of, lengths, tokens, words, absent)


def _runs(text_of: Indices) -> Iterator[tuple[int, Indices, Indices]]:
    """For each length, where evenly spaced runs of chunks start and end within their texts."""
    heads = np.flatnonzero(firsts(text_of))
    sizes = np.diff(heads, append=len(text_of))
    yield WHOLE, heads, heads + sizes
    for length in LONG_LENGTHS:
        run = length // CHUNK
        counts = np.minimum(sizes // run, FROM_A_TEXT)
        head, size, count = (np.repeat(column, counts) for column in (heads, sizes, counts))
        starts = head + (2 * ranges(0 * counts, counts) + 1) * (size // run) // (2 * count) * run
        yield length, starts, starts + run
