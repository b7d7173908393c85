"""Known passages judged as if they were questioned, with their work, or their writer too, held out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from inkseam.attribution.discriminant import policy
from inkseam.attribution.discriminant.chunks import Chunks, chunks_of
from inkseam.attribution.discriminant.folds import NEVER, Folds
from inkseam.attribution.discriminant.model import fit
from inkseam.attribution.discriminant.profiles import Contrasts, contrasts_of
from inkseam.attribution.discriminant.samples import Samples
from inkseam.attribution.discriminant.training_set import FOLDS, TrainingSet
from inkseam.attribution.discriminant.verifier import Verifier
from inkseam.attribution.sampling import CHUNK, spaced
from inkseam.runtime.workers import each
from inkseam.text.arrays import Floats, Indices, firsts, ranges

LENGTHS = (120, 300, CHUNK, 2 * CHUNK, 4 * CHUNK, 10 * CHUNK, 40 * CHUNK)  # in tokens
FROM_A_TEXT = 10  # trials of each length
MOST_TRIALS, MOST_PAIRS = 40, 8_000  # of each length in a fold; and those times the writers
MOST_SUSPECTS = 10  # texts in a fold that get a closer look for a second hand
A_SECOND_HAND = 1.5  # chunks' worth of another author's own score that earns that look
FEWEST_STRANGERS = 3  # writers whose passages it takes to overrule the calibration


@dataclass(frozen=True, eq=False)
class Trial:
    text: int  # its place in the training set
    length: int  # one of LENGTHS, or 0 for all that is read of the text
    words: int
    absent: bool  # its writer was no candidate
    authors: Indices  # the candidates
    log_ratios: Floats
    rivals: int


@dataclass(frozen=True, eq=False)
class Fold:
    verifier: Verifier
    texts: Indices  # those held out
    nearest: Indices  # for each of them, the candidate with the highest score
    trials: list[Trial]
    suspects: list[int]  # texts in which a stretch scores for another candidate


def cross_validate(
    whole: Verifier, known: TrainingSet, chunks: Chunks, samples: Samples, folds: Folds
) -> tuple[list[Fold], float]:
    """The folds, and how far their strangers allow the ratios to be trusted."""

    def tried(fold: int) -> Fold:
        words, held = known.words(known.fold_of != fold), known.fold_of == fold
        model = fit(samples, folds, fold) if held.any() else whole.model
        verifier = Verifier(whole.authors, words, whole.features, model, whole.calibration)
        found = _works(verifier, known, chunks[np.flatnonzero(held[chunks.passages])])
        return replace(found, trials=found.trials + _strangers(verifier, known, chunks, fold))

    found = each(tried, range(FOLDS), "Validating")
    strangers = [trial for fold in found for trial in fold.trials if trial.absent and trial.length >= CHUNK]
    telling = len({known.writer_of[trial.text] for trial in strangers}) >= FEWEST_STRANGERS
    highest = np.array([trial.log_ratios.max() for trial in strangers])
    trust = policy.trust_in(highest, len(known.authors)) if telling else 1
    return [replace(fold, verifier=replace(fold.verifier, trust=trust)) for fold in found], trust


def _works(verifier: Verifier, known: TrainingSet, held: Chunks) -> Fold:
    if not len(held.sizes):
        return Fold(verifier, held.passages, held.passages, [], [])
    model, count, heads = verifier.model, len(known.authors), np.flatnonzero(firsts(held.passages))
    texts, scores = held.passages[heads], model.scores(held)[:, :count]
    totals = np.add.reduceat(scores * held.sizes[:, None], heads)
    judged = partial(_trials, verifier, known, model.contrasts)
    trials = [trial for passages in _passages(verifier, known, held) for trial in judged(*passages)]

    # Only a text that is nearer to somebody else can be a misfit.
    shortfall = totals.max(1) - totals[np.arange(len(texts)), known.writer_of[texts]]
    if len(strays := _highest(shortfall, 0, _most(known))):
        trials += judged(0, held.pooled(heads[strays], np.append(heads, len(scores))[strays + 1]))
    gains = scores - scores[np.arange(len(scores)), known.writer_of[held.passages], None]
    leads = np.array([_longest_lead(part) for part in np.split(gains / model.own[:count], heads[1:])])
    return Fold(
        verifier,
        texts,
        totals.argmax(1),
        trials,
        texts[_highest(leads, A_SECOND_HAND, MOST_SUSPECTS)].tolist(),
    )


def _strangers(verifier: Verifier, known: TrainingSet, chunks: Chunks, fold: int) -> list[Trial]:
    """Each fold leaves out a share of the writers altogether, but keeps a candidate."""
    writers, count, profiles = np.arange(known.writers), len(known.authors), verifier.model.profiles
    absent = writers % FOLDS == fold
    absent[:count] &= not absent[:count].all()
    unseen = absent[known.writer_of] & np.isin(known.fold_of, [fold, NEVER])
    if not unseen.any():
        return []
    among = contrasts_of(profiles.between, profiles.systematic, writers[~absent])
    passages = _passages(verifier, known, chunks[np.flatnonzero(unseen[chunks.passages])])
    return [trial for some in passages for trial in _trials(verifier, known, among, *some)]


def _most(known: TrainingSet) -> int:
    return int(np.clip(MOST_PAIRS // known.writers, 5, MOST_TRIALS))


def _highest(values: Floats, least: float, most: int) -> Indices:
    return np.argsort(-values, kind="stable")[: min(most, np.count_nonzero(values > least))]


def _longest_lead(gains: Floats) -> float:
    """The greatest sum of any candidate's (chunks, candidates) over a run of chunks."""
    running = np.cumsum(gains, 0)
    return float((running - np.minimum.accumulate(running).clip(max=0)).max())


