"""The texts of one language that the model learns from: whose they are, and how much of each is read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from inkseam.attribution.sampling import by_author, sampled, spaced
from inkseam.reading.document import Document
from inkseam.text.arrays import Floats, Indices, Mask
from inkseam.text.tokens import Tokens

FOLDS = 4
MOST_TOKENS = 4_000_000  # of all the known texts
AN_AUTHOR = 20_000  # tokens that each author may have, however many authors there are
MOST_TESTED = 300  # authors whose works are held out
MOST_REFERENCE, A_REFERENCE = 200, 12_000  # writers, and the tokens read of each


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """Texts in order of writer and fold. The first writers are the `authors`, and the rest are reference."""

    authors: tuple[str, ...]
    writers: int
    documents: tuple[Document, ...]
    passages: tuple[Tokens, ...]  # what is read of each document
    writer_of: Indices
    fold_of: Indices  # the fold in which a text is held out; -1 where it never is
    share_read: float  # of the known texts

    def words(self, kept: Mask | slice = slice(None)) -> Floats:
        """How many are read of each author, among the `kept` texts."""
        counts = np.array([passage.word_count for passage in self.passages])
        return np.bincount(self.writer_of[kept], counts[kept], self.writers)[: len(self.authors)].astype(
            float
        )


def training_set(known: Sequence[Document], reference: Sequence[Document] = ()) -> TrainingSet:
    """All the texts have words, and none repeats another."""
    authors, texts, author_of = by_author(known)
    # Neighbours in path order tend to share a subject or a date, so they are held out together.
    counts = np.bincount(author_of)[author_of]
    place = np.arange(len(texts)) - np.searchsorted(author_of, author_of)
    prolific = np.unique(author_of[counts > 1])
    tested = prolific[spaced(len(prolific), MOST_TESTED)]
    fold_of = np.where(np.isin(author_of, tested), (place * FOLDS // counts + author_of) % FOLDS, -1)
    tokens = [text.tokens for text in texts]
    read = sampled(tokens, author_of, max(MOST_TOKENS, AN_AUTHOR * len(authors)))
    rows = sorted((author_of[n], fold_of[n], n, texts[n], passage) for n, passage in read.items())

    others, texts, writer_of = by_author(reference)
    for writer, other in enumerate(spaced(len(others), MOST_REFERENCE).tolist(), len(authors)):
        own = np.flatnonzero(writer_of == other)
        taken = sampled([texts[n].tokens for n in own], 0 * own, A_REFERENCE)
        rows += [(writer, -1, n, texts[own[n]], passage) for n, passage in taken.items()]
    writers, folds, _, documents, passages = zip(*rows, strict=True)
    share = sum(map(len, read.values())) / sum(map(len, tokens))
    return TrainingSet(
        tuple(authors), int(writers[-1]) + 1, documents, passages, np.array(writers), np.array(folds), share
    )
