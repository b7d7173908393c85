"""Train the default breach detector, and the three models that cross-validate it.

Usage: python -m training.breaches DATA BROWN

DATA and BROWN hold the texts that `training/sources.py` lists. The weights go into the package, and the
fold models into `training/folds`. Fold 0, 1 and 2 never learn from English, German and
Hungarian novels respectively, nor from their third of the other texts. Each stage is fitted to what the
stage before it says of texts left out of that stage's training, since that is what it will meet in use.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from threadpoolctl import threadpool_limits

from inkseam.breaches.semi_crf.candidates import Candidates, propose
from inkseam.breaches.semi_crf.chain import Chain, lattice
from inkseam.breaches.semi_crf.channels import describe
from inkseam.breaches.semi_crf.contrast import contrast
from inkseam.breaches.semi_crf.detector import THRESHOLDS
from inkseam.breaches.semi_crf.lexicon import Lexicon
from inkseam.breaches.semi_crf.model import SHIPPED, Model, save
from inkseam.breaches.semi_crf.passages import Passages
from inkseam.breaches.semi_crf.placing import place
from inkseam.features.network import Network, probability
from inkseam.text.arrays import Floats, Indices
from training import examples as making
from training import sources
from training.examples import Example
from training.fitting import Labelled, fit_chain
from training.lexicons import Library
from training.networks import fit_network

FOLD_FOLDER = Path(__file__).with_name("folds")
FOLDS = len(sources.NOVEL_LANGUAGES)  # and model number FOLDS learns from everything
# How much an example of each kind counts; the rest count 1. PAN 2017 is small and PAN 2018 large.
WEIGHTS = {
    "pan17": 7.0,
    "pan17 variant": 1.8,
    "pan18": 0.6,
    "news": 0.8,
    "story": 0.6,
    "novel one": 1.3,
    "novel join": 0.5,
}
ONE_PIECE = (
    "novel one",
    "essay",
    "news",
    "story",
)  # kinds whose texts of one part give the false-alarm rates
TWO_PARTS = 2.0
STEPS = 1_500


@dataclass(frozen=True, eq=False)
class Case:
    """An example as the networks see it."""

    kind: str
    fold: int
    several: bool  # whether the hand changes
    candidates: Candidates
    right: Floats  # 1 for each candidate that is a change of hand
    pairs: Floats  # contrasts of its true parts, two by two
    different: Floats  # 1 for each pair by different writers


def make_examples(data: Path, brown: Path, shelf: Mapping[str, Library], rng: Generator) -> Iterator[Example]:
    lexicons = {language: library.lexicon() for language, library in shelf.items()}
    for fold, library in enumerate(shelf.values()):
        for _ in range(3):  # a spliced writer is never in the lexicon, as a user's writers will not be
            writers = rng.permutation(np.unique(library.authors))
            for group in (set(writers[start::4]) for start in range(4)):
                works = [work for work in library.works if work.author in group]
                yield from making.from_novels(works, fold, library.lexicon(without=group), 250, rng)
    news, genres = sources.news(data), sources.essays(brown)
    reporters = sorted({work.author for work in news})
    for fold in range(FOLDS):
        articles = [work for work in news if work.author in reporters[fold::FOLDS]]
        yield from making.from_pieces("news", articles, fold, lexicons, 400, rng)
        for genre in genres:
            yield from making.from_pieces("essay", genre[fold::FOLDS], fold, lexicons, 3 * len(genre), rng)
    for number, stories in enumerate(sources.fan_fiction(data)):
        yield from making.from_pieces("story", stories, number % FOLDS, lexicons, 90, rng)
    for name, variants in ("pan17", 10), ("pan18", 0):
        for number, problem in enumerate(sources.problems(data, name)):
            yield from making.from_problem(name, problem, number % FOLDS, lexicons["en"], variants, rng)


def read(examples: Sequence[Example]) -> Iterator[tuple[Example, Passages, Indices, Indices]]:
    """Each usable example with its passages, its parts' first tokens, and the edges nearest to those."""
    for example in examples:
        passages, starts = example.read()
        if len(passages) >= 4:
            nearest = np.abs(passages.edges[:, None] - starts).argmin(0)
            yield example, passages, starts, np.array([0, *nearest, len(passages)])


def fit_chains(examples: Sequence[Example], rng: Generator, steps: int) -> list[Chain]:
    """The chain looks for any change of text, so joins of one writer's works have nothing to teach it."""
    labelled, folds, weights = [], [], []
    for example, passages, _, edges in read([example for example in examples if not example.is_join]):
        full = lattice(describe(passages, example.lexicon))
        small = replace(full, cohesion=full.cohesion.astype(np.float16), edges=full.edges.astype(np.float16))
        labelled.append(Labelled(small, np.unique(edges)))
        folds.append(example.fold)
        weights.append(WEIGHTS.get(example.kind, 1) * min(1, 6_000 / len(passages.tokens)) ** 0.4)
    return [
        fit_chain(labelled, np.not_equal(folds, fold) * np.array(weights), rng, steps)
        for fold in range(FOLDS + 1)
    ]