def _passages(verifier: Verifier, known: TrainingSet, chunks: Chunks) -> Iterator[tuple[int, Chunks]]:
    """For each length, some evenly spaced passages from the texts that the chunks are of."""
    heads = np.flatnonzero(firsts(chunks.passages))
    texts = chunks.passages[heads]
    for length in LENGTHS:
        step = length // CHUNK or length  # in chunks, or in tokens for a passage that must be counted anew
        sizes = (
            np.diff(heads, append=len(chunks.sizes))
            if length >= CHUNK
            else np.add.reduceat(chunks.sizes, heads)
        )
        counts = np.minimum(sizes // step, FROM_A_TEXT)
        which, size, count = (np.repeat(column, counts) for column in (np.arange(len(heads)), sizes, counts))
        starts = (2 * ranges(0 * counts, counts) + 1) * (size // step) // (2 * count) * step
        which, starts = (column[spaced(len(column), _most(known))] for column in (which, starts))
        if len(which) and length >= CHUNK:
            yield length, chunks.pooled(heads[which] + starts, heads[which] + starts + step)
        elif len(which):
            parts = [
                known.passages[text][at : at + length] for text, at in zip(texts[which], starts, strict=True)
            ]
            yield length, replace(chunks_of(parts, verifier.features), passages=texts[which])


def _trials(
    verifier: Verifier, known: TrainingSet, among: Contrasts, length: int, passages: Chunks
) -> list[Trial]:
    authors = among.writers[among.writers < len(known.authors)]
    weighed = verifier.calibration.weigh(verifier.model.measure(passages, among))
    ratios = weighed.log_ratios[:, : len(authors)]
    rivals = weighed.rivals[np.arange(len(ratios)), ratios.argmax(1)].tolist()
    rows = zip(passages.passages.tolist(), passages.words.tolist(), ratios, rivals, strict=True)
    return [
        Trial(text, length, words, known.writer_of[text] not in authors, authors, row, others)
        for text, words, row, others in rows
    ]
