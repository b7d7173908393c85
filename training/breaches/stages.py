"""The chain and the classifiers, fitted one after another.

Each stage is fitted to what the stage before it says of kinds left out of that stage's training, since that
is what it will meet in use. So there is a model for each fold of kinds, and lastly one for all.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from inkseam.breaches.semi_crf import evidence
from inkseam.breaches.semi_crf.chain import Chain
from inkseam.breaches.semi_crf.curves import blend
from inkseam.breaches.semi_crf.detector import THRESHOLDS
from inkseam.breaches.semi_crf.forest import Forest
from inkseam.breaches.semi_crf.lexicon import Lexicon
from inkseam.breaches.semi_crf.model import LENGTHS, Model
from inkseam.features.network import Network, probability
from inkseam.text.arrays import Floats
from training.breaches.boosting import fit_forest
from training.breaches.cases import Case, Rows, labelled, make_cases
from training.breaches.chain import fit_chain, mean_chain
from training.breaches.kinds import FOLDS
from training.breaches.sampling import Sampler
from training.networks import fit_network

EXAMPLES, STEPS = 12_000, 1_200
WEIGHTS = {"labelled": 2.0, "variant": 1.5, "join": 0.8}  # how much an example of each form counts, if not 1
UNSEEN = 0.1  # a judgement: the share of real collaborations that are more evened out than any splice


def train(sampler: Sampler, rng: Generator, examples: int = EXAMPLES, steps: int = STEPS) -> list[Model]:
    chains = fit_chains(sampler, rng, examples // 3, steps)
    cases = list(make_cases(sampler.examples(examples), chains, rng))
    return fit_models(cases, chains, sampler.lexicons, rng, steps)


def fit_chains(sampler: Sampler, rng: Generator, count: int, steps: int) -> list[Chain]:
    """The chain looks for any change of text, so joins of one writer's works have nothing to teach it."""
    examples, lattices = zip(*labelled(e for e in sampler.examples(count) if e.form != "join"), strict=True)
    folds = np.array([example.fold for example in examples])
    weights = np.array([WEIGHTS.get(example.form, 1) for example in examples])
    chains = [fit_chain(lattices, weights * _outside(folds, fold), rng, steps) for fold in range(FOLDS)]
    return [*chains, mean_chain(chains)]


def _outside(folds: np.ndarray, fold: int) -> np.ndarray:
    """All but the fold, unless a library of one kind would leave nothing."""
    return (folds != fold) | (folds == fold).all()


def _cross_fit[Fitted: (Network, Forest)](
    fit: Callable[..., Fitted],
    cases: Sequence[Case],
    rows: Sequence[Rows],
    targets: Sequence[Any],
    weights: Sequence[float],
) -> list[Fitted]:
    """A classifier for each fold and one for all, from each case's rows of features, targets and weight."""
    sizes = [len(found.values) for found in rows]
    features, labels = np.vstack([found.values for found in rows]), np.concatenate(targets)
    folds, shares = np.repeat([case.fold for case in cases], sizes), np.repeat(weights, sizes)
    kept = (_outside(folds, fold) & (shares > 0) for fold in range(FOLDS + 1))
    return [fit(features[k], labels[k], shares[k], names=rows[0].names) for k in kept]


def _held_out(
    fitted: Sequence[Network | Forest], cases: Sequence[Case], rows: Sequence[Rows]
) -> list[Floats]:
    return [fitted[case.fold](found.values) for case, found in zip(cases, rows, strict=True)]


def fit_models(
    cases: Sequence[Case],
    chains: Sequence[Chain],
    lexicons: Sequence[dict[str, Lexicon]],
    rng: Generator,
    steps: int,
) -> list[Model]:
    network = partial(fit_network, rng=rng, steps=steps)
    weights, right = [WEIGHTS.get(case.form, 1) for case in cases], [case.right for case in cases]
    rows = [Rows(case.contrasts.names, case.pairs) for case in cases]
    by_pairs = [(1 + 2 * (case.form == "join")) / np.sqrt(max(1, len(case.pairs))) for case in cases]
    different = [case.different for case in cases]
    pair = _cross_fit(partial(network, units=16, noise=0.5), cases, rows, different, by_pairs)
    apart = _held_out(pair, cases, [case.contrasts for case in cases])

    each = [
        case.contrasts + case.settings + Rows.of(evidence.writers(case.candidates, odds))
        for case, odds in zip(cases, apart, strict=True)
    ]
    evened = [weight / np.sqrt(len(case.right)) for case, weight in zip(cases, weights, strict=True)]
    border = _cross_fit(partial(network, units=32, noise=0.6, steps=2 * steps), cases, each, right, evened)
    judged = _held_out(border, cases, each)
    weighed = list(zip((case.candidates for case in cases), apart, judged, strict=True))

    rows = [Rows.of(evidence.standing(*odds)) for odds in weighed]
    if_mixed = [weight * case.several for case, weight in zip(cases, weights, strict=True)]
    calibration = _cross_fit(partial(network, units=8, noise=0.05), cases, rows, right, if_mixed)

    rows = [
        case.overview
        + Rows.of(evidence.summary(*odds))
        + Rows(evidence.of_the_best(own.names), own.values[[best]])
        for case, odds, own, best in zip(cases, weighed, each, map(np.argmax, judged), strict=True)
    ]
    several = [[case.several] for case in cases]
    document = _cross_fit(partial(fit_forest, rng=rng, trees=steps // 4), cases, rows, several, weights)
    chances = probability(np.concatenate(_held_out(document, cases, rows)))
    floors, rates = _floors(cases, chances), _false_alarms(cases, chances)
    stages = zip(chains, pair, border, document, calibration, strict=True)
    return [Model(*stage, floors, rates, known) for stage, known in zip(stages, lexicons, strict=True)]


def _floors(cases: Sequence[Case], chances: Floats) -> Floats:
    """By length, the probability of several hands that no text can fall below.

    Writers who share a subject sometimes leave no trace. Of such splices, twice the share that scores below
    the median single work is the share that passes for one. At even prior odds, that share is the odds.
    """
    several, shared = np.array([(case.several, case.one_subject) for case in cases]).T
    single, floors = np.array([case.form == "one" for case in cases]), []
    for near in blend([case.tokens for case in cases], *LENGTHS):
        order = np.argsort(chances)
        counted = np.cumsum((near * single)[order])
        below = chances <= chances[order[np.searchsorted(counted, counted[-1] / 2)]]
        hard = near * (several & shared)
        odds = min(1, UNSEEN + 2 * (hard @ below + 1) / (hard.sum() + 2))
        floors.append(odds / (1 + odds))
    return np.array(floors)


def _false_alarms(cases: Sequence[Case], chances: Floats) -> dict[str, float]:
    """For each sensitivity, the share of held-out single works that are flagged: the mean over kinds."""
    kinds = np.array([case.kind if case.form == "one" and not case.one_subject else "" for case in cases])
    flagged = chances[:, None] >= [thresholds.document for thresholds in THRESHOLDS.values()]
    rates = np.mean([flagged[kinds == kind].mean(0) for kind in sorted(set(kinds) - {""})], axis=0)
    return dict(zip(THRESHOLDS, rates.round(3).tolist(), strict=True))