def make_cases(examples: Sequence[Example], chains: Sequence[Chain]) -> Iterator[Case]:
    for example, passages, starts, edges in read(examples):
        channels = describe(passages, example.lexicon)
        chances, log_odds = chains[example.fold].changes(lattice(channels))
        candidates = propose(channels, chances, log_odds)
        spans = zip(candidates.ranges, candidates.sides, strict=True)
        places = np.array([place(passages, chances, *span)[0] for span in spans])
        truth = starts[:0] if example.is_join else starts
        right = _matched(places, candidates.chances, truth, len(passages.tokens))

        parts, hands = np.column_stack([edges[:-1], edges[1:]]), np.array(example.hands)
        filled = np.flatnonzero(np.diff(edges)[: len(hands)])
        first, second = (
            np.array([(a, b) for a, b in combinations(filled, 2) if b - a <= 3], int).reshape(-1, 2).T
        )
        pairs = contrast(channels, parts[first], parts[second]) if len(first) else candidates.contrasts[:0]
        different = 1.0 * (hands[first] != hands[second])
        yield Case(example.kind, example.fold, len(truth) > 0, candidates, right, pairs, different)


def _matched(places: Indices, chances: Floats, truth: Indices, tokens: int) -> Floats:
    """Each true border goes to the strongest free candidate within a fortieth of the text, or 50 tokens."""
    right, reach = np.zeros(len(places)), max(tokens / 40, min(50, tokens / 16))
    for border in truth:
        free = (np.abs(places - border) <= reach) & (right == 0)
        if free.any():
            right[np.argmax(free * (chances + 1e-6))] = 1
    return right


def cross_fit(
    cases: Sequence[Case],
    rows: Sequence[Floats],
    targets: Sequence[Any],
    weights: Sequence[float],
    **settings: Any,
) -> list[Network]:
    """A network for each fold and one for all, from each case's rows of features, targets and weight."""
    sizes = [len(found) for found in rows]
    features, labels = np.vstack(rows), np.concatenate(targets)
    folds, shares = np.repeat([case.fold for case in cases], sizes), np.repeat(weights, sizes)
    kept = (folds != fold for fold in range(FOLDS + 1))
    return [fit_network(features[mask], labels[mask], shares[mask], **settings) for mask in kept]


def fit_models(
    cases: Sequence[Case],
    chains: Sequence[Chain],
    lexicons: Mapping[str, Lexicon],
    rng: Generator,
    steps: int,
) -> list[Model]:
    # Nearly every join has two parts: unless splices of two weigh as much, a lone border reads as a join.
    halved = [case.kind == "novel splice" and len(case.pairs) == 1 for case in cases]
    weights = [TWO_PARTS if two else WEIGHTS.get(c.kind, 1) for c, two in zip(cases, halved, strict=True)]
    by_pairs = [(1 + (case.kind == "novel join")) / np.sqrt(max(1, len(case.pairs))) for case in cases]
    pairs, different = [case.pairs for case in cases], [case.different for case in cases]
    writers = cross_fit(cases, pairs, different, by_pairs, rng=rng, units=16, steps=steps, noise=0.4)
    apart = [writers[case.fold](case.candidates.contrasts) for case in cases]

    evidence = [case.candidates.evidence(odds) for case, odds in zip(cases, apart, strict=True)]
    right = [case.right for case in cases]
    judges = cross_fit(cases, evidence, right, weights, rng=rng, units=32, steps=2 * steps, noise=0.3)

    summaries = [
        case.candidates.summary(odds, judges[case.fold](rows))[None]
        for case, odds, rows in zip(cases, apart, evidence, strict=True)
    ]
    several = [[case.several] for case in cases]
    gates = cross_fit(cases, summaries, several, weights, rng=rng, units=8, steps=steps, noise=0.05)

    chances = np.concatenate(
        [probability(gates[c.fold](row)) for c, row in zip(cases, summaries, strict=True)]
    )
    rates = _false_alarms(cases, chances)
    return [Model(*stages, rates, lexicons) for stages in zip(chains, writers, judges, gates, strict=True)]


def _false_alarms(cases: Sequence[Case], chances: Floats) -> Floats:
    """For each sensitivity, the share of held-out single pieces that are flagged: the mean over kinds."""
    kinds = np.array(["" if case.several else case.kind for case in cases])
    flagged = chances[:, None] >= [thresholds.document for thresholds in THRESHOLDS.values()]
    rates = {kind: flagged[kinds == kind].mean(0) for kind in ONE_PIECE if kind in kinds}
    for kind, rate in rates.items():
        print(f"False alarms in {np.sum(kinds == kind)} texts of the kind '{kind}':", rate.round(3))
    return np.mean(list(rates.values()), axis=0)


def train(
    examples: Sequence[Example], lexicons: Mapping[str, Lexicon], rng: Generator, steps: int = STEPS
) -> list[Model]:
    """The model of each fold, and last the one that has seen everything."""
    chains = fit_chains(examples, rng, steps)
    return fit_models(list(make_cases(examples, chains)), chains, lexicons, rng, steps)


def main(data: Path, brown: Path) -> None:
    shelf = {language: Library(sources.novels(data, language)) for language in sources.NOVEL_LANGUAGES}
    stories = [work for group in sources.fan_fiction(data) for work in group if work.language == "en"]
    genres = [*sources.essays(brown), sources.news(data)[::10], stories]
    shelf["en"].genres = np.array([shelf["en"].average(works) for works in genres], np.float32)
    rng = np.random.default_rng(0)
    lexicons = {language: library.lexicon() for language, library in shelf.items()}
    *folds, final = train(list(make_examples(data, brown, shelf, rng)), lexicons, rng)
    save(final, SHIPPED)
    np.save(FOLD_FOLDER / "genres.npy", shelf["en"].genres)  # the benchmark makes lexicons of its own
    for number, model in enumerate(folds):
        save(replace(model, lexicons={"en": lexicons["en"]}), FOLD_FOLDER / f"fold-{number}.npz")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with threadpool_limits(1):  # the same sums in the same order on every run
        main(*map(Path, sys.argv[1:]))
