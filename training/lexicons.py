"""Word statistics for one language, from novels by known writers."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from inkseam.breaches.semi_crf.lexicon import PAIRED, SIZES, Lexicon, form_columns, pair_numbers
from inkseam.breaches.semi_crf.passages import Passages
from inkseam.text.arrays import Floats
from inkseam.text.tokens import Tokens, tokenise
from inkseam.text.vocabulary import keys_of
from training.sources import Work

FAMILIAR, FORMS, PAIRS, REGISTERS, VOICES = 4_000, 700, 300, 40, 20
LONGEST = 100_000  # tokens read of each novel
BLOCK = 6  # directions are learned from passages of this size number (512 tokens), in runs of 8
BLOCK_TOKENS = SIZES[0] * SIZES[1] ** BLOCK


class Library:
    """Counts from which lexicons are made, with any writers left out."""

    def __init__(self, works: Sequence[Work]) -> None:
        texts = [tokenise("\n\n".join(work.body), work.language)[:LONGEST] for work in works]
        words, familiar = _vocabulary(texts)
        forms = keys_of(words.tolist())
        numbers = (pair_numbers(form_columns(tokens, forms)) for tokens in texts)
        pairs = sum(np.bincount(found, minlength=(PAIRED + 1) ** 2) / len(found) for found in numbers)
        self.features = Lexicon(
            words, familiar, np.argsort(-pairs, kind="stable")[:PAIRS], *[np.zeros(0)] * 6
        )
        self.works = works
        self.authors = np.array([work.author for work in works])
        self.means, self.variances = np.zeros((2, len(works), SIZES[2], len(forms) + PAIRS))
        self.drifts = []
        self.genres = np.zeros((0, len(forms) + PAIRS))
        for work, tokens in enumerate(texts):
            for size in range(SIZES[2]):
                roots = self._roots(tokens, SIZES[0] * SIZES[1] ** size)
                self.means[work, size], self.variances[work, size] = roots.mean(0), roots.var(0)
                if size == BLOCK:
                    runs = roots[: len(roots) // 8 * 8].reshape(-1, 8, roots.shape[1]).mean(1)
                    self.drifts.append(runs - roots.mean(0))

    def average(self, works: Sequence[Work]) -> Floats:
        """A row for `genres`: another kind of text, whose departure from novels is nobody's style."""
        text = "\n\n".join(paragraph for work in works for paragraph in work.paragraphs)
        return self._roots(tokenise(text, works[0].language), BLOCK_TOKENS).mean(0)

    def _roots(self, tokens: Tokens, size: int) -> Floats:
        """Root counts in up to 1,000 passages of one size, taken from all over the text."""
        starts = np.arange(0, max(1, len(tokens) - size + 1), max(size, len(tokens) // 1000))
        sample = tokens[(starts[:, None] + np.arange(min(size, len(tokens)))).ravel()]
        edges, unused = np.linspace(0, len(sample), len(starts) + 1).round().astype(int), np.zeros(0, bool)
        return np.sqrt(self.features.counts(Passages(sample, unused, edges[:-1], unused, edges)))

    def lexicon(self, without: Collection[str] = ()) -> Lexicon:
        kept = np.flatnonzero(~np.isin(self.authors, list(without)))
        names, author = np.unique(self.authors[kept], return_inverse=True)
        writers = np.array([self.means[kept[author == number]].mean(0) for number in range(len(names))])
        spread = np.sqrt(self.variances[kept].mean(0) + 0.02)

        # One writer varies along a book, and from book to book.
        drifts = np.vstack([self.drifts[work] for work in kept])
        books = (self.means[kept, BLOCK] - writers[author, BLOCK]) / np.sqrt(len(kept) - len(names))
        within = np.vstack([drifts / np.sqrt(len(drifts)), books]) / spread[BLOCK]
        genres = 0.5 * (self.genres - writers[:, BLOCK].mean(0)) / spread[BLOCK]
        strengths, axes = np.linalg.eigh(within.T @ within + genres.T @ genres)
        strengths, registers = strengths[::-1][:REGISTERS], axes[:, ::-1][:, :REGISTERS]
        damping = 1 - np.sqrt(np.minimum(1, 2.5 * (within**2).sum(0).mean() / strengths))

        def damped(vectors: Floats) -> Floats:
            return vectors - (vectors @ registers * damping) @ registers.T

        between = (writers[:, BLOCK] - writers[:, BLOCK].mean(0)) / spread[BLOCK]
        noise = (within**2).sum(0) + 0.01
        telling = between.var(0) / noise
        gain = (telling / telling.mean() + 0.1) ** 0.3 * np.sqrt(noise.mean() / noise)
        voices = np.linalg.svd(damped(between) * gain, full_matrices=False)[2][: min(VOICES, len(names) - 1)]
        return replace(
            self.features,
            mean=writers.mean(0),
            spread=spread,
            registers=np.ascontiguousarray(registers),
            damping=damping,
            gain=gain,
            voices=np.ascontiguousarray(voices.T),
        )


def _vocabulary(texts: Sequence[Tokens]) -> tuple[np.ndarray, np.ndarray]:
    """The commonest forms among those that most novels use, and the forms that the most novels use."""
    _, first, form = np.unique(np.concatenate([t.vocabulary.keys for t in texts]), True, True)
    counts = np.concatenate([tokens.counts / len(tokens) for tokens in texts])
    novels, rates = np.bincount(form, counts > 0), np.bincount(form, counts)
    offsets = np.cumsum([0, *(len(tokens.vocabulary) for tokens in texts)])

    def best(scores: np.ndarray, most: int) -> np.ndarray:
        places = first[np.argsort(-scores, kind="stable")[: min(most, np.count_nonzero(scores))]]
        owners = np.searchsorted(offsets, places, "right") - 1
        return np.array([texts[t].vocabulary[at - offsets[t]] for t, at in zip(owners, places, strict=True)])

    return best(rates * (novels >= 0.7 * len(texts)), FORMS), best(novels + rates, FAMILIAR)
