"""The known texts of one language: whose they are, which belong together, and how much of each is read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.attribution.discriminant.chunks import excerpt
from inkseam.attribution.discriminant.doubles import Doubles, doubles_among
from inkseam.attribution.discriminant.feature_selection import CHUNK
from inkseam.reading.copies import families, overlaps
from inkseam.reading.document import Document
from inkseam.text.arrays import Floats, Indices, Mask
from inkseam.text.tokens import Tokens

FOLDS = 4
MOST_TOKENS = 4_000_000  # of all the known texts
AN_AUTHOR = 20_000  # tokens that each author may have, however many authors there are
A_TEXT = 150_000


@dataclass(frozen=True, eq=False)
class Shelf:
    """Texts in order of author and fold. A work is a text together with its copies and parts."""

    authors: tuple[str, ...]
    documents: tuple[Document, ...]
    passages: tuple[Tokens, ...]  # what is read of each document
    author_of: Indices
    work_of: Indices
    fold_of: Indices  # the fold in which a text is held out; -1 where its author has nothing else
    contested: Mask  # the text shares passages with another author's, so it cannot test anything

    word_counts: Indices  # of the passages
    tokens: int  # in all the known texts, read or not
    profile_of: dict[str, int]  # every candidate's place among `authors`; those with the same texts share one
    doubles: Doubles

    def works(self, kept: Mask | slice = slice(None)) -> Indices:
        """How many each author has, among the `kept` texts."""
        pairs = np.unique(np.c_[self.author_of, self.work_of][kept], axis=0)
        return np.bincount(pairs[:, 0], minlength=len(self.authors))

    def words(self, kept: Mask | slice = slice(None)) -> Floats:
        """How many are read of each author, among the `kept` texts."""
        return np.bincount(self.author_of[kept], self.word_counts[kept], len(self.authors)).astype(float)


def shelve(known: Sequence[Document]) -> Shelf:
    known = sorted(known, key=lambda document: document.path)
    found = overlaps([document.tokens for document in known])
    names, doubles = sorted({document.author or "" for document in known}), doubles_among(known, found)
    if doubles.left_out:
        known = [document for document in known if document.path not in doubles.left_out]
        found = overlaps([document.tokens for document in known])

    authors, author_of = np.unique(np.array([d.author for d in known], object), return_inverse=True)
    work_of, contested = np.arange(len(known)), np.zeros(len(known), bool)
    for family in families(found):
        work_of[family], contested[family] = family[0], len(set(author_of[family])) > 1

    # Neighbours in path order tend to share a subject or a date, so they are held out together.
    fold_of = np.full(len(known), -1)
    for author in range(len(authors)):
        own = np.flatnonzero(author_of == author)
        works, work = np.unique(work_of[own], return_inverse=True)
        if len(works) > 1:
            fold_of[own] = (work * FOLDS // len(works) + author) % FOLDS

    texts = [document.tokens for document in known]
    read = sampled(texts, author_of, max(MOST_TOKENS, AN_AUTHOR * len(authors)))
    order = sorted(read, key=lambda text: (author_of[text], fold_of[text]))
    return Shelf(
        tuple(authors),
        tuple(known[text] for text in order),
        tuple(read[text] for text in order),
        author_of[order],
        work_of[order],
        fold_of[order],
        contested[order],
        np.array([read[text].word_count for text in order]),
        sum(map(len, texts)),
        {name: int(authors.searchsorted(doubles.stand_ins.get(name, name))) for name in names},
        doubles,
    )


def sampled(texts: Sequence[Tokens], author_of: Indices, most: int) -> dict[int, Tokens]:
    """About `most` tokens by text number, shared evenly among the authors, then among each one's texts."""
    lengths = np.minimum([len(text) for text in texts], A_TEXT)
    allowance = _level(np.bincount(author_of, lengths), most)
    taken: dict[int, Tokens] = {}
    for author in np.unique(author_of):
        own = np.flatnonzero(author_of == author)
        least = np.minimum(lengths[own], 2 * CHUNK).sum()
        if least > allowance:  # too many texts to read a useful part of each
            own = own[spaced(len(own), max(FOLDS, int(len(own) * allowance / least)))]
        level = min(_level(lengths[own], allowance), A_TEXT)
        taken |= {text: excerpt(texts[text], level) for text in own.tolist()}
    return dict(sorted(taken.items()))


def spaced(count: int, most: int) -> Indices:
    """Up to `most` evenly spaced numbers below `count`."""
    most = min(count, most)
    return (2 * np.arange(most) + 1) * count // max(1, 2 * most)


def _level(amounts: Floats | Indices, total: float) -> float:
    """The height at which to cut `amounts` so that they sum to `total`, if they exceed it."""
    ordered = np.sort(amounts)
    below = np.cumsum(ordered) - ordered
    return float(((total - below) / np.arange(len(ordered), 0, -1)).max())
