"""Word statistics for one language, from all the kinds of writing that the library has in it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize
from scipy.sparse.linalg import svds

from inkseam.breaches.semi_crf.lexicon import PAIRED, SIZES, Lexicon, form_columns, pair_numbers
from inkseam.breaches.semi_crf.passages import Passages
from inkseam.features.network import probability
from inkseam.text.arrays import Floats, Indices
from inkseam.text.tokens import Tokens, tokenise
from inkseam.text.vocabulary import keys_of
from training.breaches.kinds import Kind, Text

FAMILIAR, FORMS, PAIRS, REGISTERS, VOICES = 4_000, 1_000, 500, 40, 30
LONGEST = 400_000  # characters read of each work
BLOCK = 6  # directions and weights are learned from passages of this size number, in runs of four
BLOCK_TOKENS, RUN = SIZES[0] * SIZES[1] ** BLOCK, 4
RIDGE = 2_000  # how firmly each word's weight is held to the common one
Keep = Callable[[Kind, str], bool]  # whether to learn from an author of a kind


@dataclass(frozen=True, eq=False)
class Runs:
    """One kind's stretches of about 2,000 tokens."""

    authors: np.ndarray  # (runs,)
    works: Indices
    means: Floats  # (runs, features): of the root counts of their blocks
    errors: Floats  # the variances of those means
    table: Floats  # (2, sizes, features): the mean and variance of root counts in passages of each size


class Statistics:
    """Counts from which lexicons are made, with any kinds or writers left out."""

    def __init__(self, kinds: Sequence[Kind]) -> None:
        texts = {kind: list(_long_texts(kind)) for kind in kinds}
        shares = [(tokens, 1 / len(own)) for own in texts.values() for _, tokens in own]
        familiar = _widespread(shares)
        forms = keys_of(familiar[:FORMS])
        rates = sum(
            share
            * np.sqrt(np.bincount(pair_numbers(form_columns(t, forms)), minlength=(PAIRED + 1) ** 2) / len(t))
            for t, share in shares
        )
        pairs = np.argsort(-rates, kind="stable")[:PAIRS]
        self.features = Lexicon(familiar[:FORMS], familiar, pairs, *[np.zeros(0)] * 6)
        self.runs = {kind: self._runs(own) for kind, own in texts.items() if own}

    def _roots(self, tokens: Tokens, size: int, most: int) -> Floats:
        """Root counts in up to `most` passages of one size, taken from all over the text."""
        starts = np.arange(0, len(tokens) - size + 1, max(size, len(tokens) // most))
        sample = tokens[(starts[:, None] + np.arange(size)).ravel()]
        edges, unused = np.arange(len(starts) + 1) * size, np.zeros(0, bool)
        return np.sqrt(self.features.counts(Passages(sample, unused, edges[:-1], unused, edges)))

    def _runs(self, texts: Sequence[tuple[str, Tokens]]) -> Runs:
        blocks = [self._roots(tokens, BLOCK_TOKENS, LONGEST) for _, tokens in texts]
        runs = [b[: len(b) // RUN * RUN].reshape(-1, RUN, b.shape[1]) for b in blocks]
        works, stacked = np.repeat(np.arange(len(runs)), list(map(len, runs))), np.concatenate(runs)
        table = np.zeros((2, SIZES[2], stacked.shape[2]), np.float32)
        for number in range(SIZES[2]):
            size, most = SIZES[0] * SIZES[1] ** number, 2_000 // len(texts) + 1
            if roots := [self._roots(tokens, size, most) for _, tokens in texts if len(tokens) >= size]:
                table[:, number] = (rows := np.vstack(roots)).mean(0), rows.var(0)
            else:  # a root count grows with the root of the size, and its variance hardly at all
                table[:, number] = table[:, number - 1] * [[SIZES[1] ** 0.5], [1]]
        authors = np.array([author for author, _ in texts])[works]
        return Runs(authors, works, stacked.mean(1), stacked.var(1, ddof=1) / RUN, table)

    def lexicon(self, keep: Keep, rng: Generator) -> Lexicon | None:
        kept = [_some(runs, [keep(kind, a) for a in runs.authors]) for kind, runs in self.runs.items()]
        kept = [runs for runs in kept if len(set(runs.authors)) > 2]
        if not kept:
            return None
        shares = np.array([len(runs.works) for runs in kept], np.float32) ** 0.5
        shares /= shares.sum()
        mean, variance = np.tensordot(shares, [runs.table for runs in kept], 1)
        spread = np.sqrt(variance + 0.02)

        # One writer varies along a book and from book to book. Nor is a kind's departure anybody's style.
        within, between = [], []
        for runs, share in zip(kept, shares, strict=True):
            names, author = np.unique(runs.authors, return_inverse=True)
            writers = np.array([runs.means[author == number].mean(0) for number in range(len(names))])
            drifts = (runs.means - writers[author])[:: len(author) // 500 + 1]
            genre = 0.5 * (writers.mean(0, keepdims=True) - mean[BLOCK])
            within += [drifts * (share / len(drifts)) ** 0.5, genre]
            between.append((writers - writers.mean(0)) * (share / len(names)) ** 0.5)
        noise = np.vstack(within) / spread[BLOCK]
        strengths, registers = _directions(noise, REGISTERS, rng)
        damping = 1 - np.sqrt(np.minimum(1, 2.5 * (noise**2).sum(0).mean() / strengths))
        weights = _weights(kept, shares, spread[BLOCK], rng)
        styles = np.vstack(between) / spread[BLOCK]
        styles = (styles - (styles @ registers * damping) @ registers.T) * np.sqrt(weights)
        learned = mean, spread, registers, damping, weights, _directions(styles, VOICES, rng)[1]
        words, familiar, pairs = self.features.words, self.features.familiar, self.features.pairs
        return Lexicon(words, familiar, pairs, *(np.ascontiguousarray(a, np.float32) for a in learned))


def _some(runs: Runs, kept: Sequence[bool]) -> Runs:
    at = np.flatnonzero(kept)
    return replace(
        runs, authors=runs.authors[at], works=runs.works[at], means=runs.means[at], errors=runs.errors[at]
    )


def _long_texts(kind: Kind) -> Iterator[tuple[str, Tokens]]:
    """Each author's works of a run or more. Shorter ones are strung together."""

    def written(texts: Sequence[Text]) -> str:
        return "\n\n".join(paragraph for text in texts for paragraph in text.paragraphs)

    for author, own in kind.authors.items():
        short = [text for text in own if text.size < 2 * RUN * BLOCK_TOKENS]
        for texts in [short, *([text] for text in own if text not in short)]:
            if len(tokens := tokenise(written(texts)[:LONGEST], kind.language)) >= RUN * BLOCK_TOKENS:
                yield author, tokens


def _widespread(texts: Sequence[tuple[Tokens, float]]) -> tuple[str, ...]:
    """The forms that are both frequent and used by many, in that order."""
    _, first, form = np.unique(np.concatenate([t.vocabulary.keys for t, _ in texts]), True, True)
    scores = np.bincount(form, np.concatenate([share * (t.counts / len(t)) ** 0.25 for t, share in texts]))
    offsets = np.cumsum([0, *(len(tokens.vocabulary) for tokens, _ in texts)])
    places = first[np.argsort(-scores, kind="stable")[:FAMILIAR]]
    owners = np.searchsorted(offsets, places, "right") - 1
    return tuple(
        texts[t][0].vocabulary[at - offsets[t]] for t, at in zip(owners.tolist(), places, strict=True)
    )


def _directions(rows: Floats, most: int, rng: Generator) -> tuple[Floats, Floats]:
    """The largest variances, and their directions as (features, directions)."""
    _, values, axes = svds(rows, min(most, min(rows.shape) - 1), v0=rng.random(min(rows.shape)), tol=1e-3)
    return values[::-1] ** 2 + 1e-9, axes[::-1].T


def _weights(kinds: Sequence[Runs], shares: Floats, spread: Floats, rng: Generator) -> Floats:
    """A logistic regression on how far two runs differ in each feature: are they by different writers?"""
    rows, different = [], []
    for runs, share in zip(kinds, shares, strict=True):
        a, b = rng.integers(len(runs.works), size=(2, 200_000))
        relation = (a != b) * (1 + (runs.works[a] != runs.works[b]) + (runs.authors[a] != runs.authors[b]))
        count = min(int(3_000 * share), len(runs.works))
        at = np.concatenate([np.flatnonzero(relation == r)[: count * n] for r, n in ((1, 1), (2, 1), (3, 2))])
        a, b = a[at], b[at]
        noise = spread**2 / RUN + (runs.errors[a] + runs.errors[b]) / 2
        gaps = np.log1p((runs.means[a] - runs.means[b]) ** 2 / noise)
        rows.append(gaps - gaps.mean(0))
        different.append(relation[at] == 3)
    gaps, targets = np.vstack(rows), np.concatenate(different)

    def loss(values: Floats) -> tuple[float, Floats]:
        own, common, bias = values[:-2], values[-2] / 30, values[-1]
        odds = gaps @ (own + common).astype(np.float32) + bias
        errors = (probability(odds) - targets).astype(np.float32)
        slopes = errors @ gaps
        total = np.logaddexp(0, odds).sum() - odds @ targets + RIDGE * own @ own / 2
        return total, np.append(slopes + RIDGE * own, [slopes.sum() / 30, errors.sum()])

    values = minimize(
        loss, np.zeros(gaps.shape[1] + 2), jac=True, method="L-BFGS-B", options={"maxiter": 30}
    ).x
    weights = np.maximum(values[:-2] + values[-2] / 30, 1e-9)
    return 0.05 + 0.95 * weights / weights.mean()
